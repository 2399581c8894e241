version: 1
description: "Calibrated: NVIDIA H100 80GB HBM3 (132 compute units) and cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)"
devices:
  - name: h100
    memory: 81079 MiB
    link:
      bandwidth: 53.45 GB/s
      latency: 9847 ns
      pinned:
        - [256 B, 9847 ns]
        - [512 B, 9589 ns]
        - [1 KiB, 9.635 us]
        - [2 KiB, 9.869 us]
        - [4 KiB, 10310 ns]
        - [8 KiB, 11.36 us]
        - [16 KiB, 14220 ns]
        - [32 KiB, 11.03 us]
        - [64 KiB, 11.69 us]
        - [128 KiB, 12.88 us]
        - [256 KiB, 15.4 us]
        - [512 KiB, 20.48 us]
        - [1 MiB, 30130 ns]
        - [2 MiB, 49 us]
        - [4 MiB, 87020 ns]
        - [8 MiB, 162.8 us]
        - [16 MiB, 317.6 us]
        - [32 MiB, 625.5 us]
        - [64 MiB, 1.25 ms]
        - [128 MiB, 2.512 ms]
      pageable:
        - [256 B, 9.873 us]
        - [512 B, 9.668 us]
        - [1 KiB, 9456 ns]
        - [2 KiB, 9847 ns]
        - [4 KiB, 10.21 us]
        - [8 KiB, 10.83 us]
        - [16 KiB, 12960 ns]
        - [32 KiB, 16.06 us]
        - [64 KiB, 23.63 us]
        - [92680 B, 31520 ns]
        - [128 KiB, 43.41 us]
        - [256 KiB, 59.84 us]
        - [512 KiB, 99.21 us]
        - [741500 B, 129.4 us]
        - [1 MiB, 170.4 us]
        - [1483 kB, 225 us]
        - [2 MiB, 298600 ns]
        - [4 MiB, 571.5 us]
        - [8 MiB, 1114 us]
        - [16 MiB, 2.214 ms]
        - [32 MiB, 4429 us]
        - [64 MiB, 8.794 ms]
        - [128 MiB, 17.81 ms]
      duplex_weight: {pageable: 10.24}
      reverse:
        bandwidth: 54.08 GB/s
        latency: 9.709 us
        pinned:
          - [256 B, 9.709 us]
          - [512 B, 9.423 us]
          - [1 KiB, 9405 ns]
          - [2 KiB, 9.451 us]
          - [4 KiB, 9.551 us]
          - [8 KiB, 9578 ns]
          - [16 KiB, 9.372 us]
          - [32 KiB, 9868 ns]
          - [64 KiB, 10540 ns]
          - [128 KiB, 12.04 us]
          - [256 KiB, 14.69 us]
          - [512 KiB, 19150 ns]
          - [1 MiB, 28900 ns]
          - [2 MiB, 47.68 us]
          - [4 MiB, 86020 ns]
          - [8 MiB, 162.5 us]
          - [16 MiB, 317.8 us]
          - [32 MiB, 635.2 us]
          - [64 MiB, 1.247 ms]
          - [128 MiB, 2.483 ms]
        pageable:
          - [256 B, 19640 ns]
          - [512 B, 18.89 us]
          - [1 KiB, 18.53 us]
          - [2 KiB, 18740 ns]
          - [4 KiB, 18.78 us]
          - [8 KiB, 19280 ns]
          - [16 KiB, 19.87 us]
          - [32 KiB, 21.43 us]
          - [64 KiB, 24.17 us]
          - [128 KiB, 30.06 us]
          - [155900 B, 36.56 us]
          - [185400 B, 44830 ns]
          - [220500 B, 55.46 us]
          - [256 KiB, 69.16 us]
          - [512 KiB, 99.75 us]
          - [1 MiB, 155.3 us]
          - [2 MiB, 294.5 us]
          - [2966 kB, 371 us]
          - [4 MiB, 470.7 us]
          - [5932 kB, 599800 ns]
          - [8 MiB, 767.3 us]
          - [16 MiB, 1491 us]
          - [32 MiB, 2.932 ms]
          - [64 MiB, 5.909 ms]
          - [128 MiB, 11800 us]
        duplex_weight: {pinned: 1.013, pageable: 10.26}
      duplex: 99.31 GB/s
      source:
        kind: measured
        device: NVIDIA H100 80GB HBM3 (132 compute units)
        driver: 580.178.04
        date: 2026-12-31
        note: the error is that of the worst curve
        error: 5.702%
    launch: 7281 ns
    completion: 7.596 us
    context: 113.8 ms
    context_release: 58.91 ms
    dispatch: {kernel: 15610 ns, copy: 8.102 us, collect: 5.165 us, in_order: true}
    allocation:
      create:
        - [4 KiB, 575.2 ns]
        - [8 KiB, 587.6 ns]
        - [16 KiB, 586.2 ns]
        - [32 KiB, 616 ns]
        - [64 KiB, 614 ns]
        - [128 KiB, 5.857e-07 s]
        - [256 KiB, 593 ns]
        - [370700 B, 6.133e-07 s]
        - [512 KiB, 634.4 ns]
        - [1 MiB, 675.7 ns]
        - [2 MiB, 692 ns]
        - [4 MiB, 708.1 ns]
        - [5932 kB, 7.322e-07 s]
        - [8 MiB, 757.1 ns]
        - [16 MiB, 7.282e-07 s]
        - [23730 kB, 7.971e-07 s]
        - [32 MiB, 872.4 ns]
        - [64 MiB, 849.5 ns]
      first_touch:
        - [4 KiB, 2.125 us]
        - [5793 B, 2.215 us]
        - [8 KiB, 2.311 us]
        - [9744 B, 2.189 us]
        - [11590 B, 2.075 us]
        - [13780 B, 1.968 us]
        - [16 KiB, 1.867 us]
        - [23170 B, 2.319 us]
        - [32 KiB, 2890 ns]
        - [46340 B, 3.08 us]
        - [64 KiB, 3301 ns]
        - [92680 B, 3.834 us]
        - [128 KiB, 4497 ns]
        - [185400 B, 5.495 us]
        - [256 KiB, 6828 ns]
        - [370700 B, 9589 ns]
        - [512 KiB, 13.8 us]
        - [623500 B, 17480 ns]
        - [741500 B, 22.29 us]
        - [881800 B, 28.65 us]
        - [1 MiB, 37.08 us]
        - [1483 kB, 37.4 us]
        - [2 MiB, 38.81 us]
        - [2966 kB, 38.13 us]
        - [4 MiB, 38.28 us]
        - [5932 kB, 36950 ns]
        - [8 MiB, 36.17 us]
        - [11860 kB, 40.01 us]
        - [16 MiB, 44620 ns]
        - [32 MiB, 86.96 us]
        - [64 MiB, 171.6 us]
      release:
        - [4 KiB, 2.901 us]
        - [8 KiB, 2.668 us]
        - [16 KiB, 2.657 us]
        - [32 KiB, 2.785 us]
        - [64 KiB, 4.606 us]
        - [128 KiB, 5941 ns]
        - [256 KiB, 8.35 us]
        - [512 KiB, 15.56 us]
        - [1 MiB, 41.82 us]
        - [2 MiB, 45.59 us]
        - [4 MiB, 44590 ns]
        - [8 MiB, 47.83 us]
        - [16 MiB, 51.09 us]
        - [32 MiB, 56.64 us]
        - [64 MiB, 69760 ns]
      release_waits_from: 4 KiB
    build:
      time: 73.47 ms
      first_launch: 5776 ns
      kernels:
        - {kernel: saxpy, time: 48.87 ms}
        - {kernel: horner, time: 56550 us}
        - {kernel: stencil, time: 53.56 ms}
        - {kernel: reduce, time: 57.55 ms}
        - {kernel: histogram, time: 47380 us}
        - {kernel: gather, time: 48.51 ms}
        - {kernel: gemm, time: 140.5 ms}
        - {kernel: syrk, time: 134.1 ms}
        - {kernel: trsm, time: 66.61 ms}
        - {kernel: potrf, time: 81090 us}
    api:
      profiles:
        - name: opencl
          record: 4304 ns
          submit: 877 ns
          barrier: 2131 ns
          round_trip: 4.345 us
          overlaps: true
          source:
            kind: measured
            device: NVIDIA H100 80GB HBM3 (132 compute units)
            driver: 580.178.04
            date: 2026-12-31
            error: 0.02394
        - name: vulkan
          record: 867.2 ns
          submit: 5.276 us
          barrier: 2.311 us
          round_trip: 38940 ns
          source:
            kind: measured
            device: NVIDIA H100 80GB HBM3
            driver: 580.178.04
            date: 2026-12-31
            error: 0.01408
    compiler:
      settings:
        - {name: default}
        - name: unoptimised
          speed: 0.02895
          source:
            kind: measured
            device: NVIDIA H100 80GB HBM3 (132 compute units)
            driver: 580.178.04
            date: 2026-12-31
        - name: fast-math
          speed: 1.129
          source:
            kind: measured
            device: NVIDIA H100 80GB HBM3 (132 compute units)
            driver: 580.178.04
            date: 2026-12-31
        - name: vulkan-unoptimised
          speed: 1.003
          source: {kind: measured, device: NVIDIA H100 80GB HBM3, driver: 580.178.04, date: 2026-12-31}
    power:
      idle: 121.2 W
      busy: 326.3 W
      kernels:
        - {kernel: saxpy, busy: [[772864, 202.6 W], [13072128, 484.4 W]]}
        - {kernel: horner, busy: [[482560, 246.4 W], [13072128, 578.5 W]]}
        - {kernel: stencil, busy: [[848, 249.1 W], [4016, 578.8 W]]}
        - {kernel: reduce, busy: [[482560, 175.2 W], [20943616, 386.9 W], [33554432, 397 W]]}
        - {kernel: histogram, busy: [[17920, 130.9 W], [772864, 135.2 W], [13072128, 139.7 W]]}
        - {kernel: gather, busy: [[301056, 209.2 W], [8159232, 559.2 W]]}
        - {kernel: gemm, busy: [[80, 140.6 W], [400, 236.4 W], [1200, 254.9 W]]}
        - {kernel: syrk, busy: [[80, 136.4 W], [400, 233.9 W], [1200, 255.6 W]]}
        - {kernel: trsm, busy: [[16, 124.8 W], [80, 124.1 W], [496, 136.2 W]]}
        - {kernel: potrf, busy: [[16, 123.8 W], [80, 121.8 W], [272, 121.3 W]]}
    together:
      kernels:
        - kernel: saxpy
          demand: [[256, 0%], [301056, 19%], [772864, 42%], [3178752, 74%], [13072128, 91%]]
        - kernel: horner
          demand: [[256, 0%], [187904, 11%], [772864, 53%], [3178752, 77%], [13072128, 92%]]
        - kernel: stencil
          demand: [[16, 0%], [496, 18%], [1008, 54%], [2000, 77%], [4016, 92%]]
        - kernel: reduce
          demand:
            - [256, 0%]
            - [301056, 16%]
            - [772864, 48%]
            - [3178752, 72%]
            - [20943616, 94%]
            - [33554432, 96%]
        - kernel: histogram
          demand:
            - [256, 0%]
            - [17920, 14%]
            - [28416, 33%]
            - [117248, 46%]
            - [772864, 61%]
            - [3178752, 71%]
            - [13072128, 73%]
        - kernel: gather
          demand: [[256, 0%], [117248, 16%], [482560, 56%], [1984000, 80%], [8159232, 98%]]
        - kernel: gemm
          demand: [[16, 0%], [48, 22%], [144, 45%], [208, 69%], [400, 86%], [720, 93%], [1200, 99%]]
        - kernel: syrk
          demand: [[16, 0%], [48, 17%], [144, 42%], [208, 68%], [400, 85%], [720, 93%], [1200, 99%]]
        - {kernel: trsm, demand: [[16, 0%], [48, 20%], [80, 24%], [208, 6%], [496, 6%]]}
        - {kernel: potrf, demand: [[16, 0%], [48, 15%], [80, 18%], [144, 6%], [272, 6%]]}
    svm:
      coarse: {bandwidth: 53.86 GB/s, unmap: 0 s}
      allocation:
        - [4 KiB, 816.1 us]
        - [16 KiB, 724400 ns]
        - [64 KiB, 679800 ns]
        - [256 KiB, 686 us]
        - [1 MiB, 654.6 us]
        - [4 MiB, 2230 us]
        - [16 MiB, 6949 us]
      source:
        kind: measured
        device: NVIDIA H100 80GB HBM3 (132 compute units)
        driver: 580.178.04
        date: 2026-12-31
        note: fine-grain SVM is unsupported
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
  - name: xeon
    launch: 12.39 us
    completion: 5193 ns
    context: 917200 ns
    context_release: 14280 ns
    dispatch: {kernel: 11.94 us}
    build:
      time: 166.5 ms
      first_launch: 53 ms
      kernels:
        - {kernel: saxpy, time: 162.1 ms}
        - {kernel: horner, time: 166.4 ms}
        - {kernel: stencil, time: 163.3 ms}
        - {kernel: reduce, time: 163.3 ms}
        - {kernel: histogram, time: 160.3 ms}
        - {kernel: gather, time: 161.1 ms}
        - {kernel: gemm, time: 177.5 ms}
        - {kernel: syrk, time: 175.2 ms}
        - {kernel: trsm, time: 162400 us}
        - {kernel: potrf, time: 173.5 ms}
    api:
      profiles:
        - name: opencl
          record: 2354 ns
          submit: 8.575 us
          barrier: 17.15 us
          round_trip: 23.74 us
          source:
            kind: measured
            device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
            driver: 5.0+debian
            date: 2026-12-31
            error: 2.881%
    compiler:
      settings:
        - {name: default}
        - name: unoptimised
          speed: 0.9935
          source:
            kind: measured
            device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
            driver: 5.0+debian
            date: 2026-12-31
        - name: fast-math
          speed: 0.9896
          source:
            kind: measured
            device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
            driver: 5.0+debian
            date: 2026-12-31
    together:
      kernels:
        - kernel: saxpy
          demand:
            - [256, 0%]
            - [2816, 20%]
            - [73216, 57%]
            - [301056, 84%]
            - [482560, 94%]
            - [3178752, 98%]
            - [13072128, 100%]
        - kernel: horner
          demand: [[256, 0%], [2816, 37%], [4352, 59%], [6912, 74%], [45824, 97%], [187904, 98%]]
        - kernel: stencil
          demand: [[16, 0%], [48, 32%], [144, 56%], [336, 84%], [400, 90%], [1200, 99%], [2832, 100%]]
        - kernel: reduce
          demand: [[256, 0%], [2816, 18%], [17920, 57%], [73216, 89%], [482560, 100%], [3178752, 99%]]
        - kernel: histogram
          demand:
            - [256, 0%]
            - [512, 22%]
            - [1024, 51%]
            - [4352, 79%]
            - [6912, 87%]
            - [28416, 92%]
            - [187904, 97%]
        - kernel: gather
          demand:
            - [256, 0%]
            - [768, 19%]
            - [11008, 50%]
            - [73216, 78%]
            - [117248, 86%]
            - [772864, 100%]
            - [3178752, 100%]
        - kernel: gemm
          demand: [[16, 0%], [48, 8%], [112, 54%], [144, 72%], [208, 94%], [336, 99%], [592, 100%]]
        - kernel: syrk
          demand: [[16, 0%], [80, 27%], [112, 50%], [144, 71%], [208, 94%], [336, 96%], [592, 99%]]
        - kernel: trsm
          demand: [[16, 0%], [48, 12%], [80, 58%], [112, 84%], [208, 92%], [336, 95%]]
        - {kernel: potrf, demand: [[16, 0%], [48, 3%], [80, 6%], [144, 6%], [272, 6%]]}
    svm:
      coarse: {}
      fine: {bandwidth: unlimited}
      allocation:
        - [4 KiB, 327.7 ns]
        - [8 KiB, 334.5 ns]
        - [16 KiB, 3.414e-07 s]
        - [32770 B, 351.7 ns]
        - [64 KiB, 3.624e-07 s]
        - [131100 B, 373.9 ns]
        - [256 KiB, 386.8 ns]
        - [370700 B, 411.1 ns]
        - [524300 B, 438.8 ns]
        - [1 MiB, 517.2 ns]
        - [1483 kB, 534.1 ns]
        - [1763 kB, 552.7 ns]
        - [2097 kB, 581.8 ns]
        - [2494 kB, 6.252e-07 s]
        - [2966 kB, 6.887e-07 s]
        - [3527 kB, 7.798e-07 s]
        - [4 MiB, 9.094e-07 s]
        - [4988 kB, 1089 ns]
        - [5932 kB, 1.342 us]
        - [7054 kB, 1.695 us]
        - [7693 kB, 1.921 us]
        - [8389 kB, 2.188 us]
        - [9148 kB, 2.503 us]
        - [9975 kB, 2.874 us]
        - [10625 KiB, 3.314 us]
        - [11860 kB, 3.829 us]
        - [12940 kB, 4.442 us]
        - [14110 kB, 5.16 us]
        - [15390 kB, 6.009 us]
        - [16 MiB, 7004 ns]
      source:
        kind: measured
        device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
        driver: 5.0+debian
        date: 2026-12-31
    traffic_beside_copies: 61.26 GB/s
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
accuracy:
  cases: 57
  low: 0.9533
  high: 1.197
  lead: 8.436%
  source: {kind: measured, note: "validate, seed 88078"}
kernels:
  - kernel: saxpy
    type: h100
    curve:
      - [256, 6.333 us]
      - [512, 5.914 us]
      - [768, 5.923 us]
      - [1024, 6.01 us]
      - [1792, 5.963 us]
      - [2816, 6.117 us]
      - [4352, 5.906 us]
      - [6912, 6123 ns]
      - [11008, 6.137 us]
      - [17920, 6.09 us]
      - [28416, 6147 ns]
      - [45824, 6.134 us]
      - [73216, 6.25 us]
      - [117248, 6.598 us]
      - [187904, 6.991 us]
      - [301056, 7.526 us]
      - [482560, 8.403 us]
      - [772864, 10.9 us]
      - [1238272, 14.7 us]
      - [1984000, 17830 ns]
      - [3178752, 22.92 us]
      - [5092608, 30.68 us]
      - [8159232, 42.36 us]
      - [13072128, 65.49 us]
      - [20943616, 99740 ns]
      - [33554432, 153.5 us]
    spread: 0.1156
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: straight pieces, 2120 samples, 26 outliers
      error: 1.768%
  - kernel: horner
    type: h100
    curve:
      - [256, 6.581 us]
      - [512, 6.187 us]
      - [768, 6.041 us]
      - [1024, 6.102 us]
      - [1792, 6.21 us]
      - [2816, 6.134 us]
      - [4352, 6.304 us]
      - [6912, 6424 ns]
      - [11008, 6379 ns]
      - [17920, 6345 ns]
      - [28416, 6368 ns]
      - [45824, 6520 ns]
      - [73216, 6687 ns]
      - [117248, 6.954 us]
      - [187904, 7.302 us]
      - [301056, 8447 ns]
      - [482560, 9990 ns]
      - [772864, 13.78 us]
      - [1238272, 17.33 us]
      - [1984000, 21170 ns]
      - [3178752, 28.77 us]
      - [5092608, 37.97 us]
      - [8159232, 56380 ns]
      - [13072128, 84580 ns]
      - [20943616, 132.6 us]
      - [33554432, 206 us]
    spread: 0.1034
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: straight pieces, 2120 samples, 29 outliers
      error: 1.924%
  - kernel: stencil
    type: h100
    curve:
      - [16, 6.427 us]
      - [27.71, 6.263 us]
      - [48, 6.104 us]
      - [80, 5921 ns]
      - [112, 6.055 us]
      - [144, 6.11 us]
      - [208, 6.253 us]
      - [272, 6.3 us]
      - [336, 6.444 us]
      - [400, 7064 ns]
      - [496, 7.708 us]
      - [592, 7.931 us]
      - [720, 8.469 us]
      - [848, 10.05 us]
      - [1008, 13.07 us]
      - [1200, 15.62 us]
      - [1424, 17.82 us]
      - [1680, 21080 ns]
      - [2000, 25.83 us]
      - [2384, 32.27 us]
      - [2832, 42.11 us]
      - [3376, 55.37 us]
      - [4016, 73960 ns]
    growth: 1.51
    spread: 10.5%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: power-law pieces, 1625 samples, 27 outliers
      error: 1.966%
  - kernel: reduce
    type: h100
    curve:
      - [256, 6749 ns]
      - [512, 6213 ns]
      - [768, 6.253 us]
      - [1024, 6.359 us]
      - [1792, 6368 ns]
      - [2816, 6.236 us]
      - [4352, 6363 ns]
      - [6912, 6339 ns]
      - [11008, 6461 ns]
      - [17920, 6.488 us]
      - [28416, 6514 ns]
      - [45824, 6420 ns]
      - [73216, 6.504 us]
      - [117248, 6.691 us]
      - [187904, 7166 ns]
      - [301056, 8.001 us]
      - [482560, 8.822 us]
      - [772864, 12.75 us]
      - [1238272, 15.05 us]
      - [1984000, 18580 ns]
      - [3178752, 23180 ns]
      - [5092608, 31.5 us]
      - [8159232, 43.35 us]
      - [13072128, 63.19 us]
      - [20943616, 97.12 us]
      - [33554432, 148.3 us]
    spread: 10.94%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: straight pieces, 2285 samples, 34 outliers
      error: 0.02171
  - kernel: histogram
    type: h100
    curve:
      - [256, 6.322 us]
      - [512, 6153 ns]
      - [768, 6.109 us]
      - [1024, 6.055 us]
      - [1792, 6.039 us]
      - [2816, 6026 ns]
      - [4352, 6.02 us]
      - [6912, 6448 ns]
      - [11008, 7.17 us]
      - [14050, 7.578 us]
      - [17920, 8008 ns]
      - [28416, 12.16 us]
      - [36090, 13710 ns]
      - [45824, 15.45 us]
      - [57920, 17.74 us]
      - [73216, 20.37 us]
      - [92650, 23810 ns]
      - [117248, 27.83 us]
      - [187904, 43.93 us]
      - [237800, 60.77 us]
      - [301056, 84.11 us]
      - [482560, 130300 ns]
      - [610700, 144.3 us]
      - [772864, 159.9 us]
      - [1238272, 163 us]
      - [1984000, 252.8 us]
      - [3178752, 400.8 us]
      - [5092608, 639800 ns]
      - [5729000, 790.6 us]
      - [6446000, 977200 ns]
      - [7252000, 1208 us]
      - [8159232, 1493 us]
      - [10330000, 1.581 ms]
      - [13072128, 1.674 ms]
      - [13870000, 1940 us]
      - [14710000, 2.245 ms]
      - [15600000, 2.598 ms]
      - [16550000, 3.009 ms]
      - [17550000, 3481 us]
      - [18620000, 4.032 ms]
      - [19750000, 4.668 ms]
      - [20943616, 5.4 ms]
      - [33554432, 8.657 ms]
    growth: 1.474
    spread: 10.48%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: power-law spline, 2285 samples, 249 outliers
      error: 11.74%
  - kernel: gather
    type: h100
    curve:
      - [256, 6.362 us]
      - [512, 6123 ns]
      - [768, 6.193 us]
      - [1024, 6.207 us]
      - [1792, 6.152 us]
      - [2816, 6.219 us]
      - [4352, 6.103 us]
      - [6912, 6.394 us]
      - [11008, 6.19 us]
      - [17920, 6.26 us]
      - [28416, 6.45 us]
      - [45824, 6631 ns]
      - [73216, 6.862 us]
      - [117248, 7496 ns]
      - [187904, 8105 ns]
      - [237800, 9.093 us]
      - [301056, 10200 ns]
      - [381200, 11720 ns]
      - [482560, 13460 ns]
      - [610700, 15.11 us]
      - [772864, 16.96 us]
      - [978300, 18920 ns]
      - [1238272, 21.1 us]
      - [1567000, 24390 ns]
      - [1984000, 28200 ns]
      - [2511000, 32880 ns]
      - [3178752, 38350 ns]
      - [5092608, 59.51 us]
      - [6446000, 84320 ns]
      - [8159232, 119.5 us]
      - [9181000, 147 us]
      - [10330000, 180.8 us]
      - [11620000, 222.3 us]
      - [13072128, 273300 ns]
      - [16550000, 384.5 us]
      - [20943616, 540.6 us]
      - [26510000, 729.2 us]
      - [33554432, 983.5 us]
    growth: 1.325
    spread: 10.35%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: power-law pieces, 2035 samples, 28 outliers
      error: 3.153%
  - kernel: gemm
    type: h100
    curve:
      - [16, 6.929 us]
      - [21.06, 7.406 us]
      - [27.71, 7.916 us]
      - [36.47, 8.461 us]
      - [48, 9.044 us]
      - [61.97, 9.763 us]
      - [80, 10540 ns]
      - [112, 12.03 us]
      - [144, 13.52 us]
      - [157.9, 16.04 us]
      - [173.1, 19.02 us]
      - [189.7, 22.55 us]
      - [208, 26740 ns]
      - [237.9, 34.55 us]
      - [272, 44.61 us]
      - [302.3, 54.52 us]
      - [336, 66650 ns]
      - [366.6, 80.44 us]
      - [400, 97100 ns]
      - [422.1, 113.5 us]
      - [445.4, 132.7 us]
      - [470, 155.1 us]
      - [496, 181300 ns]
      - [541.9, 229.6 us]
      - [592, 290700 ns]
      - [621.7, 334.6 us]
      - [652.9, 385100 ns]
      - [685.6, 443100 ns]
      - [720, 510 us]
      - [781.4, 639.5 us]
      - [848, 801.7 us]
      - [924.5, 1.026 ms]
      - [1008, 1.314 ms]
      - [1053, 1.503 ms]
      - [1100, 1.719 ms]
      - [1149, 1.966 ms]
      - [1200, 2.247 ms]
      - [1252, 2544 us]
      - [1307, 2.885 ms]
      - [1364, 3.269 ms]
      - [1424, 3708 us]
      - [1484, 4191 us]
      - [1547, 4.74 ms]
      - [1680, 6.054 ms]
      - [1755, 6.914 ms]
      - [1833, 7.891 ms]
      - [1915, 9.015 ms]
      - [2000, 10290 us]
      - [2090, 11700 us]
      - [2184, 13300 us]
      - [2282, 15.12 ms]
      - [2384, 17.18 ms]
      - [2489, 19620 us]
      - [2598, 22.38 ms]
      - [2712, 25.55 ms]
      - [2832, 29.2 ms]
    growth: 3
    spread: 0.8426%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: power-law pieces, 1420 samples, 3 outliers
      error: 2.859%
  - kernel: syrk
    type: h100
    curve:
      - [16, 7482 ns]
      - [27.71, 8.071 us]
      - [48, 8.901 us]
      - [61.97, 9.554 us]
      - [80, 10.55 us]
      - [94.66, 10950 ns]
      - [112, 11.68 us]
      - [127, 12.3 us]
      - [144, 13.27 us]
      - [157.9, 15.51 us]
      - [173.1, 18.4 us]
      - [189.7, 22.16 us]
      - [208, 27.14 us]
      - [222.4, 29.75 us]
      - [237.9, 32.9 us]
      - [254.4, 36.63 us]
      - [272, 41050 ns]
      - [286.8, 45.89 us]
      - [302.3, 51450 ns]
      - [318.7, 57.9 us]
      - [336, 65.37 us]
      - [366.6, 78.21 us]
      - [400, 94.2 us]
      - [422.1, 110 us]
      - [445.4, 128700 ns]
      - [470, 150.9 us]
      - [496, 177.2 us]
      - [541.9, 223.6 us]
      - [592, 283 us]
      - [621.7, 325.3 us]
      - [652.9, 374.2 us]
      - [685.6, 430.6 us]
      - [720, 496 us]
      - [781.4, 620.6 us]
      - [848, 777.3 us]
      - [885.4, 879 us]
      - [924.5, 994400 ns]
      - [965.3, 1.125 ms]
      - [1008, 1.274 ms]
      - [1053, 1.456 ms]
      - [1100, 1.665 ms]
      - [1149, 1904 us]
      - [1200, 2.176 ms]
      - [1252, 2.462 ms]
      - [1307, 2.791 ms]
      - [1364, 3.162 ms]
      - [1424, 3586 us]
      - [1547, 4.575 ms]
      - [1680, 5832 us]
      - [1755, 6.665 ms]
      - [1833, 7.612 ms]
      - [1915, 8.702 ms]
      - [2000, 9.939 ms]
      - [2090, 11.29 ms]
      - [2184, 12.83 ms]
      - [2282, 14.58 ms]
      - [2384, 16550 us]
      - [2489, 18.98 ms]
      - [2598, 21.74 ms]
      - [2712, 24.92 ms]
      - [2832, 28.6 ms]
    growth: 3.018
    spread: 0.008299
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: a + b n^2 + c n^3, 1430 samples, 8 outliers
      error: 4.182%
  - kernel: trsm
    type: h100
    curve:
      - [16, 13.35 us]
      - [21.06, 17.37 us]
      - [24.16, 20.13 us]
      - [27.71, 23.57 us]
      - [31.79, 27.89 us]
      - [36.47, 33.34 us]
      - [41.84, 40.23 us]
      - [48, 48.97 us]
      - [54.54, 58980 ns]
      - [61.97, 71.5 us]
      - [70.41, 87.22 us]
      - [80, 107 us]
      - [87.02, 123 us]
      - [94.66, 141.8 us]
      - [103, 163.7 us]
      - [112, 189300 ns]
      - [127, 235900 ns]
      - [144, 295 us]
      - [157.9, 348.5 us]
      - [173.1, 412100 ns]
      - [189.7, 487.8 us]
      - [208, 578.6 us]
      - [237.9, 741 us]
      - [272, 950.6 us]
      - [302.3, 1162 us]
      - [336, 1.423 ms]
      - [366.6, 1.684 ms]
      - [400, 1.994 ms]
      - [445.4, 2.453 ms]
      - [496, 3.02 ms]
      - [541.9, 3.59 ms]
      - [592, 4.268 ms]
      - [652.9, 5.168 ms]
      - [720, 6259 us]
      - [781.4, 7.351 ms]
      - [848, 8.636 ms]
      - [924.5, 10.24 ms]
      - [1008, 12150 us]
      - [1100, 14.48 ms]
      - [1200, 17.26 ms]
      - [1307, 20.41 ms]
      - [1424, 24.16 ms]
    growth: 1.979
    spread: 0.1151%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: a + b n + c n^2, 735 samples, 0 outliers
      error: 0.4071%
  - kernel: potrf
    type: h100
    curve:
      - [16, 13.89 us]
      - [18.36, 15.19 us]
      - [21.06, 16.91 us]
      - [24.16, 19.23 us]
      - [27.71, 22.37 us]
      - [31.79, 26.64 us]
      - [36.47, 32480 ns]
      - [39.06, 36.17 us]
      - [41.84, 40520 ns]
      - [44.81, 45.61 us]
      - [48, 51.61 us]
      - [54.54, 64.34 us]
      - [61.97, 81.41 us]
      - [66.06, 92.04 us]
      - [70.41, 104.3 us]
      - [75.05, 118.7 us]
      - [80, 135.3 us]
      - [87.02, 162.8 us]
      - [94.66, 196600 ns]
      - [103, 238.5 us]
      - [112, 289.8 us]
      - [119.3, 335800 ns]
      - [127, 389300 ns]
      - [135.2, 452 us]
      - [144, 526.1 us]
      - [157.9, 661.3 us]
      - [173.1, 833 us]
      - [189.7, 1051 us]
      - [208, 1.332 ms]
      - [222.4, 1.583 ms]
      - [237.9, 1886 us]
      - [254.4, 2.247 ms]
      - [272, 2.68 ms]
      - [286.8, 3.109 ms]
      - [302.3, 3607 us]
      - [318.7, 4.189 ms]
      - [336, 4.868 ms]
      - [351, 5.734 ms]
      - [366.6, 6.751 ms]
      - [382.9, 7.953 ms]
      - [400, 9.379 ms]
      - [422.1, 11.15 ms]
      - [445.4, 13.26 ms]
      - [470, 15.78 ms]
      - [496, 18790 us]
      - [518.4, 21.59 ms]
      - [541.9, 24820 us]
      - [566.4, 28.53 ms]
      - [592, 32.81 ms]
    growth: 3.269
    spread: 0.003504
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: a + b n^2 + c n^3, 575 samples, 0 outliers
      error: 3.395%
  - kernel: saxpy
    type: xeon
    curve:
      - [256, 26.01 us]
      - [512, 19.27 us]
      - [768, 20.96 us]
      - [1024, 20.52 us]
      - [1792, 24.08 us]
      - [2816, 27.4 us]
      - [4352, 29.63 us]
      - [6912, 29470 ns]
      - [11008, 29.16 us]
      - [17920, 31.36 us]
      - [28416, 34450 ns]
      - [45824, 36.31 us]
      - [73216, 41.19 us]
      - [117248, 48.56 us]
      - [187904, 59.75 us]
      - [301056, 78.09 us]
      - [482560, 114.2 us]
      - [772864, 162300 ns]
      - [1238272, 240.6 us]
      - [1984000, 369.2 us]
      - [3178752, 562.2 us]
      - [5092608, 867.8 us]
      - [8159232, 1241 us]
      - [13072128, 2.098 ms]
      - [20943616, 3.816 ms]
      - [33554432, 5932 us]
    growth: 1.029
    spread: 0.1529
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: straight pieces, 2120 samples, 28 outliers
      error: 3.75%
  - kernel: horner
    type: xeon
    curve:
      - [256, 43.35 us]
      - [304.4, 41.72 us]
      - [362, 40270 ns]
      - [512, 37.9 us]
      - [768, 37630 ns]
      - [1024, 38.6 us]
      - [1355, 39.22 us]
      - [1792, 40550 ns]
      - [2816, 60.68 us]
      - [4352, 80.72 us]
      - [6912, 106.8 us]
      - [11008, 153100 ns]
      - [17920, 229.8 us]
      - [28416, 346.5 us]
      - [45824, 546.5 us]
      - [73216, 853.1 us]
      - [117248, 1.349 ms]
      - [187904, 2.144 ms]
      - [301056, 3.418 ms]
      - [482560, 5461 us]
      - [772864, 8.728 ms]
      - [1238272, 13.97 ms]
      - [1984000, 22360 us]
    spread: 3.313%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n, 1400 samples, 24 outliers
      error: 2.468%
  - kernel: stencil
    type: xeon
    curve:
      - [16, 21290 ns]
      - [27.71, 23.41 us]
      - [48, 26.43 us]
      - [80, 29150 ns]
      - [112, 32.55 us]
      - [144, 36.63 us]
      - [173.1, 40.93 us]
      - [208, 46.82 us]
      - [237.9, 52.51 us]
      - [272, 59.72 us]
      - [302.3, 66780 ns]
      - [336, 75.33 us]
      - [400, 93.66 us]
      - [445.4, 108.3 us]
      - [496, 126.2 us]
      - [541.9, 144 us]
      - [592, 164.9 us]
      - [652.9, 191.5 us]
      - [720, 223.4 us]
      - [781.4, 257600 ns]
      - [848, 297.9 us]
      - [924.5, 346 us]
      - [1008, 403 us]
      - [1100, 471.2 us]
      - [1200, 551600 ns]
      - [1307, 644.9 us]
      - [1424, 755.7 us]
      - [1547, 882 us]
      - [1680, 1.03 ms]
      - [1833, 1.214 ms]
      - [2000, 1.433 ms]
      - [2184, 1.696 ms]
      - [2384, 2.007 ms]
      - [2598, 2.369 ms]
      - [2832, 2.8 ms]
      - [3092, 3.321 ms]
      - [3376, 3.941 ms]
      - [3682, 4669 us]
      - [4016, 5.534 ms]
    growth: 1.938
    spread: 5.636%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n + c n^2, 1625 samples, 16 outliers
      error: 0.009508
  - kernel: reduce
    type: xeon
    curve:
      - [256, 24 us]
      - [362, 21970 ns]
      - [512, 20.11 us]
      - [627.1, 19.21 us]
      - [768, 18350 ns]
      - [1024, 20.19 us]
      - [1355, 21.64 us]
      - [1792, 23180 ns]
      - [2816, 25030 ns]
      - [4352, 27.62 us]
      - [6912, 30130 ns]
      - [11008, 32660 ns]
      - [14050, 36.68 us]
      - [17920, 41.18 us]
      - [22570, 44670 ns]
      - [28416, 48.44 us]
      - [36090, 55350 ns]
      - [45824, 63.23 us]
      - [57920, 75.17 us]
      - [73216, 89.37 us]
      - [92650, 105200 ns]
      - [117248, 123.9 us]
      - [187904, 185800 ns]
      - [301056, 280.4 us]
      - [482560, 438600 ns]
      - [772864, 687.6 us]
      - [1238272, 1.081 ms]
      - [1984000, 1713 us]
      - [3178752, 2.735 ms]
      - [5092608, 4416 us]
      - [8159232, 7.212 ms]
      - [13072128, 11.31 ms]
      - [20943616, 18170 us]
      - [33554432, 29.1 ms]
    growth: 1.001
    spread: 7.331%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: power-law pieces, 2034 samples, 22 outliers
      error: 2.036%
  - kernel: histogram
    type: xeon
    curve:
      - [256, 19740 ns]
      - [512, 23.11 us]
      - [768, 29.73 us]
      - [1024, 34.76 us]
      - [1792, 45.25 us]
      - [2816, 61.09 us]
      - [4352, 79.31 us]
      - [6912, 123.9 us]
      - [11008, 187.2 us]
      - [17920, 289.4 us]
      - [28416, 440.5 us]
      - [45824, 681 us]
      - [73216, 1.091 ms]
      - [117248, 1.761 ms]
      - [187904, 2694 us]
      - [301056, 4.713 ms]
      - [482560, 7.715 ms]
      - [772864, 12370 us]
      - [1238272, 18.9 ms]
      - [1984000, 29.36 ms]
    spread: 7.614%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: straight pieces, 1339 samples, 5 outliers
      error: 2.682%
  - kernel: gather
    type: xeon
    curve:
      - [256, 15.94 us]
      - [362, 18.16 us]
      - [512, 20.68 us]
      - [768, 21550 ns]
      - [1024, 21990 ns]
      - [1792, 23200 ns]
      - [2816, 25980 ns]
      - [4352, 27990 ns]
      - [6912, 31.31 us]
      - [11008, 30.82 us]
      - [14050, 32.98 us]
      - [17920, 35.3 us]
      - [22570, 37.92 us]
      - [28416, 40.74 us]
      - [36090, 44.58 us]
      - [45824, 48.79 us]
      - [57920, 55.97 us]
      - [73216, 64.2 us]
      - [117248, 92070 ns]
      - [187904, 133200 ns]
      - [301056, 203.7 us]
      - [482560, 318.7 us]
      - [772864, 513 us]
      - [1238272, 845.7 us]
      - [1984000, 1.424 ms]
      - [3178752, 2.455 ms]
      - [5092608, 4.058 ms]
      - [8159232, 6.233 ms]
      - [10330000, 8634 us]
      - [13072128, 11950 us]
      - [16550000, 16740 us]
      - [20943616, 23.43 ms]
    growth: 1.412
    spread: 12.15%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: power-law pieces, 2025 samples, 20 outliers
      error: 2.981%
  - kernel: gemm
    type: xeon
    curve:
      - [16, 24.25 us]
      - [27.71, 23.89 us]
      - [36.47, 23.96 us]
      - [48, 24.5 us]
      - [61.97, 26.22 us]
      - [70.41, 27.71 us]
      - [80, 29.91 us]
      - [87.02, 31.88 us]
      - [94.66, 34.43 us]
      - [103, 37.72 us]
      - [112, 41.93 us]
      - [119.3, 45.87 us]
      - [127, 50.59 us]
      - [135.2, 56.28 us]
      - [144, 63.21 us]
      - [157.9, 74.94 us]
      - [173.1, 90240 ns]
      - [189.7, 110100 ns]
      - [208, 136200 ns]
      - [222.4, 160.4 us]
      - [237.9, 190100 ns]
      - [254.4, 225900 ns]
      - [272, 269.3 us]
      - [286.8, 318.2 us]
      - [302.3, 376100 ns]
      - [318.7, 445.5 us]
      - [336, 528.3 us]
      - [351, 600600 ns]
      - [366.6, 682.8 us]
      - [382.9, 776800 ns]
      - [400, 884.6 us]
      - [422.1, 1043 us]
      - [445.4, 1.23 ms]
      - [470, 1.451 ms]
      - [496, 1.714 ms]
      - [518.4, 2.002 ms]
      - [541.9, 2.341 ms]
      - [566.4, 2.736 ms]
      - [592, 3.199 ms]
      - [621.7, 3.796 ms]
      - [652.9, 4506 us]
      - [685.6, 5348 us]
      - [720, 6349 us]
      - [750.1, 7.252 ms]
      - [781.4, 8.282 ms]
      - [814, 9.458 ms]
      - [848, 10.8 ms]
      - [885.4, 12410 us]
      - [924.5, 14.25 ms]
      - [965.3, 16.36 ms]
      - [1008, 18.8 ms]
      - [1053, 21.61 ms]
      - [1100, 24830 us]
      - [1149, 28.53 ms]
      - [1200, 32.77 ms]
    growth: 3.286
    spread: 3.381%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n^3, 945 samples, 6 outliers
      error: 0.0224
  - kernel: syrk
    type: xeon
    curve:
      - [16, 24.26 us]
      - [27.71, 23.61 us]
      - [36.47, 23.53 us]
      - [48, 23.91 us]
      - [61.97, 25.57 us]
      - [70.41, 27.03 us]
      - [80, 29.16 us]
      - [87.02, 31.07 us]
      - [94.66, 33.54 us]
      - [103, 36730 ns]
      - [112, 40800 ns]
      - [119.3, 44.43 us]
      - [127, 48.77 us]
      - [135.2, 54 us]
      - [144, 60.36 us]
      - [157.9, 71.98 us]
      - [173.1, 87.18 us]
      - [189.7, 107 us]
      - [208, 133100 ns]
      - [222.4, 156.7 us]
      - [237.9, 185.4 us]
      - [254.4, 220100 ns]
      - [272, 262100 ns]
      - [286.8, 310.3 us]
      - [302.3, 367.5 us]
      - [318.7, 436.2 us]
      - [336, 518.3 us]
      - [351, 588200 ns]
      - [366.6, 667.5 us]
      - [382.9, 757900 ns]
      - [400, 861.5 us]
      - [422.1, 1.019 ms]
      - [445.4, 1207 us]
      - [470, 1430 us]
      - [496, 1695 us]
      - [518.4, 1.984 ms]
      - [541.9, 2324 us]
      - [566.4, 2.722 ms]
      - [592, 3.189 ms]
      - [621.7, 3.783 ms]
      - [652.9, 4.489 ms]
      - [685.6, 5.326 ms]
      - [720, 6321 us]
      - [750.1, 7206 us]
      - [781.4, 8.213 ms]
      - [814, 9361 us]
      - [848, 10.67 ms]
      - [885.4, 12.28 ms]
      - [924.5, 14.14 ms]
      - [965.3, 16280 us]
      - [1008, 18.75 ms]
      - [1053, 21.54 ms]
      - [1100, 24740 us]
      - [1149, 28.41 ms]
      - [1200, 32.61 ms]
    growth: 3.284
    spread: 3.793%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n^3, 950 samples, 6 outliers
      error: 2.144%
  - kernel: trsm
    type: xeon
    curve:
      - [16, 22820 ns]
      - [18.36, 21.96 us]
      - [21.06, 21.24 us]
      - [24.16, 20.7 us]
      - [27.71, 20400 ns]
      - [31.79, 20.41 us]
      - [36.47, 20850 ns]
      - [41.84, 21900 ns]
      - [48, 23780 ns]
      - [54.54, 27.11 us]
      - [58.14, 29.34 us]
      - [61.97, 32.05 us]
      - [66.06, 35330 ns]
      - [70.41, 39.27 us]
      - [75.05, 44030 ns]
      - [80, 49770 ns]
      - [87.02, 60.03 us]
      - [94.66, 73.24 us]
      - [103, 90.27 us]
      - [112, 112 us]
      - [119.3, 133 us]
      - [127, 158.1 us]
      - [135.2, 188.5 us]
      - [144, 225700 ns]
      - [150.8, 258100 ns]
      - [157.9, 295.3 us]
      - [165.3, 338 us]
      - [173.1, 387.5 us]
      - [181.2, 444 us]
      - [189.7, 509.2 us]
      - [198.6, 584.4 us]
      - [208, 671.7 us]
      - [222.4, 832 us]
      - [237.9, 1033 us]
      - [254.4, 1.281 ms]
      - [272, 1.59 ms]
      - [286.8, 1862 us]
      - [302.3, 2.18 ms]
      - [318.7, 2.553 ms]
      - [336, 2.991 ms]
      - [351, 3.436 ms]
      - [366.6, 3.946 ms]
      - [382.9, 4532 us]
      - [400, 5.208 ms]
      - [422.1, 6.199 ms]
      - [445.4, 7.377 ms]
      - [470, 8.78 ms]
      - [496, 10.45 ms]
      - [518.4, 12.05 ms]
      - [541.9, 13900 us]
      - [566.4, 16.02 ms]
      - [592, 18.47 ms]
      - [621.7, 21.37 ms]
      - [652.9, 24730 us]
      - [685.6, 28.61 ms]
      - [720, 33100 us]
    growth: 3.149
    spread: 4.393%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n^3, 689 samples, 4 outliers
      error: 3.535%
  - kernel: potrf
    type: xeon
    curve:
      - [16, 24.99 us]
      - [18.36, 24.52 us]
      - [21.06, 24.27 us]
      - [24.16, 24.33 us]
      - [27.71, 24.82 us]
      - [31.79, 25940 ns]
      - [36.47, 27.95 us]
      - [41.84, 31.23 us]
      - [44.81, 33510 ns]
      - [48, 36.35 us]
      - [51.17, 40020 ns]
      - [54.54, 44.45 us]
      - [58.14, 49.82 us]
      - [61.97, 56.28 us]
      - [66.06, 64.11 us]
      - [70.41, 73.52 us]
      - [75.05, 84.87 us]
      - [80, 98.57 us]
      - [87.02, 122 us]
      - [94.66, 152200 ns]
      - [103, 191300 ns]
      - [112, 241.1 us]
      - [119.3, 287.8 us]
      - [127, 343.6 us]
      - [135.2, 411 us]
      - [144, 492.9 us]
      - [150.8, 567.4 us]
      - [157.9, 653.3 us]
      - [165.3, 752200 ns]
      - [173.1, 867.1 us]
      - [181.2, 998.8 us]
      - [189.7, 1151 us]
      - [198.6, 1.327 ms]
      - [208, 1533 us]
      - [222.4, 1.88 ms]
      - [237.9, 2.31 ms]
      - [254.4, 2.837 ms]
      - [272, 3.483 ms]
      - [286.8, 4134 us]
      - [302.3, 4900 us]
      - [318.7, 5.814 ms]
      - [336, 6.898 ms]
      - [351, 7.95 ms]
      - [366.6, 9156 us]
      - [382.9, 10.55 ms]
      - [400, 12.16 ms]
      - [422.1, 14.45 ms]
      - [445.4, 17.18 ms]
      - [470, 20.42 ms]
      - [496, 24.28 ms]
    growth: 3.205
    spread: 0.0532
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n^3, 580 samples, 3 outliers
      error: 3.483%
