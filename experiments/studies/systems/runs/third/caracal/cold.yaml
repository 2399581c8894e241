version: 1
devices:
- name: gpu
  formats: [native]
translators:
- name: source
  from: source
  to: native
  time: 0.009455
  rate: 6065.0
  source: {kind: measured, device: NVIDIA H100 80GB HBM3}
- name: intermediate
  from: intermediate
  to: native
  time: 0.006156
  rate: 394500.0
  source: {kind: measured, device: NVIDIA H100 80GB HBM3}
