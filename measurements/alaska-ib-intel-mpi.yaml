# Published benchmark results. The credit is their publishers'; docs/accuracy.md explains the keys.
config:
  machine:
    preset: orfeo-thin   # for the costs within a node
    node: { ranks: 32, sockets: { cores: 16 } }
  mpi: { library: mpich }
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
    file: "output/alaska/ib-gcc9-impi-verbs/imb/IMB_PingPong/rfm_IMB_PingPong_job.out"
    note: "IMB 2019u5, Intel MPI 2019.7 verbs"
    microseconds: {
      0: 1.12, 1: 1.12, 2: 1.12, 4: 1.12, 8: 1.13, 16: 1.12, 32: 1.12, 64: 1.16, 128: 1.20, 256: 1.62,
      512: 1.71, 1024: 1.89, 2048: 2.27, 4096: 3.08, 8192: 4.59, 16384: 7.41, 32768: 9.89, 65536: 14.21,
      131072: 23.29, 262144: 76.60, 524288: 115.71, 1048576: 200.20, 2097152: 360.73, 4194304: 672.03 }
  - op: pingpong
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    source: stackhpc
    file: "output/alaska/ib-gcc9-impi-verbs/omb/Osu_latency/rfm_Osu_latency_job.out"
    note: "OSU 5.6.2, Intel MPI 2019.7 verbs"
    microseconds: {
      0: 1.50, 1: 1.50, 2: 1.50, 4: 1.51, 8: 1.50, 16: 1.50, 32: 1.51, 64: 1.53, 128: 1.58, 256: 1.98,
      512: 2.09, 1024: 2.27, 2048: 2.69, 4096: 3.53, 8192: 4.95, 16384: 8.06, 32768: 10.37, 65536: 14.79,
      131072: 23.81, 262144: 71.66, 524288: 107.19, 1048576: 178.11, 2097152: 334.58, 4194304: 642.53 }
  - op: allgather
    benchmark: osu
    ranks: 64
    ranks_per_node: 32
    source: stackhpc
    file: "output/alaska/ib-gcc9-impi-verbs/omb/Osu_allgather/rfm_Osu_allgather_job.out"
    note: "OSU 5.6.2, Intel MPI 2019.7 verbs"
    microseconds: {
      1: 18.19, 2: 17.63, 4: 17.76, 8: 18.71, 16: 21.13, 32: 23.33, 64: 28.01, 128: 38.36, 256: 63.45,
      512: 117.05, 1024: 219.52, 2048: 424.92, 4096: 823.85, 8192: 1611.56, 16384: 3160.19,
      32768: 6333.32, 65536: 12703.91, 131072: 25200.48, 262144: 50527.94, 524288: 98565.95,
      1048576: 196016.56 }
  - op: allreduce
    benchmark: osu
    ranks: 64
    ranks_per_node: 32
    source: stackhpc
    file: "output/alaska/ib-gcc9-impi-verbs/omb/Osu_allreduce/rfm_Osu_allreduce_job.out"
    note: "OSU 5.6.2, Intel MPI 2019.7 verbs"
    microseconds: {
      4: 3.90, 8: 3.89, 16: 3.90, 32: 4.42, 64: 4.75, 128: 5.49, 256: 7.72, 512: 10.51, 1024: 16.29,
      2048: 27.16, 4096: 49.28, 8192: 93.03, 16384: 142.88, 32768: 258.87, 65536: 488.64, 131072: 939.67,
      262144: 1872.88, 524288: 3722.97, 1048576: 7403.33 }
  - op: alltoall
    benchmark: osu
    ranks: 64
    ranks_per_node: 32
    source: stackhpc
    file: "output/alaska/ib-gcc9-impi-verbs/omb/Osu_alltoall/rfm_Osu_alltoall_job.out"
    note: "OSU 5.6.2, Intel MPI 2019.7 verbs"
    microseconds: {
      1: 43.84, 2: 43.79, 4: 44.66, 8: 48.93, 16: 51.67, 32: 57.43, 64: 68.68, 128: 103.65, 256: 212.47,
      512: 238.93, 1024: 331.57, 2048: 570.90, 4096: 1135.86, 8192: 2194.83, 16384: 4606.50,
      32768: 8069.23, 65536: 16249.02, 131072: 32193.37, 262144: 59666.57, 524288: 113468.20,
      1048576: 221031.92 }
