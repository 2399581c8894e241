version: 1
devices: [{name: gpu}]
kernels: [{kernel: k, type: gpu, curve: [[400, 40 ms]], as_real: [[400, 43 ms]]}]
