version: 1
devices:
  - {name: lost, type: xeon}
  - {name: dev0, type: xeon, speed: 10000000000.0}
  - {name: dev2, speed: 100000000000.0}
