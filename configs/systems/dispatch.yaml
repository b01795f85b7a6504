# KaMPIng's alltoallv on 1,024 ranks that each send a byte to every other: 1,024 B, under the
# threshold, so the exchange goes through the grid.
machine:
  topology: { kind: fat-tree, down: [32, 32] }
  link: { bandwidth: 100 Gb/s, latency: 100 ns }
  nic: { overhead: 500 ns }
model: logp
mpi:
  algorithms:
    alltoallv: { name: dispatch, threshold: 2000 B }
workload:
  - { op: alltoallv, size: 1 B }
