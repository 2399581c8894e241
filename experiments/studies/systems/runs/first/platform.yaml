version: 1
description: "Calibrated: NVIDIA H100 80GB HBM3 (132 compute units) and cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)"
devices:
  - name: h100
    memory: 81079 MiB
    link:
      bandwidth: 49.06 GB/s
      latency: 8.825 us
      pinned:
        - [256 B, 8.825 us]
        - [512 B, 8.624 us]
        - [1 KiB, 8.603 us]
        - [2 KiB, 9.093 us]
        - [4 KiB, 9.838 us]
        - [8 KiB, 11.18 us]
        - [16 KiB, 14.51 us]
        - [32 KiB, 10.41 us]
        - [64 KiB, 11.03 us]
        - [128 KiB, 12540 ns]
        - [256 KiB, 15.19 us]
        - [512 KiB, 20.44 us]
        - [1 MiB, 31.04 us]
        - [2 MiB, 52560 ns]
        - [4 MiB, 95.81 us]
        - [8 MiB, 182100 ns]
        - [16 MiB, 354.6 us]
        - [32 MiB, 684.9 us]
        - [64 MiB, 1.36 ms]
        - [128 MiB, 2.736 ms]
      pageable:
        - [256 B, 9.048 us]
        - [512 B, 8658 ns]
        - [1 KiB, 8539 ns]
        - [2 KiB, 8.822 us]
        - [4 KiB, 9.336 us]
        - [8 KiB, 10.51 us]
        - [16 KiB, 13.09 us]
        - [32 KiB, 16.82 us]
        - [64 KiB, 26.45 us]
        - [128 KiB, 49.14 us]
        - [256 KiB, 74.58 us]
        - [512 KiB, 122.6 us]
        - [1 MiB, 214.1 us]
        - [2 MiB, 401.4 us]
        - [4 MiB, 748.8 us]
        - [8 MiB, 1.486 ms]
        - [16 MiB, 2858 us]
        - [32 MiB, 5.62 ms]
        - [64 MiB, 11.24 ms]
        - [128 MiB, 22.3 ms]
      duplex_weight: {pinned: 1.315, pageable: 12.88}
      reverse:
        bandwidth: 51.54 GB/s
        latency: 9.08 us
        pinned:
          - [256 B, 9.08 us]
          - [512 B, 8.769 us]
          - [1 KiB, 8.327 us]
          - [2 KiB, 8328 ns]
          - [4 KiB, 8.421 us]
          - [8 KiB, 8.472 us]
          - [16 KiB, 8.5 us]
          - [32 KiB, 9.016 us]
          - [64 KiB, 9.655 us]
          - [128 KiB, 10950 ns]
          - [256 KiB, 13540 ns]
          - [512 KiB, 18.5 us]
          - [1 MiB, 28.72 us]
          - [2 MiB, 48.59 us]
          - [4 MiB, 87.84 us]
          - [8 MiB, 164.4 us]
          - [16 MiB, 323.2 us]
          - [32 MiB, 623 us]
          - [64 MiB, 1.267 ms]
          - [128 MiB, 2.604 ms]
        pageable:
          - [256 B, 20.07 us]
          - [512 B, 19.77 us]
          - [1 KiB, 19.82 us]
          - [2 KiB, 19.91 us]
          - [4 KiB, 20.1 us]
          - [8 KiB, 20.47 us]
          - [16 KiB, 21.22 us]
          - [32 KiB, 21.92 us]
          - [64 KiB, 24.6 us]
          - [128 KiB, 31100 ns]
          - [256 KiB, 46.25 us]
          - [311700 B, 55740 ns]
          - [370700 B, 67.69 us]
          - [440900 B, 82.77 us]
          - [512 KiB, 101900 ns]
          - [1 MiB, 160 us]
          - [2 MiB, 305900 ns]
          - [2966 kB, 381.8 us]
          - [4 MiB, 480.1 us]
          - [5932 kB, 612.1 us]
          - [8 MiB, 783.5 us]
          - [16 MiB, 1.544 ms]
          - [32 MiB, 3.075 ms]
          - [64 MiB, 6.13 ms]
          - [128 MiB, 12240 us]
        duplex_weight: {pageable: 12.9}
      duplex: 97.53 GB/s
      source:
        kind: measured
        device: NVIDIA H100 80GB HBM3 (132 compute units)
        driver: 580.178.04
        date: 2026-12-27
        note: the error is that of the worst curve
        error: 4.665%
    launch: 7390 ns
    completion: 7.887 us
    context: 122.6 ms
    dispatch: {kernel: 16.6 us, copy: 9042 ns, collect: 5432 ns}
    allocation:
      create:
        - [4 KiB, 6.337e-07 s]
        - [8 KiB, 6.488e-07 s]
        - [16 KiB, 650 ns]
        - [32 KiB, 645.3 ns]
        - [64 KiB, 659.7 ns]
        - [128 KiB, 6.653e-07 s]
        - [256 KiB, 650.8 ns]
        - [512 KiB, 6.698e-07 s]
        - [741500 B, 733.8 ns]
        - [1 MiB, 8.038e-07 s]
        - [2 MiB, 849.9 ns]
        - [4 MiB, 8.187e-07 s]
        - [8 MiB, 869 ns]
        - [11860 kB, 9.218e-07 s]
        - [16 MiB, 977.9 ns]
        - [23730 kB, 1.051 us]
        - [32 MiB, 1.129 us]
        - [64 MiB, 1.123 us]
      first_touch:
        - [4 KiB, 2.814 us]
        - [5793 B, 2.633 us]
        - [8 KiB, 2465 ns]
        - [11590 B, 2.693 us]
        - [16 KiB, 2946 ns]
        - [32 KiB, 2850 ns]
        - [46340 B, 3680 ns]
        - [64 KiB, 4.776 us]
        - [128 KiB, 5.24 us]
        - [185400 B, 6.234 us]
        - [256 KiB, 7.529 us]
        - [370700 B, 10.25 us]
        - [512 KiB, 14270 ns]
        - [623500 B, 18.08 us]
        - [741500 B, 23.06 us]
        - [881800 B, 29.63 us]
        - [1 MiB, 38350 ns]
        - [1483 kB, 39340 ns]
        - [2 MiB, 41.55 us]
        - [2966 kB, 40.46 us]
        - [4 MiB, 40330 ns]
        - [5932 kB, 39.37 us]
        - [8 MiB, 39.04 us]
        - [11860 kB, 42.39 us]
        - [16 MiB, 46.46 us]
        - [32 MiB, 90.11 us]
        - [64 MiB, 177.4 us]
      release:
        - [4 KiB, 2.512 us]
        - [8 KiB, 2.314 us]
        - [16 KiB, 2.335 us]
        - [32 KiB, 2312 ns]
        - [64 KiB, 3.493 us]
        - [128 KiB, 4.622 us]
        - [256 KiB, 6.623 us]
        - [512 KiB, 12.43 us]
        - [1 MiB, 32.29 us]
        - [2 MiB, 36.92 us]
        - [4 MiB, 36.34 us]
        - [8 MiB, 38.37 us]
        - [16 MiB, 42.07 us]
        - [32 MiB, 45950 ns]
        - [64 MiB, 62.14 us]
      release_waits_from: 4 KiB
    build:
      time: 68780 us
      first_launch: 10.21 us
      kernels:
        - {kernel: saxpy, time: 58.21 ms}
        - {kernel: horner, time: 66570 us}
        - {kernel: stencil, time: 62.95 ms}
        - {kernel: reduce, time: 66320 us}
        - {kernel: histogram, time: 56.83 ms}
        - {kernel: gather, time: 58.59 ms}
        - {kernel: gemm, time: 167 ms}
        - {kernel: syrk, time: 164.1 ms}
        - {kernel: trsm, time: 82.69 ms}
        - {kernel: potrf, time: 98070 us}
        - {kernel: automaton, time: 105400 us}
        - {kernel: bezier, time: 85.38 ms}
        - {kernel: bin_scan, time: 91910 us}
        - {kernel: black_scholes, time: 86.48 ms}
        - {kernel: blur, time: 82920 us}
        - {kernel: nbody, time: 88.63 ms}
        - {kernel: sobel, time: 86.18 ms}
        - {kernel: tile_histogram, time: 107.2 ms}
    api:
      profiles:
        - name: opencl
          record: 5.256 us
          submit: 982 ns
          barrier: 25.57 ns
          round_trip: 4365 ns
          source:
            kind: measured
            device: NVIDIA H100 80GB HBM3 (132 compute units)
            driver: 580.178.04
            date: 2026-12-27
            error: 3.744%
    compiler:
      settings:
        - {name: default}
        - name: unoptimised
          speed: 0.02899
          source:
            kind: measured
            device: NVIDIA H100 80GB HBM3 (132 compute units)
            driver: 580.178.04
            date: 2026-12-27
        - name: fast-math
          speed: 1.13
          source:
            kind: measured
            device: NVIDIA H100 80GB HBM3 (132 compute units)
            driver: 580.178.04
            date: 2026-12-27
    power:
      idle: 119.4 W
      busy: 319.5 W
      kernels:
        - {kernel: saxpy, busy: [[772864, 196.8 W], [13072128, 501 W]]}
        - {kernel: horner, busy: [[482560, 229.7 W], [13072128, 590.2 W]]}
        - {kernel: stencil, busy: [[848, 233.1 W], [4016, 568.5 W]]}
        - {kernel: reduce, busy: [[482560, 166.3 W], [20943616, 380 W], [33554432, 386 W]]}
        - {kernel: histogram, busy: [[28416, 131.2 W], [772864, 133.4 W], [13072128, 137.8 W]]}
        - {kernel: gather, busy: [[301056, 205.3 W], [8159232, 554.8 W]]}
        - {kernel: gemm, busy: [[48, 129.1 W], [400, 232.1 W], [1200, 251.4 W]]}
        - {kernel: syrk, busy: [[48, 130.5 W], [400, 229.5 W], [1200, 253 W]]}
        - {kernel: trsm, busy: [[16, 124.5 W], [80, 123 W], [496, 134.1 W]]}
        - {kernel: potrf, busy: [[16, 122.4 W], [80, 120 W], [272, 119.6 W]]}
        - {kernel: black_scholes, busy: 386.1 W}
        - {kernel: nbody, busy: 145.9 W}
        - {kernel: bezier, busy: 486.3 W}
        - {kernel: tile_histogram, busy: 269.7 W}
        - {kernel: bin_scan, busy: 187.7 W}
        - {kernel: blur, busy: 257.4 W}
        - {kernel: sobel, busy: 260.2 W}
        - {kernel: automaton, busy: 125.5 W}
    together:
      kernels:
        - kernel: saxpy
          demand: [[256, 0%], [301056, 20%], [1238272, 58%], [3178752, 73%], [13072128, 90%]]
        - kernel: horner
          demand: [[256, 0%], [301056, 22%], [772864, 48%], [3178752, 76%], [13072128, 91%]]
        - kernel: stencil
          demand: [[16, 0%], [496, 17%], [1008, 48%], [2000, 74%], [4016, 91%]]
        - kernel: reduce
          demand:
            - [256, 0%]
            - [301056, 13%]
            - [1238272, 55%]
            - [5092608, 78%]
            - [20943616, 93%]
            - [33554432, 95%]
        - kernel: histogram
          demand:
            - [256, 0%]
            - [17920, 14%]
            - [28416, 26%]
            - [117248, 46%]
            - [772864, 61%]
            - [3178752, 71%]
            - [13072128, 73%]
        - kernel: gather
          demand: [[256, 0%], [117248, 15%], [482560, 49%], [1984000, 79%], [8159232, 97%]]
        - kernel: gemm
          demand: [[16, 0%], [48, 16%], [144, 41%], [208, 67%], [400, 86%], [720, 93%], [1200, 99%]]
        - kernel: syrk
          demand: [[16, 0%], [48, 16%], [144, 40%], [208, 66%], [400, 84%], [720, 93%], [1200, 99%]]
        - {kernel: trsm, demand: [[16, 0%], [48, 21%], [80, 26%], [208, 6%], [496, 6%]]}
        - {kernel: potrf, demand: [[16, 0%], [48, 15%], [80, 19%], [144, 6%], [272, 6%]]}
        - kernel: black_scholes
          demand: [[64, 0%], [65536, 10%], [1048576, 62%], [3145728, 86%]]
        - {kernel: nbody, demand: [[32, 0%], [128, 3%], [256, 4%], [8192, 6%]]}
        - {kernel: bezier, demand: [[16, 0%], [384, 12%], [768, 44%], [1280, 76%], [1792, 89%]]}
        - {kernel: bin_scan, demand: [[64, 0%], [4096, 42%], [32768, 83%], [262144, 96%]]}
        - {kernel: automaton, demand: [[1024, 0%], [8192, 10%], [32768, 14%], [1048576, 17%]]}
    svm:
      coarse: {bandwidth: 49.71 GB/s, unmap: 687 ns}
      allocation:
        - [4 KiB, 1.106 ms]
        - [16 KiB, 1.045 ms]
        - [64 KiB, 1.055 ms]
        - [256 KiB, 1.028 ms]
        - [1 MiB, 933.6 us]
        - [4 MiB, 3.095 ms]
        - [16 MiB, 8873 us]
      source:
        kind: measured
        device: NVIDIA H100 80GB HBM3 (132 compute units)
        driver: 580.178.04
        date: 2026-12-27
        note: fine-grain SVM is unsupported
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
  - name: xeon
    launch: 14.82 us
    completion: 5.957 us
    context: 1.071 ms
    dispatch: {kernel: 14060 ns}
    build:
      time: 190.6 ms
      first_launch: 62.74 ms
      kernels:
        - {kernel: saxpy, time: 182.2 ms}
        - {kernel: horner, time: 189.9 ms}
        - {kernel: stencil, time: 187700 us}
        - {kernel: reduce, time: 188.4 ms}
        - {kernel: histogram, time: 186.9 ms}
        - {kernel: gather, time: 185300 us}
        - {kernel: gemm, time: 200.1 ms}
        - {kernel: syrk, time: 199.7 ms}
        - {kernel: trsm, time: 189700 us}
        - {kernel: potrf, time: 196200 us}
        - {kernel: automaton, time: 196.1 ms}
        - {kernel: bezier, time: 198.6 ms}
        - {kernel: bin_scan, time: 198.8 ms}
        - {kernel: black_scholes, time: 196.1 ms}
        - {kernel: blur, time: 193.6 ms}
        - {kernel: nbody, time: 198.2 ms}
        - {kernel: sobel, time: 194.6 ms}
        - {kernel: tile_histogram, time: 200.3 ms}
    api:
      profiles:
        - name: opencl
          record: 2832 ns
          submit: 9.61 us
          barrier: 18.63 us
          round_trip: 27.57 us
          source:
            kind: measured
            device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
            driver: 5.0+debian
            date: 2026-12-27
            error: 0.007527
    compiler:
      settings:
        - {name: default}
        - name: unoptimised
          speed: 0.9926
          source:
            kind: measured
            device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
            driver: 5.0+debian
            date: 2026-12-27
        - name: fast-math
          speed: 0.9998
          source:
            kind: measured
            device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
            driver: 5.0+debian
            date: 2026-12-27
    together:
      kernels:
        - kernel: saxpy
          demand:
            - [256, 0%]
            - [1024, 27%]
            - [2816, 51%]
            - [117248, 72%]
            - [301056, 85%]
            - [1984000, 96%]
            - [8159232, 100%]
        - {kernel: horner, demand: [[256, 0%], [4352, 61%], [45824, 96%], [187904, 100%]]}
        - kernel: stencil
          demand: [[16, 0%], [80, 25%], [208, 63%], [336, 84%], [400, 91%], [1008, 98%], [2384, 100%]]
        - kernel: reduce
          demand: [[256, 0%], [2816, 18%], [17920, 58%], [73216, 92%], [482560, 98%], [3178752, 100%]]
        - kernel: histogram
          demand: [[256, 0%], [512, 11%], [1024, 39%], [4352, 64%], [28416, 89%], [187904, 100%]]
        - kernel: gather
          demand:
            - [256, 0%]
            - [2816, 22%]
            - [28416, 57%]
            - [73216, 76%]
            - [117248, 88%]
            - [482560, 100%]
            - [3178752, 100%]
        - kernel: gemm
          demand: [[16, 0%], [48, 20%], [112, 58%], [144, 75%], [208, 95%], [336, 96%], [496, 100%]]
        - kernel: syrk
          demand: [[16, 0%], [48, 21%], [112, 59%], [144, 76%], [208, 93%], [336, 100%], [496, 98%]]
        - {kernel: trsm, demand: [[16, 0%], [80, 57%], [112, 84%], [208, 93%], [336, 95%]]}
        - {kernel: potrf, demand: [[16, 0%], [48, 3%], [80, 6%], [144, 6%], [208, 6%]]}
        - {kernel: black_scholes, demand: [[64, 0%], [4096, 59%], [16384, 88%], [65536, 99%]]}
        - {kernel: nbody, demand: [[32, 0%], [256, 39%], [512, 78%], [2048, 99%]]}
        - {kernel: bezier, demand: [[16, 0%], [128, 53%], [768, 100%]]}
        - {kernel: tile_histogram, demand: [[16384, 0%], [131072, 36%], [524288, 94%]]}
        - {kernel: bin_scan, demand: [[64, 0%], [4096, 55%], [32768, 100%]]}
        - {kernel: blur, demand: [[16, 0%], [144, 49%], [272, 75%], [848, 100%]]}
        - {kernel: sobel, demand: [[16, 0%], [144, 91%], [848, 100%]]}
        - kernel: automaton
          demand: [[1024, 0%], [32768, 11%], [131072, 53%], [524288, 88%], [1048576, 96%]]
    svm:
      coarse: {}
      fine: {bandwidth: unlimited}
      allocation:
        - [4 KiB, 335.5 ns]
        - [5793 B, 3.469e-07 s]
        - [8 KiB, 358.5 ns]
        - [11590 B, 370.6 ns]
        - [16 KiB, 3.831e-07 s]
        - [23170 B, 4.091e-07 s]
        - [32770 B, 436.9 ns]
        - [46340 B, 466.5 ns]
        - [64 KiB, 498.2 ns]
        - [92690 B, 4.801e-07 s]
        - [131100 B, 462.8 ns]
        - [185400 B, 446.1 ns]
        - [256 KiB, 430 ns]
        - [311700 B, 550.8 ns]
        - [370700 B, 7.057e-07 s]
        - [440900 B, 904.3 ns]
        - [524300 B, 1.159 us]
        - [623500 B, 1485 ns]
        - [741500 B, 1.904 us]
        - [881800 B, 2.442 us]
        - [1 MiB, 3135 ns]
        - [1247 kB, 2.784 us]
        - [1483 kB, 2.479 us]
        - [1763 kB, 2.216 us]
        - [2097 kB, 1.994 us]
        - [2494 kB, 1814 ns]
        - [2720 kB, 1.74 us]
        - [2966 kB, 1679 ns]
        - [3234 kB, 1630 ns]
        - [3527 kB, 1.595 us]
        - [3846 kB, 1.576 us]
        - [4 MiB, 1.575 us]
        - [4574 kB, 1591 ns]
        - [4988 kB, 1632 ns]
        - [5440 kB, 1699 ns]
        - [5932 kB, 1799 ns]
        - [6469 kB, 1937 ns]
        - [7054 kB, 2.12 us]
        - [7693 kB, 2.358 us]
        - [8389 kB, 2.662 us]
        - [9148 kB, 3.044 us]
        - [9975 kB, 3.521 us]
        - [10625 KiB, 4.116 us]
        - [11860 kB, 4.846 us]
        - [12940 kB, 5754 ns]
        - [14110 kB, 6.863 us]
        - [15390 kB, 8227 ns]
        - [16 MiB, 9.886 us]
      source:
        kind: measured
        device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
        driver: 5.0+debian
        date: 2026-12-27
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
kernels:
  - kernel: saxpy
    type: h100
    curve:
      - [256, 6.538 us]
      - [512, 6.689 us]
      - [768, 6.642 us]
      - [1024, 6.473 us]
      - [1792, 6.66 us]
      - [2816, 6.553 us]
      - [4352, 6.47 us]
      - [6912, 6.622 us]
      - [11008, 6.789 us]
      - [17920, 6.618 us]
      - [28416, 6796 ns]
      - [45824, 6.82 us]
      - [73216, 6.949 us]
      - [117248, 7.068 us]
      - [187904, 7427 ns]
      - [301056, 8.142 us]
      - [482560, 9.017 us]
      - [772864, 10.64 us]
      - [1238272, 15.3 us]
      - [1984000, 18.53 us]
      - [3178752, 23.99 us]
      - [5092608, 31.41 us]
      - [8159232, 43.04 us]
      - [13072128, 66630 ns]
      - [20943616, 100.2 us]
      - [33554432, 154.6 us]
    spread: 0.1022
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: straight pieces, 2120 samples, 22 outliers
      error: 2.068%
  - kernel: horner
    type: h100
    curve:
      - [256, 7025 ns]
      - [512, 6735 ns]
      - [768, 6.863 us]
      - [1024, 6.756 us]
      - [1792, 6.72 us]
      - [2816, 6.917 us]
      - [4352, 6.894 us]
      - [6912, 7.044 us]
      - [11008, 6967 ns]
      - [17920, 7.01 us]
      - [28416, 7.121 us]
      - [45824, 7.047 us]
      - [73216, 7.192 us]
      - [117248, 7.314 us]
      - [187904, 7748 ns]
      - [301056, 8.965 us]
      - [482560, 9.953 us]
      - [772864, 13710 ns]
      - [1238272, 18130 ns]
      - [1984000, 22.27 us]
      - [3178752, 29560 ns]
      - [5092608, 39 us]
      - [8159232, 57800 ns]
      - [13072128, 85.91 us]
      - [20943616, 132.6 us]
      - [33554432, 206.5 us]
    spread: 9.933%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: straight pieces, 2120 samples, 32 outliers
      error: 2.239%
  - kernel: stencil
    type: h100
    curve:
      - [16, 6.971 us]
      - [48, 6.788 us]
      - [80, 6.686 us]
      - [112, 6.955 us]
      - [144, 6.734 us]
      - [208, 6821 ns]
      - [272, 6.903 us]
      - [336, 7257 ns]
      - [400, 7.649 us]
      - [496, 8.191 us]
      - [592, 8447 ns]
      - [720, 9.19 us]
      - [848, 10.12 us]
      - [1008, 12980 ns]
      - [1200, 16.25 us]
      - [1424, 19.16 us]
      - [1680, 22 us]
      - [2000, 25.85 us]
      - [2384, 33.54 us]
      - [2832, 43.41 us]
      - [3376, 56190 ns]
      - [4016, 75350 ns]
    growth: 1.535
    spread: 0.1031
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: power-law pieces, 1625 samples, 16 outliers
      error: 1.908%
  - kernel: reduce
    type: h100
    curve:
      - [256, 7.347 us]
      - [512, 6.87 us]
      - [768, 6.817 us]
      - [1024, 6.769 us]
      - [1792, 6.924 us]
      - [2816, 6.844 us]
      - [4352, 7036 ns]
      - [6912, 7.011 us]
      - [11008, 6.982 us]
      - [17920, 6.985 us]
      - [28416, 7.006 us]
      - [45824, 7.091 us]
      - [73216, 7052 ns]
      - [117248, 7.333 us]
      - [187904, 7.716 us]
      - [301056, 8.577 us]
      - [482560, 9.377 us]
      - [772864, 11.3 us]
      - [1238272, 16.04 us]
      - [1984000, 19.61 us]
      - [3178752, 24.64 us]
      - [5092608, 32.1 us]
      - [8159232, 43520 ns]
      - [13072128, 64.41 us]
      - [20943616, 97.33 us]
      - [33554432, 148.8 us]
    spread: 9.519%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: straight pieces, 2285 samples, 28 outliers
      error: 1.722%
  - kernel: histogram
    type: h100
    curve:
      - [256, 6.831 us]
      - [512, 6.657 us]
      - [768, 6736 ns]
      - [1024, 6730 ns]
      - [1792, 6.618 us]
      - [2816, 6.701 us]
      - [4352, 6.864 us]
      - [6912, 7059 ns]
      - [11008, 7.471 us]
      - [14050, 8.083 us]
      - [17920, 8.743 us]
      - [28416, 12540 ns]
      - [36090, 14.77 us]
      - [45824, 17.39 us]
      - [57920, 19370 ns]
      - [73216, 21580 ns]
      - [92650, 24.88 us]
      - [117248, 28.67 us]
      - [187904, 43.12 us]
      - [237800, 60.59 us]
      - [301056, 85180 ns]
      - [482560, 131.8 us]
      - [610700, 142400 ns]
      - [772864, 153.8 us]
      - [1238272, 162200 ns]
      - [1984000, 254.9 us]
      - [3178752, 401.7 us]
      - [5092608, 641.6 us]
      - [5729000, 803 us]
      - [6446000, 1005 us]
      - [7252000, 1.258 ms]
      - [8159232, 1.575 ms]
      - [13072128, 1.645 ms]
      - [13870000, 1.91 ms]
      - [14710000, 2.216 ms]
      - [15600000, 2.569 ms]
      - [16550000, 2982 us]
      - [17550000, 3.458 ms]
      - [18620000, 4.014 ms]
      - [19750000, 4.657 ms]
      - [20943616, 5.399 ms]
      - [33554432, 8646 us]
    growth: 1.484
    spread: 10.38%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: power-law pieces, 2285 samples, 258 outliers
      error: 0.1138
  - kernel: gather
    type: h100
    curve:
      - [256, 6.966 us]
      - [512, 6.784 us]
      - [768, 6.805 us]
      - [1024, 6871 ns]
      - [1792, 6909 ns]
      - [2816, 6877 ns]
      - [4352, 6.936 us]
      - [6912, 6.935 us]
      - [11008, 7.093 us]
      - [17920, 7036 ns]
      - [28416, 7.132 us]
      - [45824, 7.288 us]
      - [73216, 7.443 us]
      - [117248, 7.845 us]
      - [187904, 8.584 us]
      - [301056, 10 us]
      - [482560, 12.77 us]
      - [772864, 17.53 us]
      - [1238272, 22.96 us]
      - [1984000, 29 us]
      - [3178752, 39590 ns]
      - [5092608, 59910 ns]
      - [8159232, 120600 ns]
      - [13072128, 273600 ns]
      - [20943616, 541.9 us]
      - [33554432, 983.9 us]
    growth: 1.299
    spread: 0.09759
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: straight pieces, 2035 samples, 32 outliers
      error: 2.794%
  - kernel: gemm
    type: h100
    curve:
      - [16, 8.403 us]
      - [27.71, 8.977 us]
      - [48, 9786 ns]
      - [61.97, 10.41 us]
      - [80, 11.37 us]
      - [94.66, 11.8 us]
      - [112, 12.59 us]
      - [127, 13.29 us]
      - [144, 14.37 us]
      - [157.9, 16510 ns]
      - [173.1, 19.25 us]
      - [189.7, 22.79 us]
      - [208, 27.44 us]
      - [222.4, 30.22 us]
      - [237.9, 33560 ns]
      - [254.4, 37.55 us]
      - [272, 42.3 us]
      - [286.8, 47290 ns]
      - [302.3, 53020 ns]
      - [318.7, 59.69 us]
      - [336, 67430 ns]
      - [366.6, 81540 ns]
      - [400, 99.33 us]
      - [422.1, 115200 ns]
      - [445.4, 133.8 us]
      - [470, 155800 ns]
      - [496, 181.7 us]
      - [541.9, 229.4 us]
      - [592, 290.5 us]
      - [621.7, 333600 ns]
      - [652.9, 383.5 us]
      - [685.6, 441 us]
      - [720, 507.6 us]
      - [781.4, 635.9 us]
      - [848, 797.7 us]
      - [885.4, 901700 ns]
      - [924.5, 1.02 ms]
      - [965.3, 1.153 ms]
      - [1008, 1.305 ms]
      - [1053, 1.492 ms]
      - [1100, 1.707 ms]
      - [1149, 1.952 ms]
      - [1200, 2.231 ms]
      - [1252, 2.525 ms]
      - [1307, 2.862 ms]
      - [1364, 3.242 ms]
      - [1424, 3.677 ms]
      - [1484, 4.156 ms]
      - [1547, 4.702 ms]
      - [1612, 5.313 ms]
      - [1680, 6.008 ms]
      - [1755, 6860 us]
      - [1833, 7.83 ms]
      - [1915, 8.945 ms]
      - [2000, 10.21 ms]
      - [2090, 11610 us]
      - [2184, 13.2 ms]
      - [2282, 15010 us]
      - [2384, 17.05 ms]
      - [2489, 19470 us]
      - [2598, 22.22 ms]
      - [2712, 25.36 ms]
      - [2832, 28.99 ms]
    growth: 3.002
    spread: 1.165%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: a + b n^2 + c n^3, 1420 samples, 1 outliers
      error: 3.238%
  - kernel: syrk
    type: h100
    curve:
      - [16, 8.588 us]
      - [48, 9.61 us]
      - [61.97, 10.44 us]
      - [80, 11.65 us]
      - [94.66, 11880 ns]
      - [112, 12.44 us]
      - [127, 13150 ns]
      - [144, 14240 ns]
      - [157.9, 16.35 us]
      - [173.1, 19050 ns]
      - [189.7, 22540 ns]
      - [208, 27.12 us]
      - [222.4, 29810 ns]
      - [237.9, 33.05 us]
      - [254.4, 36900 ns]
      - [272, 41480 ns]
      - [286.8, 46.25 us]
      - [302.3, 51730 ns]
      - [318.7, 58.09 us]
      - [336, 65.44 us]
      - [366.6, 78.63 us]
      - [400, 95.17 us]
      - [422.1, 110.8 us]
      - [445.4, 129.3 us]
      - [470, 151.2 us]
      - [496, 177.1 us]
      - [541.9, 223.1 us]
      - [592, 281900 ns]
      - [621.7, 323900 ns]
      - [652.9, 372.5 us]
      - [685.6, 428.5 us]
      - [720, 493.5 us]
      - [781.4, 617.1 us]
      - [848, 772800 ns]
      - [885.4, 873.7 us]
      - [924.5, 988.2 us]
      - [965.3, 1.118 ms]
      - [1008, 1.266 ms]
      - [1053, 1447 us]
      - [1100, 1654 us]
      - [1149, 1.891 ms]
      - [1200, 2.162 ms]
      - [1252, 2446 us]
      - [1307, 2772 us]
      - [1364, 3.14 ms]
      - [1424, 3.561 ms]
      - [1547, 4.543 ms]
      - [1680, 5792 us]
      - [1755, 6618 us]
      - [1833, 7.558 ms]
      - [1915, 8639 us]
      - [2000, 9.866 ms]
      - [2090, 11210 us]
      - [2184, 12.74 ms]
      - [2282, 14.47 ms]
      - [2384, 16.43 ms]
      - [2489, 18.84 ms]
      - [2598, 21.59 ms]
      - [2712, 24.75 ms]
      - [2832, 28.41 ms]
    growth: 3.019
    spread: 0.009555
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: a + b n^2 + c n^3, 1430 samples, 7 outliers
      error: 3.805%
  - kernel: trsm
    type: h100
    curve:
      - [16, 14410 ns]
      - [21.06, 18370 ns]
      - [24.16, 21.09 us]
      - [27.71, 24490 ns]
      - [31.79, 28.75 us]
      - [36.47, 34.13 us]
      - [41.84, 40.93 us]
      - [48, 49.56 us]
      - [54.54, 59.56 us]
      - [61.97, 72090 ns]
      - [70.41, 87.85 us]
      - [80, 107.7 us]
      - [94.66, 142300 ns]
      - [103, 164.3 us]
      - [112, 189700 ns]
      - [127, 236.4 us]
      - [144, 295600 ns]
      - [157.9, 348.8 us]
      - [173.1, 412100 ns]
      - [189.7, 487200 ns]
      - [208, 577400 ns]
      - [237.9, 739.7 us]
      - [272, 949200 ns]
      - [302.3, 1.16 ms]
      - [336, 1419 us]
      - [366.6, 1.678 ms]
      - [400, 1.986 ms]
      - [445.4, 2.444 ms]
      - [496, 3.012 ms]
      - [541.9, 3.577 ms]
      - [592, 4249 us]
      - [652.9, 5147 us]
      - [720, 6238 us]
      - [781.4, 7.333 ms]
      - [848, 8.621 ms]
      - [924.5, 10.22 ms]
      - [1008, 12.11 ms]
      - [1100, 14.48 ms]
      - [1200, 17.29 ms]
      - [1307, 20.47 ms]
      - [1424, 24.25 ms]
    growth: 1.989
    spread: 0.08719%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: a + b n + c n^2, 735 samples, 1 outliers
      error: 0.3366%
  - kernel: potrf
    type: h100
    curve:
      - [16, 14.35 us]
      - [18.36, 15.64 us]
      - [21.06, 17.36 us]
      - [24.16, 19670 ns]
      - [27.71, 22.79 us]
      - [31.79, 27.05 us]
      - [36.47, 32.86 us]
      - [41.84, 40850 ns]
      - [44.81, 45.91 us]
      - [48, 51.89 us]
      - [54.54, 64570 ns]
      - [61.97, 81570 ns]
      - [66.06, 92170 ns]
      - [70.41, 104.4 us]
      - [75.05, 118.7 us]
      - [80, 135.3 us]
      - [87.02, 162.6 us]
      - [94.66, 196.3 us]
      - [103, 237.9 us]
      - [112, 289 us]
      - [119.3, 334.8 us]
      - [127, 388 us]
      - [135.2, 450.5 us]
      - [144, 524.4 us]
      - [157.9, 658.9 us]
      - [173.1, 829.9 us]
      - [189.7, 1.047 ms]
      - [208, 1.327 ms]
      - [222.4, 1.577 ms]
      - [237.9, 1.878 ms]
      - [254.4, 2.238 ms]
      - [272, 2.669 ms]
      - [286.8, 3.098 ms]
      - [302.3, 3.594 ms]
      - [318.7, 4174 us]
      - [336, 4.852 ms]
      - [351, 5.723 ms]
      - [366.6, 6.749 ms]
      - [382.9, 7.962 ms]
      - [400, 9.404 ms]
      - [422.1, 11180 us]
      - [445.4, 13300 us]
      - [470, 15.83 ms]
      - [496, 18850 us]
      - [518.4, 21670 us]
      - [541.9, 24.92 ms]
      - [566.4, 28.67 ms]
      - [592, 32990 us]
    growth: 3.282
    spread: 0.003324
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: a + b n^2 + c n^3, 575 samples, 0 outliers
      error: 3.422%
  - kernel: saxpy
    type: xeon
    curve:
      - [256, 13.98 us]
      - [512, 26040 ns]
      - [768, 25.83 us]
      - [1024, 25.18 us]
      - [1792, 28.05 us]
      - [2816, 35.1 us]
      - [4352, 35.59 us]
      - [6912, 37630 ns]
      - [11008, 36.92 us]
      - [17920, 38060 ns]
      - [28416, 38220 ns]
      - [45824, 41.96 us]
      - [73216, 48.97 us]
      - [117248, 56.94 us]
      - [187904, 76.33 us]
      - [301056, 109.2 us]
      - [482560, 150.1 us]
      - [772864, 219.8 us]
      - [1238272, 332.3 us]
      - [1984000, 508.3 us]
      - [3178752, 810.8 us]
      - [5092608, 1275 us]
      - [8159232, 1.935 ms]
      - [13072128, 3.455 ms]
      - [20943616, 4.924 ms]
      - [33554432, 7730 us]
    spread: 15.82%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: straight pieces, 2120 samples, 39 outliers
      error: 0.04236
  - kernel: horner
    type: xeon
    curve:
      - [256, 45.28 us]
      - [362, 42.71 us]
      - [512, 40810 ns]
      - [768, 41530 ns]
      - [1024, 42.22 us]
      - [1355, 43.03 us]
      - [1792, 44630 ns]
      - [2816, 67.26 us]
      - [4352, 89.99 us]
      - [6912, 118.7 us]
      - [11008, 170.7 us]
      - [17920, 256 us]
      - [28416, 383.7 us]
      - [45824, 607100 ns]
      - [73216, 951.1 us]
      - [117248, 1.506 ms]
      - [187904, 2.39 ms]
      - [301056, 3.818 ms]
      - [482560, 6.088 ms]
      - [772864, 9.74 ms]
      - [1238272, 15.57 ms]
      - [1984000, 24.95 ms]
    spread: 3.816%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n, 1374 samples, 22 outliers
      error: 2.613%
  - kernel: stencil
    type: xeon
    curve:
      - [16, 25700 ns]
      - [48, 28.09 us]
      - [80, 31.8 us]
      - [112, 35.99 us]
      - [144, 40.92 us]
      - [173.1, 46.07 us]
      - [208, 53060 ns]
      - [237.9, 59770 ns]
      - [272, 68.21 us]
      - [336, 86.39 us]
      - [400, 107.6 us]
      - [445.4, 124400 ns]
      - [496, 145 us]
      - [541.9, 165.3 us]
      - [592, 189.2 us]
      - [652.9, 220.8 us]
      - [720, 258.7 us]
      - [781.4, 296.4 us]
      - [848, 340300 ns]
      - [924.5, 394.7 us]
      - [1008, 458.9 us]
      - [1100, 534.1 us]
      - [1200, 622.4 us]
      - [1307, 729.5 us]
      - [1424, 856800 ns]
      - [1547, 998700 ns]
      - [1680, 1.165 ms]
      - [1833, 1372 us]
      - [2000, 1.618 ms]
      - [2184, 1912 us]
      - [2384, 2.26 ms]
      - [2598, 2.666 ms]
      - [2832, 3.148 ms]
      - [3092, 3.731 ms]
      - [3376, 4.424 ms]
      - [3682, 5251 us]
      - [4016, 6.237 ms]
    growth: 1.935
    spread: 0.05092
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n + c n^2, 1625 samples, 9 outliers
      error: 1.102%
  - kernel: reduce
    type: xeon
    curve:
      - [256, 23790 ns]
      - [512, 21850 ns]
      - [768, 23.61 us]
      - [1024, 21.15 us]
      - [1792, 23.74 us]
      - [2816, 26.78 us]
      - [4352, 29.74 us]
      - [6912, 31860 ns]
      - [11008, 34.66 us]
      - [17920, 42160 ns]
      - [28416, 51.35 us]
      - [45824, 69.94 us]
      - [73216, 96.53 us]
      - [117248, 138700 ns]
      - [187904, 206.1 us]
      - [301056, 312.5 us]
      - [482560, 491.2 us]
      - [772864, 774600 ns]
      - [1238272, 1208 us]
      - [1984000, 1922 us]
      - [3178752, 3060 us]
      - [5092608, 4.875 ms]
      - [8159232, 7919 us]
      - [13072128, 12.59 ms]
      - [20943616, 20.32 ms]
      - [33554432, 32660 us]
    growth: 1.009
    spread: 0.07594
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: straight pieces, 1993 samples, 24 outliers
      error: 2.17%
  - kernel: histogram
    type: xeon
    curve:
      - [256, 24390 ns]
      - [362, 24.78 us]
      - [512, 25.73 us]
      - [768, 32.93 us]
      - [1024, 37.74 us]
      - [1792, 50 us]
      - [2816, 67070 ns]
      - [4352, 88.27 us]
      - [6912, 140300 ns]
      - [11008, 203.7 us]
      - [17920, 319 us]
      - [28416, 494.1 us]
      - [45824, 784.7 us]
      - [73216, 1.242 ms]
      - [117248, 1.994 ms]
      - [187904, 3.099 ms]
      - [301056, 5.065 ms]
      - [482560, 8.638 ms]
      - [772864, 13.07 ms]
      - [1238272, 21.09 ms]
    spread: 6.731%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n + c n^2, 1303 samples, 4 outliers
      error: 4.173%
  - kernel: gather
    type: xeon
    curve:
      - [256, 25300 ns]
      - [362, 24.27 us]
      - [512, 23.28 us]
      - [768, 22.57 us]
      - [1024, 21900 ns]
      - [1355, 23100 ns]
      - [1792, 24.36 us]
      - [2816, 27270 ns]
      - [4352, 29.97 us]
      - [6912, 32.33 us]
      - [11008, 34.89 us]
      - [17920, 37.78 us]
      - [22570, 41840 ns]
      - [28416, 46.33 us]
      - [36090, 51.06 us]
      - [45824, 56.28 us]
      - [57920, 62.98 us]
      - [73216, 70.47 us]
      - [117248, 110900 ns]
      - [187904, 168.9 us]
      - [301056, 261400 ns]
      - [482560, 425.4 us]
      - [772864, 687800 ns]
      - [1238272, 1.163 ms]
      - [1984000, 1.88 ms]
      - [3178752, 3.041 ms]
      - [5092608, 4.916 ms]
      - [6446000, 6501 us]
      - [8159232, 8598 us]
      - [9181000, 10370 us]
      - [10330000, 12.5 ms]
      - [11620000, 15.06 ms]
      - [13072128, 18.15 ms]
      - [16550000, 25.17 ms]
      - [20943616, 34.88 ms]
    growth: 1.448
    spread: 15.31%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: power-law spline, 2018 samples, 26 outliers
      error: 4.122%
  - kernel: gemm
    type: xeon
    curve:
      - [16, 25030 ns]
      - [27.71, 25280 ns]
      - [36.47, 25680 ns]
      - [48, 26.58 us]
      - [61.97, 28.35 us]
      - [70.41, 29.92 us]
      - [80, 32230 ns]
      - [87.02, 34.42 us]
      - [94.66, 37.24 us]
      - [103, 40.87 us]
      - [112, 45.49 us]
      - [119.3, 49.61 us]
      - [127, 54540 ns]
      - [135.2, 60.48 us]
      - [144, 67.7 us]
      - [157.9, 80650 ns]
      - [173.1, 97.59 us]
      - [189.7, 119700 ns]
      - [208, 148700 ns]
      - [222.4, 175600 ns]
      - [237.9, 208.5 us]
      - [254.4, 248.4 us]
      - [272, 296.8 us]
      - [286.8, 350.1 us]
      - [302.3, 413.3 us]
      - [318.7, 488.7 us]
      - [336, 578.7 us]
      - [351, 656.6 us]
      - [366.6, 745100 ns]
      - [382.9, 846 us]
      - [400, 961600 ns]
      - [422.1, 1133 us]
      - [445.4, 1336 us]
      - [470, 1.577 ms]
      - [496, 1.861 ms]
      - [518.4, 2.185 ms]
      - [541.9, 2567 us]
      - [566.4, 3015 us]
      - [592, 3.542 ms]
      - [621.7, 4.196 ms]
      - [652.9, 4.971 ms]
      - [685.6, 5.887 ms]
      - [720, 6976 us]
      - [750.1, 7.997 ms]
      - [781.4, 9.166 ms]
      - [814, 10.51 ms]
      - [848, 12040 us]
      - [885.4, 13860 us]
      - [924.5, 15960 us]
      - [965.3, 18.38 ms]
      - [1008, 21.16 ms]
    growth: 3.42
    spread: 3.883%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n^3, 920 samples, 12 outliers
      error: 2.746%
  - kernel: syrk
    type: xeon
    curve:
      - [16, 22.14 us]
      - [27.71, 22.5 us]
      - [36.47, 22.96 us]
      - [48, 23.94 us]
      - [61.97, 25.83 us]
      - [70.41, 27.48 us]
      - [80, 29.89 us]
      - [87.02, 32.03 us]
      - [94.66, 34.8 us]
      - [103, 38.37 us]
      - [112, 42.93 us]
      - [119.3, 47270 ns]
      - [127, 52.45 us]
      - [135.2, 58.71 us]
      - [144, 66320 ns]
      - [157.9, 79.09 us]
      - [173.1, 95.72 us]
      - [189.7, 117300 ns]
      - [208, 145.5 us]
      - [222.4, 172 us]
      - [237.9, 204.3 us]
      - [254.4, 243.4 us]
      - [272, 290.8 us]
      - [286.8, 344400 ns]
      - [302.3, 407.9 us]
      - [318.7, 484.2 us]
      - [336, 575300 ns]
      - [351, 655 us]
      - [366.6, 745800 ns]
      - [382.9, 849.6 us]
      - [400, 968.9 us]
      - [422.1, 1.142 ms]
      - [445.4, 1.345 ms]
      - [470, 1587 us]
      - [496, 1872 us]
      - [518.4, 2.186 ms]
      - [541.9, 2.553 ms]
      - [566.4, 2982 us]
      - [592, 3.483 ms]
      - [621.7, 4147 us]
      - [652.9, 4.937 ms]
      - [685.6, 5.878 ms]
      - [720, 6.999 ms]
      - [750.1, 7.988 ms]
      - [781.4, 9.114 ms]
      - [814, 10.4 ms]
      - [848, 11870 us]
      - [885.4, 13.67 ms]
      - [924.5, 15.76 ms]
      - [965.3, 18.16 ms]
      - [1008, 20.93 ms]
    growth: 3.399
    spread: 3.088%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n^3, 921 samples, 11 outliers
      error: 2.656%
  - kernel: trsm
    type: xeon
    curve:
      - [16, 24.21 us]
      - [18.36, 23.28 us]
      - [21.06, 22510 ns]
      - [24.16, 21.93 us]
      - [27.71, 21.6 us]
      - [31.79, 21.62 us]
      - [36.47, 22.09 us]
      - [41.84, 23.21 us]
      - [48, 25.24 us]
      - [54.54, 29420 ns]
      - [58.14, 32200 ns]
      - [61.97, 35.57 us]
      - [66.06, 39.64 us]
      - [70.41, 44.57 us]
      - [75.05, 50520 ns]
      - [80, 57.73 us]
      - [87.02, 68.86 us]
      - [94.66, 83060 ns]
      - [103, 101200 ns]
      - [112, 124.1 us]
      - [119.3, 147.5 us]
      - [127, 175.5 us]
      - [135.2, 209.5 us]
      - [144, 251 us]
      - [150.8, 287.3 us]
      - [157.9, 329 us]
      - [165.3, 376.8 us]
      - [173.1, 432.2 us]
      - [181.2, 495.6 us]
      - [189.7, 568.8 us]
      - [198.6, 653.1 us]
      - [208, 751.2 us]
      - [222.4, 923700 ns]
      - [237.9, 1.138 ms]
      - [254.4, 1402 us]
      - [272, 1726 us]
      - [286.8, 2.038 ms]
      - [302.3, 2.403 ms]
      - [318.7, 2.836 ms]
      - [336, 3.348 ms]
      - [351, 3.855 ms]
      - [366.6, 4.437 ms]
      - [382.9, 5.108 ms]
      - [400, 5.884 ms]
      - [422.1, 7009 us]
      - [445.4, 8.35 ms]
      - [470, 9.948 ms]
      - [496, 11860 us]
      - [518.4, 13690 us]
      - [541.9, 15.81 ms]
      - [566.4, 18.25 ms]
      - [592, 21070 us]
    growth: 3.224
    spread: 3.277%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n^3, 671 samples, 7 outliers
      error: 0.03317
  - kernel: potrf
    type: xeon
    curve:
      - [16, 29.13 us]
      - [18.36, 28.53 us]
      - [21.06, 28.21 us]
      - [24.16, 28.25 us]
      - [27.71, 28.81 us]
      - [31.79, 30090 ns]
      - [36.47, 32410 ns]
      - [41.84, 36.22 us]
      - [44.81, 38.86 us]
      - [48, 42160 ns]
      - [51.17, 46300 ns]
      - [54.54, 51.29 us]
      - [58.14, 57.33 us]
      - [61.97, 64.6 us]
      - [66.06, 73370 ns]
      - [70.41, 83.91 us]
      - [75.05, 96590 ns]
      - [80, 111900 ns]
      - [87.02, 138600 ns]
      - [94.66, 173200 ns]
      - [103, 217.8 us]
      - [112, 274.8 us]
      - [119.3, 328.5 us]
      - [127, 392.7 us]
      - [135.2, 470.3 us]
      - [144, 564.7 us]
      - [150.8, 651.5 us]
      - [157.9, 751.8 us]
      - [165.3, 867.3 us]
      - [173.1, 1.002 ms]
      - [181.2, 1.156 ms]
      - [189.7, 1336 us]
      - [198.6, 1543 us]
      - [208, 1.786 ms]
      - [222.4, 2.206 ms]
      - [237.9, 2.731 ms]
      - [254.4, 3.377 ms]
      - [272, 4.176 ms]
      - [286.8, 4.952 ms]
      - [302.3, 5.866 ms]
      - [318.7, 6.953 ms]
      - [336, 8.244 ms]
      - [351, 9.415 ms]
      - [366.6, 10.75 ms]
      - [382.9, 12.27 ms]
      - [400, 14.01 ms]
      - [422.1, 16.72 ms]
      - [445.4, 19940 us]
      - [470, 23.79 ms]
      - [496, 28390 us]
    growth: 3.183
    spread: 2.33%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n^3, 558 samples, 2 outliers
      error: 0.02877
  - kernel: black_scholes
    type: h100
    curve:
      - [64, 6967 ns]
      - [256, 6969 ns]
      - [1024, 6.977 us]
      - [4096, 7.011 us]
      - [16384, 7145 ns]
      - [65536, 7.682 us]
      - [262144, 9861 ns]
      - [1048576, 18420 ns]
      - [3145728, 40.25 us]
    spread: 10.57%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: a + b n, 133 samples, 2 outliers
      error: 2.948%
  - kernel: nbody
    type: h100
    curve:
      - [32, 7.861 us]
      - [64, 11.81 us]
      - [128, 18100 ns]
      - [256, 29670 ns]
      - [512, 56440 ns]
      - [1024, 108.9 us]
      - [2048, 211.9 us]
      - [4096, 411.3 us]
      - [8192, 818600 ns]
      - [12288, 1.227 ms]
    spread: 4.127%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: straight pieces, 160 samples, 0 outliers
      error: 1.693%
  - kernel: bezier
    type: h100
    curve:
      - [16, 7.434 us]
      - [128, 7.601 us]
      - [221.7, 7.939 us]
      - [291.8, 8.311 us]
      - [384, 8.955 us]
      - [456.7, 9586 ns]
      - [543.1, 10.48 us]
      - [645.8, 11.74 us]
      - [768, 13.53 us]
      - [872.6, 15.3 us]
      - [991.5, 17.59 us]
      - [1127, 20.56 us]
      - [1280, 24.36 us]
      - [1515, 30.84 us]
      - [1648, 34.97 us]
      - [1792, 39.81 us]
    growth: 1.338
    spread: 9.922%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: a + b n^2, 49 samples, 0 outliers
      error: 2.161%
  - kernel: tile_histogram
    type: h100
    curve:
      - [16384, 7.992 us]
      - [131072, 8.086 us]
      - [524288, 8.412 us]
      - [2097152, 9.772 us]
      - [4194304, 11720 ns]
      - [5932000, 13460 ns]
      - [8388608, 16100 ns]
    spread: 7.973%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: a + b n + c n^2, 51 samples, 1 outliers
      error: 0.8666%
  - kernel: bin_scan
    type: h100
    curve:
      - [64, 7.467 us]
      - [4096, 12.17 us]
      - [32768, 44.47 us]
      - [131072, 151.1 us]
      - [262144, 291.8 us]
    spread: 4.234%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: straight pieces, 87 samples, 0 outliers
      error: 1.222%
  - kernel: blur
    type: h100
    curve:
      - [16, 7276 ns]
      - [48, 7.138 us]
      - [144, 7074 ns]
      - [272, 7.301 us]
      - [400, 7669 ns]
      - [592, 8.483 us]
      - [708.5, 9.131 us]
      - [848, 10.06 us]
    spread: 10.96%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: a + b n^2, 86 samples, 0 outliers
      error: 0.02433
  - kernel: sobel
    type: h100
    curve:
      - [16, 6.987 us]
      - [144, 6.691 us]
      - [272, 7.353 us]
      - [400, 7.946 us]
      - [592, 8.816 us]
      - [848, 9.752 us]
    spread: 8.186%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: straight pieces, 86 samples, 1 outliers
      error: 2.205%
  - kernel: automaton
    type: h100
    curve:
      - [1024, 10.83 us]
      - [8192, 25.25 us]
      - [32768, 51.8 us]
      - [131072, 132.4 us]
      - [524288, 460.7 us]
      - [1048576, 882.4 us]
    spread: 2.803%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-27
      note: straight pieces, 90 samples, 0 outliers
      error: 8.186%
  - kernel: black_scholes
    type: xeon
    curve:
      - [64, 41490 ns]
      - [256, 37.68 us]
      - [1024, 39670 ns]
      - [4096, 98.52 us]
      - [16384, 293.7 us]
      - [65536, 976.4 us]
      - [262144, 3.774 ms]
      - [1048576, 14.92 ms]
      - [3145728, 45.28 ms]
    growth: 1.008
    spread: 8.371%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: straight pieces, 111 samples, 6 outliers
      error: 7.486%
  - kernel: nbody
    type: xeon
    curve:
      - [32, 54.69 us]
      - [38.05, 48490 ns]
      - [45.25, 43.07 us]
      - [53.81, 38.36 us]
      - [64, 34.29 us]
      - [90.51, 38.24 us]
      - [128, 44.31 us]
      - [152.2, 50.63 us]
      - [181, 59.02 us]
      - [215.3, 70.46 us]
      - [256, 86.38 us]
      - [304.4, 105200 ns]
      - [332, 117400 ns]
      - [362, 132 us]
      - [394.8, 149.5 us]
      - [430.5, 170.4 us]
      - [469.5, 195600 ns]
      - [512, 226 us]
      - [608.9, 266.1 us]
      - [724.1, 319.3 us]
      - [861.1, 388900 ns]
      - [1024, 479100 ns]
      - [1117, 559.5 us]
      - [1218, 654.1 us]
      - [1328, 765.9 us]
      - [1448, 898.1 us]
      - [1579, 1.055 ms]
      - [1722, 1.24 ms]
      - [1878, 1.459 ms]
      - [2048, 1.717 ms]
      - [2233, 2.047 ms]
      - [2435, 2.443 ms]
      - [2656, 2.917 ms]
      - [2896, 3.483 ms]
      - [3158, 4160 us]
      - [3444, 4972 us]
      - [3756, 5943 us]
      - [4096, 7.104 ms]
      - [4467, 8.442 ms]
      - [4871, 10030 us]
      - [5312, 11.92 ms]
      - [5793, 14.17 ms]
      - [6317, 16.84 ms]
      - [6889, 20030 us]
      - [7512, 23810 us]
      - [8192, 28300 us]
      - [9065, 34.7 ms]
      - [10030, 42.52 ms]
      - [11100, 52.14 ms]
      - [12288, 63.98 ms]
    growth: 2.003
    spread: 7.815%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n^2, 117 samples, 9 outliers
      error: 16.79%
  - kernel: bezier
    type: xeon
    curve:
      - [16, 45120 ns]
      - [26.91, 45.58 us]
      - [45.25, 47.5 us]
      - [58.69, 49.7 us]
      - [76.11, 53.52 us]
      - [98.7, 60.03 us]
      - [112.4, 64.83 us]
      - [128, 71.06 us]
      - [146.9, 85.29 us]
      - [168.5, 104.2 us]
      - [193.3, 129.8 us]
      - [207, 145800 ns]
      - [221.7, 164.6 us]
      - [237.4, 186.5 us]
      - [254.3, 212.3 us]
      - [272.4, 242.7 us]
      - [291.8, 278.4 us]
      - [312.5, 320.2 us]
      - [334.7, 369600 ns]
      - [358.5, 427.9 us]
      - [384, 496.8 us]
      - [456.7, 595.7 us]
      - [543.1, 723 us]
      - [645.8, 885.5 us]
      - [768, 1.092 ms]
      - [872.6, 1.4 ms]
      - [991.5, 1.799 ms]
      - [1127, 2.318 ms]
      - [1280, 2.987 ms]
      - [1393, 3.539 ms]
      - [1515, 4191 us]
      - [1648, 4.966 ms]
      - [1792, 5.884 ms]
    growth: 1.993
    spread: 8.862%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n^2 + c n^3, 49 samples, 0 outliers
      error: 28.18%
  - kernel: tile_histogram
    type: xeon
    curve:
      - [16384, 235.4 us]
      - [131072, 364 us]
      - [262100, 575300 ns]
      - [524288, 1.02 ms]
      - [1049000, 1.571 ms]
      - [1483000, 1.999 ms]
      - [2097152, 2.575 ms]
      - [4194304, 4.934 ms]
      - [8388608, 9.629 ms]
    spread: 9.494%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n, 27 samples, 0 outliers
      error: 0.1339
  - kernel: bin_scan
    type: xeon
    curve:
      - [64, 125.6 us]
      - [4096, 205.5 us]
      - [11590, 352.3 us]
      - [32768, 776.2 us]
      - [65540, 1.462 ms]
      - [92680, 2.057 ms]
      - [131072, 2.937 ms]
      - [185400, 4.264 ms]
      - [262144, 6299 us]
    growth: 1.101
    spread: 13.3%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n + c n^2, 42 samples, 1 outliers
      error: 3.819%
  - kernel: blur
    type: xeon
    curve:
      - [16, 33.89 us]
      - [48, 41.72 us]
      - [83.14, 51.5 us]
      - [109.4, 59.61 us]
      - [144, 71.34 us]
      - [197.9, 92010 ns]
      - [232, 106600 ns]
      - [272, 125.2 us]
      - [299.5, 147 us]
      - [329.8, 173.6 us]
      - [363.2, 206 us]
      - [400, 245.6 us]
      - [486.6, 313.5 us]
      - [592, 407.5 us]
      - [708.5, 477.1 us]
      - [848, 565.6 us]
    growth: 1.097
    spread: 14.7%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n + c n^2, 80 samples, 2 outliers
      error: 12.22%
  - kernel: sobel
    type: xeon
    curve:
      - [16, 5.222 us]
      - [27.71, 9.544 us]
      - [48, 17.45 us]
      - [83.14, 31.89 us]
      - [144, 58280 ns]
      - [168.8, 72.77 us]
      - [197.9, 90.87 us]
      - [232, 113.5 us]
      - [272, 141.7 us]
      - [329.8, 188.4 us]
      - [400, 250.6 us]
      - [486.6, 338.8 us]
      - [592, 458 us]
      - [848, 690 us]
    growth: 1.327
    spread: 11.25%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: power-law pieces, 78 samples, 4 outliers
      error: 6.553%
  - kernel: automaton
    type: xeon
    curve:
      - [1024, 52.57 us]
      - [1722, 50470 ns]
      - [2896, 48.72 us]
      - [4871, 47.48 us]
      - [8192, 46.96 us]
      - [32768, 59.93 us]
      - [131072, 102100 ns]
      - [262100, 173800 ns]
      - [524288, 322300 ns]
      - [1048576, 602.1 us]
    spread: 15.4%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-27
      note: a + b n, 92 samples, 3 outliers
      error: 6.437%
