version: 1
graphs:
- name: graph
  sizes:
  - {size: 786432, executions: 10}
  buffers:
  - {name: x, size: 4*n, upload: every}
  - {name: y, size: 4*n, download: every, upload: every}
  tasks:
  - name: saxpy
    kernel: saxpy
    reads: [x, y]
    writes: [y]
