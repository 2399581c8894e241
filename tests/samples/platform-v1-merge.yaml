version: 1
devices: [{name: cpu, count: 2, dispatch: {merge: 1 GB/s}}]
