# MPICH's k-nomial gather of empty blocks, whose time is 2 µs for each level of its tree.
machine:
  topology: { kind: star, nodes: 64 }
  link: { bandwidth: 1 GB/s, latency: 1 us }
mpi:
  algorithms:
    gather: { name: knomial, radix: 2 }
workload:
  - { op: gather, size: 0 B }
