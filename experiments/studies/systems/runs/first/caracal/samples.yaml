version: 1
launches:
  black_scholes:
    source: {bytes: 757, launch_s: 2.9267686666685222e-05}
    intermediate: {bytes: 5301, launch_s: 2.931373000005048e-05}
  nbody:
    source: {bytes: 469, launch_s: 0.0014561859300000416}
    intermediate: {bytes: 4830, launch_s: 0.0014563872533332755}
  bezier:
    source: {bytes: 536, launch_s: 3.962767000009156e-05}
    intermediate: {bytes: 5738, launch_s: 3.704088666675413e-05}
  sobel:
    source: {bytes: 443, launch_s: 3.254488999999694e-05}
    intermediate: {bytes: 2884, launch_s: 3.1821869999930644e-05}
translations:
  cold:
  - {kernel: saxpy, form: source, bytes: 134, time_s: 0.05715092700000923}
  - {kernel: saxpy, form: intermediate, bytes: 1080, time_s: 0.011384046999978636}
  - {kernel: horner, form: source, bytes: 272, time_s: 0.06691086800003632}
  - {kernel: horner, form: intermediate, bytes: 6075, time_s: 0.016855309999982637}
  - {kernel: stencil, form: source, bytes: 334, time_s: 0.06449901700000282}
  - {kernel: stencil, form: intermediate, bytes: 2066, time_s: 0.01280253800004516}
  - {kernel: reduce, form: source, bytes: 360, time_s: 0.06904941700000222}
  - {kernel: reduce, form: intermediate, bytes: 2984, time_s: 0.01584075299999199}
  - {kernel: histogram, form: source, bytes: 149, time_s: 0.057950634000007994}
  - {kernel: histogram, form: intermediate, bytes: 1113, time_s: 0.011673583000003873}
  - {kernel: gather, form: source, bytes: 170, time_s: 0.06009539399997266}
  - {kernel: gather, form: intermediate, bytes: 1250, time_s: 0.013602128000002267}
  - {kernel: gemm, form: source, bytes: 693, time_s: 0.1704569270000036}
  - {kernel: gemm, form: intermediate, bytes: 14390, time_s: 0.05505723199999579}
  - {kernel: syrk, form: source, bytes: 693, time_s: 0.17066145099997243}
  - {kernel: syrk, form: intermediate, bytes: 14390, time_s: 0.055266123999984984}
  - {kernel: trsm, form: source, bytes: 308, time_s: 0.08420031700001118}
  - {kernel: trsm, form: intermediate, bytes: 3322, time_s: 0.024975994999977047}
  - {kernel: potrf, form: source, bytes: 456, time_s: 0.10276522699999191}
  - {kernel: potrf, form: intermediate, bytes: 5125, time_s: 0.03297815200002674}
  cached:
  - {kernel: saxpy, form: source, bytes: 134, time_s: 0.003075318999975707}
  - {kernel: saxpy, form: intermediate, bytes: 1080, time_s: 8.745100001306128e-05}
  - {kernel: horner, form: source, bytes: 272, time_s: 0.0028211130000102003}
  - {kernel: horner, form: intermediate, bytes: 6075, time_s: 8.350299998483024e-05}
  - {kernel: stencil, form: source, bytes: 334, time_s: 0.002981781999977784}
  - {kernel: stencil, form: intermediate, bytes: 2066, time_s: 6.986699997924006e-05}
  - {kernel: reduce, form: source, bytes: 360, time_s: 0.0027835810000453876}
  - {kernel: reduce, form: intermediate, bytes: 2984, time_s: 7.120500001178698e-05}
  - {kernel: histogram, form: source, bytes: 149, time_s: 0.0027837760000295475}
  - {kernel: histogram, form: intermediate, bytes: 1113, time_s: 8.150600001499697e-05}
  - {kernel: gather, form: source, bytes: 170, time_s: 0.0023823260000028768}
  - {kernel: gather, form: intermediate, bytes: 1250, time_s: 7.211199999801465e-05}
  - {kernel: gemm, form: source, bytes: 693, time_s: 0.002746722000011914}
  - {kernel: gemm, form: intermediate, bytes: 14390, time_s: 0.00013994599999023194}
  - {kernel: syrk, form: source, bytes: 693, time_s: 0.002696927999977561}
  - {kernel: syrk, form: intermediate, bytes: 14390, time_s: 0.0001873710000097617}
  - {kernel: trsm, form: source, bytes: 308, time_s: 0.002156422000012981}
  - {kernel: trsm, form: intermediate, bytes: 3322, time_s: 7.549500000436637e-05}
  - {kernel: potrf, form: source, bytes: 456, time_s: 0.0023355900000012753}
  - {kernel: potrf, form: intermediate, bytes: 5125, time_s: 9.721600000034414e-05}
