version: 1
devices: [{name: gpu}]
kernels: [{kernel: k, type: gpu, curve: [[400, 40 ms]], assembly: 3 ms}]
