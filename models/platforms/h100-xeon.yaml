version: 1
description: An H100 80GB on PCIe 5 and eight Xeon threads, calibrated through OpenCL
devices:
  - name: h100
    memory: 81079 MiB
    link:
      bandwidth: 53.07 GB/s
      latency: 8.962 us
      pinned:
        - [256 B, 8.962 us]
        - [512 B, 8.692 us]
        - [1 KiB, 8288 ns]
        - [2 KiB, 8.865 us]
        - [4 KiB, 9.3 us]
        - [8 KiB, 10.48 us]
        - [16 KiB, 13.68 us]
        - [32 KiB, 9.913 us]
        - [64 KiB, 10.61 us]
        - [128 KiB, 11.91 us]
        - [256 KiB, 14610 ns]
        - [512 KiB, 19.45 us]
        - [1 MiB, 29.31 us]
        - [2 MiB, 48.92 us]
        - [4 MiB, 88.15 us]
        - [8 MiB, 167.5 us]
        - [16 MiB, 324.7 us]
        - [32 MiB, 640.9 us]
        - [64 MiB, 1.271 ms]
        - [128 MiB, 2.529 ms]
      pageable:
        - [256 B, 8.814 us]
        - [512 B, 8.253 us]
        - [1 KiB, 8.518 us]
        - [2 KiB, 8549 ns]
        - [4 KiB, 9134 ns]
        - [8 KiB, 9.887 us]
        - [16 KiB, 12.48 us]
        - [32 KiB, 15610 ns]
        - [64 KiB, 23.27 us]
        - [128 KiB, 47340 ns]
        - [256 KiB, 67.89 us]
        - [512 KiB, 102300 ns]
        - [1 MiB, 183800 ns]
        - [2 MiB, 322 us]
        - [4 MiB, 606.9 us]
        - [8 MiB, 1.185 ms]
        - [16 MiB, 2.37 ms]
        - [32 MiB, 4644 us]
        - [64 MiB, 9.384 ms]
        - [128 MiB, 18.87 ms]
      duplex_weight: {pinned: 1.073, pageable: 10.58}
      reverse:
        bandwidth: 53.9 GB/s
        latency: 8.284 us
        pinned:
          - [256 B, 8.284 us]
          - [512 B, 8.289 us]
          - [1 KiB, 8.299 us]
          - [2 KiB, 8.317 us]
          - [4 KiB, 8.355 us]
          - [8 KiB, 8.431 us]
          - [16 KiB, 8.582 us]
          - [32 KiB, 8.885 us]
          - [64 KiB, 9.491 us]
          - [128 KiB, 10.7 us]
          - [256 KiB, 13130 ns]
          - [512 KiB, 17.97 us]
          - [1 MiB, 27.66 us]
          - [2 MiB, 47.05 us]
          - [4 MiB, 85820 ns]
          - [8 MiB, 163400 ns]
          - [16 MiB, 318.4 us]
          - [32 MiB, 628.6 us]
          - [64 MiB, 1249 us]
          - [128 MiB, 2.49 ms]
        pageable:
          - [256 B, 22.43 us]
          - [512 B, 20.89 us]
          - [1 KiB, 20.88 us]
          - [2 KiB, 20.86 us]
          - [4 KiB, 21.4 us]
          - [8 KiB, 21.54 us]
          - [16 KiB, 23.13 us]
          - [32 KiB, 24100 ns]
          - [64 KiB, 26.23 us]
          - [128 KiB, 31.69 us]
          - [256 KiB, 72040 ns]
          - [512 KiB, 105600 ns]
          - [1 MiB, 165.1 us]
          - [2 MiB, 310.1 us]
          - [4 MiB, 484.1 us]
          - [8 MiB, 769.9 us]
          - [16 MiB, 1515 us]
          - [32 MiB, 2.915 ms]
          - [64 MiB, 5.951 ms]
          - [128 MiB, 12.18 ms]
        duplex_weight: {pageable: 10.59}
      duplex: 94.83 GB/s
      source:
        kind: measured
        device: NVIDIA H100 80GB HBM3 (132 compute units)
        driver: 580.178.04
        date: 2026-12-25
        note: the error is that of the worst curve
        error: 0.05798
    launch: 7.542 us
    completion: 7613 ns
    dispatch: {kernel: 15890 ns, copy: 7307 ns, collect: 4.578 us}
    allocation:
      create:
        - [4 KiB, 6.783e-07 s]
        - [5793 B, 658.2 ns]
        - [8 KiB, 638.7 ns]
        - [16 KiB, 6.492e-07 s]
        - [32 KiB, 662.1 ns]
        - [64 KiB, 669 ns]
        - [128 KiB, 644.7 ns]
        - [256 KiB, 656 ns]
        - [512 KiB, 688.1 ns]
        - [741500 B, 718.5 ns]
        - [1 MiB, 750.1 ns]
        - [1483 kB, 7.783e-07 s]
        - [2 MiB, 807.5 ns]
        - [4 MiB, 8.607e-07 s]
        - [8 MiB, 844 ns]
        - [11860 kB, 885.2 ns]
        - [16 MiB, 928.5 ns]
        - [23730 kB, 1.012 us]
        - [32 MiB, 1.103 us]
        - [64 MiB, 1.146 us]
      first_touch:
        - [4 KiB, 3.092 us]
        - [8 KiB, 3.11 us]
        - [16 KiB, 2523 ns]
        - [32 KiB, 3.405 us]
        - [64 KiB, 4219 ns]
        - [128 KiB, 5.398 us]
        - [256 KiB, 8.225 us]
        - [512 KiB, 16210 ns]
        - [1 MiB, 41440 ns]
        - [2 MiB, 41.79 us]
        - [4 MiB, 44880 ns]
        - [8 MiB, 41.17 us]
        - [16 MiB, 46.79 us]
        - [32 MiB, 88960 ns]
        - [64 MiB, 160.8 us]
      release:
        - [4 KiB, 2627 ns]
        - [8 KiB, 2.274 us]
        - [16 KiB, 2.298 us]
        - [32 KiB, 2.363 us]
        - [64 KiB, 3.767 us]
        - [128 KiB, 4752 ns]
        - [256 KiB, 6.698 us]
        - [512 KiB, 12.74 us]
        - [1 MiB, 32.86 us]
        - [2 MiB, 36.29 us]
        - [4 MiB, 39.46 us]
        - [8 MiB, 37830 ns]
        - [16 MiB, 42.07 us]
        - [32 MiB, 49.22 us]
        - [64 MiB, 66700 ns]
      release_waits_from: 4 KiB
    build:
      time: 64480 us
      first_launch: 6.958 us
      kernels:
        - {kernel: saxpy, time: 56170 us}
        - {kernel: horner, time: 62440 us}
        - {kernel: stencil, time: 58.95 ms}
        - {kernel: reduce, time: 62.28 ms}
        - {kernel: histogram, time: 52.53 ms}
        - {kernel: gather, time: 55.72 ms}
        - {kernel: gemm, time: 157.4 ms}
        - {kernel: syrk, time: 158300 us}
        - {kernel: trsm, time: 76.72 ms}
        - {kernel: potrf, time: 91010 us}
    api:
      profiles:
        - name: opencl
          record: 4.615 us
          submit: 1.004 us
          barrier: 3.429e-09 s
          round_trip: 4.626 us
          source:
            kind: measured
            device: NVIDIA H100 80GB HBM3 (132 compute units)
            driver: 580.178.04
            date: 2026-12-25
            error: 0.745%
    compiler:
      settings:
        - {name: default}
        - name: unoptimised
          speed: 0.02897
          source:
            kind: measured
            device: NVIDIA H100 80GB HBM3 (132 compute units)
            driver: 580.178.04
            date: 2026-12-25
        - name: fast-math
          speed: 1.129
          source:
            kind: measured
            device: NVIDIA H100 80GB HBM3 (132 compute units)
            driver: 580.178.04
            date: 2026-12-25
    svm:
      coarse: {bandwidth: 52.25 GB/s, map: 295 ns, unmap: 158 ns}
      allocation:
        - [4 KiB, 762.6 us]
        - [16 KiB, 762.6 us]
        - [64 KiB, 762.7 us]
        - [256 KiB, 764.3 us]
        - [1 MiB, 789.4 us]
        - [1483 kB, 816.2 us]
        - [2097 kB, 869.8 us]
        - [2966 kB, 977 us]
        - [3527 kB, 1.066 ms]
        - [4 MiB, 1.191 ms]
        - [4988 kB, 1.369 ms]
        - [5932 kB, 1620 us]
        - [7054 kB, 1.975 ms]
        - [8389 kB, 2.478 ms]
        - [9148 kB, 2802 us]
        - [9975 kB, 3187 us]
        - [10625 KiB, 3647 us]
        - [11860 kB, 4.19 ms]
        - [12940 kB, 4.843 ms]
        - [14110 kB, 5.614 ms]
        - [15390 kB, 6.535 ms]
        - [16 MiB, 7.622 ms]
      source:
        kind: measured
        device: NVIDIA H100 80GB HBM3 (132 compute units)
        driver: 580.178.04
        date: 2026-12-25
        note: fine-grain SVM is unsupported
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-25
      note: a context takes 307.5 ms
  - name: xeon
    launch: 12.95 us
    completion: 4506 ns
    dispatch: {kernel: 12690 ns}
    build:
      time: 176.7 ms
      first_launch: 55.65 ms
      kernels:
        - {kernel: saxpy, time: 170.1 ms}
        - {kernel: horner, time: 172.4 ms}
        - {kernel: stencil, time: 172.8 ms}
        - {kernel: reduce, time: 173.5 ms}
        - {kernel: histogram, time: 170.3 ms}
        - {kernel: gather, time: 172.1 ms}
        - {kernel: gemm, time: 193200 us}
        - {kernel: syrk, time: 183.2 ms}
        - {kernel: trsm, time: 176.7 ms}
        - {kernel: potrf, time: 182300 us}
    api:
      profiles:
        - name: opencl
          record: 2.451 us
          submit: 8.692 us
          barrier: 16.7 us
          round_trip: 25.48 us
          source:
            kind: measured
            device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
            driver: 5.0+debian
            date: 2026-12-25
            error: 0.8907%
    compiler:
      settings:
        - {name: default}
        - name: unoptimised
          speed: 0.9982
          source:
            kind: measured
            device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
            driver: 5.0+debian
            date: 2026-12-25
        - name: fast-math
          speed: 1.002
          source:
            kind: measured
            device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
            driver: 5.0+debian
            date: 2026-12-25
    svm:
      coarse: {}
      fine: {bandwidth: unlimited}
      allocation:
        - [4 KiB, 406.1 ns]
        - [16 KiB, 407.6 ns]
        - [64 KiB, 413.7 ns]
        - [256 KiB, 438.8 ns]
        - [1 MiB, 5.507e-07 s]
        - [1483 kB, 620.4 ns]
        - [2097 kB, 728.5 ns]
        - [2966 kB, 900.9 ns]
        - [3527 kB, 1.024 us]
        - [4 MiB, 1183 ns]
        - [4988 kB, 1.389 us]
        - [5932 kB, 1659 ns]
        - [7054 kB, 2014 ns]
        - [8389 kB, 2.486 us]
        - [9975 kB, 3115 ns]
        - [11860 kB, 3.961 us]
        - [14110 kB, 5.11 us]
        - [16 MiB, 6.667 us]
      source:
        kind: measured
        device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
        driver: 5.0+debian
        date: 2026-12-25
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-25
      note: a context takes 2.476 ms
kernels:
  - kernel: saxpy
    type: h100
    curve:
      - [256, 5757 ns]
      - [512, 5.961 us]
      - [768, 5.954 us]
      - [1024, 5.928 us]
      - [1792, 5926 ns]
      - [2816, 5.981 us]
      - [4352, 5.912 us]
      - [6912, 6.099 us]
      - [11008, 6.003 us]
      - [17920, 6166 ns]
      - [28416, 6.242 us]
      - [45824, 6.117 us]
      - [73216, 6259 ns]
      - [117248, 6.56 us]
      - [187904, 6.868 us]
      - [301056, 7.579 us]
      - [482560, 8.513 us]
      - [772864, 10.75 us]
      - [1238272, 14.95 us]
      - [1984000, 18.61 us]
      - [3178752, 23.33 us]
      - [5092608, 30.96 us]
      - [8159232, 42.44 us]
      - [13072128, 64.91 us]
      - [20943616, 100.3 us]
      - [33554432, 153200 ns]
    spread: 0.1031
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-25
      note: straight pieces, 2120 samples, 26 outliers
      error: 1.706%
  - kernel: horner
    type: h100
    curve:
      - [256, 6.568 us]
      - [512, 6354 ns]
      - [768, 6.229 us]
      - [1024, 6.251 us]
      - [1792, 6.413 us]
      - [2816, 6.394 us]
      - [4352, 6325 ns]
      - [6912, 6.473 us]
      - [11008, 6429 ns]
      - [17920, 6.451 us]
      - [28416, 6.591 us]
      - [45824, 6.536 us]
      - [73216, 6768 ns]
      - [117248, 6.87 us]
      - [187904, 7.33 us]
      - [301056, 8.431 us]
      - [482560, 9.669 us]
      - [772864, 14220 ns]
      - [1238272, 17.45 us]
      - [1984000, 21590 ns]
      - [3178752, 28.29 us]
      - [5092608, 40.42 us]
      - [8159232, 56.16 us]
      - [13072128, 85080 ns]
      - [20943616, 132100 ns]
      - [33554432, 205600 ns]
    spread: 0.09482
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-25
      note: straight pieces, 2120 samples, 37 outliers
      error: 2.165%
  - kernel: stencil
    type: h100
    curve:
      - [16, 6.82 us]
      - [27.71, 6.513 us]
      - [48, 6.22 us]
      - [80, 6.146 us]
      - [112, 6284 ns]
      - [144, 6.186 us]
      - [208, 6199 ns]
      - [272, 6.367 us]
      - [336, 6.569 us]
      - [400, 6.917 us]
      - [496, 7.58 us]
      - [592, 8.221 us]
      - [720, 8.515 us]
      - [848, 10.07 us]
      - [1008, 13.16 us]
      - [1200, 15780 ns]
      - [1424, 18420 ns]
      - [1680, 20.55 us]
      - [2000, 26020 ns]
      - [2384, 31.75 us]
      - [2832, 41.36 us]
      - [3376, 55.56 us]
      - [4016, 74.11 us]
    growth: 1.503
    spread: 10.03%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-25
      note: power-law pieces, 1625 samples, 18 outliers
      error: 0.02361
  - kernel: reduce
    type: h100
    curve:
      - [256, 6913 ns]
      - [512, 6.316 us]
      - [768, 6.445 us]
      - [1024, 6.399 us]
      - [1792, 6.322 us]
      - [2816, 6.482 us]
      - [4352, 6429 ns]
      - [6912, 6.475 us]
      - [11008, 6429 ns]
      - [17920, 6.382 us]
      - [28416, 6.487 us]
      - [45824, 6.635 us]
      - [73216, 6.671 us]
      - [117248, 6871 ns]
      - [187904, 7.154 us]
      - [301056, 8.011 us]
      - [482560, 8572 ns]
      - [772864, 12650 ns]
      - [1238272, 15.4 us]
      - [1984000, 18.64 us]
      - [3178752, 23.93 us]
      - [5092608, 31.34 us]
      - [8159232, 43.41 us]
      - [13072128, 64 us]
      - [20943616, 96.89 us]
      - [33554432, 148.8 us]
    spread: 9.92%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-25
      note: straight pieces, 2285 samples, 28 outliers
      error: 2.267%
  - kernel: histogram
    type: h100
    curve:
      - [256, 6.332 us]
      - [512, 6.196 us]
      - [768, 6.117 us]
      - [1024, 6062 ns]
      - [1792, 6.079 us]
      - [2816, 6092 ns]
      - [4352, 6105 ns]
      - [6912, 6685 ns]
      - [11008, 7.324 us]
      - [17920, 8.058 us]
      - [22570, 9.401 us]
      - [28416, 10.96 us]
      - [36090, 12860 ns]
      - [45824, 15.09 us]
      - [57920, 17.64 us]
      - [73216, 20.64 us]
      - [92650, 24150 ns]
      - [117248, 28.26 us]
      - [187904, 46.95 us]
      - [301056, 77.97 us]
      - [482560, 129.5 us]
      - [610700, 144.3 us]
      - [772864, 160700 ns]
      - [978300, 179 us]
      - [1238272, 199.4 us]
      - [1567000, 222 us]
      - [1984000, 247.3 us]
      - [3178752, 400600 ns]
      - [5092608, 648.9 us]
      - [8159232, 1051 us]
      - [9181000, 1.254 ms]
      - [10330000, 1.495 ms]
      - [11620000, 1783 us]
      - [13072128, 2.126 ms]
      - [14710000, 2537 us]
      - [16550000, 3.025 ms]
      - [18620000, 3.608 ms]
      - [20943616, 4302 us]
      - [23560000, 5.129 ms]
      - [26510000, 6119 us]
      - [29820000, 7.295 ms]
      - [33554432, 8.702 ms]
    growth: 1.494
    spread: 10.58%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-25
      note: power-law spline, 2285 samples, 248 outliers
      error: 11.64%
  - kernel: gather
    type: h100
    curve:
      - [256, 6.475 us]
      - [512, 6.176 us]
      - [768, 6.285 us]
      - [1024, 6.25 us]
      - [1792, 6.312 us]
      - [2816, 6.373 us]
      - [4352, 6.13 us]
      - [6912, 6.389 us]
      - [11008, 6.446 us]
      - [17920, 6.331 us]
      - [28416, 6.447 us]
      - [45824, 6.54 us]
      - [73216, 6.924 us]
      - [117248, 7.575 us]
      - [187904, 8.234 us]
      - [237800, 9.043 us]
      - [301056, 9.934 us]
      - [381200, 11.52 us]
      - [482560, 13360 ns]
      - [610700, 15.05 us]
      - [772864, 16.96 us]
      - [978300, 18.94 us]
      - [1238272, 21.16 us]
      - [1567000, 24.48 us]
      - [1984000, 28.32 us]
      - [2511000, 33.37 us]
      - [3178752, 39.33 us]
      - [5092608, 59380 ns]
      - [6446000, 84.2 us]
      - [8159232, 119.4 us]
      - [9181000, 147 us]
      - [10330000, 180.8 us]
      - [11620000, 222.4 us]
      - [13072128, 273600 ns]
      - [16550000, 384700 ns]
      - [20943616, 540.4 us]
      - [26510000, 728.6 us]
      - [33554432, 982.3 us]
    growth: 1.323
    spread: 0.08682
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-25
      note: power-law pieces, 2035 samples, 38 outliers
      error: 3.252%
  - kernel: gemm
    type: h100
    curve:
      - [16, 7028 ns]
      - [21.06, 7512 ns]
      - [27.71, 8.029 us]
      - [36.47, 8.582 us]
      - [48, 9.173 us]
      - [61.97, 10020 ns]
      - [80, 10950 ns]
      - [112, 12.26 us]
      - [144, 13.61 us]
      - [157.9, 16.28 us]
      - [173.1, 19.48 us]
      - [189.7, 23.29 us]
      - [208, 27870 ns]
      - [237.9, 34.6 us]
      - [272, 42.94 us]
      - [302.3, 53.63 us]
      - [336, 67 us]
      - [366.6, 80.7 us]
      - [400, 97.22 us]
      - [422.1, 113.7 us]
      - [445.4, 132.9 us]
      - [470, 155.5 us]
      - [496, 181.9 us]
      - [541.9, 230 us]
      - [592, 290.8 us]
      - [621.7, 334.7 us]
      - [652.9, 385.2 us]
      - [685.6, 443.3 us]
      - [720, 510.2 us]
      - [781.4, 639700 ns]
      - [848, 801.9 us]
      - [924.5, 1.026 ms]
      - [1008, 1.313 ms]
      - [1053, 1.502 ms]
      - [1100, 1.718 ms]
      - [1149, 1.965 ms]
      - [1200, 2.246 ms]
      - [1252, 2.543 ms]
      - [1307, 2.883 ms]
      - [1364, 3.265 ms]
      - [1424, 3703 us]
      - [1484, 4.186 ms]
      - [1547, 4.736 ms]
      - [1680, 6.051 ms]
      - [1755, 6.91 ms]
      - [1833, 7.887 ms]
      - [1915, 9.01 ms]
      - [2000, 10.28 ms]
      - [2090, 11690 us]
      - [2184, 13300 us]
      - [2282, 15.11 ms]
      - [2384, 17.17 ms]
      - [2489, 19.61 ms]
      - [2598, 22.38 ms]
      - [2712, 25.55 ms]
      - [2832, 29.2 ms]
    growth: 3.002
    spread: 0.7733%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-25
      note: power-law pieces, 1420 samples, 7 outliers
      error: 3.503%
  - kernel: syrk
    type: h100
    curve:
      - [16, 8994 ns]
      - [27.71, 9.068 us]
      - [48, 9.333 us]
      - [61.97, 9.643 us]
      - [80, 10.23 us]
      - [94.66, 10.89 us]
      - [112, 11.92 us]
      - [127, 13040 ns]
      - [144, 14620 ns]
      - [157.9, 16170 ns]
      - [173.1, 18150 ns]
      - [189.7, 20.7 us]
      - [208, 24 us]
      - [222.4, 26.98 us]
      - [237.9, 30.6 us]
      - [254.4, 34.95 us]
      - [272, 40.19 us]
      - [286.8, 45.1 us]
      - [302.3, 50770 ns]
      - [318.7, 57370 ns]
      - [336, 65.04 us]
      - [366.6, 80.52 us]
      - [400, 100.4 us]
      - [422.1, 115.4 us]
      - [445.4, 132.8 us]
      - [470, 153200 ns]
      - [496, 177.1 us]
      - [518.4, 199.6 us]
      - [541.9, 225.3 us]
      - [566.4, 254.5 us]
      - [592, 287.7 us]
      - [621.7, 329.7 us]
      - [652.9, 378.2 us]
      - [685.6, 434100 ns]
      - [720, 498.6 us]
      - [781.4, 629.4 us]
      - [848, 795.5 us]
      - [885.4, 900.6 us]
      - [924.5, 1.02 ms]
      - [965.3, 1.156 ms]
      - [1008, 1.31 ms]
      - [1053, 1.487 ms]
      - [1100, 1.688 ms]
      - [1149, 1.916 ms]
      - [1200, 2.175 ms]
      - [1252, 2.462 ms]
      - [1307, 2792 us]
      - [1364, 3.163 ms]
      - [1424, 3.589 ms]
      - [1547, 4.577 ms]
      - [1680, 5.834 ms]
      - [1755, 6635 us]
      - [1833, 7.543 ms]
      - [1915, 8582 us]
      - [2000, 9.757 ms]
      - [2090, 11.11 ms]
      - [2184, 12.66 ms]
      - [2282, 14410 us]
      - [2384, 16400 us]
      - [2489, 18.64 ms]
      - [2598, 21.16 ms]
      - [2712, 24.04 ms]
      - [2832, 27330 us]
    growth: 2.952
    spread: 0.7931%
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-25
      note: a + b n^2 + c n^3, 1430 samples, 7 outliers
      error: 3.769%
  - kernel: trsm
    type: h100
    curve:
      - [16, 14610 ns]
      - [21.06, 18450 ns]
      - [24.16, 21.1 us]
      - [27.71, 24.4 us]
      - [31.79, 28560 ns]
      - [36.47, 33.81 us]
      - [41.84, 40.47 us]
      - [48, 48.93 us]
      - [54.54, 58880 ns]
      - [61.97, 71.4 us]
      - [70.41, 87.18 us]
      - [80, 107100 ns]
      - [87.02, 123100 ns]
      - [94.66, 141.8 us]
      - [103, 163.7 us]
      - [112, 189.2 us]
      - [127, 235900 ns]
      - [144, 295200 ns]
      - [157.9, 348.6 us]
      - [173.1, 412.2 us]
      - [189.7, 487.9 us]
      - [208, 578.7 us]
      - [237.9, 743.9 us]
      - [272, 957.8 us]
      - [302.3, 1.171 ms]
      - [336, 1.432 ms]
      - [366.6, 1.693 ms]
      - [400, 2.002 ms]
      - [445.4, 2465 us]
      - [496, 3037 us]
      - [541.9, 3607 us]
      - [592, 4.286 ms]
      - [652.9, 5.19 ms]
      - [720, 6.286 ms]
      - [781.4, 7.38 ms]
      - [848, 8.667 ms]
      - [924.5, 10.27 ms]
      - [1008, 12.18 ms]
      - [1100, 14.47 ms]
      - [1200, 17.19 ms]
      - [1307, 20.35 ms]
      - [1424, 24.11 ms]
    growth: 1.97
    spread: 0.001347
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-25
      note: a + b n + c n^2, 735 samples, 1 outliers
      error: 0.3871%
  - kernel: potrf
    type: h100
    curve:
      - [16, 13.48 us]
      - [21.06, 18.88 us]
      - [27.71, 26.42 us]
      - [36.47, 36980 ns]
      - [48, 51.77 us]
      - [54.54, 65.86 us]
      - [61.97, 83.78 us]
      - [70.41, 106600 ns]
      - [80, 135.6 us]
      - [87.02, 163.9 us]
      - [94.66, 198.1 us]
      - [103, 239.7 us]
      - [112, 289600 ns]
      - [119.3, 336.4 us]
      - [127, 390.3 us]
      - [135.2, 452.8 us]
      - [144, 526 us]
      - [157.9, 663.8 us]
      - [173.1, 837300 ns]
      - [189.7, 1.055 ms]
      - [208, 1.332 ms]
      - [222.4, 1.585 ms]
      - [237.9, 1.89 ms]
      - [254.4, 2.251 ms]
      - [272, 2.679 ms]
      - [286.8, 3116 us]
      - [302.3, 3.621 ms]
      - [318.7, 4209 us]
      - [336, 4.894 ms]
      - [351, 5765 us]
      - [366.6, 6.787 ms]
      - [382.9, 7.99 ms]
      - [400, 9.414 ms]
      - [422.1, 11.2 ms]
      - [445.4, 13.32 ms]
      - [470, 15.85 ms]
      - [496, 18.86 ms]
      - [518.4, 21.68 ms]
      - [541.9, 24.94 ms]
      - [566.4, 28.68 ms]
      - [592, 32980 us]
    growth: 3.271
    spread: 0.003488
    source:
      kind: measured
      device: NVIDIA H100 80GB HBM3 (132 compute units)
      driver: 580.178.04
      date: 2026-12-25
      note: power-law pieces, 575 samples, 0 outliers
      error: 6.275%
  - kernel: saxpy
    type: xeon
    curve:
      - [256, 15.22 us]
      - [512, 21870 ns]
      - [768, 22.48 us]
      - [1024, 24.52 us]
      - [1792, 26.9 us]
      - [2816, 32.53 us]
      - [4352, 35.49 us]
      - [6912, 37420 ns]
      - [11008, 36.58 us]
      - [17920, 36050 ns]
      - [28416, 37.53 us]
      - [45824, 42160 ns]
      - [73216, 48.4 us]
      - [117248, 56.29 us]
      - [187904, 67960 ns]
      - [301056, 89.6 us]
      - [482560, 130.8 us]
      - [772864, 183.1 us]
      - [1238272, 276.3 us]
      - [1984000, 409.8 us]
      - [3178752, 620.3 us]
      - [5092608, 953.1 us]
      - [8159232, 1430 us]
      - [13072128, 2.511 ms]
      - [20943616, 4331 us]
      - [33554432, 6.053 ms]
    spread: 20.82%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-25
      note: straight pieces, 2120 samples, 17 outliers
      error: 3.484%
  - kernel: horner
    type: xeon
    curve:
      - [256, 54.97 us]
      - [304.4, 52.25 us]
      - [362, 49670 ns]
      - [430.5, 47210 ns]
      - [512, 44870 ns]
      - [768, 43.96 us]
      - [1024, 44.18 us]
      - [1792, 44.65 us]
      - [2816, 67430 ns]
      - [3501, 78.33 us]
      - [4352, 90.98 us]
      - [5485, 103.1 us]
      - [6912, 116.7 us]
      - [11008, 169.6 us]
      - [14050, 205 us]
      - [17920, 247.7 us]
      - [28416, 380.4 us]
      - [45824, 606.1 us]
      - [73216, 949.4 us]
      - [117248, 1.482 ms]
      - [187904, 2.353 ms]
      - [301056, 3.776 ms]
      - [482560, 6.051 ms]
      - [772864, 9.563 ms]
      - [1238272, 15.24 ms]
      - [1984000, 24.41 ms]
    spread: 3.581%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-25
      note: power-law pieces, 1379 samples, 11 outliers
      error: 0.03103
  - kernel: stencil
    type: xeon
    curve:
      - [16, 25.58 us]
      - [48, 25.8 us]
      - [61.97, 28.08 us]
      - [80, 30550 ns]
      - [112, 33.29 us]
      - [144, 39.07 us]
      - [208, 54130 ns]
      - [272, 69.65 us]
      - [336, 85.05 us]
      - [400, 108.5 us]
      - [496, 139.4 us]
      - [592, 181.5 us]
      - [652.9, 214 us]
      - [720, 252.3 us]
      - [848, 336.7 us]
      - [1008, 450.3 us]
      - [1100, 525900 ns]
      - [1200, 613.8 us]
      - [1307, 718.4 us]
      - [1424, 841300 ns]
      - [1547, 987.7 us]
      - [1680, 1.159 ms]
      - [1833, 1.365 ms]
      - [2000, 1.609 ms]
      - [2184, 1892 us]
      - [2384, 2224 us]
      - [2598, 2631 us]
      - [2832, 3.115 ms]
      - [3092, 3.715 ms]
      - [3376, 4.431 ms]
      - [3682, 5.212 ms]
      - [4016, 6.13 ms]
    growth: 1.919
    spread: 7.888%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-25
      note: power-law pieces, 1625 samples, 21 outliers
      error: 2.12%
  - kernel: reduce
    type: xeon
    curve:
      - [256, 27.7 us]
      - [512, 22.29 us]
      - [768, 21.25 us]
      - [1024, 21.86 us]
      - [1792, 25.37 us]
      - [2816, 27.1 us]
      - [4352, 30.27 us]
      - [6912, 32.12 us]
      - [11008, 35.24 us]
      - [17920, 42.79 us]
      - [28416, 52170 ns]
      - [45824, 68680 ns]
      - [73216, 94.91 us]
      - [117248, 135 us]
      - [187904, 201200 ns]
      - [301056, 306.3 us]
      - [482560, 477.7 us]
      - [772864, 755 us]
      - [1238272, 1169 us]
      - [1984000, 1.877 ms]
      - [3178752, 2.997 ms]
      - [5092608, 4.732 ms]
      - [8159232, 7.639 ms]
      - [13072128, 12290 us]
      - [20943616, 19.68 ms]
      - [33554432, 31.97 ms]
    growth: 1.02
    spread: 6.273%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-25
      note: straight pieces, 2010 samples, 16 outliers
      error: 1.642%
  - kernel: histogram
    type: xeon
    curve:
      - [256, 24.12 us]
      - [512, 28.11 us]
      - [768, 32.11 us]
      - [1024, 36.1 us]
      - [1792, 48.09 us]
      - [2816, 64070 ns]
      - [4352, 88.04 us]
      - [6912, 128 us]
      - [11008, 191.9 us]
      - [17920, 299.8 us]
      - [28416, 463600 ns]
      - [45824, 735300 ns]
      - [73216, 1.163 ms]
      - [117248, 1.85 ms]
      - [187904, 2.953 ms]
      - [301056, 4.719 ms]
      - [482560, 7.551 ms]
      - [772864, 12.08 ms]
      - [1238272, 19350 us]
      - [1984000, 30.98 ms]
    spread: 6.473%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-25
      note: a + b n, 1320 samples, 5 outliers
      error: 0.03414
  - kernel: gather
    type: xeon
    curve:
      - [256, 25.48 us]
      - [304.4, 24.12 us]
      - [362, 22.83 us]
      - [430.5, 21610 ns]
      - [512, 20.46 us]
      - [768, 20.53 us]
      - [1024, 23.75 us]
      - [1792, 24710 ns]
      - [2816, 26.5 us]
      - [4352, 29.48 us]
      - [6912, 32.57 us]
      - [11008, 34.86 us]
      - [14050, 36.91 us]
      - [17920, 39.08 us]
      - [28416, 43.53 us]
      - [36090, 48.18 us]
      - [45824, 53.33 us]
      - [57920, 58.87 us]
      - [73216, 64.99 us]
      - [117248, 98.33 us]
      - [187904, 144800 ns]
      - [301056, 224 us]
      - [482560, 342.4 us]
      - [772864, 564.5 us]
      - [1238272, 913.4 us]
      - [1984000, 1.528 ms]
      - [2511000, 2.019 ms]
      - [3178752, 2.669 ms]
      - [5092608, 4.273 ms]
      - [8159232, 6.463 ms]
      - [10330000, 8.801 ms]
      - [13072128, 11980 us]
      - [16550000, 16.91 ms]
      - [20943616, 23.86 ms]
    growth: 1.412
    spread: 11.73%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-25
      note: power-law pieces, 2025 samples, 15 outliers
      error: 3.677%
  - kernel: gemm
    type: xeon
    curve:
      - [16, 28.08 us]
      - [48, 28.05 us]
      - [61.97, 29690 ns]
      - [80, 31.42 us]
      - [112, 45090 ns]
      - [144, 64.43 us]
      - [157.9, 79.28 us]
      - [173.1, 97.51 us]
      - [189.7, 119.8 us]
      - [208, 147.4 us]
      - [222.4, 174.4 us]
      - [237.9, 206.5 us]
      - [254.4, 244300 ns]
      - [272, 289 us]
      - [286.8, 343.4 us]
      - [302.3, 407.7 us]
      - [318.7, 484.2 us]
      - [336, 575.2 us]
      - [351, 653.3 us]
      - [366.6, 741700 ns]
      - [382.9, 842 us]
      - [400, 956.3 us]
      - [422.1, 1.13 ms]
      - [445.4, 1336 us]
      - [470, 1579 us]
      - [496, 1.866 ms]
      - [518.4, 2.189 ms]
      - [541.9, 2.568 ms]
      - [566.4, 3.012 ms]
      - [592, 3.532 ms]
      - [621.7, 4.184 ms]
      - [652.9, 4.955 ms]
      - [685.6, 5.868 ms]
      - [720, 6950 us]
      - [750.1, 7.922 ms]
      - [781.4, 9027 us]
      - [814, 10290 us]
      - [848, 11720 us]
      - [885.4, 13530 us]
      - [924.5, 15620 us]
      - [965.3, 18.03 ms]
      - [1008, 20.82 ms]
    growth: 3.393
    spread: 3.872%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-25
      note: power-law pieces, 921 samples, 13 outliers
      error: 6.114%
  - kernel: syrk
    type: xeon
    curve:
      - [16, 26.11 us]
      - [48, 25.22 us]
      - [61.97, 27.8 us]
      - [80, 30.66 us]
      - [112, 41.81 us]
      - [127, 50.96 us]
      - [144, 62.11 us]
      - [157.9, 76.45 us]
      - [173.1, 94.06 us]
      - [189.7, 115600 ns]
      - [208, 142300 ns]
      - [222.4, 169.9 us]
      - [237.9, 203 us]
      - [254.4, 242.3 us]
      - [272, 289100 ns]
      - [286.8, 342600 ns]
      - [302.3, 405600 ns]
      - [318.7, 480400 ns]
      - [336, 569200 ns]
      - [351, 647800 ns]
      - [366.6, 737 us]
      - [382.9, 838.4 us]
      - [400, 954300 ns]
      - [422.1, 1.13 ms]
      - [445.4, 1.338 ms]
      - [470, 1.585 ms]
      - [496, 1.877 ms]
      - [518.4, 2.191 ms]
      - [541.9, 2.558 ms]
      - [566.4, 2.985 ms]
      - [592, 3.484 ms]
      - [621.7, 4.135 ms]
      - [652.9, 4.909 ms]
      - [685.6, 5.826 ms]
      - [720, 6.916 ms]
      - [750.1, 7.908 ms]
      - [781.4, 9.04 ms]
      - [814, 10.33 ms]
      - [848, 11.82 ms]
      - [885.4, 13610 us]
      - [924.5, 15.68 ms]
      - [965.3, 18.06 ms]
      - [1008, 20.81 ms]
    growth: 3.387
    spread: 4.719%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-25
      note: power-law pieces, 922 samples, 6 outliers
      error: 5.859%
  - kernel: trsm
    type: xeon
    curve:
      - [16, 30.26 us]
      - [21.06, 29.25 us]
      - [27.71, 28.27 us]
      - [36.47, 27330 ns]
      - [48, 26.41 us]
      - [61.97, 37.99 us]
      - [80, 54.65 us]
      - [87.02, 66820 ns]
      - [94.66, 81700 ns]
      - [103, 99.96 us]
      - [112, 122100 ns]
      - [119.3, 145 us]
      - [127, 172 us]
      - [135.2, 203.9 us]
      - [144, 242.1 us]
      - [150.8, 278.3 us]
      - [157.9, 319.8 us]
      - [165.3, 367.2 us]
      - [173.1, 422 us]
      - [181.2, 484400 ns]
      - [189.7, 556300 ns]
      - [198.6, 638800 ns]
      - [208, 734.5 us]
      - [222.4, 908600 ns]
      - [237.9, 1.125 ms]
      - [254.4, 1.393 ms]
      - [272, 1723 us]
      - [286.8, 2.038 ms]
      - [302.3, 2409 us]
      - [318.7, 2.85 ms]
      - [336, 3.371 ms]
      - [351, 3865 us]
      - [366.6, 4.43 ms]
      - [382.9, 5.076 ms]
      - [400, 5.821 ms]
      - [422.1, 6.919 ms]
      - [445.4, 8223 us]
      - [470, 9.772 ms]
      - [496, 11620 us]
      - [518.4, 13360 us]
      - [541.9, 15360 us]
      - [566.4, 17.66 ms]
      - [592, 20300 us]
      - [621.7, 23620 us]
      - [652.9, 27470 us]
      - [685.6, 31.95 ms]
      - [720, 37.16 ms]
    growth: 3.148
    spread: 2.089%
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-25
      note: power-law pieces, 676 samples, 3 outliers
      error: 10.74%
  - kernel: potrf
    type: xeon
    curve:
      - [16, 24.36 us]
      - [21.06, 28.02 us]
      - [27.71, 32.22 us]
      - [36.47, 37.05 us]
      - [48, 42.61 us]
      - [54.54, 53.72 us]
      - [61.97, 67.73 us]
      - [70.41, 85.38 us]
      - [80, 107.6 us]
      - [87.02, 134800 ns]
      - [94.66, 168700 ns]
      - [103, 211400 ns]
      - [112, 264.5 us]
      - [119.3, 318600 ns]
      - [127, 383.2 us]
      - [135.2, 460800 ns]
      - [144, 555 us]
      - [150.8, 640.9 us]
      - [157.9, 739.7 us]
      - [165.3, 853.1 us]
      - [173.1, 984.9 us]
      - [181.2, 1136 us]
      - [189.7, 1.31 ms]
      - [198.6, 1.511 ms]
      - [208, 1.746 ms]
      - [222.4, 2.164 ms]
      - [237.9, 2.686 ms]
      - [254.4, 3331 us]
      - [272, 4.129 ms]
      - [286.8, 4900 us]
      - [302.3, 5.809 ms]
      - [318.7, 6890 us]
      - [336, 8174 us]
      - [351, 9.419 ms]
      - [366.6, 10.85 ms]
      - [382.9, 12.49 ms]
      - [400, 14.4 ms]
      - [422.1, 17080 us]
      - [445.4, 20.27 ms]
      - [470, 24.04 ms]
      - [496, 28.53 ms]
    growth: 3.211
    spread: 0.04175
    source:
      kind: measured
      device: cpu-skylake-avx512-Intel(R) Xeon(R) Processor (8 compute units)
      driver: 5.0+debian
      date: 2026-12-25
      note: power-law pieces, 563 samples, 3 outliers
      error: 10.72%
