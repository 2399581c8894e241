version: 1
name: Scheduling gates
workloads:
  - {name: cholesky, source: "cholesky:tiles=8,tile=960"}
platforms: [desktop]
policies: [eager, dmda]
seeds: 3
noise: 10%
tolerances: {makespan_s: 2%}    # against the baseline
expect:
  - {policy: dmda, beats: eager}
