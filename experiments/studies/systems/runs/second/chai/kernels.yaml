version: 1
kernels:
- name: bezier
  source: |
    void blend(float t, float* weights) {
      float s = 1 - t;
      weights[0] = s * s * s, weights[1] = 3 * s * s * t, weights[2] = 3 * s * t * t, weights[3] = t * t * t;
    }
    kernel void bezier(global const float4* controls, global float4* points, int n) {
      int x = get_global_id(0), y = get_global_id(1);
      float across[4], down[4];
      blend(x / (n - 1.0f), across);
      blend(y / (n - 1.0f), down);
      float4 sum = 0;
      #pragma unroll
      for (int k = 0; k < 16; ++k) sum += controls[k] * (across[k % 4] * down[k / 4]);
      points[y * n + x] = sum;
    }
  arguments:
  - {read: 256}
  - {write: 16*n^2}
  - {int: n}
  range: [n, n]
  group: [16, 16]
  sizes: [16, 128, 384, 768, 1280, 1792]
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
- name: automaton
  source: |
    kernel void automaton(global const uint* symbols, global uint* states, int n) {
      uint each = n / get_global_size(0), first = get_global_id(0) * each, state = 0;
      for (uint i = first; i < first + each; ++i) state += symbols[(state + symbols[i]) % 1024];
      states[get_global_id(0)] = state;
    }
  arguments:
  - {read: 4*n, data: indices}
  - {write: 256, data: counts}
  - {int: n}
  range: [64]
  group: [1]
  sizes: [1024, 8192, 32768, 131072, 524288, 1048576]
