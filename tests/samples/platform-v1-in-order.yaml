version: 1
devices: [{name: gpu, link: {bandwidth: 1 GB/s}, dispatch: {in_order: true}}]
