version: 1
devices:
- name: gpu
  api:
    profiles:
    - name: opencl
      record: 5.256 us
      submit: 982 ns
      barrier: 25.57 ns
      round_trip: 4365 ns
      source: {kind: measured, device: NVIDIA H100 80GB HBM3 (132 compute units), driver: 580.178.04, date: 2026-12-27, error: 3.744%}
