# Published benchmark results. The credit is their publishers'; docs/accuracy.md explains the keys.
config:
  machine: { preset: orfeo-thin }

causes:
  - { ops: [pingpong], from: 16 KiB, why: "blocking sends stay eager to 128 KiB, those of collectives do not, and the model has one limit" }
  - { ops: [pingpong, barrier], why: "the preset follows collectives, whose messages cost more than a lone pair's" }
  - { ops: [bcast], to: 4 KiB, why: "ranks leave the benchmark's barrier at different times, and the early ones wait" }

sources:
  mzampar:
    credit: "mzampar on GitHub (High_Performance_Computing_2023)"
    url: https://github.com/mzampar/High_Performance_Computing_2023/blob/d15d580/
  edoardozappia:
    credit: "EdoardoZappia on GitHub (HPC_final_exam)"
    url: https://github.com/EdoardoZappia/HPC_final_exam/blob/06f4e1a/
  francesc0rtu:
    credit: "Francesc0rtu on GitHub (HPC-2021-2022-Assignment-1)"
    url: https://github.com/Francesc0rtu/HPC-2021-2022-Assignment-1/blob/e135023/
  giacomoettorerocco:
    credit: "GiacomoEttoreRocco on GitHub (HPC)"
    url: https://github.com/GiacomoEttoreRocco/HPC/blob/9cf54c8/
  giuliofantuzzi:
    credit: "giuliofantuzzi on GitHub (HPC_FinalProject)"
    url: https://github.com/giuliofantuzzi/HPC_FinalProject/blob/5d26aa5/

curves:
  - op: pingpong
    benchmark: osu
    ranks: 2
    source: mzampar
    file: "Excercise_1/latency/latency_data_single_node.csv"
    note: "Open MPI 4.1.6, cores 0,1"
    microseconds: {
      1: 0.21, 2: 0.2, 4: 0.2, 8: 0.19, 16: 0.19, 32: 0.23, 64: 0.23, 128: 0.33, 256: 0.37, 512: 0.45,
      1024: 0.54, 2048: 0.76, 4096: 1.2, 8192: 2.05, 16384: 3.2, 32768: 5.09, 65536: 8.72, 131072: 15.57,
      262144: 17.11, 524288: 32.61, 1048576: 70.09 }
  - op: pingpong
    benchmark: osu
    ranks: 2
    peer: 12
    source: mzampar
    file: "Excercise_1/latency/latency_data_single_node.csv"
    note: "Open MPI 4.1.6, cores 0,12"
    microseconds: {
      1: 0.41, 2: 0.4, 4: 0.4, 8: 0.4, 16: 0.4, 32: 0.55, 64: 0.52, 128: 0.96, 256: 0.99, 512: 1.2,
      1024: 1.37, 2048: 1.67, 4096: 2.49, 8192: 3.76, 16384: 5.82, 32768: 9.89, 65536: 17.89,
      131072: 33.94, 262144: 18.59, 524288: 34.15, 1048576: 70.08 }
  - op: pingpong
    benchmark: osu
    ranks: 2
    peer: 20
    source: mzampar
    file: "Excercise_1/latency/latency_data_single_node.csv"
    note: "Open MPI 4.1.6, cores 0,20"
    microseconds: {
      1: 0.46, 2: 0.45, 4: 0.44, 8: 0.43, 16: 0.42, 32: 0.57, 64: 0.55, 128: 0.98, 256: 1.09, 512: 1.27,
      1024: 1.48, 2048: 1.99, 4096: 2.81, 8192: 4.37, 16384: 7.15, 32768: 12.25, 65536: 22.13,
      131072: 42.04, 262144: 18.17, 524288: 33.22, 1048576: 69.3 }
  - op: pingpong
    benchmark: osu
    ranks: 2
    peer: 8
    source: mzampar
    file: "Excercise_1/latency/latency_data_single_node.csv"
    note: "Open MPI 4.1.6, cores 0,8"
    microseconds: {
      1: 0.19, 2: 0.19, 4: 0.19, 8: 0.19, 16: 0.19, 32: 0.24, 64: 0.24, 128: 0.33, 256: 0.36, 512: 0.44,
      1024: 0.55, 2048: 0.75, 4096: 1.21, 8192: 2.05, 16384: 3.17, 32768: 5.01, 65536: 8.5, 131072: 15.26,
      262144: 17.42, 524288: 32.82, 1048576: 68.21 }
  - op: pingpong
    benchmark: osu
    ranks: 2
    source: edoardozappia
    file: "HPC_ex1/osu-micro-benchmarks-7.3/c/mpi/pt2pt/standard/collect01.csv"
    note: "OSU 7.3, Open MPI 4.1.5, cores 0,1"
    microseconds: {
      1: 0.17, 2: 0.17, 4: 0.17, 8: 0.17, 16: 0.17, 32: 0.22, 64: 0.21, 128: 0.30, 256: 0.33, 512: 0.39,
      1024: 0.49, 2048: 0.67, 4096: 1.07, 8192: 1.82, 16384: 2.83, 32768: 4.48, 65536: 7.64,
      131072: 13.70, 262144: 14.76, 524288: 26.90, 1048576: 57.66, 2097152: 151.55, 4194304: 393.10 }
  - op: pingpong
    benchmark: osu
    ranks: 2
    peer: 8
    source: edoardozappia
    file: "HPC_ex1/osu-micro-benchmarks-7.3/c/mpi/pt2pt/standard/collect08.csv"
    note: "OSU 7.3, Open MPI 4.1.5, cores 0,8"
    microseconds: {
      1: 0.18, 2: 0.17, 4: 0.17, 8: 0.17, 16: 0.17, 32: 0.22, 64: 0.21, 128: 0.30, 256: 0.33, 512: 0.40,
      1024: 0.50, 2048: 0.69, 4096: 1.09, 8192: 1.83, 16384: 2.83, 32768: 4.52, 65536: 7.73,
      131072: 14.03, 262144: 14.67, 524288: 26.91, 1048576: 56.88, 2097152: 152.43, 4194304: 392.64 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    source: francesc0rtu
    file: "francescortu/section2/OpenMPI/bycore_ucx.csv"
    note: "Open MPI 4.1.1 UCX, map-by core"
    microseconds: {
      0: 0.21, 1: 0.2, 2: 0.2, 4: 0.2, 8: 0.19, 16: 0.2, 32: 0.23, 64: 0.23, 128: 0.31, 256: 0.34,
      512: 0.39, 1024: 0.52, 2048: 0.75, 4096: 1.13, 8192: 1.88, 16384: 2.97, 32768: 5.11, 65536: 8.75,
      131072: 15.93, 262144: 13.85, 524288: 25.19, 1048576: 55.68, 2097152: 141.86, 4194304: 329.22 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    source: francesc0rtu
    file: "francescortu/section2/OpenMPI/bynode_ucx.csv"
    note: "Open MPI 4.1.1 UCX, map-by node"
    microseconds: {
      0: 0.99, 1: 0.98, 2: 1, 4: 0.99, 8: 0.99, 16: 0.99, 32: 1.01, 64: 1.18, 128: 1.23, 256: 1.45,
      512: 1.52, 1024: 1.67, 2048: 2.34, 4096: 3.19, 8192: 4.46, 16384: 6.27, 32768: 8.47, 65536: 12.4,
      131072: 18.64, 262144: 32.68, 524288: 54.29, 1048576: 97.03, 2097152: 186.01, 4194304: 352.01 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    peer: 12
    source: francesc0rtu
    file: "francescortu/section2/OpenMPI/bysocket_ucx.csv"
    note: "Open MPI 4.1.1 UCX, map-by socket"
    microseconds: {
      0: 0.42, 1: 0.42, 2: 0.41, 4: 0.41, 8: 0.41, 16: 0.41, 32: 0.57, 64: 0.56, 128: 0.9, 256: 0.95,
      512: 1.13, 1024: 1.32, 2048: 2.11, 4096: 3.02, 8192: 4.81, 16384: 7.44, 32768: 12.84, 65536: 23.8,
      131072: 44.23, 262144: 13.18, 524288: 23.22, 1048576: 52.85, 2097152: 139.87, 4194304: 322.22 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    source: giacomoettorerocco
    file: "src_c/oMinfmbc.txt"
    note: "Open MPI 4.1.1, map-by core"
    microseconds: {
      0: 0.20, 1: 0.20, 2: 0.19, 4: 0.19, 8: 0.19, 16: 0.19, 32: 0.23, 64: 0.22, 128: 0.32, 256: 0.34,
      512: 0.37, 1024: 0.48, 2048: 0.74, 4096: 1.11, 8192: 1.88, 16384: 3.03, 32768: 4.75, 65536: 8.19,
      131072: 14.58, 262144: 13.19, 524288: 26.84, 1048576: 59.07, 2097152: 148.46, 4194304: 315.74 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    source: giacomoettorerocco
    file: "src_c/oMinfmbn.txt"
    note: "Open MPI 4.1.1, map-by node"
    microseconds: {
      0: 0.99, 1: 0.99, 2: 1.00, 4: 0.99, 8: 0.98, 16: 0.98, 32: 1.00, 64: 1.16, 128: 1.20, 256: 1.44,
      512: 1.50, 1024: 1.65, 2048: 2.32, 4096: 3.19, 8192: 4.47, 16384: 6.26, 32768: 8.47, 65536: 12.37,
      131072: 18.59, 262144: 32.63, 524288: 54.06, 1048576: 97.16, 2097152: 182.19, 4194304: 352.76 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    peer: 12
    source: giacomoettorerocco
    file: "src_c/oMinfmbs.txt"
    note: "Open MPI 4.1.1, map-by socket"
    microseconds: {
      0: 0.39, 1: 0.40, 2: 0.39, 4: 0.40, 8: 0.39, 16: 0.40, 32: 0.56, 64: 0.56, 128: 0.91, 256: 0.94,
      512: 1.15, 1024: 1.31, 2048: 2.11, 4096: 3.02, 8192: 4.84, 16384: 7.28, 32768: 12.84, 65536: 23.46,
      131072: 41.59, 262144: 13.29, 524288: 24.11, 1048576: 55.97, 2097152: 139.76, 4194304: 297.49 }
  - op: barrier
    benchmark: osu
    ranks: 8
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 0.93 }
  - op: barrier
    benchmark: osu
    ranks: 24
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 3.29 }
  - op: barrier
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 3.44 }
  - op: barrier
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 5.80 }
  - op: barrier
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 1.06 }
  - op: barrier
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 3.17 }
  - op: barrier
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 3.98 }
  - op: barrier
    benchmark: osu
    ranks: 8
    algorithm: linear
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 1.19 }
  - op: barrier
    benchmark: osu
    ranks: 24
    algorithm: linear
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 4.12 }
  - op: barrier
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    algorithm: linear
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 5.41 }
  - op: barrier
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: linear
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 8.47 }
  - op: barrier
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    algorithm: linear
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 2.02 }
  - op: barrier
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    algorithm: linear
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 3.95 }
  - op: barrier
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: linear
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 10.31 }
  - op: barrier
    benchmark: osu
    ranks: 8
    algorithm: double-ring
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_doublering.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 5.61 }
  - op: barrier
    benchmark: osu
    ranks: 24
    algorithm: double-ring
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_doublering.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 18.70 }
  - op: barrier
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    algorithm: double-ring
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_doublering.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 26.41 }
  - op: barrier
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: double-ring
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_doublering.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 43.72 }
  - op: barrier
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    algorithm: double-ring
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_doublering.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 4.86 }
  - op: barrier
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    algorithm: double-ring
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_doublering.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 45.46 }
  - op: barrier
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: double-ring
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_doublering.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 133.02 }
  - op: barrier
    benchmark: osu
    ranks: 8
    algorithm: recursive-doubling
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_recursivedoubling.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 0.94 }
  - op: barrier
    benchmark: osu
    ranks: 24
    algorithm: recursive-doubling
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_recursivedoubling.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 3.29 }
  - op: barrier
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    algorithm: recursive-doubling
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_recursivedoubling.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 3.47 }
  - op: barrier
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: recursive-doubling
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_recursivedoubling.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 5.72 }
  - op: barrier
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    algorithm: recursive-doubling
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_recursivedoubling.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 1.06 }
  - op: barrier
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    algorithm: recursive-doubling
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_recursivedoubling.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 3.03 }
  - op: barrier
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: recursive-doubling
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_recursivedoubling.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 3.85 }
  - op: barrier
    benchmark: osu
    ranks: 8
    algorithm: bruck
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_bruck.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 1.03 }
  - op: barrier
    benchmark: osu
    ranks: 24
    algorithm: bruck
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_bruck.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 2.83 }
  - op: barrier
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    algorithm: bruck
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_bruck.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 3.63 }
  - op: barrier
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: bruck
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_bruck.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 4.92 }
  - op: barrier
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    algorithm: bruck
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_bruck.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 1.07 }
  - op: barrier
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    algorithm: bruck
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_bruck.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 2.91 }
  - op: barrier
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: bruck
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_bruck.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 3.61 }
  - op: barrier
    benchmark: osu
    ranks: 8
    algorithm: tree
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_tree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 1.41 }
  - op: barrier
    benchmark: osu
    ranks: 24
    algorithm: tree
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_tree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 3.11 }
  - op: barrier
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    algorithm: tree
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_tree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 4.76 }
  - op: barrier
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: tree
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_tree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      0: 4.70 }
  - op: barrier
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    algorithm: tree
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_tree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 2.00 }
  - op: barrier
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    algorithm: tree
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_tree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 4.65 }
  - op: barrier
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: tree
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/barrier/results_barrier/barrier_tree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      0: 5.56 }
  - op: bcast
    benchmark: osu
    ranks: 8
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 0.57, 2: 0.58, 4: 0.60, 8: 0.66, 16: 0.65, 32: 0.82, 64: 0.72, 128: 1.14, 256: 1.15, 512: 1.25,
      1024: 1.50, 2048: 2.08, 4096: 3.05, 8192: 4.61, 16384: 11.03, 32768: 14.82, 65536: 28.64,
      131072: 56.54, 262144: 112.09, 524288: 225.41, 1048576: 430.34 }
  - op: bcast
    benchmark: osu
    ranks: 24
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 1.79, 2: 1.77, 4: 1.79, 8: 1.79, 16: 1.79, 32: 2.11, 64: 2.08, 128: 3.43, 256: 3.38, 512: 3.45,
      1024: 4.21, 2048: 5.36, 4096: 7.20, 8192: 10.56, 16384: 23.86, 32768: 41.90, 65536: 80.25,
      131072: 158.09, 262144: 303.36, 524288: 592.60, 1048576: 856.79 }
  - op: bcast
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 2.12, 2: 2.08, 4: 2.09, 8: 2.08, 16: 2.13, 32: 2.74, 64: 2.59, 128: 3.34, 256: 3.57, 512: 3.84,
      1024: 4.52, 2048: 5.95, 4096: 8.24, 8192: 12.15, 16384: 21.29, 32768: 36.07, 65536: 68.41,
      131072: 132.05, 262144: 235.91, 524288: 468.69, 1048576: 874.60 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 3.05, 2: 2.90, 4: 3.25, 8: 3.27, 16: 3.08, 32: 3.20, 64: 3.44, 128: 4.19, 256: 4.60, 512: 4.81,
      1024: 5.66, 2048: 7.52, 4096: 10.61, 8192: 15.25, 16384: 22.01, 32768: 34.19, 65536: 61.18,
      131072: 133.97, 262144: 264.16, 524288: 526.26, 1048576: 964.28 }
  - op: bcast
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      1: 1.02, 2: 1.00, 4: 1.01, 8: 1.00, 16: 1.01, 32: 1.02, 64: 1.26, 128: 1.10, 256: 1.23, 512: 1.28,
      1024: 1.38, 2048: 1.73, 4096: 3.13, 8192: 3.88, 16384: 5.52, 32768: 9.16, 65536: 12.04,
      131072: 21.14, 262144: 32.11, 524288: 53.35, 1048576: 95.93 }
  - op: bcast
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      1: 2.35, 2: 1.94, 4: 1.91, 8: 1.91, 16: 1.91, 32: 2.07, 64: 2.30, 128: 2.81, 256: 3.35, 512: 3.28,
      1024: 3.79, 2048: 4.89, 4096: 7.03, 8192: 10.34, 16384: 19.23, 32768: 28.86, 65536: 51.02,
      131072: 96.30, 262144: 178.95, 524288: 341.04, 1048576: 447.17 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      1: 2.26, 2: 2.48, 4: 2.99, 8: 2.43, 16: 2.34, 32: 2.65, 64: 2.95, 128: 3.52, 256: 3.82, 512: 4.07,
      1024: 4.89, 2048: 6.60, 4096: 10.47, 8192: 16.69, 16384: 29.64, 32768: 52.69, 65536: 100.14,
      131072: 204.50, 262144: 413.81, 524288: 829.00, 1048576: 1652.15 }
  - op: bcast
    benchmark: osu
    ranks: 8
    algorithm: linear
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 0.65, 2: 0.71, 4: 0.67, 8: 0.65, 16: 0.66, 32: 0.88, 64: 0.86, 128: 1.32, 256: 1.36, 512: 1.38,
      1024: 1.76, 2048: 2.34, 4096: 3.34, 8192: 4.90, 16384: 8.20, 32768: 14.53, 65536: 28.70,
      131072: 56.51, 262144: 111.96, 524288: 225.82, 1048576: 429.02 }
  - op: bcast
    benchmark: osu
    ranks: 24
    algorithm: linear
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 2.60, 2: 2.64, 4: 2.65, 8: 2.61, 16: 2.62, 32: 3.26, 64: 3.06, 128: 5.96, 256: 6.10, 512: 6.31,
      1024: 8.49, 2048: 10.22, 4096: 14.22, 8192: 20.57, 16384: 22.00, 32768: 48.98, 65536: 109.24,
      131072: 226.10, 262144: 459.41, 524288: 943.60, 1048576: 1809.88 }
  - op: bcast
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    algorithm: linear
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 3.32, 2: 3.36, 4: 3.34, 8: 3.34, 16: 3.42, 32: 3.78, 64: 3.80, 128: 7.79, 256: 8.08, 512: 8.35,
      1024: 11.36, 2048: 14.07, 4096: 19.41, 8192: 28.50, 16384: 21.37, 32768: 45.37, 65536: 94.14,
      131072: 193.38, 262144: 390.12, 524288: 799.17, 1048576: 1538.29 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: linear
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 4.94, 2: 5.17, 4: 4.97, 8: 4.91, 16: 4.92, 32: 5.35, 64: 5.68, 128: 10.52, 256: 10.95,
      512: 11.47, 1024: 15.22, 2048: 19.32, 4096: 28.33, 8192: 39.76, 16384: 28.27, 32768: 54.10,
      65536: 105.36, 131072: 240.86, 262144: 480.47, 524288: 968.72, 1048576: 1893.51 }
  - op: bcast
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    algorithm: linear
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      1: 1.02, 2: 1.00, 4: 1.00, 8: 0.99, 16: 1.00, 32: 1.02, 64: 1.25, 128: 1.09, 256: 1.21, 512: 1.26,
      1024: 1.38, 2048: 1.73, 4096: 3.15, 8192: 4.01, 16384: 5.67, 32768: 9.26, 65536: 12.10,
      131072: 21.29, 262144: 32.05, 524288: 53.41, 1048576: 95.89 }
  - op: bcast
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    algorithm: linear
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      1: 2.34, 2: 2.29, 4: 2.30, 8: 2.31, 16: 2.32, 32: 2.47, 64: 2.75, 128: 3.58, 256: 4.13, 512: 4.24,
      1024: 5.21, 2048: 6.76, 4096: 10.13, 8192: 15.22, 16384: 13.01, 32768: 20.56, 65536: 35.61,
      131072: 65.14, 262144: 182.97, 524288: 366.06, 1048576: 657.99 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: linear
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_linear.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      1: 4.44, 2: 4.68, 4: 4.51, 8: 4.46, 16: 4.47, 32: 4.79, 64: 4.97, 128: 7.49, 256: 8.21, 512: 8.66,
      1024: 11.59, 2048: 16.11, 4096: 24.84, 8192: 37.84, 16384: 26.25, 32768: 46.65, 65536: 75.82,
      131072: 255.02, 262144: 508.88, 524288: 955.26, 1048576: 1912.77 }
  - op: bcast
    benchmark: osu
    ranks: 8
    algorithm: chain
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 0.55, 2: 0.58, 4: 0.56, 8: 0.56, 16: 0.56, 32: 0.67, 64: 0.66, 128: 1.08, 256: 1.11, 512: 1.18,
      1024: 1.46, 2048: 1.93, 4096: 2.83, 8192: 4.30, 16384: 10.55, 32768: 16.09, 65536: 28.39,
      131072: 51.74, 262144: 98.91, 524288: 193.07, 1048576: 350.71 }
  - op: bcast
    benchmark: osu
    ranks: 24
    algorithm: chain
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 2.67, 2: 2.34, 4: 2.31, 8: 2.29, 16: 2.32, 32: 2.70, 64: 3.08, 128: 3.71, 256: 3.72, 512: 3.96,
      1024: 4.68, 2048: 5.74, 4096: 8.15, 8192: 11.88, 16384: 26.46, 32768: 40.45, 65536: 69.76,
      131072: 128.03, 262144: 251.16, 524288: 486.68, 1048576: 900.60 }
  - op: bcast
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    algorithm: chain
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 2.55, 2: 2.55, 4: 2.56, 8: 2.54, 16: 2.54, 32: 3.49, 64: 2.96, 128: 3.95, 256: 4.17, 512: 4.47,
      1024: 5.23, 2048: 6.66, 4096: 9.97, 8192: 14.69, 16384: 30.02, 32768: 44.69, 65536: 74.21,
      131072: 133.44, 262144: 251.45, 524288: 483.14, 1048576: 934.99 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: chain
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 4.13, 2: 4.09, 4: 5.04, 8: 4.19, 16: 4.12, 32: 4.51, 64: 4.60, 128: 5.59, 256: 5.95, 512: 6.26,
      1024: 7.28, 2048: 9.26, 4096: 13.49, 8192: 20.01, 16384: 39.54, 32768: 56.49, 65536: 87.99,
      131072: 154.65, 262144: 283.24, 524288: 543.66, 1048576: 1072.15 }
  - op: bcast
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    algorithm: chain
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      1: 1.03, 2: 1.02, 4: 1.02, 8: 1.01, 16: 1.02, 32: 1.03, 64: 1.26, 128: 1.10, 256: 1.22, 512: 1.26,
      1024: 1.38, 2048: 1.74, 4096: 3.14, 8192: 3.97, 16384: 5.69, 32768: 9.19, 65536: 12.17,
      131072: 21.19, 262144: 32.19, 524288: 53.43, 1048576: 96.03 }
  - op: bcast
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    algorithm: chain
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      1: 2.50, 2: 2.46, 4: 2.48, 8: 2.46, 16: 2.57, 32: 3.02, 64: 3.36, 128: 3.00, 256: 3.69, 512: 3.99,
      1024: 4.53, 2048: 6.36, 4096: 9.42, 8192: 13.22, 16384: 18.44, 32768: 27.62, 65536: 43.47,
      131072: 76.04, 262144: 233.57, 524288: 459.94, 1048576: 926.57 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: chain
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      1: 8.71, 2: 7.23, 4: 7.30, 8: 7.25, 16: 7.25, 32: 7.45, 64: 9.34, 128: 9.66, 256: 11.64, 512: 12.88,
      1024: 13.86, 2048: 19.24, 4096: 27.11, 8192: 38.17, 16384: 50.45, 32768: 70.62, 65536: 109.84,
      131072: 318.21, 262144: 577.57, 524288: 1100.43, 1048576: 2175.91 }
  - op: bcast
    benchmark: osu
    ranks: 8
    algorithm: binary
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 0.69, 2: 0.69, 4: 0.69, 8: 0.68, 16: 0.68, 32: 0.84, 64: 0.83, 128: 1.16, 256: 1.22, 512: 1.31,
      1024: 1.56, 2048: 2.07, 4096: 3.07, 8192: 4.64, 16384: 11.63, 32768: 16.70, 65536: 28.57,
      131072: 51.51, 262144: 97.16, 524288: 185.72, 1048576: 360.36 }
  - op: bcast
    benchmark: osu
    ranks: 24
    algorithm: binary
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 2.07, 2: 2.07, 4: 2.03, 8: 2.06, 16: 2.03, 32: 2.38, 64: 2.62, 128: 3.34, 256: 3.36, 512: 3.56,
      1024: 4.25, 2048: 5.24, 4096: 7.61, 8192: 11.24, 16384: 24.46, 32768: 37.85, 65536: 66.45,
      131072: 119.90, 262144: 228.95, 524288: 433.16, 1048576: 813.90 }
  - op: bcast
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    algorithm: binary
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 2.35, 2: 2.31, 4: 2.35, 8: 2.33, 16: 2.49, 32: 3.05, 64: 2.93, 128: 3.88, 256: 4.10, 512: 4.36,
      1024: 5.10, 2048: 6.47, 4096: 9.18, 8192: 13.45, 16384: 27.22, 32768: 42.55, 65536: 73.49,
      131072: 140.94, 262144: 272.70, 524288: 527.92, 1048576: 996.18 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: binary
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by core"
    microseconds: {
      1: 3.34, 2: 3.34, 4: 3.87, 8: 3.49, 16: 3.32, 32: 3.76, 64: 3.78, 128: 4.93, 256: 5.21, 512: 5.52,
      1024: 6.57, 2048: 8.38, 4096: 12.20, 8192: 18.92, 16384: 35.51, 32768: 57.13, 65536: 104.18,
      131072: 225.93, 262144: 446.08, 524288: 869.86, 1048576: 1671.17 }
  - op: bcast
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    algorithm: binary
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      1: 1.03, 2: 1.01, 4: 1.02, 8: 1.01, 16: 1.02, 32: 1.04, 64: 1.26, 128: 1.10, 256: 1.22, 512: 1.26,
      1024: 1.39, 2048: 1.73, 4096: 3.12, 8192: 3.90, 16384: 5.57, 32768: 9.03, 65536: 12.13,
      131072: 21.17, 262144: 32.18, 524288: 53.36, 1048576: 95.95 }
  - op: bcast
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    algorithm: binary
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      1: 1.89, 2: 1.90, 4: 1.91, 8: 1.90, 16: 1.91, 32: 2.20, 64: 2.71, 128: 3.28, 256: 3.14, 512: 3.32,
      1024: 3.92, 2048: 5.39, 4096: 7.99, 8192: 11.69, 16384: 21.60, 32768: 32.10, 65536: 53.63,
      131072: 97.17, 262144: 169.92, 524288: 321.96, 1048576: 585.18 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: binary
    set: { placement: cyclic }
    source: giuliofantuzzi
    file: "exercise1/bcast/results_bcast/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.5, map-by node"
    microseconds: {
      1: 2.42, 2: 2.40, 4: 2.41, 8: 2.76, 16: 2.75, 32: 2.74, 64: 3.12, 128: 3.66, 256: 3.96, 512: 4.26,
      1024: 5.14, 2048: 6.92, 4096: 10.17, 8192: 14.88, 16384: 30.26, 32768: 45.93, 65536: 77.29,
      131072: 133.81, 262144: 244.49, 524288: 466.84, 1048576: 866.12 }
  - op: bcast
    benchmark: osu
    ranks: 8
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 0.67, 2: 0.66, 4: 0.65, 8: 0.68, 16: 0.69, 32: 0.84, 64: 0.82, 128: 1.16, 256: 1.17, 512: 1.26,
      1024: 1.54, 2048: 2.11, 4096: 3.11, 8192: 4.68, 16384: 10.85, 32768: 15.11, 65536: 29.35,
      131072: 57.56, 262144: 114.67, 524288: 230.50, 1048576: 403.67 }
  - op: bcast
    benchmark: osu
    ranks: 8
    statistic: slowest
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 1.00, 2: 0.99, 4: 0.96, 8: 0.88, 16: 0.90, 32: 1.15, 64: 1.23, 128: 1.62, 256: 1.62, 512: 1.77,
      1024: 2.15, 2048: 2.95, 4096: 4.22, 8192: 6.39, 16384: 15.22, 32768: 17.54, 65536: 32.30,
      131072: 61.18, 262144: 118.86, 524288: 234.73, 1048576: 431.16 }
  - op: bcast
    benchmark: osu
    ranks: 24
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 1.75, 2: 1.74, 4: 1.73, 8: 1.73, 16: 1.72, 32: 2.09, 64: 2.04, 128: 3.18, 256: 3.25, 512: 3.52,
      1024: 4.25, 2048: 5.46, 4096: 7.51, 8192: 10.93, 16384: 24.53, 32768: 44.14, 65536: 84.70,
      131072: 162.89, 262144: 313.78, 524288: 599.85, 1048576: 843.85 }
  - op: bcast
    benchmark: osu
    ranks: 24
    statistic: slowest
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 3.06, 2: 3.02, 4: 2.98, 8: 2.98, 16: 2.98, 32: 3.38, 64: 3.34, 128: 5.26, 256: 5.32, 512: 5.69,
      1024: 6.72, 2048: 8.51, 4096: 10.47, 8192: 15.35, 16384: 36.51, 32768: 66.42, 65536: 129.45,
      131072: 246.27, 262144: 477.13, 524288: 894.75, 1048576: 888.71 }
  - op: bcast
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 2.11, 2: 2.11, 4: 2.09, 8: 2.07, 16: 2.09, 32: 2.43, 64: 2.55, 128: 3.29, 256: 3.52, 512: 3.79,
      1024: 4.48, 2048: 6.16, 4096: 8.38, 8192: 12.42, 16384: 18.66, 32768: 31.56, 65536: 63.19,
      131072: 128.30, 262144: 255.54, 524288: 509.90, 1048576: 986.52 }
  - op: bcast
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    statistic: slowest
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 3.72, 2: 3.73, 4: 3.69, 8: 3.69, 16: 3.69, 32: 4.24, 64: 4.57, 128: 5.33, 256: 5.73, 512: 6.31,
      1024: 7.40, 2048: 8.74, 4096: 12.10, 8192: 17.65, 16384: 24.51, 32768: 38.70, 65536: 76.47,
      131072: 163.33, 262144: 322.93, 524288: 644.46, 1048576: 1273.13 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 2.93, 2: 2.91, 4: 2.92, 8: 2.89, 16: 3.04, 32: 3.25, 64: 3.52, 128: 4.50, 256: 4.56, 512: 4.80,
      1024: 5.70, 2048: 7.61, 4096: 10.46, 8192: 14.92, 16384: 21.15, 32768: 33.87, 65536: 61.67,
      131072: 131.27, 262144: 259.37, 524288: 494.26, 1048576: 874.17 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    statistic: slowest
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 4.76, 2: 4.74, 4: 4.75, 8: 4.72, 16: 4.88, 32: 5.27, 64: 5.59, 128: 6.77, 256: 6.69, 512: 7.15,
      1024: 8.42, 2048: 11.11, 4096: 15.77, 8192: 22.02, 16384: 27.93, 32768: 46.26, 65536: 83.48,
      131072: 163.72, 262144: 327.59, 524288: 620.42, 1048576: 1047.70 }
  - op: bcast
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 1.03, 2: 1.01, 4: 1.02, 8: 1.01, 16: 1.01, 32: 1.04, 64: 1.28, 128: 1.13, 256: 1.25, 512: 1.29,
      1024: 1.40, 2048: 1.77, 4096: 3.15, 8192: 4.00, 16384: 5.53, 32768: 8.24, 65536: 11.87,
      131072: 17.25, 262144: 28.01, 524288: 49.98, 1048576: 93.79 }
  - op: bcast
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    statistic: slowest
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 1.94, 2: 1.91, 4: 1.93, 8: 1.92, 16: 1.93, 32: 1.97, 64: 2.45, 128: 2.13, 256: 2.36, 512: 2.41,
      1024: 2.60, 2048: 3.29, 4096: 3.27, 8192: 4.08, 16384: 5.71, 32768: 8.36, 65536: 12.81,
      131072: 18.22, 262144: 28.96, 524288: 50.95, 1048576: 94.74 }
  - op: bcast
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    set: { placement: cyclic }
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 1.92, 2: 1.89, 4: 1.88, 8: 1.88, 16: 1.89, 32: 2.03, 64: 2.31, 128: 2.64, 256: 3.11, 512: 3.24,
      1024: 3.74, 2048: 4.85, 4096: 7.00, 8192: 9.99, 16384: 19.02, 32768: 29.37, 65536: 53.01,
      131072: 101.04, 262144: 181.12, 524288: 354.75, 1048576: 429.33 }
  - op: bcast
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    statistic: slowest
    set: { placement: cyclic }
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 3.24, 2: 3.23, 4: 3.20, 8: 3.21, 16: 3.21, 32: 3.36, 64: 3.80, 128: 4.38, 256: 5.39, 512: 5.52,
      1024: 6.29, 2048: 7.83, 4096: 10.92, 8192: 14.94, 16384: 27.84, 32768: 42.34, 65536: 73.56,
      131072: 135.87, 262144: 244.64, 524288: 473.59, 1048576: 444.63 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    set: { placement: cyclic }
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 2.29, 2: 2.26, 4: 2.26, 8: 2.26, 16: 2.28, 32: 2.70, 64: 2.95, 128: 3.56, 256: 3.78, 512: 4.47,
      1024: 4.86, 2048: 6.83, 4096: 10.43, 8192: 16.85, 16384: 29.39, 32768: 53.53, 65536: 102.78,
      131072: 207.66, 262144: 418.14, 524288: 848.36, 1048576: 1692.81 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    statistic: slowest
    set: { placement: cyclic }
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_default.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 3.90, 2: 3.84, 4: 3.83, 8: 3.83, 16: 3.87, 32: 4.68, 64: 5.31, 128: 5.78, 256: 6.03, 512: 7.41,
      1024: 7.52, 2048: 11.39, 4096: 17.12, 8192: 27.25, 16384: 45.66, 32768: 84.60, 65536: 162.36,
      131072: 307.97, 262144: 612.81, 524288: 1225.40, 1048576: 2411.75 }
  - op: bcast
    benchmark: osu
    ranks: 8
    algorithm: chain
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 0.57, 2: 0.54, 4: 0.54, 8: 0.53, 16: 0.55, 32: 0.66, 64: 0.67, 128: 1.10, 256: 1.11, 512: 1.17,
      1024: 1.47, 2048: 1.91, 4096: 2.85, 8192: 4.39, 16384: 10.13, 32768: 16.98, 65536: 30.15,
      131072: 56.11, 262144: 108.53, 524288: 216.19, 1048576: 406.10 }
  - op: bcast
    benchmark: osu
    ranks: 8
    statistic: slowest
    algorithm: chain
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 0.82, 2: 0.77, 4: 0.77, 8: 0.77, 16: 0.78, 32: 0.99, 64: 1.00, 128: 1.57, 256: 1.61, 512: 1.69,
      1024: 2.13, 2048: 2.79, 4096: 4.09, 8192: 6.10, 16384: 12.17, 32768: 19.53, 65536: 33.76,
      131072: 61.96, 262144: 118.90, 524288: 239.66, 1048576: 452.63 }
  - op: bcast
    benchmark: osu
    ranks: 24
    algorithm: chain
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 2.71, 2: 2.31, 4: 2.29, 8: 2.28, 16: 2.34, 32: 2.80, 64: 2.77, 128: 3.55, 256: 3.65, 512: 4.02,
      1024: 4.97, 2048: 5.72, 4096: 8.37, 8192: 12.06, 16384: 27.54, 32768: 42.80, 65536: 72.40,
      131072: 131.71, 262144: 257.35, 524288: 514.03, 1048576: 1004.15 }
  - op: bcast
    benchmark: osu
    ranks: 24
    statistic: slowest
    algorithm: chain
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 4.08, 2: 3.57, 4: 3.49, 8: 3.51, 16: 3.57, 32: 4.34, 64: 4.33, 128: 5.43, 256: 5.57, 512: 6.00,
      1024: 7.56, 2048: 8.88, 4096: 12.78, 8192: 18.67, 16384: 41.02, 32768: 63.05, 65536: 107.27,
      131072: 193.88, 262144: 376.43, 524288: 746.93, 1048576: 1491.55 }
  - op: bcast
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    algorithm: chain
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 2.53, 2: 2.51, 4: 2.52, 8: 2.54, 16: 2.52, 32: 2.99, 64: 3.11, 128: 4.01, 256: 4.13, 512: 4.68,
      1024: 5.22, 2048: 6.70, 4096: 9.81, 8192: 14.48, 16384: 29.77, 32768: 45.55, 65536: 76.61,
      131072: 138.54, 262144: 251.00, 524288: 487.87, 1048576: 927.84 }
  - op: bcast
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    statistic: slowest
    algorithm: chain
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 5.25, 2: 5.20, 4: 5.23, 8: 5.25, 16: 5.23, 32: 5.96, 64: 6.34, 128: 7.84, 256: 8.42, 512: 9.53,
      1024: 10.49, 2048: 13.37, 4096: 18.67, 8192: 26.68, 16384: 47.03, 32768: 73.63, 65536: 123.74,
      131072: 226.65, 262144: 419.74, 524288: 816.58, 1048576: 1611.22 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: chain
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 4.11, 2: 4.08, 4: 4.06, 8: 4.09, 16: 4.06, 32: 4.56, 64: 5.18, 128: 5.60, 256: 5.94, 512: 6.29,
      1024: 7.31, 2048: 9.28, 4096: 13.57, 8192: 19.79, 16384: 46.38, 32768: 60.20, 65536: 93.18,
      131072: 162.31, 262144: 302.65, 524288: 587.07, 1048576: 1193.63 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    statistic: slowest
    algorithm: chain
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 8.76, 2: 8.61, 4: 8.64, 8: 8.64, 16: 8.59, 32: 9.48, 64: 10.50, 128: 11.05, 256: 11.57,
      512: 12.19, 1024: 13.98, 2048: 17.63, 4096: 24.18, 8192: 34.73, 16384: 98.66, 32768: 102.35,
      65536: 162.87, 131072: 292.84, 262144: 553.52, 524288: 1082.18, 1048576: 2334.86 }
  - op: bcast
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    algorithm: chain
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 1.02, 2: 1.01, 4: 1.02, 8: 1.01, 16: 1.02, 32: 1.03, 64: 1.29, 128: 1.11, 256: 1.25, 512: 1.29,
      1024: 1.42, 2048: 1.77, 4096: 3.15, 8192: 3.94, 16384: 5.51, 32768: 8.16, 65536: 11.75,
      131072: 17.09, 262144: 28.31, 524288: 49.85, 1048576: 93.86 }
  - op: bcast
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    statistic: slowest
    algorithm: chain
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 1.93, 2: 1.92, 4: 1.92, 8: 1.91, 16: 1.92, 32: 1.96, 64: 2.45, 128: 2.10, 256: 2.35, 512: 2.40,
      1024: 2.62, 2048: 3.27, 4096: 3.28, 8192: 4.01, 16384: 5.70, 32768: 8.31, 65536: 12.68,
      131072: 18.09, 262144: 29.25, 524288: 50.79, 1048576: 94.82 }
  - op: bcast
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    algorithm: chain
    set: { placement: cyclic }
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 2.49, 2: 2.49, 4: 2.50, 8: 2.49, 16: 2.49, 32: 2.55, 64: 3.40, 128: 3.01, 256: 3.71, 512: 3.99,
      1024: 4.75, 2048: 6.17, 4096: 8.90, 8192: 12.56, 16384: 18.18, 32768: 26.99, 65536: 42.89,
      131072: 73.15, 262144: 240.84, 524288: 490.63, 1048576: 990.72 }
  - op: bcast
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    statistic: slowest
    algorithm: chain
    set: { placement: cyclic }
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 4.85, 2: 4.84, 4: 4.86, 8: 4.82, 16: 4.83, 32: 4.94, 64: 6.69, 128: 5.86, 256: 7.17, 512: 7.63,
      1024: 8.82, 2048: 11.73, 4096: 16.28, 8192: 22.45, 16384: 31.70, 32768: 45.70, 65536: 71.81,
      131072: 116.26, 262144: 313.64, 524288: 633.22, 1048576: 1279.45 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: chain
    set: { placement: cyclic }
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 7.24, 2: 7.38, 4: 7.37, 8: 7.24, 16: 7.27, 32: 7.44, 64: 9.53, 128: 9.94, 256: 12.06, 512: 12.87,
      1024: 14.55, 2048: 19.80, 4096: 27.64, 8192: 39.05, 16384: 51.50, 32768: 71.62, 65536: 110.93,
      131072: 249.60, 262144: 602.82, 524288: 1228.37, 1048576: 2413.77 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    statistic: slowest
    algorithm: chain
    set: { placement: cyclic }
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_chain.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 14.11, 2: 14.41, 4: 14.23, 8: 14.12, 16: 14.16, 32: 14.52, 64: 20.00, 128: 20.92, 256: 25.14,
      512: 26.49, 1024: 29.41, 2048: 39.44, 4096: 53.93, 8192: 74.02, 16384: 96.28, 32768: 130.36,
      65536: 196.84, 131072: 402.62, 262144: 989.19, 524288: 2018.37, 1048576: 3957.34 }
  - op: bcast
    benchmark: osu
    ranks: 8
    algorithm: binary
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 0.70, 2: 0.68, 4: 0.68, 8: 0.67, 16: 0.68, 32: 0.85, 64: 0.84, 128: 1.14, 256: 1.17, 512: 1.29,
      1024: 1.55, 2048: 2.04, 4096: 3.04, 8192: 4.64, 16384: 11.59, 32768: 17.97, 65536: 31.43,
      131072: 57.83, 262144: 110.98, 524288: 212.75, 1048576: 406.63 }
  - op: bcast
    benchmark: osu
    ranks: 8
    statistic: slowest
    algorithm: binary
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 0.95, 2: 0.92, 4: 0.93, 8: 0.91, 16: 0.91, 32: 1.18, 64: 1.17, 128: 1.49, 256: 1.52, 512: 1.76,
      1024: 2.07, 2048: 2.74, 4096: 4.08, 8192: 6.17, 16384: 15.45, 32768: 23.13, 65536: 40.07,
      131072: 73.35, 262144: 142.65, 524288: 274.82, 1048576: 527.87 }
  - op: bcast
    benchmark: osu
    ranks: 24
    algorithm: binary
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 2.02, 2: 2.04, 4: 2.02, 8: 2.05, 16: 2.01, 32: 2.42, 64: 2.39, 128: 3.25, 256: 3.31, 512: 3.47,
      1024: 4.21, 2048: 5.24, 4096: 7.82, 8192: 11.61, 16384: 25.35, 32768: 40.55, 65536: 71.63,
      131072: 131.42, 262144: 249.34, 524288: 480.59, 1048576: 925.00 }
  - op: bcast
    benchmark: osu
    ranks: 24
    statistic: slowest
    algorithm: binary
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 3.11, 2: 3.15, 4: 3.10, 8: 3.14, 16: 3.09, 32: 3.54, 64: 3.52, 128: 4.83, 256: 4.92, 512: 5.16,
      1024: 6.19, 2048: 7.46, 4096: 10.51, 8192: 15.74, 16384: 31.65, 32768: 49.45, 65536: 89.91,
      131072: 167.06, 262144: 318.01, 524288: 618.98, 1048576: 1184.34 }
  - op: bcast
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    algorithm: binary
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 2.35, 2: 2.32, 4: 2.32, 8: 2.32, 16: 2.32, 32: 2.83, 64: 2.92, 128: 3.86, 256: 4.09, 512: 4.34,
      1024: 5.21, 2048: 6.53, 4096: 9.35, 8192: 13.66, 16384: 27.51, 32768: 43.46, 65536: 78.86,
      131072: 152.65, 262144: 293.59, 524288: 568.40, 1048576: 1101.22 }
  - op: bcast
    benchmark: osu
    ranks: 32
    ranks_per_node: 24
    statistic: slowest
    algorithm: binary
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 3.85, 2: 3.80, 4: 3.81, 8: 3.80, 16: 3.80, 32: 4.45, 64: 4.77, 128: 6.18, 256: 6.77, 512: 7.26,
      1024: 8.57, 2048: 10.98, 4096: 15.13, 8192: 22.06, 16384: 37.61, 32768: 60.28, 65536: 108.99,
      131072: 204.12, 262144: 390.06, 524288: 752.25, 1048576: 1450.92 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: binary
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 3.31, 2: 3.33, 4: 3.31, 8: 3.33, 16: 3.30, 32: 3.77, 64: 3.85, 128: 5.09, 256: 5.13, 512: 5.60,
      1024: 6.58, 2048: 8.34, 4096: 12.12, 8192: 18.58, 16384: 35.26, 32768: 59.36, 65536: 108.91,
      131072: 238.18, 262144: 462.82, 524288: 916.47, 1048576: 1795.85 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    statistic: slowest
    algorithm: binary
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by core"
    held_out: true
    microseconds: {
      1: 5.09, 2: 5.09, 4: 5.07, 8: 5.10, 16: 5.06, 32: 5.54, 64: 5.52, 128: 7.34, 256: 7.62, 512: 8.54,
      1024: 10.17, 2048: 13.28, 4096: 19.66, 8192: 31.38, 16384: 48.29, 32768: 84.44, 65536: 165.08,
      131072: 311.98, 262144: 607.35, 524288: 1197.32, 1048576: 2340.89 }
  - op: bcast
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    algorithm: binary
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 1.02, 2: 1.00, 4: 1.01, 8: 1.00, 16: 1.02, 32: 1.05, 64: 1.27, 128: 1.11, 256: 1.24, 512: 1.28,
      1024: 1.40, 2048: 1.78, 4096: 3.15, 8192: 4.02, 16384: 5.66, 32768: 8.26, 65536: 11.74,
      131072: 17.16, 262144: 27.94, 524288: 49.93, 1048576: 93.63 }
  - op: bcast
    benchmark: osu
    ranks: 2
    ranks_per_node: 1
    statistic: slowest
    algorithm: binary
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 1.93, 2: 1.89, 4: 1.91, 8: 1.89, 16: 1.92, 32: 1.99, 64: 2.42, 128: 2.11, 256: 2.34, 512: 2.39,
      1024: 2.58, 2048: 3.27, 4096: 3.28, 8192: 4.07, 16384: 5.86, 32768: 8.41, 65536: 12.67,
      131072: 18.11, 262144: 28.89, 524288: 50.87, 1048576: 94.57 }
  - op: bcast
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    algorithm: binary
    set: { placement: cyclic }
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 1.93, 2: 1.90, 4: 1.90, 8: 1.90, 16: 1.91, 32: 2.31, 64: 2.74, 128: 2.81, 256: 3.00, 512: 3.34,
      1024: 3.96, 2048: 5.47, 4096: 7.95, 8192: 11.69, 16384: 21.15, 32768: 32.12, 65536: 55.02,
      131072: 100.93, 262144: 176.04, 524288: 339.32, 1048576: 619.68 }
  - op: bcast
    benchmark: osu
    ranks: 16
    ranks_per_node: 8
    statistic: slowest
    algorithm: binary
    set: { placement: cyclic }
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 2.73, 2: 2.73, 4: 2.69, 8: 2.72, 16: 2.71, 32: 3.19, 64: 4.24, 128: 3.48, 256: 3.68, 512: 4.02,
      1024: 4.80, 2048: 6.88, 4096: 10.15, 8192: 14.54, 16384: 27.62, 32768: 39.72, 65536: 65.64,
      131072: 117.75, 262144: 204.03, 524288: 393.35, 1048576: 737.15 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    algorithm: binary
    set: { placement: cyclic }
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 2.45, 2: 2.41, 4: 2.41, 8: 2.40, 16: 2.41, 32: 2.85, 64: 3.17, 128: 3.65, 256: 3.99, 512: 4.60,
      1024: 5.15, 2048: 6.88, 4096: 10.22, 8192: 14.88, 16384: 30.25, 32768: 46.40, 65536: 81.77,
      131072: 142.83, 262144: 262.51, 524288: 509.75, 1048576: 975.88 }
  - op: bcast
    benchmark: osu
    ranks: 48
    ranks_per_node: 24
    statistic: slowest
    algorithm: binary
    set: { placement: cyclic }
    source: mzampar
    file: "Excercise_1/bcast/results/bcast_binarytree.csv"
    note: "OSU 7.3, Open MPI 4.1.6, map-by node"
    held_out: true
    microseconds: {
      1: 3.39, 2: 3.33, 4: 3.34, 8: 3.32, 16: 3.34, 32: 3.65, 64: 4.38, 128: 4.31, 256: 4.66, 512: 5.52,
      1024: 6.20, 2048: 8.11, 4096: 12.28, 8192: 18.41, 16384: 34.92, 32768: 52.94, 65536: 94.13,
      131072: 165.69, 262144: 311.03, 524288: 601.71, 1048576: 1163.77 }
