# UCC's one-sided alltoall. Each put holds its place in the window for 5 µs: 1 to leave, 2 to arrive
# and 2 to be acknowledged. So a window of 1 leaves the link idle, and one of 5 fills it.
machine:
  topology: { kind: star, nodes: 8 }
  link: { bandwidth: 1 GB/s, latency: 1 us }
mpi:
  algorithms:
    alltoall: { name: onesided, mode: put, window: 1 }
workload:
  - { op: alltoall, size: 1 kB }
