# What MPICH 4.0.2 chooses by itself, in the tests that its selection files know. A file that is given
# to MPICH must cover every call, so `collsim tune` lays its rules over these. The thresholds are those
# of maint/tuning/coll/mpir and ch4, and mpich.yaml says the same of the calls that collsim simulates.

algorithms:
  barrier:
    intra: { comm_hierarchy=parent: smp, comm_hierarchy=any: dissemination }
    inter: bcast
  ibarrier: { intra: recursive_doubling, inter: bcast }

  bcast:
    intra:
      comm_size<=7: binomial
      avg_msg_size<=12288: binomial
      comm_size=pow2: { avg_msg_size<=524288: scatter_recursive_doubling_allgather, avg_msg_size=any: scatter_ring_allgather }
      comm_size=any: scatter_ring_allgather
    inter: remote_send_local_bcast
  ibcast:
    intra:
      comm_hierarchy=parent: smp
      comm_size<=7: binomial
      avg_msg_size<12288: binomial
      comm_size=pow2: { avg_msg_size<524288: scatter_recursive_doubling_allgather, avg_msg_size=any: scatter_ring_allgather }
      comm_size=any: scatter_ring_allgather
    inter: flat

  reduce:
    intra: &reduce
      { avg_msg_size<=2048: binomial, is_op_built_in=no: binomial, count<pow2: binomial, count=any: reduce_scatter_gather }
    inter: local_reduce_remote_send
  ireduce:
    intra:
      comm_hierarchy=parent: { is_commutative=yes: smp, is_commutative=no: binomial }
      comm_hierarchy=any: *reduce
    inter: local_reduce_remote_send

  allreduce:
    intra:
      avg_msg_size<=0: { is_commutative=yes: smp, is_commutative=no: recursive_doubling }
      avg_msg_size<=8: recursive_doubling
      avg_msg_size=any: &long_allreduce
        { is_op_built_in=no: recursive_doubling, count<pow2: recursive_doubling, count=any: reduce_scatter_allgather }
    inter: reduce_exchange_bcast
  iallreduce:
    intra: { avg_msg_size<=2048: recursive_doubling, avg_msg_size=any: *long_allreduce }
    inter: remote_reduce_local_bcast

  gather: { intra: binomial, inter: { total_msg_size<2048: local_gather_remote_send, total_msg_size=any: linear } }
  igather: { intra: binomial, inter: { total_msg_size<2048: short, total_msg_size=any: long } }
  scatter: &scatter
    { intra: binomial, inter: { total_msg_size<2048: remote_send_local_scatter, total_msg_size=any: linear } }
  iscatter: *scatter
  gatherv: &linear { allcomm: linear }
  igatherv: *linear
  scatterv: *linear
  iscatterv: *linear

  allgather: &allgather
    intra: &gathering
      comm_size=pow2: { total_msg_size<524288: recursive_doubling, total_msg_size=any: ring }
      total_msg_size<81920: brucks
      total_msg_size=any: ring
    inter: local_gather_remote_bcast
  iallgather: *allgather
  allgatherv: &allgatherv { intra: *gathering, inter: remote_gather_local_bcast }
  iallgatherv: *allgatherv

  alltoall:
    intra:
      is_sendbuf_inplace=yes: pairwise_sendrecv_replace
      avg_msg_size<=256: { comm_size<=8: scattered, comm_size=any: brucks }
      avg_msg_size<=32768: scattered
      avg_msg_size=any: pairwise
    inter: pairwise_exchange
  ialltoall:
    intra:
      is_sendbuf_inplace=yes: inplace
      avg_msg_size<=2048: { comm_size<=8: permuted_sendrecv, comm_size=any: brucks }
      avg_msg_size<=32768: permuted_sendrecv
      avg_msg_size=any: pairwise
    inter: pairwise_exchange
  alltoallv: &alltoallv
    intra: { is_sendbuf_inplace=yes: pairwise_sendrecv_replace, is_sendbuf_inplace=no: scattered }
    inter: pairwise_exchange
  alltoallw: *alltoallv
  ialltoallv: &ialltoallv
    intra: { is_sendbuf_inplace=yes: inplace, is_sendbuf_inplace=no: blocked }
    inter: pairwise_exchange
  ialltoallw: *ialltoallv

  reduce_scatter:
    intra: &any_blocks
      is_commutative=yes: &commuting { total_msg_size<524288: recursive_halving, total_msg_size=any: pairwise }
      is_block_regular=yes: &in_order { comm_size=pow2: noncommutative, comm_size=any: recursive_doubling }
      is_block_regular=no: recursive_doubling
    inter: remote_reduce_local_scatter
  ireduce_scatter: { intra: *any_blocks, inter: remote_reduce_local_scatterv }
  reduce_scatter_block:
    intra: &equal_blocks { is_commutative=yes: *commuting, is_commutative=no: *in_order }
    inter: remote_reduce_local_scatter
  ireduce_scatter_block: { intra: *equal_blocks, inter: remote_reduce_local_scatterv }

  scan: { intra: { is_node_consecutive=yes: smp, is_node_consecutive=no: recursive_doubling } }
  iscan: { intra: { comm_hierarchy=parent: smp, comm_hierarchy=any: recursive_doubling } }
  exscan: { intra: recursive_doubling }
  iexscan: { intra: recursive_doubling }

  neighbor_allgather: &as_nonblocking { allcomm: nb }
  neighbor_allgatherv: *as_nonblocking
  neighbor_alltoall: *as_nonblocking
  neighbor_alltoallv: *as_nonblocking
  neighbor_alltoallw: *as_nonblocking
  ineighbor_allgather: *linear
  ineighbor_allgatherv: *linear
  ineighbor_alltoall: *linear
  ineighbor_alltoallv: *linear
  ineighbor_alltoallw: *linear

# Every other collective has only `alpha`, which is flat.
compositions:
  barrier: { flat: beta, by_nodes: alpha, default: { comm_hierarchy=parent: alpha, comm_hierarchy=any: beta } }
  bcast:
    flat: gamma
    by_nodes: alpha
    default:
      comm_hierarchy=parent:
        comm_size<=7: alpha
        avg_msg_size<12288: alpha
        comm_size=pow2: { avg_msg_size<524288: beta, avg_msg_size=any: gamma }
        comm_size=any: gamma
      comm_hierarchy=any: gamma
  reduce:
    flat: gamma
    by_nodes: beta
    default:
      comm_hierarchy=parent: { is_commutative=no: gamma, avg_msg_size<=2048: beta, avg_msg_size=any: alpha }
      comm_hierarchy=any: gamma
  allreduce:
    flat: beta
    by_nodes: alpha
    default:
      comm_size=node_comm_size: gamma
      comm_hierarchy=parent: { is_commutative=yes: alpha, is_commutative=no: beta }
      comm_hierarchy=any: beta
  scan: { flat: beta, by_nodes: alpha, default: { is_node_consecutive=yes: alpha, is_node_consecutive=no: beta } }
