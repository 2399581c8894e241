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
buffers:
- {name: in, size: 256, output: false}
- {name: out, size: 37748736, output: true}
tasks:
- kernel: bezier
  problem_size: 1536
  reads: [in]
  writes: [out]
  tiles: 32
  replicated: [in]
