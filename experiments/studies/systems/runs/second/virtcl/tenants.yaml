version: 1
tenants:
- {name: stars, workload: stars.capture, jobs: 30, rate: 1}
- {name: text, workload: text.capture, jobs: 30, rate: 1}
- {name: edges, workload: edges.capture, jobs: 30, rate: 1}
