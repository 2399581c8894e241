version: 1
devices: [{name: gpu, count: 2}]
kernels: [{kernel: k, type: gpu, curve: [[400, 40 ms]], unsplit: 0.5}]
