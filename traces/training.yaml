# A Chakra trace: two layers of a backward pass, each with an allreduce, and then the update.
machine:
  topology: { kind: star, nodes: 4 }
  link: { bandwidth: 1 GB/s, latency: 1 us }
mpi:
  algorithms: { allreduce: recursive-doubling }
workload:
  - { replay: training/step.0.et }
