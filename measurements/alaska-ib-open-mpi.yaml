# Published benchmark results. The credit is their publishers'; docs/accuracy.md explains the keys.
config:
  machine:
    preset: orfeo-thin   # for the costs within a node
    node: { ranks: 32, sockets: { cores: 16 } }
  mpi: { library: openmpi }
calibrate: true

causes:
  - { why: "no ping-pong within a node was published, and none shows the rates of memory and of reductions" }

sources:
  stackhpc:
    credit: "StackHPC (hpc-tests)"
    url: https://github.com/stackhpc/hpc-tests/blob/f735aa2/

curves:
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    source: stackhpc
    file: "output/alaska/ib-gcc9-openmpi4-ucx/imb/IMB_PingPong/rfm_IMB_PingPong_job.out"
    note: "IMB 2019u5, Open MPI 4.0.3 UCX"
    microseconds: {
      0: 1.03, 1: 1.10, 2: 1.03, 4: 1.03, 8: 1.05, 16: 1.06, 32: 1.10, 64: 1.15, 128: 1.25, 256: 1.75,
      512: 1.85, 1024: 2.06, 2048: 2.40, 4096: 3.23, 8192: 4.50, 16384: 6.15, 32768: 8.09, 65536: 11.41,
      131072: 17.84, 262144: 27.14, 524288: 48.42, 1048576: 91.88, 2097152: 178.78, 4194304: 352.68 }
  - op: pingpong
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    source: stackhpc
    file: "output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_latency/rfm_Osu_latency_job.out"
    note: "OSU 5.6.2, Open MPI 4.0.3 UCX"
    microseconds: {
      0: 1.00, 1: 1.02, 2: 1.02, 4: 1.02, 8: 1.02, 16: 1.03, 32: 1.10, 64: 1.15, 128: 1.22, 256: 1.69,
      512: 1.81, 1024: 2.04, 2048: 2.39, 4096: 3.17, 8192: 4.43, 16384: 6.09, 32768: 8.01, 65536: 11.25,
      131072: 17.42, 262144: 25.99, 524288: 47.78, 1048576: 91.87, 2097152: 178.97, 4194304: 351.21 }
  - op: allgather
    benchmark: osu
    ranks: 64
    ranks_per_node: 32
    source: stackhpc
    file: "output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_allgather/rfm_Osu_allgather_job.out"
    note: "OSU 5.6.2, Open MPI 4.0.3 UCX"
    microseconds: {
      1: 5.31, 2: 5.86, 4: 6.26, 8: 7.33, 16: 7.93, 32: 9.61, 64: 11.96, 128: 20.23, 256: 33.87,
      512: 57.31, 1024: 78.37, 2048: 149.25, 4096: 292.28, 8192: 645.00, 16384: 1307.30, 32768: 3965.89,
      65536: 9170.30, 131072: 11955.61, 262144: 24426.25, 524288: 48945.75, 1048576: 96412.44 }
  - op: allreduce
    benchmark: osu
    ranks: 64
    ranks_per_node: 32
    source: stackhpc
    file: "output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_allreduce/rfm_Osu_allreduce_job.out"
    note: "OSU 5.6.2, Open MPI 4.0.3 UCX"
    microseconds: {
      4: 5.47, 8: 5.89, 16: 5.39, 32: 6.84, 64: 8.40, 128: 9.07, 256: 10.06, 512: 11.72, 1024: 15.07,
      2048: 20.93, 4096: 35.68, 8192: 64.50, 16384: 158.16, 32768: 201.22, 65536: 256.17, 131072: 346.44,
      262144: 596.92, 524288: 1258.59, 1048576: 3730.69 }
  - op: alltoall
    benchmark: osu
    ranks: 64
    ranks_per_node: 32
    source: stackhpc
    file: "output/alaska/ib-gcc9-openmpi4-ucx/omb/Osu_alltoall/rfm_Osu_alltoall_job.out"
    note: "OSU 5.6.2, Open MPI 4.0.3 UCX"
    microseconds: {
      1: 32.59, 2: 32.65, 4: 32.54, 8: 33.01, 16: 34.30, 32: 36.62, 64: 40.22, 128: 51.68, 256: 76.90,
      512: 149.61, 1024: 186.13, 2048: 220.12, 4096: 496.77, 8192: 1017.54, 16384: 2701.56,
      32768: 6737.93, 65536: 13857.90, 131072: 27758.58, 262144: 30008.82, 524288: 61396.55,
      1048576: 122509.64 }
