version: 1
devices:
- name: gpu
  formats: [native]
translators:
- name: source
  from: source
  to: native
  time: 0.002676
  source: {kind: measured, device: NVIDIA H100 80GB HBM3}
- name: intermediate
  from: intermediate
  to: native
  time: 6.17e-05
  rate: 148600000.0
  source: {kind: measured, device: NVIDIA H100 80GB HBM3}
