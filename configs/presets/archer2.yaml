# ARCHER2, the HPE Cray EX at EPCC, with ranks bound to cores in order (`--distribution=block:block`).
# Each number is marked `vendor` (the maker's or the site's figure) or `fit` (to
# measurements/archer2.yaml, on 1 to 4 nodes).
about:
  summary: ARCHER2, 2 x 64 EPYC cores and two 100 Gb/s Slingshot NICs a node, with Cray MPICH
  checked: { nodes: [1, 8], sizes: [0 B, 4 MiB] }
machine:
  topology:
    kind: dragonfly
    nodes_per_router: 8                   # vendor: 128 nodes in a group
    routers_per_group: 16                 # vendor
    global_links_per_router: 3            # vendor: the fewest that join 5,860 nodes
    groups: auto
  link:
    # Slingshot spreads packets over all ways between two switches, so a link here stands for them all.
    bandwidth: 375 GB/s                   # vendor: 200 Gb/s to each of the 15 other switches of a group
    latency: 680 ns                       # fit
    classes:
      node:
        bandwidth: 11.4 GB/s              # fit: the payload of 100 Gb/s
        latency: 200 ns                   # fit
  switch: { latency: 350 ns }             # vendor: a Rosetta switch
  nic:
    overhead: 550 ns                      # fit
    gap: 60 ns                            # fit, to Cray MPICH 8.0.16; 8.0.15 shows 180 ns
    eager_limit: 16 KiB                   # fit
    protocols:
      short: { limit: 128 B }             # fit
      eager: { overhead: 350 ns, copy: 10 GB/s }   # fit
      rendezvous: { overhead: 1.8 us }    # fit
  node:
    ranks: 128                            # vendor
    nics: 2                               # vendor
    copy: 30 GB/s                         # fit
    reduce: 30 GB/s                       # fit
    block_overhead: 45 ns                 # fit
    collective_overhead: 300 ns           # fit
    fabric:
      kind: shared-memory
      bandwidth: 40 GB/s                  # fit
      latency: 450 ns                     # fit
      overhead: 100 ns                    # fit
      eager_limit: 8191 B                 # vendor: MPICH_SMP_SINGLE_COPY_SIZE is 8192
      protocols:
        eager: { copy: 4.5 GB/s }         # fit
    sockets:
      count: 2                            # vendor
      cores: 64                           # vendor
      memory: 58 GB/s                     # fit
      bandwidth: 24 GB/s                  # fit
      latency: 300 ns                     # fit
# Cray's algorithms are closed. These open ones stand in for them, by the defaults of the variables
# that Cray MPICH prints.
mpi:
  library: mpich
  rules:
    bcast:                                # vendor: MPICH_BCAST_ONLY_TREE and its two radixes
      shared_nodes: smp
      else: { name: knomial, radix: 4 }
    allreduce:
      commutative and size <= 256 KiB:    # vendor: MPICH_ALLREDUCE_MAX_SMP_SIZE
        shared_nodes: smp
        nodes <= 1: reduce-bcast
      size <= 2 KiB: recursive-doubling   # vendor: MPICH's long-standing limit
      builtin_op and count >= ranks_pow2: rabenseifner
    reduce:                               # fit: the first phase of an allreduce
      nodes <= 1 and commutative and size <= 256 KiB: { name: knomial, radix: 4 }
    allgather: &allgather
      size <= 1 KiB:                      # fit
        shared_nodes and consecutive_nodes: smp
        nodes <= 1: gather-bcast
    allgatherv: *allgather
    gatherv: linear
    alltoall:
      not in_place:
        size <= 512: bruck                # vendor: MPICH_ALLTOALL_SHORT_MSG
        else: &throttled { name: linear-sync, window: 8 }   # vendor: MPICH_ALLTOALLV_THROTTLE
    alltoallv: { not in_place: *throttled }
