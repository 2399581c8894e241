# The keys for releasing a context, and for kernels that copies hold back.
version: 1
devices:
  - {name: xeon, context: 2 ms, context_release: 3 ms, traffic_beside_copies: 30 GB/s}
