version: 1
kernels:
- name: bin_scan
  source: |
    kernel void bin_scan(global const uint* pixels, global uint* bins, int n) {
      local uint count;
      uint own = get_local_id(0), bin = get_global_id(0) / 64, found = 0;
      if (own == 0) count = 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int i = own * (n / 64); i < (own + 1) * (n / 64); ++i) found += pixels[i] % 256 == bin;
      atomic_add(&count, found);
      barrier(CLK_LOCAL_MEM_FENCE);
      if (own == 0) bins[bin] = count;
    }
  arguments:
  - {read: 4*n, data: indices}
  - {write: 1024, data: counts}
  - {int: n}
  range: [16384]
  group: [64]
  sizes: [64, 4096, 32768, 131072, 262144]
buffers:
- {name: in, size: 393216, output: false}
- {name: out, size: 1024, output: true}
tasks:
- kernel: bin_scan
  problem_size: 98304
  reads: [in]
  writes: [out]
  tiles: 32
  replicated: [in]
