version: 1
kernels:
- name: blur
  source: |
    #define AT(dx, dy) in[clamp(y + dy, 0, n - 1) * n + clamp(x + dx, 0, n - 1)]
    kernel void blur(global const float* in, global float* out, int n) {
      int x = get_global_id(0), y = get_global_id(1);
      out[y * n + x] = (4 * AT(0, 0) + 2 * (AT(-1, 0) + AT(1, 0) + AT(0, -1) + AT(0, 1)) +
                        AT(-1, -1) + AT(1, -1) + AT(-1, 1) + AT(1, 1)) / 16;
    }
  arguments:
  - {read: 4*n^2}
  - {write: 4*n^2}
  - {int: n}
  range: [n, n]
  group: [16, 16]
  sizes: [16, 144, 272, 400, 592, 848]
- name: sobel
  source: |
    #define AT(dx, dy) in[clamp(y + dy, 0, n - 1) * n + clamp(x + dx, 0, n - 1)]
    kernel void sobel(global const float* in, global float* out, int n) {
      int x = get_global_id(0), y = get_global_id(1);
      float across = AT(1, -1) + 2 * AT(1, 0) + AT(1, 1) - AT(-1, -1) - 2 * AT(-1, 0) - AT(-1, 1);
      float down = AT(-1, 1) + 2 * AT(0, 1) + AT(1, 1) - AT(-1, -1) - 2 * AT(0, -1) - AT(1, -1);
      out[y * n + x] = sqrt(across * across + down * down);
    }
  arguments:
  - {read: 4*n^2}
  - {write: 4*n^2}
  - {int: n}
  range: [n, n]
  group: [16, 16]
  sizes: [16, 144, 272, 400, 592, 848]
buffers:
- {name: raw0, size: 984064, output: false}
- {name: smooth0, size: 984064, output: false}
- {name: edges0, size: 984064, output: true}
- {name: raw1, size: 984064, output: false}
- {name: smooth1, size: 984064, output: false}
- {name: edges1, size: 984064, output: true}
- {name: raw2, size: 984064, output: false}
- {name: smooth2, size: 984064, output: false}
- {name: edges2, size: 984064, output: true}
- {name: raw3, size: 984064, output: false}
- {name: smooth3, size: 984064, output: false}
- {name: edges3, size: 984064, output: true}
- {name: raw4, size: 984064, output: false}
- {name: smooth4, size: 984064, output: false}
- {name: edges4, size: 984064, output: true}
- {name: raw5, size: 984064, output: false}
- {name: smooth5, size: 984064, output: false}
- {name: edges5, size: 984064, output: true}
- {name: raw6, size: 984064, output: false}
- {name: smooth6, size: 984064, output: false}
- {name: edges6, size: 984064, output: true}
- {name: raw7, size: 984064, output: false}
- {name: smooth7, size: 984064, output: false}
- {name: edges7, size: 984064, output: true}
- {name: raw8, size: 984064, output: false}
- {name: smooth8, size: 984064, output: false}
- {name: edges8, size: 984064, output: true}
- {name: raw9, size: 984064, output: false}
- {name: smooth9, size: 984064, output: false}
- {name: edges9, size: 984064, output: true}
- {name: raw10, size: 984064, output: false}
- {name: smooth10, size: 984064, output: false}
- {name: edges10, size: 984064, output: true}
- {name: raw11, size: 984064, output: false}
- {name: smooth11, size: 984064, output: false}
- {name: edges11, size: 984064, output: true}
- {name: raw12, size: 984064, output: false}
- {name: smooth12, size: 984064, output: false}
- {name: edges12, size: 984064, output: true}
- {name: raw13, size: 984064, output: false}
- {name: smooth13, size: 984064, output: false}
- {name: edges13, size: 984064, output: true}
- {name: raw14, size: 984064, output: false}
- {name: smooth14, size: 984064, output: false}
- {name: edges14, size: 984064, output: true}
- {name: raw15, size: 984064, output: false}
- {name: smooth15, size: 984064, output: false}
- {name: edges15, size: 984064, output: true}
- {name: raw16, size: 984064, output: false}
- {name: smooth16, size: 984064, output: false}
- {name: edges16, size: 984064, output: true}
- {name: raw17, size: 984064, output: false}
- {name: smooth17, size: 984064, output: false}
- {name: edges17, size: 984064, output: true}
- {name: raw18, size: 984064, output: false}
- {name: smooth18, size: 984064, output: false}
- {name: edges18, size: 984064, output: true}
- {name: raw19, size: 984064, output: false}
- {name: smooth19, size: 984064, output: false}
- {name: edges19, size: 984064, output: true}
- {name: raw20, size: 984064, output: false}
- {name: smooth20, size: 984064, output: false}
- {name: edges20, size: 984064, output: true}
- {name: raw21, size: 984064, output: false}
- {name: smooth21, size: 984064, output: false}
- {name: edges21, size: 984064, output: true}
- {name: raw22, size: 984064, output: false}
- {name: smooth22, size: 984064, output: false}
- {name: edges22, size: 984064, output: true}
- {name: raw23, size: 984064, output: false}
- {name: smooth23, size: 984064, output: false}
- {name: edges23, size: 984064, output: true}
- {name: raw24, size: 984064, output: false}
- {name: smooth24, size: 984064, output: false}
- {name: edges24, size: 984064, output: true}
- {name: raw25, size: 984064, output: false}
- {name: smooth25, size: 984064, output: false}
- {name: edges25, size: 984064, output: true}
- {name: raw26, size: 984064, output: false}
- {name: smooth26, size: 984064, output: false}
- {name: edges26, size: 984064, output: true}
- {name: raw27, size: 984064, output: false}
- {name: smooth27, size: 984064, output: false}
- {name: edges27, size: 984064, output: true}
- {name: raw28, size: 984064, output: false}
- {name: smooth28, size: 984064, output: false}
- {name: edges28, size: 984064, output: true}
- {name: raw29, size: 984064, output: false}
- {name: smooth29, size: 984064, output: false}
- {name: edges29, size: 984064, output: true}
- {name: raw30, size: 984064, output: false}
- {name: smooth30, size: 984064, output: false}
- {name: edges30, size: 984064, output: true}
- {name: raw31, size: 984064, output: false}
- {name: smooth31, size: 984064, output: false}
- {name: edges31, size: 984064, output: true}
instances:
- {graph: frame, ordinal: 0, total: 32, size: 496}
- {graph: frame, ordinal: 1, total: 32, size: 496}
- {graph: frame, ordinal: 2, total: 32, size: 496}
- {graph: frame, ordinal: 3, total: 32, size: 496}
- {graph: frame, ordinal: 4, total: 32, size: 496}
- {graph: frame, ordinal: 5, total: 32, size: 496}
- {graph: frame, ordinal: 6, total: 32, size: 496}
- {graph: frame, ordinal: 7, total: 32, size: 496}
- {graph: frame, ordinal: 8, total: 32, size: 496}
- {graph: frame, ordinal: 9, total: 32, size: 496}
- {graph: frame, ordinal: 10, total: 32, size: 496}
- {graph: frame, ordinal: 11, total: 32, size: 496}
- {graph: frame, ordinal: 12, total: 32, size: 496}
- {graph: frame, ordinal: 13, total: 32, size: 496}
- {graph: frame, ordinal: 14, total: 32, size: 496}
- {graph: frame, ordinal: 15, total: 32, size: 496}
- {graph: frame, ordinal: 16, total: 32, size: 496}
- {graph: frame, ordinal: 17, total: 32, size: 496}
- {graph: frame, ordinal: 18, total: 32, size: 496}
- {graph: frame, ordinal: 19, total: 32, size: 496}
- {graph: frame, ordinal: 20, total: 32, size: 496}
- {graph: frame, ordinal: 21, total: 32, size: 496}
- {graph: frame, ordinal: 22, total: 32, size: 496}
- {graph: frame, ordinal: 23, total: 32, size: 496}
- {graph: frame, ordinal: 24, total: 32, size: 496}
- {graph: frame, ordinal: 25, total: 32, size: 496}
- {graph: frame, ordinal: 26, total: 32, size: 496}
- {graph: frame, ordinal: 27, total: 32, size: 496}
- {graph: frame, ordinal: 28, total: 32, size: 496}
- {graph: frame, ordinal: 29, total: 32, size: 496}
- {graph: frame, ordinal: 30, total: 32, size: 496}
- {graph: frame, ordinal: 31, total: 32, size: 496}
tasks:
- kernel: blur
  problem_size: 496
  reads: [raw0]
  writes: [smooth0]
  instance: 0
- kernel: sobel
  problem_size: 496
  reads: [smooth0]
  writes: [edges0]
  instance: 0
- kernel: blur
  problem_size: 496
  reads: [raw1]
  writes: [smooth1]
  instance: 1
- kernel: sobel
  problem_size: 496
  reads: [smooth1]
  writes: [edges1]
  instance: 1
- kernel: blur
  problem_size: 496
  reads: [raw2]
  writes: [smooth2]
  instance: 2
- kernel: sobel
  problem_size: 496
  reads: [smooth2]
  writes: [edges2]
  instance: 2
- kernel: blur
  problem_size: 496
  reads: [raw3]
  writes: [smooth3]
  instance: 3
- kernel: sobel
  problem_size: 496
  reads: [smooth3]
  writes: [edges3]
  instance: 3
- kernel: blur
  problem_size: 496
  reads: [raw4]
  writes: [smooth4]
  instance: 4
- kernel: sobel
  problem_size: 496
  reads: [smooth4]
  writes: [edges4]
  instance: 4
- kernel: blur
  problem_size: 496
  reads: [raw5]
  writes: [smooth5]
  instance: 5
- kernel: sobel
  problem_size: 496
  reads: [smooth5]
  writes: [edges5]
  instance: 5
- kernel: blur
  problem_size: 496
  reads: [raw6]
  writes: [smooth6]
  instance: 6
- kernel: sobel
  problem_size: 496
  reads: [smooth6]
  writes: [edges6]
  instance: 6
- kernel: blur
  problem_size: 496
  reads: [raw7]
  writes: [smooth7]
  instance: 7
- kernel: sobel
  problem_size: 496
  reads: [smooth7]
  writes: [edges7]
  instance: 7
- kernel: blur
  problem_size: 496
  reads: [raw8]
  writes: [smooth8]
  instance: 8
- kernel: sobel
  problem_size: 496
  reads: [smooth8]
  writes: [edges8]
  instance: 8
- kernel: blur
  problem_size: 496
  reads: [raw9]
  writes: [smooth9]
  instance: 9
- kernel: sobel
  problem_size: 496
  reads: [smooth9]
  writes: [edges9]
  instance: 9
- kernel: blur
  problem_size: 496
  reads: [raw10]
  writes: [smooth10]
  instance: 10
- kernel: sobel
  problem_size: 496
  reads: [smooth10]
  writes: [edges10]
  instance: 10
- kernel: blur
  problem_size: 496
  reads: [raw11]
  writes: [smooth11]
  instance: 11
- kernel: sobel
  problem_size: 496
  reads: [smooth11]
  writes: [edges11]
  instance: 11
- kernel: blur
  problem_size: 496
  reads: [raw12]
  writes: [smooth12]
  instance: 12
- kernel: sobel
  problem_size: 496
  reads: [smooth12]
  writes: [edges12]
  instance: 12
- kernel: blur
  problem_size: 496
  reads: [raw13]
  writes: [smooth13]
  instance: 13
- kernel: sobel
  problem_size: 496
  reads: [smooth13]
  writes: [edges13]
  instance: 13
- kernel: blur
  problem_size: 496
  reads: [raw14]
  writes: [smooth14]
  instance: 14
- kernel: sobel
  problem_size: 496
  reads: [smooth14]
  writes: [edges14]
  instance: 14
- kernel: blur
  problem_size: 496
  reads: [raw15]
  writes: [smooth15]
  instance: 15
- kernel: sobel
  problem_size: 496
  reads: [smooth15]
  writes: [edges15]
  instance: 15
- kernel: blur
  problem_size: 496
  reads: [raw16]
  writes: [smooth16]
  instance: 16
- kernel: sobel
  problem_size: 496
  reads: [smooth16]
  writes: [edges16]
  instance: 16
- kernel: blur
  problem_size: 496
  reads: [raw17]
  writes: [smooth17]
  instance: 17
- kernel: sobel
  problem_size: 496
  reads: [smooth17]
  writes: [edges17]
  instance: 17
- kernel: blur
  problem_size: 496
  reads: [raw18]
  writes: [smooth18]
  instance: 18
- kernel: sobel
  problem_size: 496
  reads: [smooth18]
  writes: [edges18]
  instance: 18
- kernel: blur
  problem_size: 496
  reads: [raw19]
  writes: [smooth19]
  instance: 19
- kernel: sobel
  problem_size: 496
  reads: [smooth19]
  writes: [edges19]
  instance: 19
- kernel: blur
  problem_size: 496
  reads: [raw20]
  writes: [smooth20]
  instance: 20
- kernel: sobel
  problem_size: 496
  reads: [smooth20]
  writes: [edges20]
  instance: 20
- kernel: blur
  problem_size: 496
  reads: [raw21]
  writes: [smooth21]
  instance: 21
- kernel: sobel
  problem_size: 496
  reads: [smooth21]
  writes: [edges21]
  instance: 21
- kernel: blur
  problem_size: 496
  reads: [raw22]
  writes: [smooth22]
  instance: 22
- kernel: sobel
  problem_size: 496
  reads: [smooth22]
  writes: [edges22]
  instance: 22
- kernel: blur
  problem_size: 496
  reads: [raw23]
  writes: [smooth23]
  instance: 23
- kernel: sobel
  problem_size: 496
  reads: [smooth23]
  writes: [edges23]
  instance: 23
- kernel: blur
  problem_size: 496
  reads: [raw24]
  writes: [smooth24]
  instance: 24
- kernel: sobel
  problem_size: 496
  reads: [smooth24]
  writes: [edges24]
  instance: 24
- kernel: blur
  problem_size: 496
  reads: [raw25]
  writes: [smooth25]
  instance: 25
- kernel: sobel
  problem_size: 496
  reads: [smooth25]
  writes: [edges25]
  instance: 25
- kernel: blur
  problem_size: 496
  reads: [raw26]
  writes: [smooth26]
  instance: 26
- kernel: sobel
  problem_size: 496
  reads: [smooth26]
  writes: [edges26]
  instance: 26
- kernel: blur
  problem_size: 496
  reads: [raw27]
  writes: [smooth27]
  instance: 27
- kernel: sobel
  problem_size: 496
  reads: [smooth27]
  writes: [edges27]
  instance: 27
- kernel: blur
  problem_size: 496
  reads: [raw28]
  writes: [smooth28]
  instance: 28
- kernel: sobel
  problem_size: 496
  reads: [smooth28]
  writes: [edges28]
  instance: 28
- kernel: blur
  problem_size: 496
  reads: [raw29]
  writes: [smooth29]
  instance: 29
- kernel: sobel
  problem_size: 496
  reads: [smooth29]
  writes: [edges29]
  instance: 29
- kernel: blur
  problem_size: 496
  reads: [raw30]
  writes: [smooth30]
  instance: 30
- kernel: sobel
  problem_size: 496
  reads: [smooth30]
  writes: [edges30]
  instance: 30
- kernel: blur
  problem_size: 496
  reads: [raw31]
  writes: [smooth31]
  instance: 31
- kernel: sobel
  problem_size: 496
  reads: [smooth31]
  writes: [edges31]
  instance: 31
