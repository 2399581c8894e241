version: 1
devices:
  - name: gpu
    api:
      use: opencl
      batch: 4
      profiles: [{name: opencl, record: 5 us, submit: 1 us, barrier: 3 us, round_trip: 4 us, overlaps: true}]
