version: 1
devices:
- name: gpu
  formats: [native]
translators:
- name: source
  from: source
  to: native
  time: 0.001453
  source: {kind: measured, device: NVIDIA H100 80GB HBM3}
- name: intermediate
  from: intermediate
  to: native
  time: 4.966e-05
  rate: 248400000.0
  source: {kind: measured, device: NVIDIA H100 80GB HBM3}
