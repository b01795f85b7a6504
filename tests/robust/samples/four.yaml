machine:
  topology: { kind: star, nodes: 4 }
  link: { bandwidth: 1 GB/s, latency: 1 us }
  node: { ranks: 2, fabric: { kind: shared-memory, bandwidth: 10 GB/s } }
ranks: 4
workload:
  - { op: allreduce, size: 64 }
  - { op: bcast, size: 1 kB }
  - { op: alltoallv, size: 8 }
