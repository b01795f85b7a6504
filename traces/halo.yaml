# A SimGrid time-independent trace: one step of a 1-D stencil.
machine:
  topology: { kind: star, nodes: 4 }
  link: { bandwidth: 1 GB/s, latency: 1 us }
workload:
  - { replay: halo.txt, flops_per_second: 1e9 }
