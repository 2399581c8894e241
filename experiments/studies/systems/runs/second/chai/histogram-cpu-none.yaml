version: 1
kernels:
- name: tile_histogram
  source: |
    kernel void tile_histogram(global const uint* pixels, global uint* bins, int n) {
      local uint counts[256];
      size_t own = get_local_id(0), first = get_global_id(0) / 256 * 16384;
      counts[own] = 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int k = 0; k < 64; ++k) atomic_inc(counts + pixels[first + k * 256 + own] % 256);
      barrier(CLK_LOCAL_MEM_FENCE);
      bins[get_global_id(0)] = counts[own];
    }
  arguments:
  - {read: 4*n, data: indices}
  - {write: n/16, data: counts}
  - {int: n}
  range: [n/64]
  group: [256]
  sizes: [16384, 131072, 524288, 2097152, 4194304, 8388608]
buffers:
- {name: in, size: 25165824, output: false, svm: none}
- {name: out, size: 393216, output: true, svm: none}
tasks:
- kernel: tile_histogram
  problem_size: 6291456
  reads: [in]
  writes: [out]
  tiles: 32
  device: xeon
