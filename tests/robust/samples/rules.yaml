allreduce:
  not commutative or nonblocking and in_place: auto
  ranks >= 4 and nodes != 3:
    size < 32 B or count == 7: recursive-doubling
    total <= 1 KiB and power_of_two: { name: segmented-ring, segment: 8 }
    else: rabenseifner
bcast:
  shared_nodes and consecutive_nodes and ranks_pow2 > 2: smp
  even_ranks: { name: knomial, radix: 3, segment: 256 }
  else: { name: chain, fanout: 2 }
alltoallv: { name: scattered, batch: 2 }
