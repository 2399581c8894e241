version: 1
devices: [{name: gpu, link: {bandwidth: 1 GB/s}, dispatch: {waits_for_downloads: true}}]
