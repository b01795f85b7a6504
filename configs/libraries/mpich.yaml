title: MPICH 4.0
rules:
  barrier: dissemination
  bcast: binomial
  reduce: binomial
  allreduce: recursive-doubling
  gather: binomial
  scatter: binomial
  gatherv: linear
  scatterv: linear
  allgather: ring
  allgatherv: ring
  alltoall: pairwise
  alltoallv: pairwise
  alltoallw: pairwise
  reduce_scatter: pairwise
  reduce_scatter_block: pairwise
  scan: recursive-doubling
  exscan: recursive-doubling
