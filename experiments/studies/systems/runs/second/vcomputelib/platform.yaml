version: 1
devices:
- name: gpu
  api:
    profiles:
    - name: opencl
      record: 4304 ns
      submit: 877 ns
      barrier: 2131 ns
      round_trip: 4.345 us
      overlaps: true
      source: {kind: measured, device: NVIDIA H100 80GB HBM3 (132 compute units), driver: 580.178.04, date: 2026-12-31, error: 0.02394}
    - name: vulkan
      record: 867.2 ns
      submit: 5.276 us
      barrier: 2.311 us
      round_trip: 38940 ns
      source: {kind: measured, device: NVIDIA H100 80GB HBM3, driver: 580.178.04, date: 2026-12-31, error: 0.01408}
