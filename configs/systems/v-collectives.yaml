# The v-collectives, with SST's alltoallv. With null buffers and equal counts a gatherv is a gather.
machine:
  topology: { kind: star, nodes: 8 }
  link: { bandwidth: 1 GB/s, latency: 1 us }
mpi:
  algorithms: { alltoallv: direct, alltoallw: direct }
workload:
  - { op: gather, size: 1 kB }
  - { op: gatherv, size: 1 kB, null_buffers: true, name: gatherv of nothing }
  - { op: gatherv, size: 1 kB }
  - { op: scatterv, counts: [0, 1 kB, 2 kB, 3 kB, 0, 1 kB, 2 kB, 3 kB] }
  - { op: allgatherv, counts: [0, 1 kB, 2 kB, 3 kB, 0, 1 kB, 2 kB, 3 kB] }
  - { op: alltoallv, size: 1 kB }
  - { op: alltoallw, counts: { distribution: zipf, mean: 1 kB } }
