# Open MPI 4.1 with the `tuned` component, and `basic` for what that leaves out.
# docs/algorithms.md explains the format.
title: Open MPI 4.1

# The values of coll_tuned_<collective>_algorithm, with the fallbacks in ompi/mca/coll/base.
algorithms:
  barrier:
    - { number: 1, name: linear, runs: linear }
    - { number: 2, name: double_ring, runs: double-ring }
    - { number: 3, name: recursive_doubling, runs: recursive-doubling }
    - { number: 4, name: bruck, runs: dissemination }
    - { number: 5, name: two_proc, runs: dissemination, needs: ranks <= 2 }
    - { number: 6, name: tree, runs: tree }
  bcast:
    - { number: 1, name: basic_linear, runs: linear }
    - { number: 2, name: chain, runs: chain }
    - { number: 3, name: pipeline, runs: pipeline }
    - { number: 4, name: split_binary_tree, runs: split-binary, unless: { count < 2: pipeline } }
    - { number: 5, name: binary_tree, runs: binary }
    - { number: 6, name: binomial, runs: { name: binomial, parent: high-bit } }
    - { number: 7, name: knomial, runs: { name: knomial, numbering: digits, radix: 4 } }
    - number: 8
      name: scatter_allgather
      runs: { name: scatter-doubling, unit: elements }
      unless: { count < ranks: basic_linear }
    - number: 9
      name: scatter_allgather_ring
      runs: { name: scatter-ring, unit: elements }
      unless: { count < ranks: basic_linear }
  reduce:
    - { number: 1, name: linear, runs: linear }
    - { number: 2, name: chain, runs: chain }
    - { number: 3, name: pipeline, runs: pipeline }
    - { number: 4, name: binary, runs: binary }
    - { number: 5, name: binomial, runs: { name: binomial, receives: 2 } }
    - { number: 6, name: in-order_binary, runs: in-order-binary }
    - number: 7
      name: rabenseifner
      runs: { name: rabenseifner, cut: halves }
      unless: { count < ranks_pow2 or not commutative: linear }
  allreduce:
    - { number: 1, name: basic_linear, runs: linear }
    - { number: 2, name: nonoverlapping, runs: reduce-bcast }
    - { number: 3, name: recursive_doubling, runs: recursive-doubling }
    - { number: 4, name: ring, runs: ring, unless: { count < ranks: recursive_doubling } }
    - number: 5
      name: segmented_ring
      runs: { name: segmented-ring, segment: 0 }
      unless: { count < ranks: recursive_doubling }
    - number: 6
      name: rabenseifner
      runs: { name: rabenseifner, cut: halves }
      unless: { count < ranks_pow2 or not commutative: basic_linear }
  gather:
    - { number: 1, name: basic_linear, runs: sequential }
    - { number: 2, name: binomial, runs: binomial }
    - { number: 3, name: linear_sync, runs: linear-sync }
  scatter:
    - { number: 1, name: basic_linear, runs: sequential }
    - { number: 2, name: binomial, runs: binomial }
    - { number: 3, name: linear_nb, runs: linear }
  gatherv:
    - { name: basic, runs: sequential }
  scatterv:
    - { name: basic, runs: sequential }
  allgather:
    - { number: 1, name: linear, runs: gather-bcast }
    - { number: 2, name: bruck, runs: bruck }
    - { number: 3, name: recursive_doubling, runs: recursive-doubling, unless: { not power_of_two: bruck } }
    - { number: 4, name: ring, runs: ring }
    - { number: 5, name: neighbor, runs: neighbor-exchange, unless: { not even_ranks: ring } }
    - { number: 6, name: two_proc, runs: ring, needs: ranks <= 2 }
  allgatherv:
    - { number: 1, name: default, runs: gather-bcast }
    - { number: 2, name: bruck, runs: bruck }
    - { number: 3, name: ring, runs: ring }
    - { number: 4, name: neighbor, runs: neighbor-exchange, unless: { not even_ranks: ring } }
    - { number: 5, name: two_proc, runs: ring, needs: ranks <= 2 }
  alltoall:
    - { number: 1, name: linear, runs: linear, unless: &in_place { in_place: swap-outward } }
    - { number: 2, name: pairwise, runs: { name: pairwise, peers: shift }, unless: *in_place }
    - { number: 3, name: modified_bruck, runs: bruck, unless: *in_place }
    - { number: 4, name: linear_sync, runs: linear-sync, unless: *in_place }
    - { number: 5, name: two_proc, runs: { name: pairwise, peers: shift }, unless: *in_place, needs: ranks <= 2 }
  alltoallv:
    - { number: 1, name: basic_linear, runs: { name: linear, order: ascending }, unless: *in_place }
    - { number: 2, name: pairwise, runs: pairwise, unless: *in_place }
  alltoallw:
    - { name: basic, runs: { name: linear, order: ascending }, unless: *in_place }
  reduce_scatter:
    - { number: 1, name: non-overlapping, runs: reduce-then-scatter }
    - { number: 2, name: recursive_halving, runs: recursive-halving }
    - { number: 3, name: ring, runs: ring }
    - { number: 4, name: butterfly, runs: butterfly }
  reduce_scatter_block:
    - { number: 1, name: basic_linear, runs: reduce-then-scatter }
    - { number: 2, name: recursive_doubling, runs: recursive-doubling }
    - { number: 3, name: recursive_halving, runs: recursive-halving, unless: { not commutative: basic_linear } }
    - { number: 4, name: butterfly, runs: butterfly }
  scan: &scan
    - { number: 1, name: linear, runs: linear }
    - { number: 2, name: recursive_doubling, runs: recursive-doubling }
  exscan: *scan

returns_if_empty:
  else:
    [bcast, reduce, allreduce, gather, scatter, allgather, allgatherv, alltoall, reduce_scatter, reduce_scatter_block, scan, exscan]

# The thresholds of ompi/mca/coll/tuned/coll_tuned_decision_fixed.c. They never cut a message into
# segments, and their chains have a fanout of one.
rules:
  barrier:
    { ranks < 4: 3, ranks < 8: 1, ranks < 64: 3, ranks < 256: 4, ranks < 512: 6, ranks < 1024: 4, ranks < 4096: 6, else: 4 }
  bcast:
    ranks < 4:
      { size < 32: 3, size < 256: 5, size < 512: 3, size < 1 KiB: 7, size < 32 KiB: 1, size < 128 KiB: 5,
        size < 256 KiB: &one_chain { name: chain, fanout: 1 }, size < 512 KiB: 1, size < 1 MiB: 6, else: 5 }
    ranks < 8: { size < 64: 5, size < 128: 6, size < 2 KiB: 5, size < 8 KiB: 6, size < 1 MiB: 1, else: *one_chain }
    ranks < 16: { size < 8: 7, size < 64: 5, size < 4 KiB: 7, size < 16 KiB: 5, size < 32 KiB: 6, else: 1 }
    ranks < 32: { size < 4 KiB: 7, size < 1 MiB: 6, else: 8 }
    ranks < 64: { size < 2 KiB: 6, else: 7 }
    ranks < 128: 7
    ranks < 256: { size < 2: 6, size < 16 KiB: 5, size < 32 KiB: 1, size < 64 KiB: 5, else: 7 }
    ranks < 1024: { size < 16 KiB: 7, size < 32 KiB: 4, else: 7 }
    ranks < 2048: { size < 512 KiB: 7, else: 8 }
    ranks < 4096: { size < 256 KiB: 7, else: 8 }
    else: { size < 8 KiB: 7, size < 16 KiB: 5, size < 256 KiB: 7, else: 8 }
  reduce:
    not commutative:
      ranks < 4: { size < 8: 6, else: 1 }
      ranks < 8: 1
      ranks < 16: { size < 1 KiB: 6, size < 8 KiB: 1, size < 16 KiB: 6, size < 256 KiB: 1, else: 6 }
      ranks < 128: 6
      ranks < 256: { size < 512: 6, size < 1 KiB: 1, else: 6 }
      else: 6
    ranks < 4: { size < 8: 7, size < 16: 4, size < 32: 3, size < 256 KiB: 1, size < 512 KiB: 3, size < 1 MiB: *one_chain, else: 3 }
    ranks < 8: { size < 4 KiB: 4, size < 64 KiB: *one_chain, size < 256 KiB: 5, size < 512 KiB: 1, size < 1 MiB: 5, else: 1 }
    ranks < 16: { size < 8 KiB: 4, else: 5 }
    ranks < 32: { size < 4 KiB: 4, else: 5 }
    ranks < 256: 5
    ranks < 512: { size < 8 KiB: 5, size < 16 KiB: 6, else: 5 }
    ranks < 2048: 5
    ranks < 4096: { size < 512: 5, size < 1 KiB: 6, size < 8 KiB: 5, size < 16 KiB: 6, else: 5 }
    else: { size < 16: 5, size < 32: 6, size < 1 KiB: 5, size < 2 KiB: 6, size < 8 KiB: 5, size < 16 KiB: 6, else: 5 }
  allreduce:
    not commutative:
      ranks < 4: { size < 128 KiB: 3, else: 1 }
      ranks < 8: 3
      ranks < 16: { size < 1 MiB: 3, else: 2 }
      ranks < 128: 3
      ranks < 256: { size < 128 KiB: 2, size < 512 KiB: 3, else: 2 }
      ranks < 512: { size < 4 KiB: 2, size < 512 KiB: 3, else: 2 }
      else: { size < 2 KiB: 2, else: 3 }
    ranks < 4: { size < 8: 4, size < 4 KiB: 3, size < 8 KiB: 4, size < 16 KiB: 3, size < 64 KiB: 4, size < 256 KiB: 5, else: 6 }
    ranks < 8: { size < 16: 4, size < 8 KiB: 3, else: 6 }
    ranks < 16: { size < 8 KiB: 3, else: 6 }
    ranks < 32: { size < 64: 5, size < 4 KiB: 3, else: 6 }
    ranks < 64: { size < 128: 5, else: 6 }
    ranks < 128: { size < 256 KiB: 3, else: 6 }
    ranks < 256: { size < 128 KiB: 2, size < 256 KiB: 3, else: 6 }
    ranks < 512: { size < 4 KiB: 2, else: 6 }
    ranks < 2048: { size < 2 KiB: 2, size < 16 KiB: 3, else: 6 }
    ranks < 4096: { size < 2 KiB: 2, size < 4 KiB: 5, size < 16 KiB: 3, else: 6 }
    else: { size < 2 KiB: 2, size < 16 KiB: 5, size < 32 KiB: 3, else: 6 }
  gather:
    ranks < 4: { size < 2: 3, size < 4: 1, size < 32 KiB: 2, size < 64 KiB: 1, size < 128 KiB: 2, else: 3 }
    ranks < 8: { size < 1 KiB: 2, size < 8 KiB: 1, size < 32 KiB: 2, size < 256 KiB: 1, else: 3 }
    ranks < 256: 2
    ranks < 512: { size < 2 KiB: 2, size < 8 KiB: 1, else: 2 }
    else: 2
  scatter:
    ranks < 4: { size < 2: 3, size < 128 KiB: 1, size < 256 KiB: 3, else: 1 }
    ranks < 8: { size < 2 KiB: 2, size < 4 KiB: 1, size < 8 KiB: 2, size < 32 KiB: 1, size < 1 MiB: 3, else: 1 }
    ranks < 16: { size < 16 KiB: 2, size < 1 MiB: 3, else: 1 }
    ranks < 32: { size < 16 KiB: 2, size < 32 KiB: 1, else: 3 }
    ranks < 64: { size < 512: 2, size < 8 KiB: 3, size < 16 KiB: 2, else: 3 }
    else: { size < 512: 2, else: 3 }
  gatherv: basic
  scatterv: basic
  allgather:
    ranks == 2: 6
    ranks < 32: 3
    ranks < 64: { size < 1 KiB: 3, size < 64 KiB: 5, else: 4 }
    ranks < 128: { size < 512: 3, size < 64 KiB: 5, else: 4 }
    ranks < 256: { size < 512: 3, size < 128 KiB: 5, size < 512 KiB: 4, size < 1 MiB: 5, else: 4 }
    ranks < 512: { size < 32: 3, size < 128: 2, size < 1 KiB: 3, size < 128 KiB: 5, size < 512 KiB: 4, size < 1 MiB: 5, else: 4 }
    ranks < 1024: { size < 64: 3, size < 256: 2, size < 2 KiB: 3, else: 5 }
    ranks < 2048: { size < 4: 3, size < 8: 2, size < 16: 3, size < 32: 2, size < 256: 3, size < 512: 2, size < 4 KiB: 3, else: 5 }
    ranks < 4096: { size < 32: 2, size < 128: 3, size < 512: 2, size < 4 KiB: 3, else: 5 }
    else: { size < 2: 3, size < 8: 2, size < 16: 3, size < 512: 2, size < 4 KiB: 3, else: 5 }
  allgatherv:
    ranks == 2: { size < 2 KiB: 3, size < 4 KiB: 5, size < 8 KiB: 3, else: 5 }
    ranks < 8: { size < 256: 1, size < 4 KiB: 4, size < 8 KiB: 3, size < 16 KiB: 4, size < 256 KiB: 2, else: 4 }
    ranks < 16: { size < 1 KiB: 1, else: 2 }
    ranks < 32: { size < 128: 1, size < 256 KiB: 2, else: 3 }
    ranks < 64: { size < 256: 1, size < 8 KiB: 2, else: 3 }
    ranks < 128: { size < 256: 1, size < 4 KiB: 2, else: 3 }
    ranks < 256: { size < 1 KiB: 2, size < 64 KiB: 4, else: 3 }
    ranks < 512: { size < 1 KiB: 2, else: 3 }
    ranks < 1024: { size < 512: 2, size < 1 KiB: 1, size < 4 KiB: 2, size < 1 MiB: 4, else: 3 }
    else: { size < 4 KiB: 2, else: 4 }
  alltoall:
    in_place: swap-outward
    ranks == 2:
      { size < 2: 2, size < 4: 5, size < 16: 2, size < 64: 5, size < 256: 2, size < 4 KiB: 5, size < 32 KiB: 2,
        size < 256 KiB: 4, size < 1 MiB: 5, else: 2 }
    ranks < 8: { size < 8 KiB: 4, size < 16 KiB: 1, size < 64 KiB: 4, size < 512 KiB: 1, size < 1 MiB: 2, else: 1 }
    ranks < 16: { size < 256 KiB: 4, else: 1 }
    ranks < 32: { size < 4: 4, size < 512: 3, size < 8 KiB: 4, size < 32 KiB: 1, size < 256 KiB: 4, size < 512 KiB: 1, else: 4 }
    ranks < 64: { size < 512: 3, size < 512 KiB: 1, else: 4 }
    ranks < 128: { size < 1 KiB: 3, size < 2 KiB: 1, size < 4 KiB: 4, size < 256 KiB: 1, else: 2 }
    ranks < 256: { size < 1 KiB: 3, size < 2 KiB: 4, size < 256 KiB: 1, else: 2 }
    ranks < 512: { size < 1 KiB: 3, size < 8 KiB: 4, size < 32 KiB: 1, else: 2 }
    ranks < 1024: { size < 512: 3, size < 8 KiB: 4, size < 16 KiB: 1, size < 128 KiB: 4, size < 256 KiB: 1, else: 2 }
    ranks < 2048: { size < 512: 3, size < 1 KiB: 4, size < 2 KiB: 1, size < 16 KiB: 4, size < 256 KiB: 1, else: 4 }
    ranks < 4096: { size < 1 KiB: 3, size < 4 KiB: 4, size < 8 KiB: 1, size < 128 KiB: 4, else: 1 }
    else: { size < 2 KiB: 3, size < 8 KiB: 4, size < 16 KiB: 1, size < 32 KiB: 4, size < 64 KiB: 1, else: 4 }
  alltoallv:
    { in_place: swap-outward, ranks < 4: 2, ranks < 64: 1, ranks < 128: 2, ranks < 256: 1, ranks < 1024: 2, else: 1 }
  alltoallw: { in_place: swap-outward, else: basic }
  reduce_scatter:
    not commutative: 1
    ranks < 4: { total < 64 KiB: 3, total < 128 KiB: 4, else: 3 }
    ranks < 8: { total < 8: 1, total < 256 KiB: 2, else: 3 }
    ranks < 32: { total < 256 KiB: 2, else: 3 }
    ranks < 64: { total < 64: 1, total < 2 KiB: 2, total < 512 KiB: 4, else: 3 }
    ranks < 128: { total < 256: 1, total < 512: 2, total < 2 KiB: 4, total < 4 KiB: 2, else: 4 }
    ranks < 256: { total < 256: 1, total < 512: 2, else: 4 }
    ranks < 512: { total < 256: 1, total < 1 KiB: 2, else: 4 }
    ranks < 1024: { total < 512: 1, total < 2 KiB: 2, total < 8 KiB: 4, total < 16 KiB: 2, else: 4 }
    ranks < 2048: { total < 512: 1, total < 4 KiB: 2, total < 16 KiB: 4, total < 32 KiB: 2, else: 4 }
    ranks < 4096: { total < 512: 1, total < 4 KiB: 2, else: 4 }
    else: { total < 1 KiB: 1, total < 8 KiB: 2, else: 4 }
  reduce_scatter_block:
    not commutative: 1
    ranks < 4:
      { size < 4: 2, size < 8: 4, size < 16: 3, size < 128: 4, size < 256: 3, size < 4 KiB: 4, size < 8 KiB: 3,
        size < 128 KiB: 4, else: 1 }
    ranks < 8: { size < 8: 3, size < 32: 2, size < 256: 4, size < 8 KiB: 3, size < 16 KiB: 4, size < 1 MiB: 3, else: 1 }
    ranks < 16: { size < 4: 1, size < 32: 3, size < 128: 4, size < 512 KiB: 3, size < 4 MiB: 1, else: 4 }
    ranks < 32: { size < 32: 1, size < 512 KiB: 3, size < 2 MiB: 1, size < 4 MiB: 3, else: 4 }
    else: { size < 4: 3, size < 16: 1, size < 64 KiB: 4, size < 256 KiB: 1, else: 4 }
  scan: linear
  exscan: linear
