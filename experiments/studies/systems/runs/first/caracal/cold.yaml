version: 1
devices:
- name: gpu
  formats: [native]
translators:
- name: source
  from: source
  to: native
  time: 0.01612
  rate: 4806.0
  source: {kind: measured, device: NVIDIA H100 80GB HBM3}
- name: intermediate
  from: intermediate
  to: native
  time: 0.008432
  rate: 311800.0
  source: {kind: measured, device: NVIDIA H100 80GB HBM3}
