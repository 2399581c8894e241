version: 1
kernels:
- name: nbody
  source: |
    kernel void nbody(global const float4* bodies, global float4* moved, int n) {
      size_t i = get_global_id(0);
      if (i >= n) return;
      float4 own = bodies[i];
      float3 pull = 0;
      for (int j = 0; j < n; ++j) {
        float3 apart = bodies[j].xyz - own.xyz;
        float inverse = rsqrt(apart.x * apart.x + apart.y * apart.y + apart.z * apart.z + 0.01f);
        pull += apart * (bodies[j].w * inverse * inverse * inverse);
      }
      moved[i] = own + (float4)(pull * (0.01f / n), 0);
    }
  arguments:
  - {read: 16*n}
  - {write: 16*n}
  - {int: n}
  range: [n]
  group: [32]
  sizes: [32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 12288]
graphs:
- name: graph
  sizes:
  - {size: 96, executions: 10}
  - {size: 384, executions: 10}
  - {size: 1536, executions: 10}
  - {size: 6144, executions: 10}
  buffers:
  - {name: x, size: 16*n, upload: every}
  - {name: y, size: 16*n, download: every}
  tasks:
  - name: nbody
    kernel: nbody
    reads: [x]
    writes: [y]
