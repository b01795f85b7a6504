# Published benchmark results. The credit is their publishers'; docs/accuracy.md explains the keys.
config:
  machine: { preset: archer2 }

causes:
  - { ops: [shift], from: 1 KiB, why: "the benchmark's two buffers stay in cache, while the model sends all through memory" }
  - { ops: [pingpong], why: "a lone pair works in cache, and the preset follows collectives on full nodes" }
  - { ops: [alltoallv], to: 1 KiB, why: "the two versions of Cray MPICH differ threefold in their rate of small messages" }
  - { ops: [allreduce], from: 1 KiB, why: "neighbouring cores share a cache, which the model lacks" }
  - { why: "Cray's algorithms are closed, and are stood in for by open ones" }

sources:
  hpc-uk:
    credit: "EPCC (ARCHER benchmarks)"
    url: https://github.com/hpc-uk/archer-benchmarks/blob/f644ea4/

curves:
  - op: pingpong
    benchmark: imb
    ranks: 2
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015_pingpong/IMB_PingPong_1nodes_CrayMPICH_intraccx_202012171721.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, cores 0,1"
    microseconds: {
      0: 0.33, 1: 0.30, 2: 0.30, 4: 0.36, 8: 0.34, 16: 0.30, 32: 0.32, 64: 0.31, 128: 0.30, 256: 0.34,
      512: 0.33, 1024: 0.35, 2048: 0.40, 4096: 0.49, 8192: 0.65, 16384: 0.95, 32768: 1.32, 65536: 1.97,
      131072: 3.13, 262144: 7.05, 524288: 14.38, 1048576: 25.98, 2097152: 52.60, 4194304: 192.90 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    peer: 16
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015_pingpong/IMB_PingPong_1nodes_CrayMPICH_intrasocket_202012171724.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, cores 0,16"
    microseconds: {
      0: 0.55, 1: 0.80, 2: 0.72, 4: 0.78, 8: 0.76, 16: 0.69, 32: 0.68, 64: 0.68, 128: 0.64, 256: 0.68,
      512: 0.69, 1024: 0.75, 2048: 0.89, 4096: 1.46, 8192: 1.41, 16384: 1.91, 32768: 2.48, 65536: 2.72,
      131072: 4.06, 262144: 8.12, 524288: 15.46, 1048576: 27.60, 2097152: 52.25, 4194304: 108.18 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    peer: 64
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015_pingpong/IMB_PingPong_1nodes_CrayMPICH_intranode_202012171726.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, cores 0,64"
    microseconds: {
      0: 0.86, 1: 1.27, 2: 1.26, 4: 1.28, 8: 1.27, 16: 1.15, 32: 1.11, 64: 1.10, 128: 1.04, 256: 1.09,
      512: 1.18, 1024: 1.21, 2048: 1.48, 4096: 2.54, 8192: 2.29, 16384: 3.10, 32768: 3.75, 65536: 3.50,
      131072: 5.05, 262144: 9.33, 524288: 16.96, 1048576: 27.98, 2097152: 53.19, 4194304: 108.40 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    peer: 8
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015_pingpong/IMB_PingPong_1nodes_CrayMPICH_intranuma_202012171722.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, cores 0,8"
    microseconds: {
      0: 0.60, 1: 0.76, 2: 0.73, 4: 0.73, 8: 0.74, 16: 0.62, 32: 0.64, 64: 0.64, 128: 0.62, 256: 0.63,
      512: 0.67, 1024: 0.72, 2048: 0.85, 4096: 1.39, 8192: 1.37, 16384: 1.86, 32768: 2.39, 65536: 2.59,
      131072: 3.96, 262144: 8.08, 524288: 15.99, 1048576: 27.92, 2097152: 53.11, 4194304: 106.20 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    peer: 16
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_PingPong_1nodes_CrayMPICH_202009240809.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, ranks 0,1 of a full node"
    microseconds: {
      0: 0.60, 1: 0.74, 2: 0.73, 4: 0.77, 8: 0.77, 16: 0.77, 32: 0.77, 64: 0.76, 128: 0.77, 256: 0.67,
      512: 0.73, 1024: 0.85, 2048: 0.95, 4096: 1.49, 8192: 1.26, 16384: 1.65, 32768: 2.12, 65536: 2.68,
      131072: 4.07, 262144: 7.53, 524288: 18.80, 1048576: 39.34, 2097152: 75.58, 4194304: 151.82 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015_pingpong/IMB_PingPong_2nodes_CrayMPICH_internode_202012171727.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15"
    microseconds: {
      0: 2.68, 1: 2.70, 2: 2.65, 4: 2.60, 8: 2.61, 16: 2.62, 32: 2.63, 64: 2.83, 128: 2.71, 256: 3.39,
      512: 3.44, 1024: 3.95, 2048: 4.19, 4096: 5.03, 8192: 5.91, 16384: 8.16, 32768: 10.21, 65536: 13.65,
      131072: 20.44, 262144: 34.51, 524288: 68.68, 1048576: 106.14, 2097152: 191.42, 4194304: 368.07 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_PingPong_2nodes_CrayMPICH_diffswitch_202102240800.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, two nodes, different switches"
    microseconds: {
      0: 2.91, 1: 2.91, 2: 2.90, 4: 2.89, 8: 2.90, 16: 2.92, 32: 2.93, 64: 2.94, 128: 3.00, 256: 3.62,
      512: 3.76, 1024: 3.91, 2048: 4.32, 4096: 5.39, 8192: 6.29, 16384: 8.36, 32768: 10.52, 65536: 13.96,
      131072: 20.92, 262144: 34.55, 524288: 64.49, 1048576: 106.82, 2097152: 193.86, 4194304: 363.39 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_PingPong_2nodes_CrayMPICH_diffswitch_202102240823.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, two nodes, different switches"
    microseconds: {
      0: 3.01, 1: 2.92, 2: 2.90, 4: 2.91, 8: 2.90, 16: 2.93, 32: 2.92, 64: 2.96, 128: 3.01, 256: 3.57,
      512: 3.71, 1024: 3.91, 2048: 4.31, 4096: 5.39, 8192: 6.35, 16384: 8.35, 32768: 10.53, 65536: 13.98,
      131072: 20.92, 262144: 34.30, 524288: 65.11, 1048576: 106.45, 2097152: 195.63, 4194304: 363.71 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_PingPong_2nodes_CrayMPICH_diffswitch_202102240844.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, two nodes, different switches"
    microseconds: {
      0: 3.04, 1: 2.91, 2: 2.92, 4: 2.90, 8: 2.90, 16: 2.92, 32: 2.92, 64: 2.94, 128: 2.98, 256: 3.64,
      512: 3.76, 1024: 3.96, 2048: 4.33, 4096: 5.40, 8192: 6.27, 16384: 8.40, 32768: 10.66, 65536: 14.03,
      131072: 20.97, 262144: 34.53, 524288: 65.18, 1048576: 106.57, 2097152: 195.57, 4194304: 364.07 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_PingPong_2nodes_CrayMPICH_diffswitch_202102241049.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, two nodes, different switches"
    microseconds: {
      0: 2.89, 1: 2.91, 2: 2.90, 4: 2.90, 8: 2.91, 16: 2.92, 32: 2.92, 64: 2.96, 128: 2.99, 256: 3.58,
      512: 3.78, 1024: 3.92, 2048: 4.31, 4096: 5.39, 8192: 6.28, 16384: 8.37, 32768: 10.56, 65536: 14.00,
      131072: 21.07, 262144: 34.53, 524288: 64.80, 1048576: 106.88, 2097152: 193.55, 4194304: 363.70 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_PingPong_2nodes_CrayMPICH_diffswitch_202102241050.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, two nodes, different switches"
    microseconds: {
      0: 2.91, 1: 2.91, 2: 2.97, 4: 2.90, 8: 2.90, 16: 2.91, 32: 2.93, 64: 2.96, 128: 3.00, 256: 3.58,
      512: 3.70, 1024: 3.91, 2048: 4.32, 4096: 5.39, 8192: 6.28, 16384: 8.36, 32768: 10.53, 65536: 13.96,
      131072: 20.92, 262144: 34.29, 524288: 64.01, 1048576: 106.98, 2097152: 193.39, 4194304: 363.39 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_PingPong_2nodes_CrayMPICH_sameswitch_202102240800.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, two nodes, same switch"
    microseconds: {
      0: 1.86, 1: 1.89, 2: 1.88, 4: 1.87, 8: 1.85, 16: 1.88, 32: 1.88, 64: 1.91, 128: 1.95, 256: 2.58,
      512: 2.67, 1024: 2.91, 2048: 3.29, 4096: 4.09, 8192: 4.98, 16384: 7.12, 32768: 9.34, 65536: 12.77,
      131072: 19.28, 262144: 33.12, 524288: 60.22, 1048576: 102.21, 2097152: 187.25, 4194304: 361.04 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_PingPong_2nodes_CrayMPICH_sameswitch_202102240823.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, two nodes, same switch"
    microseconds: {
      0: 2.02, 1: 1.88, 2: 1.87, 4: 1.87, 8: 1.88, 16: 1.90, 32: 1.90, 64: 1.92, 128: 1.94, 256: 2.56,
      512: 2.68, 1024: 2.90, 2048: 3.25, 4096: 4.08, 8192: 4.97, 16384: 7.13, 32768: 9.32, 65536: 12.73,
      131072: 19.42, 262144: 33.07, 524288: 60.22, 1048576: 102.23, 2097152: 187.24, 4194304: 361.12 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_PingPong_2nodes_CrayMPICH_sameswitch_202102240844.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, two nodes, same switch"
    microseconds: {
      0: 1.88, 1: 1.89, 2: 1.86, 4: 1.88, 8: 1.85, 16: 1.87, 32: 1.87, 64: 1.91, 128: 1.96, 256: 2.58,
      512: 2.67, 1024: 2.87, 2048: 3.24, 4096: 4.10, 8192: 4.98, 16384: 7.13, 32768: 9.33, 65536: 12.75,
      131072: 19.38, 262144: 32.95, 524288: 60.22, 1048576: 101.98, 2097152: 188.08, 4194304: 358.39 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_PingPong_2nodes_CrayMPICH_sameswitch_202102241049.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, two nodes, same switch"
    microseconds: {
      0: 1.88, 1: 1.87, 2: 1.86, 4: 1.85, 8: 1.86, 16: 1.89, 32: 1.89, 64: 1.92, 128: 1.94, 256: 2.56,
      512: 2.71, 1024: 2.88, 2048: 3.27, 4096: 4.09, 8192: 5.00, 16384: 7.10, 32768: 9.28, 65536: 12.71,
      131072: 19.66, 262144: 33.06, 524288: 60.22, 1048576: 102.48, 2097152: 188.23, 4194304: 359.62 }
  - op: pingpong
    benchmark: imb
    ranks: 2
    ranks_per_node: 1
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_PingPong_2nodes_CrayMPICH_sameswitch_202102241050.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, two nodes, same switch"
    microseconds: {
      0: 1.99, 1: 1.87, 2: 1.86, 4: 1.86, 8: 1.86, 16: 1.87, 32: 1.89, 64: 1.91, 128: 1.95, 256: 2.57,
      512: 2.70, 1024: 2.89, 2048: 3.27, 4096: 4.07, 8192: 5.00, 16384: 7.10, 32768: 9.28, 65536: 12.79,
      131072: 19.42, 262144: 33.02, 524288: 60.22, 1048576: 102.20, 2097152: 187.41, 4194304: 361.12 }
  - op: allgather
    benchmark: imb
    ranks: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgather_1nodes_CrayMPICH_202009240809.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.05, 1: 7.24, 2: 7.41, 4: 13.24, 8: 14.03, 16: 17.94, 32: 28.90, 64: 58.93, 128: 105.89,
      256: 208.95, 512: 187.09, 1024: 350.92, 2048: 575.40, 4096: 1353.21, 8192: 2673.56, 16384: 5644.11,
      32768: 10981.88, 65536: 23587.14, 131072: 47421.86, 262144: 94102.17, 524288: 184556.84,
      1048576: 357579.92, 2097152: 545958.85, 4194304: 727923.44 }
  - op: allgather
    benchmark: imb
    ranks: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgather_1nodes_CrayMPICH_202009240809.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.20, 1: 7.37, 2: 7.63, 4: 15.87, 8: 16.76, 16: 21.79, 32: 36.14, 64: 76.33, 128: 135.27,
      256: 262.15, 512: 259.67, 1024: 490.50, 2048: 628.20, 4096: 1421.17, 8192: 2824.99, 16384: 5911.39,
      32768: 11100.29, 65536: 23865.12, 131072: 47908.38, 262144: 94954.94, 524288: 185830.50,
      1048576: 360487.42, 2097152: 551151.51, 4194304: 734515.55 }
  - op: allgather
    benchmark: imb
    ranks: 256
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgather_2nodes_CrayMPICH_202009240825.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.05, 1: 11.48, 2: 17.83, 4: 18.57, 8: 22.78, 16: 34.76, 32: 67.30, 64: 120.58, 128: 231.30,
      256: 211.07, 512: 395.78, 1024: 774.22, 2048: 1222.02, 4096: 2783.30, 8192: 5324.25,
      16384: 10687.56, 32768: 22575.67, 65536: 46770.06, 131072: 93233.99, 262144: 185895.46,
      524288: 362900.29, 1048576: 712450.61, 2097152: 1076175.29 }
  - op: allgather
    benchmark: imb
    ranks: 256
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgather_2nodes_CrayMPICH_202009240825.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.44, 1: 13.80, 2: 22.55, 4: 23.49, 8: 29.02, 16: 44.61, 32: 88.28, 64: 153.11, 128: 288.99,
      256: 288.99, 512: 551.15, 1024: 1079.10, 2048: 1274.36, 4096: 2818.75, 8192: 5499.01,
      16384: 10835.45, 32768: 23185.00, 65536: 47764.37, 131072: 94755.73, 262144: 187726.33,
      524288: 365750.93, 1048576: 719751.51, 2097152: 1128124.52 }
  - op: allgather
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgather_4nodes_CrayMPICH_202009240845.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.05, 1: 21.21, 2: 22.94, 4: 28.10, 8: 41.18, 16: 75.97, 32: 132.23, 64: 244.23, 128: 234.29,
      256: 435.23, 512: 838.40, 1024: 1435.74, 2048: 2542.24, 4096: 5967.57, 8192: 11340.21,
      16384: 22837.57, 32768: 45694.61, 65536: 94360.19, 131072: 188363.11, 262144: 374131.14,
      524288: 730857.02, 1048576: 1423601.25 }
  - op: allgather
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgather_4nodes_CrayMPICH_202009240845.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.21, 1: 25.79, 2: 28.12, 4: 34.27, 8: 51.78, 16: 97.95, 32: 166.36, 64: 301.41, 128: 326.10,
      256: 609.34, 512: 1183.17, 1024: 2043.43, 2048: 2828.41, 4096: 6565.30, 8192: 12592.57,
      16384: 23928.87, 32768: 46558.98, 65536: 96156.64, 131072: 190263.53, 262144: 376478.99,
      524288: 736025.79, 1048576: 1441530.56 }
  - op: allgather
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgather_8nodes_CrayMPICH_202009240852.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 0.05, 1: 28.06, 2: 33.16, 4: 49.88, 8: 80.58, 16: 141.19, 32: 255.72, 64: 261.24, 128: 480.83,
      256: 915.83, 512: 1492.39, 1024: 2814.34, 2048: 5583.72, 4096: 14513.80, 8192: 22976.33,
      16384: 46314.17, 32768: 92729.55, 65536: 192200.78, 131072: 381028.64, 262144: 753818.07,
      524288: 1469892.52 }
  - op: allgather
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgather_8nodes_CrayMPICH_202009240852.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 0.22, 1: 34.94, 2: 41.02, 4: 61.45, 8: 102.15, 16: 173.06, 32: 318.91, 64: 365.39, 128: 677.07,
      256: 1309.00, 512: 2095.69, 1024: 3981.25, 2048: 7999.95, 4096: 19644.43, 8192: 23854.03,
      16384: 47363.98, 32768: 94366.25, 65536: 193848.03, 131072: 384654.28, 262144: 759927.39,
      524288: 1483994.39 }
  - op: allgather
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgather_8nodes_CrayMPICH_202010161135.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 0.05, 1: 30.78, 2: 35.09, 4: 49.55, 8: 82.37, 16: 141.56, 32: 257.51, 64: 261.00, 128: 475.31,
      256: 905.85, 512: 1494.82, 1024: 2812.75, 2048: 5570.00, 4096: 14516.87, 8192: 23536.63,
      16384: 46685.74, 32768: 92874.37, 65536: 192936.58, 131072: 382114.20, 262144: 753922.34,
      524288: 1465170.60 }
  - op: allgather
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgather_8nodes_CrayMPICH_202010161135.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 0.21, 1: 39.34, 2: 45.09, 4: 65.42, 8: 105.50, 16: 179.19, 32: 320.22, 64: 370.36, 128: 679.26,
      256: 1301.66, 512: 2112.39, 1024: 3982.45, 2048: 7956.34, 4096: 19582.33, 8192: 24208.91,
      16384: 47453.68, 32768: 94039.59, 65536: 195493.97, 131072: 388550.44, 262144: 759360.82,
      524288: 1478106.98 }
  - op: allgather
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgather_4nodes_CrayMPICH_diffswitch_202102240810.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.34, 1: 28.89, 2: 28.20, 4: 33.61, 8: 36.77, 16: 49.64, 32: 68.99, 64: 94.91, 128: 160.08,
      256: 272.74, 512: 487.51, 1024: 635.87, 2048: 713.23, 4096: 1233.08, 8192: 3545.87, 16384: 8900.01,
      32768: 17852.47, 65536: 36443.58, 131072: 73201.00, 262144: 144092.88, 524288: 287568.88,
      1048576: 590507.76 }
  - op: allgather
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgather_4nodes_CrayMPICH_diffswitch_202102240830.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.33, 1: 26.43, 2: 27.93, 4: 30.65, 8: 36.97, 16: 53.57, 32: 68.28, 64: 95.21, 128: 165.00,
      256: 271.76, 512: 484.64, 1024: 630.88, 2048: 722.65, 4096: 1237.66, 8192: 3555.76, 16384: 8880.83,
      32768: 17829.87, 65536: 36364.51, 131072: 72657.54, 262144: 144677.96, 524288: 287808.84,
      1048576: 590766.45 }
  - op: allgather
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgather_4nodes_CrayMPICH_diffswitch_202102240844.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.35, 1: 26.03, 2: 29.10, 4: 31.27, 8: 36.13, 16: 49.72, 32: 67.92, 64: 94.95, 128: 162.33,
      256: 271.23, 512: 483.69, 1024: 626.21, 2048: 741.31, 4096: 1257.61, 8192: 3585.46, 16384: 8896.78,
      32768: 17779.60, 65536: 36070.88, 131072: 72619.20, 262144: 144960.35, 524288: 290215.61,
      1048576: 590026.27 }
  - op: allgather
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgather_4nodes_CrayMPICH_diffswitch_202102241008.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.35, 1: 25.86, 2: 28.08, 4: 31.27, 8: 35.63, 16: 50.82, 32: 67.65, 64: 94.49, 128: 161.17,
      256: 270.54, 512: 485.81, 1024: 626.95, 2048: 733.80, 4096: 1249.29, 8192: 3561.86, 16384: 8904.05,
      32768: 17873.44, 65536: 36358.32, 131072: 72852.84, 262144: 144416.63, 524288: 290067.93,
      1048576: 589533.76 }
  - op: allgather
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgather_4nodes_CrayMPICH_diffswitch_202102241032.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.35, 1: 25.99, 2: 28.30, 4: 31.12, 8: 35.92, 16: 49.79, 32: 68.00, 64: 95.46, 128: 160.85,
      256: 269.60, 512: 497.08, 1024: 629.43, 2048: 713.11, 4096: 1262.54, 8192: 3531.20, 16384: 8910.22,
      32768: 17806.11, 65536: 36124.11, 131072: 73012.66, 262144: 144222.36, 524288: 289304.83,
      1048576: 591148.72 }
  - op: allgather
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgather_4nodes_CrayMPICH_sameswitch_202102240810.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.34, 1: 22.88, 2: 24.88, 4: 27.34, 8: 31.32, 16: 45.83, 32: 62.87, 64: 91.03, 128: 155.42,
      256: 266.47, 512: 479.26, 1024: 616.38, 2048: 748.11, 4096: 1252.84, 8192: 3556.99, 16384: 8932.66,
      32768: 17855.04, 65536: 36365.95, 131072: 72741.64, 262144: 143933.35, 524288: 286382.77,
      1048576: 588886.70 }
  - op: allgather
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgather_4nodes_CrayMPICH_sameswitch_202102240830.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.35, 1: 22.79, 2: 26.09, 4: 27.76, 8: 31.39, 16: 45.04, 32: 62.95, 64: 88.96, 128: 157.17,
      256: 266.82, 512: 483.85, 1024: 623.57, 2048: 745.06, 4096: 1243.70, 8192: 3541.44, 16384: 8919.67,
      32768: 17829.04, 65536: 36174.40, 131072: 72625.49, 262144: 144030.37, 524288: 287349.39,
      1048576: 590737.61 }
  - op: allgather
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgather_4nodes_CrayMPICH_sameswitch_202102240844.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.33, 1: 23.13, 2: 25.93, 4: 28.67, 8: 32.56, 16: 47.26, 32: 63.88, 64: 90.83, 128: 157.75,
      256: 270.57, 512: 478.17, 1024: 619.96, 2048: 744.98, 4096: 1250.25, 8192: 3535.97, 16384: 8919.77,
      32768: 17844.05, 65536: 36403.86, 131072: 72808.16, 262144: 143781.97, 524288: 287059.84,
      1048576: 589411.00 }
  - op: allgather
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgather_4nodes_CrayMPICH_sameswitch_202102241009.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.33, 1: 22.95, 2: 25.08, 4: 28.00, 8: 31.55, 16: 45.40, 32: 62.34, 64: 88.71, 128: 155.13,
      256: 268.49, 512: 485.17, 1024: 619.59, 2048: 750.68, 4096: 1244.74, 8192: 3556.80, 16384: 8878.74,
      32768: 17858.59, 65536: 36097.03, 131072: 72770.40, 262144: 143922.75, 524288: 286577.89,
      1048576: 587892.97 }
  - op: allgather
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgather_4nodes_CrayMPICH_sameswitch_202102241032.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.35, 1: 22.61, 2: 24.67, 4: 27.28, 8: 31.27, 16: 45.60, 32: 63.13, 64: 89.51, 128: 156.02,
      256: 271.45, 512: 483.85, 1024: 620.65, 2048: 747.33, 4096: 1264.06, 8192: 3531.14, 16384: 8923.95,
      32768: 17806.41, 65536: 36080.91, 131072: 72796.86, 262144: 144269.30, 524288: 287683.73,
      1048576: 590406.10 }
  - op: allgatherv
    benchmark: imb
    ranks: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgatherv_1nodes_CrayMPICH_202009240809.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.28, 1: 10.66, 2: 11.19, 4: 16.40, 8: 17.16, 16: 21.69, 32: 32.49, 64: 71.99, 128: 117.40,
      256: 219.90, 512: 199.16, 1024: 382.70, 2048: 583.83, 4096: 1379.30, 8192: 2759.84, 16384: 6006.32,
      32768: 11119.14, 65536: 23515.43, 131072: 47170.18, 262144: 94056.29, 524288: 183443.46,
      1048576: 354345.20, 2097152: 543493.97, 4194304: 727574.88 }
  - op: allgatherv
    benchmark: imb
    ranks: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgatherv_1nodes_CrayMPICH_202009240809.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.56, 1: 11.01, 2: 11.79, 4: 18.72, 8: 19.66, 16: 25.56, 32: 39.77, 64: 89.44, 128: 145.82,
      256: 274.20, 512: 266.33, 1024: 517.08, 2048: 596.46, 4096: 1482.30, 8192: 2929.24, 16384: 6451.16,
      32768: 11312.77, 65536: 23828.67, 131072: 47669.34, 262144: 94974.45, 524288: 184882.99,
      1048576: 357982.19, 2097152: 547124.43, 4194304: 732636.25 }
  - op: allgatherv
    benchmark: imb
    ranks: 256
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgatherv_2nodes_CrayMPICH_202009240825.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.48, 1: 17.34, 2: 23.89, 4: 24.93, 8: 29.32, 16: 42.16, 32: 86.96, 64: 143.47, 128: 250.02,
      256: 233.77, 512: 414.34, 1024: 787.04, 2048: 1169.86, 4096: 2774.74, 8192: 5432.79,
      16384: 10693.52, 32768: 22502.19, 65536: 46762.61, 131072: 93251.65, 262144: 185918.02,
      524288: 364922.79, 1048576: 713985.82, 2097152: 1087366.61 }
  - op: allgatherv
    benchmark: imb
    ranks: 256
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgatherv_2nodes_CrayMPICH_202009240825.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.62, 1: 19.71, 2: 28.44, 4: 30.12, 8: 35.64, 16: 51.57, 32: 107.74, 64: 174.77, 128: 304.80,
      256: 309.37, 512: 560.59, 1024: 1074.73, 2048: 1212.18, 4096: 2844.95, 8192: 5690.55,
      16384: 10897.27, 32768: 23053.76, 65536: 47478.24, 131072: 94585.56, 262144: 187532.80,
      524288: 368018.37, 1048576: 719841.50, 2097152: 1124258.44 }
  - op: allgatherv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgatherv_4nodes_CrayMPICH_202009240845.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.86, 1: 33.13, 2: 34.93, 4: 39.03, 8: 53.64, 16: 115.18, 32: 171.78, 64: 286.75, 128: 275.39,
      256: 484.89, 512: 867.45, 1024: 1523.07, 2048: 2419.30, 4096: 5771.89, 8192: 10747.86,
      16384: 22674.38, 32768: 45615.77, 65536: 95133.43, 131072: 189662.54, 262144: 374488.73,
      524288: 730704.26, 1048576: 1432141.39 }
  - op: allgatherv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgatherv_4nodes_CrayMPICH_202009240845.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 1.45, 1: 38.58, 2: 40.54, 4: 45.97, 8: 63.43, 16: 137.29, 32: 206.82, 64: 344.30, 128: 364.58,
      256: 653.56, 512: 1191.52, 1024: 2116.77, 2048: 2676.02, 4096: 6118.55, 8192: 11135.13,
      16384: 23308.77, 32768: 46428.64, 65536: 96797.13, 131072: 192884.31, 262144: 377513.95,
      524288: 736794.84, 1048576: 1443826.06 }
  - op: allgatherv
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgatherv_8nodes_CrayMPICH_202009240852.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 1.65, 1: 52.31, 2: 57.94, 4: 70.73, 8: 132.40, 16: 224.81, 32: 337.39, 64: 352.69, 128: 558.76,
      256: 994.98, 512: 1614.14, 1024: 3109.95, 2048: 6150.75, 4096: 15808.50, 8192: 22969.16,
      16384: 46660.08, 32768: 92870.11, 65536: 192607.34, 131072: 381129.51, 262144: 753027.83,
      524288: 1466406.10 }
  - op: allgatherv
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgatherv_8nodes_CrayMPICH_202009240852.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 2.82, 1: 60.21, 2: 67.20, 4: 83.24, 8: 154.52, 16: 261.24, 32: 402.95, 64: 454.33, 128: 745.47,
      256: 1354.60, 512: 2219.13, 1024: 4287.60, 2048: 8637.17, 4096: 21696.72, 8192: 24068.28,
      16384: 47605.79, 32768: 94268.32, 65536: 195301.66, 131072: 385047.43, 262144: 757102.45,
      524288: 1480438.85 }
  - op: allgatherv
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgatherv_8nodes_CrayMPICH_202010161135.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 1.72, 1: 52.71, 2: 58.86, 4: 73.73, 8: 139.75, 16: 230.28, 32: 343.19, 64: 357.16, 128: 569.35,
      256: 996.78, 512: 1613.93, 1024: 3092.65, 2048: 6149.02, 4096: 15479.80, 8192: 22835.30,
      16384: 45477.09, 32768: 91811.19, 65536: 191770.92, 131072: 381505.84, 262144: 752579.44,
      524288: 1467183.83 }
  - op: allgatherv
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allgatherv_8nodes_CrayMPICH_202010161135.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 3.09, 1: 61.25, 2: 69.26, 4: 87.78, 8: 165.13, 16: 269.39, 32: 407.36, 64: 458.88, 128: 757.65,
      256: 1357.91, 512: 2216.81, 1024: 4288.88, 2048: 8754.90, 4096: 21520.86, 8192: 24481.70,
      16384: 46930.33, 32768: 93719.07, 65536: 194014.78, 131072: 387047.48, 262144: 757418.44,
      524288: 1478015.85 }
  - op: allgatherv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgatherv_4nodes_CrayMPICH_diffswitch_202102240810.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 1.17, 1: 37.91, 2: 40.26, 4: 43.45, 8: 47.13, 16: 90.16, 32: 107.07, 64: 146.58, 128: 202.63,
      256: 312.94, 512: 503.67, 1024: 740.92, 2048: 711.85, 4096: 1226.13, 8192: 3583.84, 16384: 8931.91,
      32768: 17782.32, 65536: 36300.15, 131072: 73093.29, 262144: 145003.80, 524288: 286959.83,
      1048576: 591307.90 }
  - op: allgatherv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgatherv_4nodes_CrayMPICH_diffswitch_202102240830.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 1.17, 1: 38.22, 2: 40.17, 4: 42.86, 8: 46.63, 16: 89.82, 32: 108.50, 64: 140.88, 128: 202.72,
      256: 310.61, 512: 508.81, 1024: 734.13, 2048: 685.05, 4096: 1256.76, 8192: 3613.12, 16384: 8901.86,
      32768: 17902.44, 65536: 36101.94, 131072: 72874.15, 262144: 144317.07, 524288: 289080.84,
      1048576: 591315.52 }
  - op: allgatherv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgatherv_4nodes_CrayMPICH_diffswitch_202102240844.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 1.18, 1: 38.46, 2: 40.84, 4: 42.68, 8: 46.74, 16: 89.95, 32: 107.33, 64: 141.09, 128: 202.27,
      256: 308.82, 512: 506.53, 1024: 729.38, 2048: 727.76, 4096: 1260.92, 8192: 3561.99, 16384: 8924.31,
      32768: 17923.87, 65536: 36217.36, 131072: 73029.40, 262144: 144516.62, 524288: 291589.21,
      1048576: 590399.44 }
  - op: allgatherv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgatherv_4nodes_CrayMPICH_diffswitch_202102241008.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 1.17, 1: 38.18, 2: 40.39, 4: 42.94, 8: 48.70, 16: 89.83, 32: 107.17, 64: 142.53, 128: 201.32,
      256: 309.42, 512: 495.87, 1024: 717.98, 2048: 736.77, 4096: 1260.71, 8192: 3581.31, 16384: 8929.20,
      32768: 17820.01, 65536: 36397.09, 131072: 73029.73, 262144: 144612.53, 524288: 287180.15,
      1048576: 592795.00 }
  - op: allgatherv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgatherv_4nodes_CrayMPICH_diffswitch_202102241032.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 1.17, 1: 38.36, 2: 40.24, 4: 42.68, 8: 49.42, 16: 91.36, 32: 105.35, 64: 140.67, 128: 205.89,
      256: 321.92, 512: 504.72, 1024: 719.95, 2048: 751.01, 4096: 1233.53, 8192: 3579.65, 16384: 8880.38,
      32768: 17762.96, 65536: 36129.42, 131072: 72891.66, 262144: 144583.61, 524288: 287240.02,
      1048576: 590992.47 }
  - op: allgatherv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgatherv_4nodes_CrayMPICH_sameswitch_202102240810.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 1.16, 1: 35.25, 2: 36.37, 4: 38.70, 8: 43.22, 16: 86.71, 32: 102.59, 64: 137.36, 128: 196.78,
      256: 311.76, 512: 498.43, 1024: 710.51, 2048: 743.54, 4096: 1212.67, 8192: 3545.71, 16384: 8901.95,
      32768: 17819.39, 65536: 36109.68, 131072: 72507.84, 262144: 143879.63, 524288: 287358.68,
      1048576: 590446.06 }
  - op: allgatherv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgatherv_4nodes_CrayMPICH_sameswitch_202102240830.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 1.17, 1: 34.34, 2: 36.15, 4: 39.14, 8: 42.49, 16: 85.68, 32: 103.30, 64: 135.76, 128: 196.44,
      256: 315.49, 512: 519.93, 1024: 715.49, 2048: 746.51, 4096: 1205.84, 8192: 3576.94, 16384: 8940.74,
      32768: 17785.51, 65536: 36248.94, 131072: 72663.25, 262144: 143847.92, 524288: 287635.86,
      1048576: 588804.72 }
  - op: allgatherv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgatherv_4nodes_CrayMPICH_sameswitch_202102240844.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 1.17, 1: 35.19, 2: 36.61, 4: 38.86, 8: 42.52, 16: 85.61, 32: 101.04, 64: 135.83, 128: 198.63,
      256: 308.37, 512: 495.61, 1024: 707.27, 2048: 756.78, 4096: 1261.34, 8192: 3569.41, 16384: 8882.66,
      32768: 17765.62, 65536: 35998.85, 131072: 72978.35, 262144: 144172.29, 524288: 287506.76,
      1048576: 589358.47 }
  - op: allgatherv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgatherv_4nodes_CrayMPICH_sameswitch_202102241009.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 1.17, 1: 34.33, 2: 36.73, 4: 38.79, 8: 43.04, 16: 87.78, 32: 100.78, 64: 135.43, 128: 195.84,
      256: 304.29, 512: 497.13, 1024: 712.53, 2048: 776.11, 4096: 1252.55, 8192: 3561.46, 16384: 8892.03,
      32768: 17724.96, 65536: 36164.77, 131072: 72709.00, 262144: 143984.41, 524288: 287497.59,
      1048576: 589012.12 }
  - op: allgatherv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allgatherv_4nodes_CrayMPICH_sameswitch_202102241032.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 1.17, 1: 36.37, 2: 37.24, 4: 38.59, 8: 42.47, 16: 87.40, 32: 102.12, 64: 136.40, 128: 197.25,
      256: 305.78, 512: 493.98, 1024: 707.56, 2048: 731.75, 4096: 1252.30, 8192: 3566.45, 16384: 8939.01,
      32768: 17815.34, 65536: 36356.04, 131072: 72955.95, 262144: 144055.05, 524288: 287052.72,
      1048576: 588764.35 }
  - op: allreduce
    benchmark: imb
    ranks: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allreduce_1nodes_CrayMPICH_202011091935.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, binding not stated, so taken from the other ops of its job"
    microseconds: {
      0: 0.06, 4: 4.80, 8: 4.94, 16: 5.00, 32: 5.37, 64: 6.52, 128: 9.92, 256: 10.64, 512: 14.69,
      1024: 17.35, 2048: 28.30, 4096: 49.54, 8192: 87.95, 16384: 160.51, 32768: 300.13, 65536: 396.58,
      131072: 753.37, 262144: 1438.09, 524288: 2104.92, 1048576: 4650.43, 2097152: 10114.78,
      4194304: 18480.30 }
  - op: allreduce
    benchmark: imb
    ranks: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allreduce_1nodes_CrayMPICH_202011091935.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, binding not stated, so taken from the other ops of its job"
    microseconds: {
      0: 0.23, 4: 4.86, 8: 5.00, 16: 5.07, 32: 5.45, 64: 6.57, 128: 10.04, 256: 10.98, 512: 16.42,
      1024: 19.13, 2048: 31.78, 4096: 57.76, 8192: 106.79, 16384: 193.22, 32768: 358.61, 65536: 455.31,
      131072: 871.36, 262144: 1667.62, 524288: 2147.79, 1048576: 4677.20, 2097152: 10176.22,
      4194304: 18543.79 }
  - op: allreduce
    benchmark: imb
    ranks: 256
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allreduce_2nodes_CrayMPICH_202011092014.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, binding not stated, so taken from the other ops of its job"
    microseconds: {
      0: 0.06, 4: 8.00, 8: 8.42, 16: 8.58, 32: 8.68, 64: 9.86, 128: 13.70, 256: 14.58, 512: 19.09,
      1024: 21.71, 2048: 32.73, 4096: 62.96, 8192: 101.97, 16384: 182.59, 32768: 327.97, 65536: 435.84,
      131072: 798.73, 262144: 1537.98, 524288: 2161.65, 1048576: 4604.59, 2097152: 11000.80,
      4194304: 19238.60 }
  - op: allreduce
    benchmark: imb
    ranks: 256
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allreduce_2nodes_CrayMPICH_202011092014.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, binding not stated, so taken from the other ops of its job"
    microseconds: {
      0: 0.21, 4: 8.94, 8: 9.43, 16: 9.59, 32: 9.82, 64: 11.07, 128: 14.97, 256: 16.08, 512: 21.37,
      1024: 23.40, 2048: 38.22, 4096: 73.11, 8192: 121.58, 16384: 217.23, 32768: 385.42, 65536: 497.01,
      131072: 925.03, 262144: 1775.61, 524288: 2215.24, 1048576: 4635.60, 2097152: 11072.09,
      4194304: 19336.20 }
  - op: allreduce
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allreduce_4nodes_CrayMPICH_202011141335.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, binding not stated, so taken from the other ops of its job"
    microseconds: {
      0: 0.06, 4: 10.05, 8: 10.24, 16: 10.30, 32: 10.66, 64: 12.13, 128: 15.97, 256: 17.30, 512: 22.36,
      1024: 24.93, 2048: 36.54, 4096: 65.79, 8192: 108.60, 16384: 192.85, 32768: 342.00, 65536: 457.23,
      131072: 838.07, 262144: 1583.57, 524288: 2185.72, 1048576: 4659.20, 2097152: 11166.09,
      4194304: 19537.04 }
  - op: allreduce
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allreduce_4nodes_CrayMPICH_202011141335.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, binding not stated, so taken from the other ops of its job"
    microseconds: {
      0: 0.23, 4: 10.76, 8: 10.61, 16: 10.92, 32: 11.34, 64: 13.11, 128: 16.85, 256: 18.49, 512: 26.18,
      1024: 27.89, 2048: 40.51, 4096: 76.52, 8192: 128.52, 16384: 225.27, 32768: 400.24, 65536: 519.73,
      131072: 959.53, 262144: 1826.09, 524288: 2242.91, 1048576: 4694.97, 2097152: 11253.08,
      4194304: 19604.44 }
  - op: allreduce
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allreduce_8nodes_CrayMPICH_202011141337.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, binding not stated, so taken from the other ops of its job"
    held_out: true
    microseconds: {
      0: 0.06, 4: 12.73, 8: 13.07, 16: 13.12, 32: 13.38, 64: 14.96, 128: 18.85, 256: 21.00, 512: 26.58,
      1024: 28.84, 2048: 42.50, 4096: 74.22, 8192: 118.33, 16384: 202.97, 32768: 352.85, 65536: 469.66,
      131072: 865.73, 262144: 1612.87, 524288: 2199.54, 1048576: 4750.66, 2097152: 11495.70,
      4194304: 19988.30 }
  - op: allreduce
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Allreduce_8nodes_CrayMPICH_202011141337.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, binding not stated, so taken from the other ops of its job"
    held_out: true
    microseconds: {
      0: 0.22, 4: 14.11, 8: 13.93, 16: 14.14, 32: 14.74, 64: 15.76, 128: 20.07, 256: 22.27, 512: 29.28,
      1024: 31.20, 2048: 47.14, 4096: 84.89, 8192: 143.69, 16384: 236.70, 32768: 411.94, 65536: 531.60,
      131072: 985.47, 262144: 1854.73, 524288: 2267.26, 1048576: 4796.18, 2097152: 11591.11,
      4194304: 20114.09 }
  - op: allreduce
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allreduce_4nodes_CrayMPICH_diffswitch_202102240810.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.35, 4: 12.42, 8: 12.33, 16: 12.21, 32: 11.80, 64: 12.17, 128: 17.11, 256: 19.58, 512: 27.06,
      1024: 25.23, 2048: 32.26, 4096: 53.68, 8192: 74.67, 16384: 90.89, 32768: 126.43, 65536: 195.83,
      131072: 335.98, 262144: 613.94, 524288: 621.72, 1048576: 1199.59, 2097152: 3080.89,
      4194304: 10535.91 }
  - op: allreduce
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allreduce_4nodes_CrayMPICH_diffswitch_202102240830.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.34, 4: 12.00, 8: 11.54, 16: 12.11, 32: 12.10, 64: 13.37, 128: 16.53, 256: 19.31, 512: 22.82,
      1024: 27.18, 2048: 31.35, 4096: 53.26, 8192: 74.12, 16384: 90.94, 32768: 126.89, 65536: 198.21,
      131072: 328.43, 262144: 598.59, 524288: 620.79, 1048576: 1204.38, 2097152: 3124.67,
      4194304: 10159.21 }
  - op: allreduce
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allreduce_4nodes_CrayMPICH_diffswitch_202102240844.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.35, 4: 11.39, 8: 11.22, 16: 11.46, 32: 11.55, 64: 14.09, 128: 15.46, 256: 20.07, 512: 23.54,
      1024: 27.75, 2048: 31.93, 4096: 53.91, 8192: 75.53, 16384: 90.89, 32768: 124.00, 65536: 196.02,
      131072: 329.73, 262144: 606.81, 524288: 621.05, 1048576: 1213.87, 2097152: 3072.51, 4194304: 9842.78 }
  - op: allreduce
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allreduce_4nodes_CrayMPICH_diffswitch_202102241008.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.35, 4: 12.26, 8: 12.12, 16: 12.19, 32: 12.06, 64: 13.11, 128: 15.88, 256: 17.78, 512: 23.23,
      1024: 26.25, 2048: 32.23, 4096: 53.10, 8192: 73.85, 16384: 90.52, 32768: 126.15, 65536: 206.71,
      131072: 332.94, 262144: 609.95, 524288: 634.32, 1048576: 1207.60, 2097152: 3215.44, 4194304: 9990.05 }
  - op: allreduce
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allreduce_4nodes_CrayMPICH_diffswitch_202102241032.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.34, 4: 11.69, 8: 11.78, 16: 12.27, 32: 12.26, 64: 13.35, 128: 16.21, 256: 19.16, 512: 24.00,
      1024: 26.84, 2048: 33.26, 4096: 52.96, 8192: 76.72, 16384: 90.83, 32768: 126.22, 65536: 195.96,
      131072: 328.66, 262144: 603.44, 524288: 623.93, 1048576: 1249.38, 2097152: 3151.31, 4194304: 9723.69 }
  - op: allreduce
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allreduce_4nodes_CrayMPICH_sameswitch_202102240810.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.35, 4: 8.80, 8: 9.30, 16: 9.12, 32: 9.12, 64: 10.11, 128: 13.38, 256: 16.09, 512: 23.02,
      1024: 28.24, 2048: 29.56, 4096: 48.55, 8192: 69.47, 16384: 85.51, 32768: 119.51, 65536: 189.45,
      131072: 323.48, 262144: 595.06, 524288: 617.69, 1048576: 1185.20, 2097152: 3067.43,
      4194304: 10149.98 }
  - op: allreduce
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allreduce_4nodes_CrayMPICH_sameswitch_202102240830.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.34, 4: 8.85, 8: 8.87, 16: 8.88, 32: 9.56, 64: 10.20, 128: 13.40, 256: 16.96, 512: 22.50,
      1024: 23.41, 2048: 29.19, 4096: 48.30, 8192: 71.47, 16384: 85.07, 32768: 120.89, 65536: 189.84,
      131072: 337.94, 262144: 592.74, 524288: 648.34, 1048576: 1184.73, 2097152: 3133.77,
      4194304: 10451.27 }
  - op: allreduce
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allreduce_4nodes_CrayMPICH_sameswitch_202102240844.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.35, 4: 8.83, 8: 9.20, 16: 9.10, 32: 9.15, 64: 10.91, 128: 13.66, 256: 15.95, 512: 21.23,
      1024: 24.16, 2048: 29.49, 4096: 48.12, 8192: 68.44, 16384: 85.15, 32768: 119.40, 65536: 188.56,
      131072: 321.17, 262144: 593.39, 524288: 617.71, 1048576: 1313.29, 2097152: 3075.81, 4194304: 9883.00 }
  - op: allreduce
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allreduce_4nodes_CrayMPICH_sameswitch_202102241009.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.36, 4: 8.90, 8: 9.06, 16: 8.97, 32: 9.29, 64: 10.40, 128: 13.46, 256: 15.97, 512: 22.00,
      1024: 23.72, 2048: 30.12, 4096: 48.60, 8192: 69.45, 16384: 85.98, 32768: 119.04, 65536: 195.44,
      131072: 328.96, 262144: 595.77, 524288: 621.64, 1048576: 1215.26, 2097152: 3090.08, 4194304: 9756.73 }
  - op: allreduce
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Allreduce_4nodes_CrayMPICH_sameswitch_202102241032.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.34, 4: 9.03, 8: 9.64, 16: 9.25, 32: 9.34, 64: 10.12, 128: 13.47, 256: 15.88, 512: 21.78,
      1024: 23.48, 2048: 29.58, 4096: 48.44, 8192: 69.02, 16384: 84.78, 32768: 118.59, 65536: 190.78,
      131072: 320.76, 262144: 592.99, 524288: 620.52, 1048576: 1221.67, 2097152: 3098.85,
      4194304: 10024.50 }
  - op: alltoall
    benchmark: imb
    ranks: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoall_1nodes_CrayMPICH_202009240809.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.05, 1: 25.21, 2: 25.75, 4: 25.11, 8: 27.47, 16: 30.72, 32: 38.46, 64: 61.28, 128: 128.62,
      256: 225.78, 512: 386.87, 1024: 393.28, 2048: 521.71, 4096: 1015.43, 8192: 748.48, 16384: 1319.09,
      32768: 5491.47, 65536: 11950.00, 131072: 23689.04, 262144: 47114.03, 524288: 93012.48,
      1048576: 185514.33, 2097152: 370674.49, 4194304: 740748.13 }
  - op: alltoall
    benchmark: imb
    ranks: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoall_1nodes_CrayMPICH_202009240809.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.33, 1: 26.94, 2: 27.54, 4: 26.48, 8: 28.92, 16: 32.27, 32: 41.40, 64: 69.18, 128: 143.56,
      256: 254.26, 512: 434.86, 1024: 398.81, 2048: 523.32, 4096: 1018.63, 8192: 758.99, 16384: 1326.78,
      32768: 5532.79, 65536: 11959.65, 131072: 23713.61, 262144: 47163.10, 524288: 93166.85,
      1048576: 185679.37, 2097152: 371445.25, 4194304: 742339.37 }
  - op: alltoall
    benchmark: imb
    ranks: 256
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoall_2nodes_CrayMPICH_202009240825.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.05, 1: 63.40, 2: 65.30, 4: 65.01, 8: 66.56, 16: 74.46, 32: 104.05, 64: 208.05, 128: 368.98,
      256: 677.15, 512: 1335.12, 1024: 2048.21, 2048: 2440.21, 4096: 3819.33, 8192: 5745.36,
      16384: 12125.25, 32768: 23801.06, 65536: 47128.08, 131072: 95066.92, 262144: 191151.75,
      524288: 374620.12, 1048576: 755451.71, 2097152: 1517451.38 }
  - op: alltoall
    benchmark: imb
    ranks: 256
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoall_2nodes_CrayMPICH_202009240825.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.21, 1: 69.92, 2: 71.56, 4: 71.30, 8: 73.71, 16: 83.46, 32: 113.79, 64: 234.43, 128: 428.87,
      256: 799.22, 512: 1587.04, 1024: 2089.14, 2048: 2476.45, 4096: 3862.14, 8192: 5785.11,
      16384: 12191.53, 32768: 23926.73, 65536: 47352.79, 131072: 95537.66, 262144: 191847.68,
      524288: 375658.51, 1048576: 757384.54, 2097152: 1521059.63 }
  - op: alltoall
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoall_4nodes_CrayMPICH_202009240845.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.05, 1: 128.01, 2: 131.53, 4: 130.99, 8: 137.78, 16: 168.39, 32: 267.02, 64: 460.77,
      128: 875.99, 256: 1764.87, 512: 3565.47, 1024: 6361.63, 2048: 6846.50, 4096: 10470.51,
      8192: 17373.67, 16384: 34580.32, 32768: 69130.17, 65536: 139383.99, 131072: 282406.65,
      262144: 574226.86, 524288: 1131671.68, 1048576: 2301679.32 }
  - op: alltoall
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoall_4nodes_CrayMPICH_202009240845.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 0.21, 1: 138.40, 2: 141.68, 4: 141.17, 8: 150.19, 16: 185.02, 32: 294.37, 64: 536.61,
      128: 1042.19, 256: 2068.04, 512: 4107.99, 1024: 6423.47, 2048: 6897.45, 4096: 10519.27,
      8192: 17417.43, 16384: 34672.02, 32768: 69306.85, 65536: 139642.24, 131072: 283112.29,
      262144: 575605.15, 524288: 1133301.73, 1048576: 2304255.96 }
  - op: alltoall
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoall_8nodes_CrayMPICH_202009240852.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 0.05, 1: 265.14, 2: 269.28, 4: 271.26, 8: 287.95, 16: 402.78, 32: 581.45, 64: 1085.01,
      128: 2169.81, 256: 4382.77, 512: 8782.14, 1024: 14176.62, 2048: 16367.16, 4096: 24855.84,
      8192: 40763.67, 16384: 81598.28, 32768: 162517.10, 65536: 330092.78, 131072: 661035.19,
      262144: 1333921.75, 524288: 2732725.97 }
  - op: alltoall
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoall_8nodes_CrayMPICH_202009240852.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 0.21, 1: 277.73, 2: 313.26, 4: 285.07, 8: 306.71, 16: 423.42, 32: 640.40, 64: 1285.82,
      128: 2516.24, 256: 5050.26, 512: 10115.97, 1024: 14285.80, 2048: 16452.31, 4096: 24947.17,
      8192: 40809.63, 16384: 81655.50, 32768: 162692.55, 65536: 330457.69, 131072: 661575.79,
      262144: 1335345.98, 524288: 2734843.97 }
  - op: alltoall
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoall_8nodes_CrayMPICH_202010161135.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 0.05, 1: 261.69, 2: 270.20, 4: 273.24, 8: 289.43, 16: 404.14, 32: 593.24, 64: 1094.10,
      128: 2187.46, 256: 4390.65, 512: 8768.30, 1024: 14030.32, 2048: 16296.42, 4096: 24575.97,
      8192: 40935.82, 16384: 82819.07, 32768: 167536.40, 65536: 340443.96, 131072: 686215.71,
      262144: 1383914.73, 524288: 2779767.45 }
  - op: alltoall
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoall_8nodes_CrayMPICH_202010161135.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 0.21, 1: 276.18, 2: 283.48, 4: 287.12, 8: 308.47, 16: 431.91, 32: 652.06, 64: 1286.46,
      128: 2527.54, 256: 5063.05, 512: 10113.22, 1024: 14119.86, 2048: 16377.45, 4096: 24657.25,
      8192: 40992.98, 16384: 82960.84, 32768: 167845.96, 65536: 340955.26, 131072: 687435.39,
      262144: 1385693.79, 524288: 2783086.06 }
  - op: alltoall
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoall_4nodes_CrayMPICH_diffswitch_202102240810.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.34, 1: 136.81, 2: 136.61, 4: 137.11, 8: 145.36, 16: 182.88, 32: 268.91, 64: 432.62,
      128: 866.40, 256: 1859.26, 512: 3825.13, 1024: 3549.58, 2048: 5112.25, 4096: 9046.51,
      8192: 17768.14, 16384: 35655.14, 32768: 71043.13, 65536: 143689.51, 131072: 289569.30,
      262144: 588186.90, 524288: 1154381.47, 1048576: 2347527.58 }
  - op: alltoall
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoall_4nodes_CrayMPICH_diffswitch_202102240830.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.32, 1: 134.99, 2: 150.69, 4: 137.97, 8: 145.76, 16: 178.30, 32: 268.85, 64: 434.98,
      128: 875.94, 256: 1861.17, 512: 3827.05, 1024: 3326.97, 2048: 5118.93, 4096: 8848.67,
      8192: 17685.89, 16384: 35796.40, 32768: 71079.33, 65536: 143342.42, 131072: 290501.79,
      262144: 585907.86, 524288: 1154849.21, 1048576: 2344232.04 }
  - op: alltoall
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoall_4nodes_CrayMPICH_diffswitch_202102240844.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.34, 1: 135.18, 2: 137.11, 4: 139.08, 8: 147.10, 16: 180.31, 32: 269.21, 64: 433.79,
      128: 864.86, 256: 1867.19, 512: 3819.22, 1024: 3647.72, 2048: 5125.40, 4096: 8897.90,
      8192: 17814.91, 16384: 35282.45, 32768: 72773.81, 65536: 143732.98, 131072: 291844.05,
      262144: 589433.91, 524288: 1153900.54, 1048576: 2349863.17 }
  - op: alltoall
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoall_4nodes_CrayMPICH_diffswitch_202102241008.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.33, 1: 135.02, 2: 138.66, 4: 140.83, 8: 147.18, 16: 179.37, 32: 267.90, 64: 434.53,
      128: 868.30, 256: 1869.16, 512: 3821.73, 1024: 3374.22, 2048: 5110.10, 4096: 8929.33,
      8192: 17660.18, 16384: 35718.84, 32768: 71320.73, 65536: 142927.53, 131072: 289438.21,
      262144: 583919.41, 524288: 1153418.06, 1048576: 2343874.30 }
  - op: alltoall
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoall_4nodes_CrayMPICH_diffswitch_202102241032.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 0.33, 1: 140.20, 2: 137.19, 4: 135.79, 8: 146.91, 16: 179.02, 32: 267.29, 64: 436.13,
      128: 873.45, 256: 1872.35, 512: 3802.15, 1024: 3397.94, 2048: 5120.16, 4096: 8820.57,
      8192: 18132.25, 16384: 35292.31, 32768: 71281.71, 65536: 144014.88, 131072: 291726.31,
      262144: 589947.14, 524288: 1153898.68, 1048576: 2345664.78 }
  - op: alltoall
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoall_4nodes_CrayMPICH_sameswitch_202102240810.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.34, 1: 130.40, 2: 131.04, 4: 132.84, 8: 144.17, 16: 179.98, 32: 274.18, 64: 430.59,
      128: 849.13, 256: 1804.37, 512: 3765.53, 1024: 3620.82, 2048: 5058.57, 4096: 8774.72,
      8192: 17473.02, 16384: 34817.62, 32768: 70232.87, 65536: 140962.88, 131072: 284447.95,
      262144: 577077.75, 524288: 1142258.64, 1048576: 2322219.53 }
  - op: alltoall
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoall_4nodes_CrayMPICH_sameswitch_202102240830.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.34, 1: 132.58, 2: 136.79, 4: 135.93, 8: 142.98, 16: 180.44, 32: 266.17, 64: 432.79,
      128: 846.32, 256: 1800.96, 512: 3771.58, 1024: 3329.36, 2048: 5352.66, 4096: 8960.45,
      8192: 17591.48, 16384: 34837.44, 32768: 69956.90, 65536: 140873.43, 131072: 284905.00,
      262144: 575851.52, 524288: 1142931.50, 1048576: 2320260.60 }
  - op: alltoall
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoall_4nodes_CrayMPICH_sameswitch_202102240844.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.35, 1: 129.97, 2: 131.58, 4: 132.83, 8: 143.84, 16: 178.24, 32: 269.16, 64: 431.48,
      128: 852.80, 256: 1801.07, 512: 3757.96, 1024: 3335.79, 2048: 5076.37, 4096: 9133.46,
      8192: 17473.98, 16384: 35009.66, 32768: 69972.40, 65536: 141000.95, 131072: 285019.80,
      262144: 576497.44, 524288: 1142554.28, 1048576: 2321608.11 }
  - op: alltoall
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoall_4nodes_CrayMPICH_sameswitch_202102241009.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.34, 1: 130.26, 2: 132.68, 4: 136.77, 8: 144.67, 16: 176.90, 32: 265.87, 64: 430.91,
      128: 852.59, 256: 1806.59, 512: 3742.03, 1024: 3333.49, 2048: 5126.00, 4096: 8813.14,
      8192: 18096.33, 16384: 35195.31, 32768: 71099.84, 65536: 141137.00, 131072: 286347.03,
      262144: 579547.33, 524288: 1143093.74, 1048576: 2329288.24 }
  - op: alltoall
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoall_4nodes_CrayMPICH_sameswitch_202102241032.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 0.38, 1: 131.67, 2: 134.29, 4: 135.24, 8: 143.85, 16: 180.24, 32: 267.03, 64: 432.39,
      128: 846.17, 256: 1787.56, 512: 3766.39, 1024: 3869.30, 2048: 5566.76, 4096: 8811.83,
      8192: 17510.06, 16384: 35506.45, 32768: 70190.79, 65536: 141478.98, 131072: 285199.13,
      262144: 579342.33, 524288: 1143597.64, 1048576: 2320899.25 }
  - op: alltoallv
    benchmark: imb
    ranks: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoallv_1nodes_CrayMPICH_202009240809.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 1.52, 1: 206.84, 2: 207.43, 4: 209.91, 8: 211.52, 16: 211.37, 32: 211.22, 64: 211.52,
      128: 225.51, 256: 272.97, 512: 328.29, 1024: 331.89, 2048: 474.39, 4096: 898.16, 8192: 446.48,
      16384: 1683.03, 32768: 7011.49, 65536: 14522.72, 131072: 28628.36, 262144: 59465.75,
      524288: 122961.64, 1048576: 269400.18, 2097152: 546110.44, 4194304: 1130039.95 }
  - op: alltoallv
    benchmark: imb
    ranks: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoallv_1nodes_CrayMPICH_202009240809.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 1.87, 1: 213.87, 2: 214.75, 4: 217.06, 8: 218.13, 16: 218.26, 32: 217.87, 64: 217.48,
      128: 238.29, 256: 284.95, 512: 350.18, 1024: 344.46, 2048: 493.28, 4096: 910.06, 8192: 456.88,
      16384: 1694.94, 32768: 7038.69, 65536: 14552.64, 131072: 28675.22, 262144: 59562.87,
      524288: 123232.30, 1048576: 270050.06, 2097152: 547426.94, 4194304: 1134401.32 }
  - op: alltoallv
    benchmark: imb
    ranks: 256
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoallv_2nodes_CrayMPICH_202009240825.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 29.33, 1: 1548.36, 2: 1463.82, 4: 1461.33, 8: 1460.54, 16: 1463.83, 32: 1465.52, 64: 1470.32,
      128: 1467.48, 256: 1517.47, 512: 1622.38, 1024: 1862.52, 2048: 2530.61, 4096: 3860.37,
      8192: 5783.85, 16384: 12369.96, 32768: 24089.45, 65536: 47601.63, 131072: 96608.06,
      262144: 199993.17, 524288: 375203.08, 1048576: 755465.89, 2097152: 1523591.67 }
  - op: alltoallv
    benchmark: imb
    ranks: 256
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoallv_2nodes_CrayMPICH_202009240825.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 39.57, 1: 1654.74, 2: 1495.96, 4: 1501.56, 8: 1495.48, 16: 1499.53, 32: 1501.68, 64: 1505.85,
      128: 1500.37, 256: 1547.46, 512: 1661.06, 1024: 1907.59, 2048: 2590.66, 4096: 3911.61,
      8192: 5833.03, 16384: 12460.23, 32768: 24240.02, 65536: 47879.58, 131072: 97172.74,
      262144: 201096.06, 524288: 376992.94, 1048576: 759364.72, 2097152: 1530390.98 }
  - op: alltoallv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoallv_4nodes_CrayMPICH_202009240845.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 99.38, 1: 4382.72, 2: 4411.15, 4: 4426.39, 8: 4417.07, 16: 4418.21, 32: 4418.79, 64: 4424.45,
      128: 4434.64, 256: 4556.03, 512: 4800.78, 1024: 5459.81, 2048: 7165.39, 4096: 10544.52,
      8192: 17359.52, 16384: 34545.60, 32768: 68708.45, 65536: 137816.57, 131072: 277255.67,
      262144: 561290.77, 524288: 1133367.22, 1048576: 2311990.29 }
  - op: alltoallv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoallv_4nodes_CrayMPICH_202009240845.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 141.23, 1: 4444.60, 2: 4460.81, 4: 4453.90, 8: 4481.79, 16: 4482.03, 32: 4482.27, 64: 4483.46,
      128: 4491.33, 256: 4602.19, 512: 4860.88, 1024: 5527.73, 2048: 7246.02, 4096: 10613.92,
      8192: 17417.67, 16384: 34646.51, 32768: 68927.76, 65536: 138101.34, 131072: 277889.49,
      262144: 563129.66, 524288: 1136007.79, 1048576: 2317075.25 }
  - op: alltoallv
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoallv_8nodes_CrayMPICH_202009240852.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 366.80, 1: 11198.38, 2: 10695.92, 4: 10722.45, 8: 10991.61, 16: 10647.22, 32: 10706.45,
      64: 10729.68, 128: 10714.47, 256: 11457.57, 512: 11621.92, 1024: 13162.65, 2048: 16735.27,
      4096: 25794.19, 8192: 41040.98, 16384: 80941.06, 32768: 161355.82, 65536: 324106.54,
      131072: 651136.75, 262144: 1312539.35, 524288: 2771452.08 }
  - op: alltoallv
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoallv_8nodes_CrayMPICH_202009240852.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 538.89, 1: 11296.51, 2: 10769.61, 4: 10822.77, 8: 11135.58, 16: 10727.88, 32: 10786.53,
      64: 10803.94, 128: 10784.86, 256: 11572.36, 512: 11702.78, 1024: 13261.08, 2048: 16805.17,
      4096: 25863.89, 8192: 41094.06, 16384: 81053.50, 32768: 161566.02, 65536: 324470.76,
      131072: 652197.36, 262144: 1314457.18, 524288: 2773852.59 }
  - op: alltoallv
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoallv_8nodes_CrayMPICH_202010161135.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 364.51, 1: 11165.27, 2: 10679.25, 4: 10634.54, 8: 11087.45, 16: 10783.56, 32: 13188.25,
      64: 10704.92, 128: 10708.80, 256: 10944.88, 512: 11530.52, 1024: 13060.92, 2048: 16640.65,
      4096: 24886.39, 8192: 41026.26, 16384: 82645.22, 32768: 168505.02, 65536: 335356.68,
      131072: 675421.35, 262144: 1360666.08, 524288: 2799635.08 }
  - op: alltoallv
    benchmark: imb
    ranks: 1024
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Alltoallv_8nodes_CrayMPICH_202010161135.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    held_out: true
    microseconds: {
      0: 556.18, 1: 11265.99, 2: 10756.97, 4: 10746.48, 8: 11224.03, 16: 10911.46, 32: 13314.96,
      64: 10797.98, 128: 10807.99, 256: 11037.83, 512: 11624.57, 1024: 13145.45, 2048: 16746.04,
      4096: 24955.51, 8192: 41100.50, 16384: 82852.84, 32768: 168831.35, 65536: 336005.45,
      131072: 676688.67, 262144: 1363440.04, 524288: 2803052.43 }
  - op: alltoallv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoallv_4nodes_CrayMPICH_diffswitch_202102240810.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 105.82, 1: 1394.71, 2: 1556.40, 4: 1400.79, 8: 1404.25, 16: 1460.99, 32: 1412.63, 64: 1711.01,
      128: 1433.37, 256: 1617.03, 512: 2053.86, 1024: 3263.95, 2048: 5992.17, 4096: 9319.42,
      8192: 17907.18, 16384: 35195.91, 32768: 70676.84, 65536: 141319.67, 131072: 283232.89,
      262144: 569350.12, 524288: 1153066.64, 1048576: 2320371.07 }
  - op: alltoallv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoallv_4nodes_CrayMPICH_diffswitch_202102240830.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 107.37, 1: 1423.72, 2: 1400.63, 4: 1403.13, 8: 1471.84, 16: 1400.83, 32: 1409.93, 64: 1572.25,
      128: 1435.20, 256: 1620.45, 512: 2154.07, 1024: 3261.37, 2048: 5976.76, 4096: 9931.21,
      8192: 19062.80, 16384: 35252.33, 32768: 70919.95, 65536: 141551.06, 131072: 284814.32,
      262144: 577501.73, 524288: 1153855.48, 1048576: 2324980.70 }
  - op: alltoallv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoallv_4nodes_CrayMPICH_diffswitch_202102240844.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 106.22, 1: 1390.66, 2: 1563.83, 4: 1405.68, 8: 1403.49, 16: 1403.73, 32: 1409.41, 64: 1513.28,
      128: 1445.25, 256: 1621.92, 512: 2194.72, 1024: 3338.34, 2048: 5950.13, 4096: 8906.28,
      8192: 17616.59, 16384: 35689.91, 32768: 70619.58, 65536: 141515.37, 131072: 283484.06,
      262144: 569419.26, 524288: 1155117.31, 1048576: 2322770.12 }
  - op: alltoallv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoallv_4nodes_CrayMPICH_diffswitch_202102241008.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 106.59, 1: 1430.03, 2: 1472.43, 4: 2104.16, 8: 1400.55, 16: 1520.63, 32: 1409.57, 64: 1495.16,
      128: 1431.58, 256: 1621.56, 512: 2058.23, 1024: 3253.54, 2048: 5926.17, 4096: 9054.46,
      8192: 18995.84, 16384: 35523.45, 32768: 70499.70, 65536: 141328.02, 131072: 285143.61,
      262144: 578829.53, 524288: 1153864.46, 1048576: 2337330.82 }
  - op: alltoallv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    set: { machine.topology.nodes_per_router: 1 }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoallv_4nodes_CrayMPICH_diffswitch_202102241032.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, different switches"
    microseconds: {
      0: 106.68, 1: 1398.09, 2: 1400.27, 4: 1488.61, 8: 1400.35, 16: 1399.76, 32: 1532.75, 64: 1491.63,
      128: 1432.70, 256: 1689.12, 512: 2063.75, 1024: 3272.49, 2048: 5915.76, 4096: 9135.01,
      8192: 18103.80, 16384: 35234.17, 32768: 70776.30, 65536: 141135.85, 131072: 284869.00,
      262144: 575293.54, 524288: 1155113.42, 1048576: 2326438.90 }
  - op: alltoallv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoallv_4nodes_CrayMPICH_sameswitch_202102240810.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 106.64, 1: 1409.13, 2: 1405.36, 4: 1860.18, 8: 1408.10, 16: 1404.88, 32: 1508.32, 64: 1472.43,
      128: 1432.26, 256: 2154.95, 512: 2055.92, 1024: 3294.03, 2048: 5858.62, 4096: 8775.55,
      8192: 17413.18, 16384: 35183.91, 32768: 69442.27, 65536: 139243.72, 131072: 280341.74,
      262144: 568743.35, 524288: 1144931.04, 1048576: 2308391.97 }
  - op: alltoallv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoallv_4nodes_CrayMPICH_sameswitch_202102240830.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 104.59, 1: 1424.91, 2: 1403.61, 4: 1440.41, 8: 1453.20, 16: 1402.46, 32: 1408.02, 64: 1487.22,
      128: 1432.42, 256: 1635.03, 512: 2180.34, 1024: 3375.17, 2048: 5963.44, 4096: 8741.06,
      8192: 17893.83, 16384: 34934.84, 32768: 70045.91, 65536: 139547.39, 131072: 281397.58,
      262144: 570638.38, 524288: 1145596.74, 1048576: 2315237.44 }
  - op: alltoallv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoallv_4nodes_CrayMPICH_sameswitch_202102240844.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 104.48, 1: 1402.66, 2: 1402.97, 4: 1404.33, 8: 1866.34, 16: 1404.92, 32: 1447.80, 64: 1446.60,
      128: 1434.09, 256: 1620.69, 512: 2145.69, 1024: 3262.56, 2048: 5900.74, 4096: 8805.71,
      8192: 17427.80, 16384: 34685.25, 32768: 69678.78, 65536: 139324.07, 131072: 280532.80,
      262144: 569117.94, 524288: 1143749.12, 1048576: 2309817.99 }
  - op: alltoallv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoallv_4nodes_CrayMPICH_sameswitch_202102241009.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 104.56, 1: 1407.07, 2: 1406.87, 4: 1406.03, 8: 1403.41, 16: 1403.33, 32: 1506.65, 64: 1419.82,
      128: 1431.70, 256: 1618.27, 512: 2056.72, 1024: 3257.99, 2048: 5910.00, 4096: 8742.53,
      8192: 17410.64, 16384: 34664.99, 32768: 69703.58, 65536: 139221.43, 131072: 280518.37,
      262144: 569059.29, 524288: 1143086.99, 1048576: 2309826.45 }
  - op: alltoallv
    benchmark: imb
    ranks: 512
    ranks_per_node: 128
    statistic: slowest
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8016_nodeplacement/IMB_Alltoallv_4nodes_CrayMPICH_sameswitch_202102241032.out"
    note: "IMB 2019u6, Cray MPICH 8.0.16, same switch"
    microseconds: {
      0: 105.10, 1: 1396.70, 2: 1403.53, 4: 1409.61, 8: 1405.36, 16: 1400.79, 32: 1439.33, 64: 1421.61,
      128: 1432.30, 256: 1617.91, 512: 2056.48, 1024: 3257.43, 2048: 6464.64, 4096: 8744.12,
      8192: 17474.37, 16384: 34673.09, 32768: 70393.96, 65536: 139473.56, 131072: 281296.57,
      262144: 568958.28, 524288: 1144063.31, 1048576: 2312289.87 }
  - op: shift
    benchmark: imb
    ranks: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Sendrecv_1nodes_CrayMPICH_202009240809.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 1.00, 1: 1.19, 2: 1.29, 4: 1.61, 8: 1.72, 16: 1.78, 32: 1.76, 64: 1.50, 128: 1.80, 256: 1.66,
      512: 1.83, 1024: 2.19, 2048: 4.53, 4096: 11.29, 8192: 4.64, 16384: 7.91, 32768: 8.13, 65536: 9.24,
      131072: 12.08, 262144: 23.45, 524288: 70.73, 1048576: 147.24, 2097152: 390.65, 4194304: 5343.52 }
  - op: shift
    benchmark: imb
    ranks: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Sendrecv_1nodes_CrayMPICH_202009240809.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 1.00, 1: 1.20, 2: 1.30, 4: 1.61, 8: 1.73, 16: 1.79, 32: 1.77, 64: 1.51, 128: 1.82, 256: 1.67,
      512: 1.84, 1024: 2.20, 2048: 4.59, 4096: 11.36, 8192: 4.66, 16384: 8.04, 32768: 8.20, 65536: 9.41,
      131072: 12.58, 262144: 24.25, 524288: 76.59, 1048576: 171.29, 2097152: 439.85, 4194304: 6038.74 }
  - op: shift
    benchmark: imb
    ranks: 256
    ranks_per_node: 128
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Sendrecv_2nodes_CrayMPICH_202009240825.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 1.11, 1: 1.21, 2: 1.22, 4: 1.48, 8: 1.93, 16: 1.77, 32: 1.77, 64: 1.71, 128: 1.91, 256: 1.97,
      512: 2.16, 1024: 2.49, 2048: 4.96, 4096: 11.68, 8192: 4.98, 16384: 7.29, 32768: 9.41, 65536: 12.64,
      131072: 18.72, 262144: 29.46, 524288: 70.99, 1048576: 149.28, 2097152: 409.35, 4194304: 5240.61 }
  - op: shift
    benchmark: imb
    ranks: 256
    ranks_per_node: 128
    statistic: slowest
    set: { machine.node.sockets.binding: cyclic }
    source: hpc-uk
    file: "synth/IMB/results/ARCHER2_CrayMPICH8015/IMB_Sendrecv_2nodes_CrayMPICH_202009240825.out"
    note: "IMB 2019u6, Cray MPICH 8.0.15, block over nodes, scattered over cores"
    microseconds: {
      0: 1.12, 1: 1.22, 2: 1.23, 4: 1.50, 8: 1.97, 16: 1.79, 32: 1.79, 64: 1.73, 128: 1.94, 256: 1.99,
      512: 2.20, 1024: 2.55, 2048: 5.13, 4096: 11.93, 8192: 5.09, 16384: 7.44, 32768: 9.61, 65536: 13.11,
      131072: 20.48, 262144: 33.66, 524288: 78.51, 1048576: 175.17, 2097152: 468.52, 4194304: 5853.18 }
