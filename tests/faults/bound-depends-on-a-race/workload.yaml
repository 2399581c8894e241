version: 1
tasks:
  - {name: task0, time: 0.0007}
  - {name: task1, after: [task0], kernel: k2, time: {xeon: 0.0002}}
  - {name: task2, after: [task1], time: 0.006}
  - {name: task3, time: 0.0009, release: 0.03}
  - {name: task4, after: [task2], kernel: k0, time: 0.0001}
  - {name: task7, after: [task3], kernel: k0, time: {xeon: 0.0003}}
  - {name: task13, kernel: k2, flops: 400000000.0}
