# MPICH 4.0.2 with the ch4 device. docs/algorithms.md explains the format.
title: MPICH 4.0

# The values of MPIR_CVAR_<COLLECTIVE>_INTRA_ALGORITHM, with the restrictions in
# src/mpi/coll/coll_algorithms.txt. Where one is not met, MPICH goes back to its rules.
algorithms:
  barrier:
    - { name: dissemination, runs: dissemination }
    - { name: smp, runs: smp, unless: { not shared_nodes: auto } }
  bcast:
    - { name: binomial, runs: binomial }
    - { name: scatter_recursive_doubling_allgather, runs: scatter-doubling }
    - { name: scatter_ring_allgather, runs: scatter-ring }
    - { name: smp, runs: smp, unless: { not shared_nodes: auto } }
    - { name: tsp_tree, runs: knomial }
  reduce:
    - { name: binomial, runs: binomial }
    - { name: reduce_scatter_gather, runs: rabenseifner, unless: { count < ranks_pow2 or not builtin_op: auto } }
    - { name: smp, runs: smp, unless: { not shared_nodes or not commutative: auto } }
    - { name: tsp_tree, runs: knomial }
  allreduce:
    - { name: recursive_doubling, runs: recursive-doubling }
    - { name: reduce_scatter_allgather, runs: rabenseifner, unless: { count < ranks_pow2 or not builtin_op: auto } }
    - { name: smp, runs: smp, unless: { not shared_nodes or not commutative: auto } }
  gather:
    - { name: binomial, runs: binomial }
    - { name: tsp_tree, runs: knomial }
  scatter:
    - { name: binomial, runs: binomial }
    - { name: tsp_tree, runs: knomial }
  gatherv:
    - { name: linear, runs: { name: linear, ssend_from: 32 } }
  scatterv:
    - { name: linear, runs: linear }
  allgather:
    - { name: brucks, runs: bruck }
    - { name: recursive_doubling, runs: recursive-doubling, unless: { not power_of_two: auto } }
    - { name: ring, runs: ring }
  allgatherv:
    - { name: brucks, runs: bruck }
    - { name: recursive_doubling, runs: recursive-doubling, unless: { not power_of_two: auto } }
    - { name: ring, runs: { name: ring, segment: 32 KiB } }
  alltoall:
    - { name: brucks, runs: bruck, unless: { in_place: auto } }
    - { name: scattered, runs: scattered, unless: { in_place: auto } }
    - { name: pairwise, runs: pairwise, unless: { in_place: auto } }
    - { name: pairwise_sendrecv_replace, runs: sendrecv-replace, unless: { not in_place: auto } }
  alltoallv: &alltoallv
    - { name: scattered, runs: scattered, unless: { in_place: auto } }
    - { name: pairwise_sendrecv_replace, runs: sendrecv-replace, unless: { not in_place: auto } }
  alltoallw: *alltoallv
  reduce_scatter: &reduce_scatter
    - { name: recursive_halving, runs: recursive-halving, unless: { not commutative: auto } }
    - { name: pairwise, runs: pairwise, unless: { not commutative: auto } }
    - { name: recursive_doubling, runs: recursive-doubling }
    - { name: noncommutative, runs: noncommutative, unless: { not power_of_two or not equal_counts: auto } }
  reduce_scatter_block: *reduce_scatter
  scan:
    - { name: recursive_doubling, runs: recursive-doubling }
    - { name: smp, runs: smp, unless: { not shared_nodes or not consecutive_nodes: auto } }
  exscan:
    - { name: recursive_doubling, runs: recursive-doubling }

returns_if_empty:
  not nonblocking: [bcast, allreduce]
  else: [reduce, gather, scatter, allgather, allgatherv, alltoall, reduce_scatter, reduce_scatter_block, scan, exscan]

# The node-aware compositions are those of maint/tuning/coll/ch4/generic.json. Their phases come back
# here, without `shared_nodes`, to the thresholds of maint/tuning/coll/mpir/generic.json.
rules:
  barrier:
    shared_nodes and not nonblocking: smp
    else: dissemination
  bcast:
    shared_nodes:
      nonblocking or ranks < 8 or size < 12 KiB: smp
      power_of_two and size < 512 KiB: smp-root-first
    nonblocking:
      ranks < 8 or size < 12 KiB: binomial
      power_of_two and size < 512 KiB: scatter_recursive_doubling_allgather
      else: scatter_ring_allgather
    ranks < 8 or size <= 12 KiB: binomial
    power_of_two and size <= 512 KiB: scatter_recursive_doubling_allgather
    else: scatter_ring_allgather
  reduce:
    shared_nodes and commutative:
      nonblocking or size <= 2 KiB: smp
      else: smp-via-first
    size <= 2 KiB or not builtin_op or count < ranks_pow2: binomial
    else: reduce_scatter_gather
  allreduce:
    shared_nodes and nodes > 1 and commutative and not nonblocking: smp
    size <= 8 or not builtin_op or count < ranks_pow2: recursive_doubling
    nonblocking and size <= 2 KiB: recursive_doubling
    else: reduce_scatter_allgather
  gather: binomial
  scatter: binomial
  gatherv: linear
  scatterv: linear
  allgather: &allgather_rules
    power_of_two and total < 512 KiB: recursive_doubling
    not power_of_two and total < 80 KiB: brucks
    else: ring
  allgatherv: *allgather_rules
  alltoall:
    in_place: pairwise_sendrecv_replace
    # MPICH's file says `comm_size<8`, but a test made during the call acts as `<=`.
    ranks > 8:
      size <= 256: brucks
      nonblocking and size <= 2 KiB: brucks
    size <= 32 KiB: scattered
    else: pairwise
  alltoallv: &alltoallv_rules
    in_place: pairwise_sendrecv_replace
    else: scattered
  alltoallw: *alltoallv_rules
  reduce_scatter: &reduce_scatter_rules
    commutative: { total < 512 KiB: recursive_halving, else: pairwise }
    power_of_two and equal_counts: noncommutative
    else: recursive_doubling
  reduce_scatter_block: *reduce_scatter_rules
  scan:
    shared_nodes and consecutive_nodes: smp
    else: recursive_doubling
  exscan: recursive_doubling
