machine:
  topology: { kind: fat-tree, down: [2, 2], up: [2], routing: ecmp }
  link: { bandwidth: 100 Gb/s, latency: 1 us, classes: { level-1: { latency: 500 ns } } }
  switch: { latency: 1 ns }
  nic: { overhead: 1 ns, gap: 1 ns, eager_limit: 16 }
  node: { ranks: 2, nics: 1, copy: 1 GB/s, reduce: 1 GB/s, fabric: { kind: shared-memory, bandwidth: 1 GB/s } }
ranks: 4
placement: random
flow: { tolerance: 1% }
seed: 1
mpi: { algorithms: { gather: { name: knomial, radix: 3 } }, rules: { reduce: { ranks < 8: binomial } } }
workload:
  - &first { op: gather, size: { from: 8, to: 32, factor: 4 }, root: 1, repeat: 2, groups: { size: 2, stride: 2 } }
  - { <<: *first, op: reduce, datatype: double, in_place: true }
  - { op: alltoallv, counts: { distribution: zipf, mean: 32, density: 0.5, exponent: 2 } }
  - { op: scatterv, counts: [1, 0, 3 KiB, 2], null_buffers: true }
  - overlap:
      - { op: halo, size: 8, grid: [2, 2, 1] }
      - { op: shift, total: 8, distance: 1 }
      - sequence: [{ op: compute, time: 1 us }, { op: pingpong, size: 8, from: 0, to: 3 }]
