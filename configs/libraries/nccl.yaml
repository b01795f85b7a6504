# NCCL picks among its rings, trees and NVLS by an estimate of their times, which is code. These are
# its names, and the rules for the calls that the estimate does not cover.
title: NCCL 2.29

algorithms:
  allreduce:
    - { name: Ring, runs: nccl-ring }
    - { name: Tree, runs: nccl-tree }
    - { name: NVLS, runs: nccl-nvls }
    - { name: NVLSTree, runs: nccl-nvls-tree }
  allgather: [{ name: Ring, runs: nccl-ring }, { name: NVLS, runs: nccl-nvls }]
  reduce_scatter: [{ name: Ring, runs: nccl-ring }, { name: NVLS, runs: nccl-nvls }]
  reduce_scatter_block: [{ name: Ring, runs: nccl-ring }, { name: NVLS, runs: nccl-nvls }]
  allgatherv: [{ name: Ring, runs: nccl-ring }]
  bcast: [{ name: Ring, runs: nccl-ring }]
  reduce: [{ name: Ring, runs: nccl-ring }]

rules:
  alltoall: nccl-sendrecv
  alltoallv: nccl-sendrecv
  alltoallw: nccl-sendrecv
  gather: nccl-sendrecv
  gatherv: nccl-sendrecv
  scatter: nccl-sendrecv
  scatterv: nccl-sendrecv
  barrier: nccl-allreduce
  # NCCL has no scans, and no operators that do not commute. MPI's algorithms stand in.
  scan: recursive-doubling
  exscan: recursive-doubling
  allreduce: recursive-doubling
  reduce: binomial
  reduce_scatter: recursive-doubling
  reduce_scatter_block: recursive-doubling
