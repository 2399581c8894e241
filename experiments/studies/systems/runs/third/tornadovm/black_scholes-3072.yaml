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
graphs:
- name: graph
  sizes:
  - {size: 3072, executions: 10}
  buffers:
  - {name: x, size: 4*n, upload: every}
  - {name: y, size: 8*n, download: every}
  tasks:
  - name: black_scholes
    kernel: black_scholes
    reads: [x]
    writes: [y]
