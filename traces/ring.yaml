# A GOAL schedule: the reduce-scatter half of a ring allreduce.
machine:
  topology: { kind: star, nodes: 4 }
  link: { bandwidth: 1 GB/s, latency: 1 us }
workload:
  - { replay: ring.goal }
