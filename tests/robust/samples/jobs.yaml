machine:
  topology: { kind: torus, size: [3, 2], nodes_per_router: 1 }
  link: { bandwidth: 1 GB/s, latency: 100 ns }
model: logp
jobs:
  - { name: solver, ranks: 2, placement: random, start: 2 us, workload: [{ op: allreduce, size: 1 KiB }] }
  - ranks: 3
    nodes: { first: 0, stride: 2 }
    traffic: { pattern: shift, distance: 1, size: 1 KiB, rate: 2 Gb/s, duration: 20 us }
