version: 1
launches:
  black_scholes:
    source: {bytes: 757, launch_s: 2.8044913333360454e-05}
    intermediate: {bytes: 5301, launch_s: 2.7888146666631048e-05}
  nbody:
    source: {bytes: 469, launch_s: 0.0014475030099998776}
    intermediate: {bytes: 4830, launch_s: 0.0014481536366666129}
  bezier:
    source: {bytes: 536, launch_s: 3.552773000005042e-05}
    intermediate: {bytes: 5738, launch_s: 3.5695490000004306e-05}
  sobel:
    source: {bytes: 443, launch_s: 2.920543333345904e-05}
    intermediate: {bytes: 2884, launch_s: 2.9039156666688843e-05}
translations:
  cold:
  - {kernel: saxpy, form: source, bytes: 134, time_s: 0.04227912900000774}
  - {kernel: saxpy, form: intermediate, bytes: 1080, time_s: 0.008572677000017848}
  - {kernel: horner, form: source, bytes: 272, time_s: 0.050952869000013834}
  - {kernel: horner, form: intermediate, bytes: 6075, time_s: 0.012771450999935041}
  - {kernel: stencil, form: source, bytes: 334, time_s: 0.04811503199999834}
  - {kernel: stencil, form: intermediate, bytes: 2066, time_s: 0.009326656000041567}
  - {kernel: reduce, form: source, bytes: 360, time_s: 0.05059649299994362}
  - {kernel: reduce, form: intermediate, bytes: 2984, time_s: 0.012212605000001986}
  - {kernel: histogram, form: source, bytes: 149, time_s: 0.0419700250000119}
  - {kernel: histogram, form: intermediate, bytes: 1113, time_s: 0.00850845700000491}
  - {kernel: gather, form: source, bytes: 170, time_s: 0.042798603000051116}
  - {kernel: gather, form: intermediate, bytes: 1250, time_s: 0.009786509000036858}
  - {kernel: gemm, form: source, bytes: 693, time_s: 0.13210191600006738}
  - {kernel: gemm, form: intermediate, bytes: 14390, time_s: 0.04246597300004851}
  - {kernel: syrk, form: source, bytes: 693, time_s: 0.1308776939999916}
  - {kernel: syrk, form: intermediate, bytes: 14390, time_s: 0.04358745399997588}
  - {kernel: trsm, form: source, bytes: 308, time_s: 0.06453696499994521}
  - {kernel: trsm, form: intermediate, bytes: 3322, time_s: 0.020105219999948076}
  - {kernel: potrf, form: source, bytes: 456, time_s: 0.0787810399999671}
  - {kernel: potrf, form: intermediate, bytes: 5125, time_s: 0.025502140999947187}
  cached:
  - {kernel: saxpy, form: source, bytes: 134, time_s: 0.0014333689999830312}
  - {kernel: saxpy, form: intermediate, bytes: 1080, time_s: 5.5470999939188914e-05}
  - {kernel: horner, form: source, bytes: 272, time_s: 0.0013683889999924759}
  - {kernel: horner, form: intermediate, bytes: 6075, time_s: 6.21380000325189e-05}
  - {kernel: stencil, form: source, bytes: 334, time_s: 0.001503354000078616}
  - {kernel: stencil, form: intermediate, bytes: 2066, time_s: 5.711100004646141e-05}
  - {kernel: reduce, form: source, bytes: 360, time_s: 0.0014732379999600198}
  - {kernel: reduce, form: intermediate, bytes: 2984, time_s: 5.645400005960255e-05}
  - {kernel: histogram, form: source, bytes: 149, time_s: 0.0016781830000240916}
  - {kernel: histogram, form: intermediate, bytes: 1113, time_s: 5.2458999959981156e-05}
  - {kernel: gather, form: source, bytes: 170, time_s: 0.0012900640000452768}
  - {kernel: gather, form: intermediate, bytes: 1250, time_s: 6.664900001851493e-05}
  - {kernel: gemm, form: source, bytes: 693, time_s: 0.0016107160000160547}
  - {kernel: gemm, form: intermediate, bytes: 14390, time_s: 0.00012492999991309262}
  - {kernel: syrk, form: source, bytes: 693, time_s: 0.0012468879999687488}
  - {kernel: syrk, form: intermediate, bytes: 14390, time_s: 9.546399996906985e-05}
  - {kernel: trsm, form: source, bytes: 308, time_s: 0.0014673540000558205}
  - {kernel: trsm, form: intermediate, bytes: 3322, time_s: 6.59330000303271e-05}
  - {kernel: potrf, form: source, bytes: 456, time_s: 0.0014578889999938838}
  - {kernel: potrf, form: intermediate, bytes: 5125, time_s: 6.849100003591957e-05}
