version: 1
kernels:
- name: black_scholes
  source: |
    float normal(float x) {
      float k = 1 / (1 + 0.2316419f * fabs(x));
      float tail = 0.39894228f * exp(-0.5f * x * x) * k *
                   (0.31938153f + k * (-0.35656378f + k * (1.78147794f + k * (-1.82125598f + k * 1.33027443f))));
      return x < 0 ? tail : 1 - tail;
    }
    kernel void black_scholes(global const float* draws, global float2* prices, int n) {
      size_t i = get_global_id(0);
      if (i >= n) return;
      float price = 10 + 90 * draws[i], years = 1 + 9 * draws[i], strike = 50, rate = 0.02f, volatility = 0.3f;
      float swing = volatility * sqrt(years), owed = strike * exp(-rate * years);
      float d = log(price / owed) / swing + swing / 2;
      float call = price * normal(d) - owed * normal(d - swing);
      prices[i] = (float2)(call, call + owed - price);
    }
  arguments:
  - {read: 4*n}
  - {write: 8*n}
  - {int: n}
  range: [n]
  group: [64]
  sizes: [64, 256, 1024, 4096, 16384, 65536, 262144, 1048576, 3145728]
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
