version: 1
description: An H100 80GB on PCIe 5 and eight Xeon threads, calibrated through OpenCL
devices:
  - name: h100
    memory: 81079 MiB
    link:
      bandwidth: 55.28 GB/s
      latency: 9.448 us
      pinned:
        - [256 B, 9.448 us]
        - [512 B, 8.813 us]
        - [1 KiB, 8.685 us]
        - [2 KiB, 8.911 us]
        - [4 KiB, 9.038 us]
        - [8 KiB, 9.499 us]
        - [16 KiB, 10950 ns]
        - [32 KiB, 10.25 us]
        - [64 KiB, 10.75 us]
        - [128 KiB, 12 us]
        - [256 KiB, 14.63 us]
        - [512 KiB, 19.34 us]
        - [1 MiB, 28.97 us]
        - [2 MiB, 47.76 us]
        - [4 MiB, 85.43 us]
        - [8 MiB, 161.6 us]
        - [16 MiB, 312.2 us]
        - [32 MiB, 615300 ns]
        - [64 MiB, 1.22 ms]
        - [128 MiB, 2429 us]
      pageable:
        - [256 B, 9.098 us]
        - [512 B, 8.686 us]
        - [1 KiB, 8.649 us]
        - [2 KiB, 8.891 us]
        - [4 KiB, 9.107 us]
        - [8 KiB, 9.709 us]
        - [16 KiB, 11620 ns]
        - [32 KiB, 14.81 us]
        - [64 KiB, 21.47 us]
        - [128 KiB, 38.59 us]
        - [256 KiB, 57.33 us]
        - [512 KiB, 90630 ns]
        - [1 MiB, 159.2 us]
        - [2 MiB, 276.6 us]
        - [4 MiB, 537.1 us]
        - [8 MiB, 1.018 ms]
        - [16 MiB, 2.021 ms]
        - [32 MiB, 3.921 ms]
        - [64 MiB, 7980 us]
        - [128 MiB, 15.9 ms]
      duplex_weight: {pageable: 9.515}
      reverse:
        bandwidth: 55.23 GB/s
        latency: 9.193 us
        pinned:
          - [256 B, 9.193 us]
          - [512 B, 8.859 us]
          - [1 KiB, 8793 ns]
          - [2 KiB, 8.803 us]
          - [4 KiB, 8.853 us]
          - [8 KiB, 8989 ns]
          - [16 KiB, 9.057 us]
          - [32 KiB, 9.301 us]
          - [64 KiB, 10 us]
          - [128 KiB, 11380 ns]
          - [256 KiB, 13.74 us]
          - [512 KiB, 18.78 us]
          - [1 MiB, 28.04 us]
          - [2 MiB, 46.85 us]
          - [4 MiB, 84.53 us]
          - [8 MiB, 161.2 us]
          - [16 MiB, 312.2 us]
          - [32 MiB, 619300 ns]
          - [64 MiB, 1223 us]
          - [128 MiB, 2.431 ms]
        pageable:
          - [256 B, 18.87 us]
          - [362 B, 18.38 us]
          - [512 B, 17.91 us]
          - [1 KiB, 17.82 us]
          - [2 KiB, 17.95 us]
          - [4 KiB, 18.02 us]
          - [8 KiB, 18430 ns]
          - [16 KiB, 19060 ns]
          - [32 KiB, 20.34 us]
          - [64 KiB, 23.09 us]
          - [128 KiB, 27990 ns]
          - [155900 B, 34.11 us]
          - [185400 B, 41900 ns]
          - [220500 B, 51.9 us]
          - [256 KiB, 64790 ns]
          - [512 KiB, 93.2 us]
          - [1 MiB, 144200 ns]
          - [2 MiB, 273300 ns]
          - [2966 kB, 340.1 us]
          - [4 MiB, 426.5 us]
          - [5932 kB, 539.1 us]
          - [8 MiB, 684.2 us]
          - [16 MiB, 1.321 ms]
          - [32 MiB, 2.581 ms]
          - [64 MiB, 5.175 ms]
          - [128 MiB, 10.44 ms]
        duplex_weight: {pinned: 1.011, pageable: 9.529}
      duplex: 100.5 GB/s
      source:
        kind: measured
        device: NVIDIA H100 80GB HBM3 (132 compute units)
        driver: 580.178.04
        date: 2026-12-31
        note: the error is that of the worst curve
        error: 5.713%
    launch: 7392 ns
    completion: 7.218 us
    context: 106.2 ms
    context_release: 57390 us
    dispatch: {kernel: 15.13 us, copy: 9.055 us, collect: 4.66 us, in_order: true, merge: 7.633 GB/s}
    allocation:
      create:
        - [4 KiB, 619.5 ns]
        - [8 KiB, 633.2 ns]
        - [16 KiB, 628.3 ns]
        - [32 KiB, 629.2 ns]
        - [64 KiB, 645.5 ns]
        - [128 KiB, 6.336e-07 s]
        - [256 KiB, 6.319e-07 s]
        - [512 KiB, 6.491e-07 s]
        - [1 MiB, 694.8 ns]
        - [2 MiB, 754.5 ns]
        - [4 MiB, 7.673e-07 s]
        - [8 MiB, 8.412e-07 s]
        - [16 MiB, 1275 ns]
        - [32 MiB, 1.18 us]
        - [64 MiB, 1.17 us]
      first_touch:
        - [4 KiB, 2.231 us]
        - [8 KiB, 2.368 us]
        - [16 KiB, 2.181 us]
        - [32 KiB, 2.44 us]
        - [64 KiB, 3.927 us]
        - [128 KiB, 5.758 us]
        - [256 KiB, 7.248 us]
        - [512 KiB, 13.87 us]
        - [1 MiB, 36.63 us]
        - [2 MiB, 39960 ns]
        - [4 MiB, 40340 ns]
        - [8 MiB, 38160 ns]
        - [16 MiB, 45300 ns]
        - [32 MiB, 91200 ns]
        - [64 MiB, 164800 ns]
      release:
        - [4 KiB, 2.778 us]
        - [8 KiB, 2.687 us]
        - [16 KiB, 2.7 us]
        - [32 KiB, 2.726 us]
        - [46340 B, 3.407 us]
        - [64 KiB, 4.272 us]
        - [92680 B, 4.721 us]
        - [128 KiB, 5.249 us]
        - [185400 B, 6265 ns]
        - [256 KiB, 7.556 us]
        - [512 KiB, 14110 ns]
        - [623500 B, 17.85 us]
        - [741500 B, 22.73 us]
        - [881800 B, 29120 ns]
        - [1 MiB, 37.55 us]
        - [1483 kB, 39.25 us]
        - [2 MiB, 42.26 us]
        - [2966 kB, 41.46 us]
        - [4 MiB, 41.81 us]
        - [5932 kB, 41.8 us]
        - [8 MiB, 42660 ns]
        - [16 MiB, 45760 ns]
        - [23730 kB, 50.33 us]
        - [32 MiB, 55760 ns]
        - [47450 kB, 64.01 us]
        - [64 MiB, 73.76 us]
      release_waits_from: 4 KiB
    build:
      time: 58.58 ms
      first_launch: 3.96 us
      kernels:
        - {kernel: saxpy, time: 49.39 ms}
        - {kernel: horner, time: 55.15 ms}
        - {kernel: stencil, time: 53900 us}
        - {kernel: reduce, time: 57.3 ms}
        - {kernel: histogram, time: 47.65 ms}
        - {kernel: gather, time: 48.62 ms}
        - {kernel: gemm, time: 142.3 ms}
        - {kernel: syrk, time: 142.8 ms}
        - {kernel: trsm, time: 70.55 ms}
        - {kernel: potrf, time: 86.04 ms}
    api:
      profiles:
        - name: opencl
          record: 4.41 us
          submit: 1.068 us
          barrier: 2.092 us
          round_trip: 4.599 us
          overlaps: true
          source:
            kind: measured
            device: NVIDIA H100 80GB HBM3 (132 compute units)
            driver: 580.178.04
            date: 2026-12-31
            error: 2.153%
        - name: vulkan
          record: 923.2 ns
          submit: 5.59 us
          barrier: 2.298 us
          round_trip: 41.63 us
          source:
            kind: measured
            device: NVIDIA H100 80GB HBM3
            driver: 580.178.04
            date: 2026-12-31
            error: 0.03482
    compiler:
      settings:
        - {name: default}
        - name: unoptimised
          speed: 0.02899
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
      idle: 131.4 W
      busy: 336.9 W
      kernels:
        - {kernel: saxpy, busy: [[772864, 203 W], [13072128, 498.7 W]]}
        - {kernel: horner, busy: [[482560, 243.9 W], [13072128, 588.4 W]]}
        - {kernel: stencil, busy: [[848, 256 W], [4016, 587 W]]}
        - {kernel: reduce, busy: [[482560, 179.7 W], [20943616, 396.7 W], [33554432, 406.5 W]]}
        - {kernel: histogram, busy: [[28416, 138.3 W], [772864, 143.2 W], [13072128, 148.1 W]]}
        - {kernel: gather, busy: [[301056, 220.8 W], [8159232, 585.2 W]]}
        - {kernel: gemm, busy: [[80, 143.8 W], [400, 246.7 W], [1200, 265.6 W]]}
        - {kernel: syrk, busy: [[80, 143.2 W], [400, 244.1 W], [1200, 267.2 W]]}
        - {kernel: trsm, busy: [[16, 132.2 W], [80, 132.1 W], [496, 144.4 W]]}
        - {kernel: potrf, busy: [[16, 131.4 W], [80, 131.4 W], [272, 131.4 W]]}
    together:
      kernels:
        - kernel: saxpy
          demand: [[256, 0%], [187904, 17%], [772864, 53%], [3178752, 76%], [13072128, 91%]]
        - kernel: horner
          demand: [[256, 0%], [187904, 15%], [772864, 56%], [1984000, 71%], [13072128, 92%]]
        - kernel: stencil
          demand: [[16, 0%], [496, 17%], [848, 46%], [2000, 77%], [4016, 92%]]
        - kernel: reduce
          demand:
            - [256, 0%]
            - [301056, 16%]
            - [772864, 50%]
            - [3178752, 73%]
            - [20943616, 94%]
            - [33554432, 96%]
        - kernel: histogram
          demand:
            - [256, 0%]
            - [11008, 8%]
            - [28416, 33%]
            - [117248, 47%]
            - [772864, 61%]
            - [3178752, 71%]
            - [13072128, 73%]
        - kernel: gather
          demand: [[256, 0%], [117248, 19%], [482560, 58%], [1238272, 74%], [8159232, 98%]]
        - kernel: gemm
          demand: [[16, 0%], [48, 16%], [144, 41%], [208, 67%], [400, 85%], [720, 93%], [1200, 99%]]
        - kernel: syrk
          demand: [[16, 0%], [48, 18%], [144, 43%], [208, 68%], [400, 85%], [720, 93%], [1200, 99%]]
        - {kernel: trsm, demand: [[16, 0%], [48, 19%], [80, 23%], [208, 6%], [496, 6%]]}
        - {kernel: potrf, demand: [[16, 0%], [48, 14%], [80, 17%], [144, 6%], [272, 6%]]}
    svm:
      coarse: {bandwidth: 52.61 GB/s, unmap: 0 s}
      allocation:
        - [4 KiB, 763.3 us]
        - [16 KiB, 626.1 us]
        - [64 KiB, 628.4 us]
        - [256 KiB, 637200 ns]
        - [1 MiB, 635.6 us]
        - [4 MiB, 2.218 ms]
        - [16 MiB, 6895 us]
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
    launch: 12800 ns
    completion: 4.541 us
    context: 864200 ns
    context_release: 14.46 us
    dispatch: {kernel: 11.96 us, slowdown: 1.007, merge: 7.997 GB/s}
    build:
      time: 162.8 ms
      first_launch: 50.49 ms
      kernels:
        - {kernel: saxpy, time: 155800 us}
        - {kernel: horner, time: 161.3 ms}
        - {kernel: stencil, time: 159900 us}
        - {kernel: reduce, time: 161200 us}
        - {kernel: histogram, time: 159.5 ms}
        - {kernel: gather, time: 159 ms}
        - {kernel: gemm, time: 171.3 ms}
        - {kernel: syrk, time: 170 ms}
        - {kernel: trsm, time: 162400 us}
        - {kernel: potrf, time: 168 ms}
    api:
      profiles:
        - name: opencl
          record: 2.403 us
          submit: 8.85 us
          barrier: 16.36 us
          round_trip: 23.34 us
          source:
            kind: measured
            device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
            driver: 5.0+debian
            date: 2026-12-31
            error: 6.369%
    compiler:
      settings:
        - {name: default}
        - name: unoptimised
          speed: 1.013
          source:
            kind: measured
            device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
            driver: 5.0+debian
            date: 2026-12-31
        - name: fast-math
          speed: 0.9985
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
            - [11008, 22%]
            - [117248, 60%]
            - [482560, 91%]
            - [3178752, 98%]
            - [13072128, 100%]
        - kernel: horner
          demand: [[256, 0%], [1792, 2%], [4352, 61%], [6912, 75%], [45824, 95%], [187904, 99%]]
        - kernel: stencil
          demand:
            - [16, 0%]
            - [48, 32%]
            - [144, 59%]
            - [336, 87%]
            - [400, 92%]
            - [1200, 100%]
            - [2832, 100%]
        - kernel: reduce
          demand:
            - [256, 0%]
            - [1792, 18%]
            - [11008, 54%]
            - [45824, 80%]
            - [73216, 89%]
            - [482560, 98%]
            - [3178752, 100%]
        - kernel: histogram
          demand:
            - [256, 0%]
            - [512, 13%]
            - [1024, 47%]
            - [4352, 75%]
            - [6912, 83%]
            - [28416, 93%]
            - [187904, 98%]
        - kernel: gather
          demand:
            - [256, 0%]
            - [512, 19%]
            - [11008, 54%]
            - [73216, 82%]
            - [117248, 89%]
            - [772864, 100%]
            - [3178752, 100%]
        - kernel: gemm
          demand: [[16, 0%], [48, 27%], [112, 59%], [144, 74%], [208, 92%], [336, 99%], [592, 100%]]
        - kernel: syrk
          demand: [[16, 0%], [80, 24%], [112, 49%], [208, 96%], [336, 98%], [592, 100%]]
        - {kernel: trsm, demand: [[16, 0%], [80, 53%], [112, 85%], [208, 94%], [336, 96%]]}
        - {kernel: potrf, demand: [[16, 0%], [48, 3%], [80, 6%], [144, 6%], [272, 6%]]}
    svm:
      coarse: {}
      fine: {bandwidth: unlimited}
      allocation:
        - [4 KiB, 352.2 ns]
        - [5793 B, 375.6 ns]
        - [8 KiB, 400.7 ns]
        - [11590 B, 427.7 ns]
        - [16 KiB, 456.7 ns]
        - [23170 B, 429.8 ns]
        - [32770 B, 4.051e-07 s]
        - [46340 B, 382.4 ns]
        - [64 KiB, 361.9 ns]
        - [131100 B, 363.1 ns]
        - [256 KiB, 374.3 ns]
        - [524300 B, 462.9 ns]
        - [1 MiB, 625.3 ns]
        - [1483 kB, 695.2 ns]
        - [2097 kB, 806.2 ns]
        - [2966 kB, 981.5 ns]
        - [4 MiB, 1261 ns]
        - [4988 kB, 1.489 us]
        - [5932 kB, 1.784 us]
        - [7054 kB, 2167 ns]
        - [8389 kB, 2.669 us]
        - [9975 kB, 3.332 us]
        - [11860 kB, 4.213 us]
        - [14110 kB, 5.396 us]
        - [16 MiB, 6.985 us]
      source:
        kind: measured
        device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
        driver: 5.0+debian
        date: 2026-12-31
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
accuracy:
  cases: 57
  low: 0.9798
  high: 1.28
  lead: 0.1145
  source: {kind: measured, note: "validate, seed 93763"}
kernels:
  - kernel: saxpy
    type: h100
    curve:
      - [256, 5696 ns]
      - [512, 5.77 us]
      - [768, 5.721 us]
      - [1024, 5.691 us]
      - [1792, 5.797 us]
      - [2816, 5.91 us]
      - [4352, 5.792 us]
      - [6912, 5.907 us]
      - [11008, 5776 ns]
      - [17920, 5.839 us]
      - [28416, 6.056 us]
      - [45824, 6.056 us]
      - [73216, 6.109 us]
      - [117248, 6.348 us]
      - [187904, 6.812 us]
      - [301056, 7483 ns]
      - [482560, 8.345 us]
      - [772864, 11410 ns]
      - [1238272, 14.25 us]
      - [1984000, 18.17 us]
      - [3178752, 22.75 us]
      - [5092608, 30150 ns]
      - [8159232, 41.36 us]
      - [13072128, 64880 ns]
      - [20943616, 97.73 us]
      - [33554432, 152200 ns]
    spread: 10.79%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: straight pieces, 2120 samples, 27 outliers
      error: 1.929%
  - kernel: horner
    type: h100
    curve:
      - [256, 6.065 us]
      - [512, 6058 ns]
      - [768, 6.059 us]
      - [1024, 6.061 us]
      - [1792, 6.065 us]
      - [2816, 6072 ns]
      - [4352, 6081 ns]
      - [6912, 6.097 us]
      - [11008, 6.122 us]
      - [17920, 6.159 us]
      - [28416, 6228 ns]
      - [45824, 6.33 us]
      - [73216, 6.502 us]
      - [117248, 6.771 us]
      - [187904, 7.233 us]
      - [301056, 8.173 us]
      - [482560, 9.792 us]
      - [772864, 13.7 us]
      - [1238272, 16.37 us]
      - [1984000, 20.93 us]
      - [3178752, 27580 ns]
      - [5092608, 37.18 us]
      - [8159232, 55.93 us]
      - [13072128, 84.54 us]
      - [20943616, 131.8 us]
      - [33554432, 205800 ns]
    spread: 9.801%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: a + b n, 2120 samples, 26 outliers
      error: 0.01707
  - kernel: stencil
    type: h100
    curve:
      - [16, 6.158 us]
      - [27.71, 5.981 us]
      - [48, 5.809 us]
      - [80, 5.853 us]
      - [112, 5.907 us]
      - [144, 5.962 us]
      - [208, 6058 ns]
      - [272, 6006 ns]
      - [336, 6.331 us]
      - [400, 6.742 us]
      - [496, 7.239 us]
      - [592, 7805 ns]
      - [720, 8.396 us]
      - [848, 10.82 us]
      - [1008, 13.23 us]
      - [1200, 15440 ns]
      - [1424, 17.93 us]
      - [1680, 21.14 us]
      - [2000, 24.85 us]
      - [2384, 31220 ns]
      - [2832, 41.21 us]
      - [3376, 54.93 us]
      - [4016, 73290 ns]
    growth: 1.553
    spread: 10.94%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: power-law pieces, 1625 samples, 18 outliers
      error: 1.754%
  - kernel: reduce
    type: h100
    curve:
      - [256, 6.593 us]
      - [512, 6.186 us]
      - [768, 6.071 us]
      - [1024, 6.032 us]
      - [1792, 6.093 us]
      - [2816, 6.173 us]
      - [4352, 6.205 us]
      - [6912, 6.244 us]
      - [11008, 6.126 us]
      - [17920, 6.275 us]
      - [28416, 6.268 us]
      - [45824, 6227 ns]
      - [73216, 6230 ns]
      - [117248, 6.63 us]
      - [187904, 6.986 us]
      - [301056, 7775 ns]
      - [482560, 9.055 us]
      - [772864, 12.66 us]
      - [1238272, 15.45 us]
      - [1984000, 18.29 us]
      - [3178752, 23.59 us]
      - [5092608, 31.54 us]
      - [8159232, 42.97 us]
      - [13072128, 63.94 us]
      - [20943616, 96.7 us]
      - [33554432, 148.6 us]
    spread: 10.74%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: straight pieces, 2285 samples, 26 outliers
      error: 1.747%
  - kernel: histogram
    type: h100
    curve:
      - [256, 5.968 us]
      - [512, 5.968 us]
      - [768, 5.908 us]
      - [1024, 5.931 us]
      - [1792, 5.968 us]
      - [2816, 5.939 us]
      - [4352, 5.99 us]
      - [6912, 6.139 us]
      - [11008, 6.698 us]
      - [14050, 7158 ns]
      - [17920, 7.649 us]
      - [28416, 11880 ns]
      - [36090, 13.58 us]
      - [45824, 15.53 us]
      - [57920, 17.34 us]
      - [73216, 19.36 us]
      - [92650, 22440 ns]
      - [117248, 26 us]
      - [187904, 39.72 us]
      - [211400, 47.87 us]
      - [237800, 57.68 us]
      - [267600, 69.55 us]
      - [301056, 83.82 us]
      - [482560, 130.2 us]
      - [542900, 122200 ns]
      - [610700, 114.8 us]
      - [687000, 108 us]
      - [772864, 101.7 us]
      - [978300, 126.5 us]
      - [1238272, 160.1 us]
      - [1393000, 192400 ns]
      - [1567000, 233.7 us]
      - [1763000, 288 us]
      - [1870000, 321.8 us]
      - [1984000, 361.5 us]
      - [2232000, 355.6 us]
      - [2511000, 359 us]
      - [2825000, 373200 ns]
      - [3178752, 400200 ns]
      - [3576000, 431800 ns]
      - [4023000, 479.6 us]
      - [4526000, 546.3 us]
      - [5092608, 635.9 us]
      - [5729000, 773.7 us]
      - [6446000, 954.5 us]
      - [7252000, 1.189 ms]
      - [8159232, 1493 us]
      - [13072128, 1.623 ms]
      - [13870000, 1.887 ms]
      - [14710000, 2.191 ms]
      - [15600000, 2544 us]
      - [16550000, 2.958 ms]
      - [17550000, 3.435 ms]
      - [18620000, 3.996 ms]
      - [19750000, 4.646 ms]
      - [20943616, 5.399 ms]
      - [33554432, 8646 us]
    growth: 1.495
    spread: 0.1122
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: a + b n^3, 2285 samples, 268 outliers
      error: 14.46%
  - kernel: gather
    type: h100
    curve:
      - [256, 6138 ns]
      - [512, 5948 ns]
      - [768, 5.931 us]
      - [1024, 5940 ns]
      - [1792, 5.958 us]
      - [2816, 6.047 us]
      - [4352, 6119 ns]
      - [6912, 6.193 us]
      - [11008, 6228 ns]
      - [17920, 6.26 us]
      - [28416, 6.416 us]
      - [45824, 6.62 us]
      - [73216, 6.879 us]
      - [117248, 7.466 us]
      - [187904, 8.076 us]
      - [237800, 9187 ns]
      - [301056, 10.45 us]
      - [381200, 11.85 us]
      - [482560, 13.43 us]
      - [610700, 14.96 us]
      - [772864, 16.67 us]
      - [978300, 18.86 us]
      - [1238272, 21.34 us]
      - [1567000, 24.61 us]
      - [1984000, 28.39 us]
      - [2511000, 33080 ns]
      - [3178752, 38560 ns]
      - [5092608, 60010 ns]
      - [6446000, 84.38 us]
      - [8159232, 118.6 us]
      - [9181000, 146.1 us]
      - [10330000, 179.9 us]
      - [11620000, 221400 ns]
      - [13072128, 272400 ns]
      - [16550000, 384 us]
      - [20943616, 540700 ns]
      - [26510000, 728700 ns]
      - [33554432, 981.8 us]
    growth: 1.324
    spread: 9.986%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: power-law pieces, 2035 samples, 17 outliers
      error: 0.02555
  - kernel: gemm
    type: h100
    curve:
      - [16, 7.133 us]
      - [21.06, 7.541 us]
      - [27.71, 7.971 us]
      - [36.47, 8.426 us]
      - [48, 8.907 us]
      - [61.97, 9.58 us]
      - [80, 10300 ns]
      - [112, 11.81 us]
      - [144, 13.4 us]
      - [157.9, 15930 ns]
      - [173.1, 18.94 us]
      - [189.7, 22.49 us]
      - [208, 26740 ns]
      - [237.9, 34340 ns]
      - [272, 44.07 us]
      - [302.3, 54.48 us]
      - [336, 67.35 us]
      - [366.6, 80.92 us]
      - [400, 97.24 us]
      - [422.1, 113.7 us]
      - [445.4, 132.9 us]
      - [470, 155.4 us]
      - [496, 181.7 us]
      - [541.9, 229.9 us]
      - [592, 290900 ns]
      - [621.7, 334.8 us]
      - [652.9, 385.4 us]
      - [685.6, 443600 ns]
      - [720, 510.6 us]
      - [781.4, 640.1 us]
      - [848, 802.4 us]
      - [924.5, 1.027 ms]
      - [1008, 1.314 ms]
      - [1053, 1.503 ms]
      - [1100, 1.72 ms]
      - [1149, 1.967 ms]
      - [1200, 2248 us]
      - [1252, 2544 us]
      - [1307, 2.885 ms]
      - [1364, 3.267 ms]
      - [1424, 3.705 ms]
      - [1484, 4187 us]
      - [1547, 4.737 ms]
      - [1680, 6.051 ms]
      - [1755, 6.911 ms]
      - [1833, 7.889 ms]
      - [1915, 9.013 ms]
      - [2000, 10290 us]
      - [2090, 11700 us]
      - [2184, 13300 us]
      - [2282, 15.12 ms]
      - [2384, 17.18 ms]
      - [2489, 19620 us]
      - [2598, 22.39 ms]
      - [2712, 25.56 ms]
      - [2832, 29.21 ms]
    growth: 3.002
    spread: 0.7851%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: power-law pieces, 1420 samples, 6 outliers
      error: 2.98%
  - kernel: syrk
    type: h100
    curve:
      - [16, 7412 ns]
      - [27.71, 7.973 us]
      - [48, 8.769 us]
      - [61.97, 9.315 us]
      - [80, 10180 ns]
      - [94.66, 10.61 us]
      - [112, 11380 ns]
      - [127, 12.06 us]
      - [144, 13.09 us]
      - [157.9, 15.26 us]
      - [173.1, 18.05 us]
      - [189.7, 21.67 us]
      - [208, 26.47 us]
      - [222.4, 29220 ns]
      - [237.9, 32.53 us]
      - [254.4, 36.47 us]
      - [272, 41.15 us]
      - [286.8, 45990 ns]
      - [302.3, 51.54 us]
      - [318.7, 57.99 us]
      - [336, 65.44 us]
      - [366.6, 78.25 us]
      - [400, 94.21 us]
      - [422.1, 110 us]
      - [445.4, 128700 ns]
      - [470, 150.9 us]
      - [496, 177.2 us]
      - [541.9, 223.6 us]
      - [592, 283.1 us]
      - [621.7, 325.5 us]
      - [652.9, 374.6 us]
      - [685.6, 431200 ns]
      - [720, 496.9 us]
      - [781.4, 621.1 us]
      - [848, 777.4 us]
      - [885.4, 879 us]
      - [924.5, 994400 ns]
      - [965.3, 1.125 ms]
      - [1008, 1.274 ms]
      - [1053, 1.456 ms]
      - [1100, 1.666 ms]
      - [1149, 1.905 ms]
      - [1200, 2.178 ms]
      - [1252, 2.464 ms]
      - [1307, 2793 us]
      - [1364, 3.164 ms]
      - [1424, 3.588 ms]
      - [1547, 4578 us]
      - [1680, 5.836 ms]
      - [1755, 6.668 ms]
      - [1833, 7.614 ms]
      - [1915, 8.704 ms]
      - [2000, 9.94 ms]
      - [2090, 11.29 ms]
      - [2184, 12.83 ms]
      - [2282, 14.58 ms]
      - [2384, 16.56 ms]
      - [2489, 18.99 ms]
      - [2598, 21.77 ms]
      - [2712, 24.96 ms]
      - [2832, 28.66 ms]
    growth: 3.021
    spread: 0.8568%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: a + b n^2 + c n^3, 1430 samples, 3 outliers
      error: 3.724%
  - kernel: trsm
    type: h100
    curve:
      - [16, 13.33 us]
      - [21.06, 17.32 us]
      - [24.16, 20060 ns]
      - [27.71, 23.48 us]
      - [31.79, 27.79 us]
      - [36.47, 33.21 us]
      - [41.84, 40080 ns]
      - [48, 48.81 us]
      - [54.54, 58.79 us]
      - [61.97, 71.28 us]
      - [70.41, 86.97 us]
      - [80, 106.7 us]
      - [87.02, 122.8 us]
      - [94.66, 141.6 us]
      - [103, 163.7 us]
      - [112, 189300 ns]
      - [127, 235.5 us]
      - [144, 294 us]
      - [157.9, 347.3 us]
      - [173.1, 410.8 us]
      - [189.7, 486.3 us]
      - [208, 576.9 us]
      - [237.9, 740300 ns]
      - [272, 951400 ns]
      - [302.3, 1.163 ms]
      - [336, 1.423 ms]
      - [366.6, 1.683 ms]
      - [400, 1.992 ms]
      - [445.4, 2.453 ms]
      - [496, 3.023 ms]
      - [541.9, 3.591 ms]
      - [592, 4.268 ms]
      - [652.9, 5.173 ms]
      - [720, 6.271 ms]
      - [781.4, 7.369 ms]
      - [848, 8.66 ms]
      - [924.5, 10.26 ms]
      - [1008, 12.17 ms]
      - [1100, 14.53 ms]
      - [1200, 17330 us]
      - [1307, 20.52 ms]
      - [1424, 24.32 ms]
    growth: 1.986
    spread: 0.1242%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: a + b n + c n^2, 735 samples, 0 outliers
      error: 0.004559
  - kernel: potrf
    type: h100
    curve:
      - [16, 13.39 us]
      - [18.36, 14.7 us]
      - [21.06, 16.43 us]
      - [24.16, 18770 ns]
      - [27.71, 21.92 us]
      - [31.79, 26.23 us]
      - [36.47, 32.11 us]
      - [39.06, 35.83 us]
      - [41.84, 40.21 us]
      - [44.81, 45.34 us]
      - [48, 51.39 us]
      - [54.54, 64.17 us]
      - [61.97, 81.29 us]
      - [66.06, 91.96 us]
      - [70.41, 104.3 us]
      - [75.05, 118.6 us]
      - [80, 135.3 us]
      - [87.02, 162.8 us]
      - [94.66, 196700 ns]
      - [103, 238.6 us]
      - [112, 289.9 us]
      - [119.3, 336100 ns]
      - [127, 389.7 us]
      - [135.2, 452.6 us]
      - [144, 527 us]
      - [157.9, 662.3 us]
      - [173.1, 834.4 us]
      - [189.7, 1.053 ms]
      - [208, 1334 us]
      - [222.4, 1.585 ms]
      - [237.9, 1.889 ms]
      - [254.4, 2.251 ms]
      - [272, 2.685 ms]
      - [286.8, 3.115 ms]
      - [302.3, 3.614 ms]
      - [318.7, 4.197 ms]
      - [336, 4.879 ms]
      - [351, 5.746 ms]
      - [366.6, 6.766 ms]
      - [382.9, 7.971 ms]
      - [400, 9.4 ms]
      - [422.1, 11180 us]
      - [445.4, 13.29 ms]
      - [470, 15.82 ms]
      - [496, 18.84 ms]
      - [518.4, 21.65 ms]
      - [541.9, 24.9 ms]
      - [566.4, 28640 us]
      - [592, 32.95 ms]
    growth: 3.272
    spread: 0.3542%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-31
      note: a + b n^2 + c n^3, 575 samples, 0 outliers
      error: 3.429%
  - kernel: saxpy
    type: xeon
    curve:
      - [256, 22210 ns]
      - [362, 20.64 us]
      - [512, 19.17 us]
      - [768, 19370 ns]
      - [1024, 20.77 us]
      - [1792, 20.88 us]
      - [2246, 22.66 us]
      - [2816, 24.59 us]
      - [4352, 24.55 us]
      - [6912, 26.82 us]
      - [11008, 28.74 us]
      - [17920, 30.62 us]
      - [28416, 33.93 us]
      - [45824, 35.84 us]
      - [57920, 38.42 us]
      - [73216, 41200 ns]
      - [92650, 44.55 us]
      - [117248, 48.17 us]
      - [148400, 53.47 us]
      - [187904, 59.36 us]
      - [237800, 66.64 us]
      - [301056, 74820 ns]
      - [381200, 88.62 us]
      - [482560, 104.9 us]
      - [610700, 125.2 us]
      - [772864, 149.4 us]
      - [978300, 178.5 us]
      - [1238272, 213.3 us]
      - [1984000, 327.7 us]
      - [3178752, 499.3 us]
      - [5092608, 755.1 us]
      - [6446000, 892 us]
      - [8159232, 1.054 ms]
      - [13072128, 1.77 ms]
      - [16550000, 2.407 ms]
      - [20943616, 3.271 ms]
      - [33554432, 5.252 ms]
    growth: 1.099
    spread: 0.1683
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: power-law pieces, 2120 samples, 17 outliers
      error: 3.629%
  - kernel: horner
    type: xeon
    curve:
      - [256, 39.49 us]
      - [362, 37630 ns]
      - [512, 36.31 us]
      - [768, 37830 ns]
      - [1024, 37.49 us]
      - [1355, 38100 ns]
      - [1792, 39.39 us]
      - [2816, 59810 ns]
      - [4352, 77880 ns]
      - [6912, 103.8 us]
      - [11008, 148 us]
      - [17920, 220300 ns]
      - [28416, 334.3 us]
      - [45824, 521.4 us]
      - [73216, 815300 ns]
      - [117248, 1.288 ms]
      - [187904, 2046 us]
      - [301056, 3.26 ms]
      - [482560, 5.208 ms]
      - [772864, 8.324 ms]
      - [1238272, 13.32 ms]
      - [1984000, 21.32 ms]
    spread: 5.563%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n, 1404 samples, 11 outliers
      error: 2.718%
  - kernel: stencil
    type: xeon
    curve:
      - [16, 21.44 us]
      - [27.71, 23.05 us]
      - [48, 25.51 us]
      - [80, 28.67 us]
      - [112, 31.88 us]
      - [144, 36010 ns]
      - [173.1, 40310 ns]
      - [208, 46.17 us]
      - [237.9, 51.97 us]
      - [272, 59.3 us]
      - [336, 73.98 us]
      - [400, 91670 ns]
      - [445.4, 105700 ns]
      - [496, 122.9 us]
      - [541.9, 139.9 us]
      - [592, 159.8 us]
      - [652.9, 185.3 us]
      - [720, 215800 ns]
      - [781.4, 247.1 us]
      - [848, 283.7 us]
      - [924.5, 329.7 us]
      - [1008, 384.3 us]
      - [1100, 446700 ns]
      - [1200, 520 us]
      - [1307, 609.9 us]
      - [1424, 716.8 us]
      - [1547, 835.2 us]
      - [1680, 973700 ns]
      - [1833, 1146 us]
      - [2000, 1.351 ms]
      - [2184, 1.597 ms]
      - [2384, 1.888 ms]
      - [2598, 2.226 ms]
      - [2832, 2.628 ms]
      - [3092, 3.12 ms]
      - [3376, 3.707 ms]
      - [3682, 4.386 ms]
      - [4016, 5.193 ms]
    growth: 1.931
    spread: 0.07017
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n + c n^2, 1625 samples, 31 outliers
      error: 1.683%
  - kernel: reduce
    type: xeon
    curve:
      - [256, 18.61 us]
      - [512, 20.57 us]
      - [768, 21060 ns]
      - [1024, 22100 ns]
      - [1792, 22.26 us]
      - [2816, 25300 ns]
      - [4352, 28.3 us]
      - [6912, 30.57 us]
      - [11008, 34.21 us]
      - [17920, 39.16 us]
      - [28416, 47.82 us]
      - [45824, 62.94 us]
      - [73216, 86040 ns]
      - [117248, 122.6 us]
      - [187904, 180.4 us]
      - [301056, 265900 ns]
      - [482560, 414600 ns]
      - [772864, 647.2 us]
      - [1238272, 1.027 ms]
      - [1984000, 1622 us]
      - [3178752, 2607 us]
      - [5092608, 4.253 ms]
      - [8159232, 6775 us]
      - [13072128, 10.84 ms]
      - [20943616, 17.34 ms]
      - [33554432, 27400 us]
    spread: 8.558%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: straight pieces, 2046 samples, 16 outliers
      error: 1.336%
  - kernel: histogram
    type: xeon
    curve:
      - [256, 22.47 us]
      - [362, 22170 ns]
      - [512, 22.32 us]
      - [768, 29.94 us]
      - [1024, 34.35 us]
      - [1792, 44880 ns]
      - [2816, 59.82 us]
      - [4352, 81.14 us]
      - [6912, 119.6 us]
      - [11008, 182.9 us]
      - [17920, 283.2 us]
      - [28416, 433.3 us]
      - [45824, 687.3 us]
      - [73216, 1087 us]
      - [117248, 1708 us]
      - [187904, 2.827 ms]
      - [301056, 4.411 ms]
      - [482560, 6.638 ms]
      - [772864, 11.29 ms]
      - [1238272, 18.08 ms]
      - [1984000, 28.96 ms]
    spread: 9.557%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n, 1337 samples, 9 outliers
      error: 4.365%
  - kernel: gather
    type: xeon
    curve:
      - [256, 21.79 us]
      - [362, 20920 ns]
      - [512, 20080 ns]
      - [768, 19.39 us]
      - [1024, 24.54 us]
      - [1792, 25990 ns]
      - [2816, 27.64 us]
      - [4352, 30580 ns]
      - [6912, 31.79 us]
      - [11008, 32480 ns]
      - [14050, 34.67 us]
      - [17920, 37.01 us]
      - [22570, 39.27 us]
      - [28416, 41.67 us]
      - [36090, 45760 ns]
      - [45824, 50.25 us]
      - [57920, 57550 ns]
      - [73216, 65.92 us]
      - [92650, 77170 ns]
      - [117248, 90.34 us]
      - [148400, 108.1 us]
      - [187904, 129.3 us]
      - [301056, 197.1 us]
      - [482560, 307100 ns]
      - [772864, 482.6 us]
      - [1238272, 792.5 us]
      - [1984000, 1326 us]
      - [3178752, 2194 us]
      - [5092608, 3.407 ms]
      - [8159232, 5427 us]
      - [10330000, 7321 us]
      - [13072128, 9871 us]
      - [16550000, 13.28 ms]
      - [20943616, 17.86 ms]
      - [26510000, 24.77 ms]
      - [33554432, 34.34 ms]
    growth: 1.345
    spread: 13.87%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: power-law pieces, 2035 samples, 19 outliers
      error: 3.251%
  - kernel: gemm
    type: xeon
    curve:
      - [16, 20170 ns]
      - [48, 24.18 us]
      - [61.97, 25.78 us]
      - [70.41, 27.2 us]
      - [80, 29.29 us]
      - [87.02, 31.2 us]
      - [94.66, 33.67 us]
      - [103, 36.85 us]
      - [112, 40.91 us]
      - [119.3, 44730 ns]
      - [127, 49.29 us]
      - [135.2, 54.79 us]
      - [144, 61.49 us]
      - [157.9, 73.86 us]
      - [173.1, 90130 ns]
      - [189.7, 111.5 us]
      - [198.6, 124.6 us]
      - [208, 139700 ns]
      - [222.4, 162100 ns]
      - [237.9, 189.1 us]
      - [254.4, 221.3 us]
      - [272, 259.9 us]
      - [286.8, 306.9 us]
      - [302.3, 362600 ns]
      - [318.7, 429.3 us]
      - [336, 508.9 us]
      - [351, 578.7 us]
      - [366.6, 658300 ns]
      - [382.9, 749.2 us]
      - [400, 853.5 us]
      - [422.1, 1.003 ms]
      - [445.4, 1180 us]
      - [470, 1.388 ms]
      - [496, 1634 us]
      - [518.4, 1.915 ms]
      - [541.9, 2.245 ms]
      - [566.4, 2632 us]
      - [592, 3087 us]
      - [621.7, 3.643 ms]
      - [652.9, 4299 us]
      - [685.6, 5.073 ms]
      - [720, 5990 us]
      - [750.1, 6.849 ms]
      - [781.4, 7.83 ms]
      - [814, 8.952 ms]
      - [848, 10.24 ms]
      - [885.4, 11.76 ms]
      - [924.5, 13.5 ms]
      - [965.3, 15.51 ms]
      - [1008, 17.82 ms]
      - [1053, 20460 us]
      - [1100, 23.5 ms]
      - [1149, 26.98 ms]
      - [1200, 30.95 ms]
    growth: 3.257
    spread: 6.544%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n^3, 956 samples, 8 outliers
      error: 4.173%
  - kernel: syrk
    type: xeon
    curve:
      - [16, 22.89 us]
      - [27.71, 22.48 us]
      - [36.47, 22.52 us]
      - [48, 22.98 us]
      - [61.97, 24.56 us]
      - [70.41, 25.95 us]
      - [80, 27970 ns]
      - [87.02, 29.8 us]
      - [94.66, 32.16 us]
      - [103, 35.2 us]
      - [112, 39.08 us]
      - [119.3, 42.36 us]
      - [127, 46.29 us]
      - [135.2, 51.02 us]
      - [144, 56.77 us]
      - [157.9, 67.88 us]
      - [173.1, 82.45 us]
      - [189.7, 101.5 us]
      - [198.6, 113.2 us]
      - [208, 126.7 us]
      - [222.4, 148.8 us]
      - [237.9, 175.9 us]
      - [254.4, 208.5 us]
      - [272, 248 us]
      - [286.8, 293600 ns]
      - [302.3, 347.7 us]
      - [318.7, 412.7 us]
      - [336, 490.4 us]
      - [351, 557 us]
      - [366.6, 632.6 us]
      - [382.9, 718.9 us]
      - [400, 817800 ns]
      - [422.1, 966 us]
      - [445.4, 1.142 ms]
      - [470, 1.35 ms]
      - [496, 1.597 ms]
      - [518.4, 1.871 ms]
      - [541.9, 2194 us]
      - [566.4, 2.572 ms]
      - [592, 3015 us]
      - [621.7, 3.572 ms]
      - [652.9, 4232 us]
      - [685.6, 5.014 ms]
      - [720, 5943 us]
      - [750.1, 6.798 ms]
      - [781.4, 7.774 ms]
      - [814, 8.89 ms]
      - [848, 10.17 ms]
      - [885.4, 11720 us]
      - [924.5, 13.5 ms]
      - [965.3, 15560 us]
      - [1008, 17.94 ms]
      - [1053, 20.6 ms]
      - [1100, 23.66 ms]
      - [1149, 27170 us]
      - [1200, 31.18 ms]
    growth: 3.3
    spread: 3.492%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n^3, 964 samples, 5 outliers
      error: 2.783%
  - kernel: trsm
    type: xeon
    curve:
      - [16, 24.04 us]
      - [18.36, 23.16 us]
      - [21.06, 22420 ns]
      - [24.16, 21850 ns]
      - [27.71, 21510 ns]
      - [31.79, 21.47 us]
      - [36.47, 21850 ns]
      - [41.84, 22.81 us]
      - [48, 24.6 us]
      - [54.54, 28.02 us]
      - [58.14, 30.31 us]
      - [61.97, 33.09 us]
      - [66.06, 36450 ns]
      - [70.41, 40.51 us]
      - [75.05, 45410 ns]
      - [80, 51340 ns]
      - [87.02, 61520 ns]
      - [94.66, 74.61 us]
      - [103, 91.47 us]
      - [112, 113 us]
      - [119.3, 132.2 us]
      - [127, 155 us]
      - [135.2, 182400 ns]
      - [144, 215.4 us]
      - [150.8, 246.4 us]
      - [157.9, 282 us]
      - [165.3, 323 us]
      - [173.1, 370400 ns]
      - [181.2, 424.8 us]
      - [189.7, 487.5 us]
      - [198.6, 559.8 us]
      - [208, 644 us]
      - [222.4, 797.8 us]
      - [237.9, 990.4 us]
      - [254.4, 1.229 ms]
      - [272, 1525 us]
      - [286.8, 1.789 ms]
      - [302.3, 2.097 ms]
      - [318.7, 2459 us]
      - [336, 2.885 ms]
      - [351, 3.306 ms]
      - [366.6, 3.787 ms]
      - [382.9, 4.338 ms]
      - [400, 4.973 ms]
      - [422.1, 5890 us]
      - [445.4, 6977 us]
      - [470, 8.265 ms]
      - [496, 9.795 ms]
      - [518.4, 11.24 ms]
      - [541.9, 12.91 ms]
      - [566.4, 14.83 ms]
      - [592, 17.02 ms]
      - [621.7, 19.84 ms]
      - [652.9, 23130 us]
      - [685.6, 26.96 ms]
      - [720, 31.43 ms]
    growth: 3.133
    spread: 0.04142
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n^3, 697 samples, 8 outliers
      error: 3.737%
  - kernel: potrf
    type: xeon
    curve:
      - [16, 24.07 us]
      - [21.06, 24410 ns]
      - [24.16, 24.93 us]
      - [27.71, 25.84 us]
      - [31.79, 27.34 us]
      - [36.47, 29.7 us]
      - [41.84, 33.36 us]
      - [44.81, 35.86 us]
      - [48, 38950 ns]
      - [51.17, 42.39 us]
      - [54.54, 46.54 us]
      - [58.14, 51.57 us]
      - [61.97, 57640 ns]
      - [66.06, 64.98 us]
      - [70.41, 73.82 us]
      - [75.05, 84.49 us]
      - [80, 97.36 us]
      - [87.02, 120100 ns]
      - [94.66, 149.6 us]
      - [103, 187.8 us]
      - [112, 236.8 us]
      - [119.3, 281700 ns]
      - [127, 335400 ns]
      - [135.2, 400.1 us]
      - [144, 478.9 us]
      - [150.8, 550 us]
      - [157.9, 631.9 us]
      - [165.3, 726 us]
      - [173.1, 835.4 us]
      - [181.2, 960.5 us]
      - [189.7, 1.105 ms]
      - [198.6, 1272 us]
      - [208, 1.467 ms]
      - [222.4, 1.804 ms]
      - [237.9, 2224 us]
      - [254.4, 2739 us]
      - [272, 3374 us]
      - [286.8, 4.012 ms]
      - [302.3, 4.766 ms]
      - [318.7, 5.666 ms]
      - [336, 6.738 ms]
      - [351, 7.731 ms]
      - [366.6, 8866 us]
      - [382.9, 10.17 ms]
      - [400, 11.67 ms]
      - [422.1, 13.96 ms]
      - [445.4, 16.69 ms]
      - [470, 19960 us]
      - [496, 23.88 ms]
    growth: 3.233
    spread: 5.761%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-31
      note: a + b n^3, 585 samples, 2 outliers
      error: 2.955%
