# Published benchmark results. The credit is their publishers'; docs/accuracy.md explains the keys.
config:
  machine: { preset: dgx-h100 }

causes:
  - { ops: [allreduce], from: 4 MiB, to: 128 MiB, why: "between nodes, NVLS-tree's pipeline fills more slowly in the model" }
  - { why: "a launch varies by a microsecond from run to run" }

sources:
  dgxc-benchmarking:
    credit: "NVIDIA (dgxc-benchmarking)"
    url: https://github.com/NVIDIA/dgxc-benchmarking/blob/841f5466cd86/
  waynehacking8:
    credit: "waynehacking8 on GitHub (nccl-collectives-bench)"
    url: https://github.com/waynehacking8/nccl-collectives-bench/blob/38c093eda275/
  aiconfigurator:
    credit: "NVIDIA (AIConfigurator)"
    url: https://github.com/ai-dynamo/aiconfigurator/blob/095f58a51c4c/
  nccl-tests-309:
    credit: "a report in the nccl-tests tracker, by way of bojieli/ai-infra-book"
    url: https://github.com/NVIDIA/nccl-tests/issues/309
  guide:
    credit: "a personal guide to H100 clusters"

curves:
  - op: allreduce
    benchmark: nccl-tests
    ranks: 8
    source: dgxc-benchmarking
    file: "nccl/README.md#L53"
    note: "H100-SXM-80GB"
    spikes: [32, 4096]
    microseconds: {
      8: 13.67, 16: 13.00, 32: 68.14, 64: 14.92, 128: 15.87, 256: 16.10, 512: 16.70, 1024: 16.94,
      2048: 17.14, 4096: 23.59, 8192: 17.40, 16384: 17.93, 32768: 19.33, 65536: 19.54, 131072: 19.89,
      262144: 20.43, 524288: 20.66, 1048576: 27.37, 2097152: 42.21, 4194304: 54.19, 8388608: 83.04,
      16777216: 123.8, 33554432: 199.3, 67108864: 324.7, 134217728: 586.4, 268435456: 1112.5,
      536870912: 2151, 1073741824: 4029.4, 2147483648: 7939.1, 4294967296: 15749, 8589934592: 31307,
      17179869184: 62648 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 4
    source: waynehacking8
    file: "results/quiet/all_gather.txt#L14"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    one_host_thread: true
    spikes: [8192, 2097152]
    microseconds: {
      64: 22.54, 128: 22.46, 256: 22.30, 512: 22.18, 1024: 22.11, 2048: 22.14, 4096: 22.17, 8192: 59.46,
      16384: 24.64, 32768: 23.63, 65536: 25.05, 131072: 26.28, 262144: 27.05, 524288: 28.24,
      1048576: 27.87, 2097152: 27.76, 4194304: 38.62, 8388608: 47.30, 16777216: 67.25, 33554432: 109.19,
      67108864: 194.91, 134217728: 349.92, 268435456: 658.88, 536870912: 1270.13, 1073741824: 2459.19,
      2147483648: 4831.51, 4294967296: 9435.48, 8589934592: 18753.6 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 4
    source: waynehacking8
    file: "results/quiet/all_reduce.txt#L14"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    one_host_thread: true
    microseconds: {
      8: 23.30, 16: 23.44, 32: 23.23, 64: 23.34, 128: 23.17, 256: 23.30, 512: 23.27, 1024: 23.28,
      2048: 23.23, 4096: 23.17, 8192: 23.75, 16384: 24.34, 32768: 25.05, 65536: 25.49, 131072: 26.32,
      262144: 27.19, 524288: 27.88, 1048576: 26.76, 2097152: 30.32, 4194304: 43.43, 8388608: 63.07,
      16777216: 101.86, 33554432: 175.81, 67108864: 329.39, 134217728: 617.74, 268435456: 1186.22,
      536870912: 2315.40, 1073741824: 4532.51, 2147483648: 8926.72, 4294967296: 17744.6,
      8589934592: 35187.6 }
  - op: reduce_scatter
    benchmark: nccl-tests
    ranks: 4
    source: waynehacking8
    file: "results/quiet/reduce_scatter.txt#L14"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    one_host_thread: true
    microseconds: {
      64: 21.57, 128: 21.44, 256: 21.37, 512: 21.36, 1024: 21.36, 2048: 21.32, 4096: 21.46, 8192: 21.69,
      16384: 23.26, 32768: 21.94, 65536: 22.98, 131072: 23.96, 262144: 24.97, 524288: 25.95,
      1048576: 25.83, 2097152: 25.69, 4194304: 35.72, 8388608: 42.74, 16777216: 62.56, 33554432: 105.94,
      67108864: 189.89, 134217728: 346.83, 268435456: 662.60, 536870912: 1274.53, 1073741824: 2446.11,
      2147483648: 4782.16, 4294967296: 9411.22, 8589934592: 18360.3 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h100_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    microseconds: {
      512: 6.18, 1024: 5.85, 2048: 6.32, 4096: 6.46, 8192: 6.77, 16384: 7.27, 32768: 7.08, 65536: 7.29,
      131072: 7.7, 262144: 8.81, 524288: 10.74, 1048576: 14.74, 2097152: 27.86, 4194304: 33.1,
      8388608: 47.3, 16777216: 82.17, 33554432: 143.55, 67108864: 254.57, 134217728: 466.24,
      268435456: 881.29, 536870912: 1686.44 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h100_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    microseconds: {
      512: 9.46, 1024: 9.31, 2048: 9.52, 4096: 9.77, 8192: 10.04, 16384: 12.46, 32768: 11.15,
      65536: 11.27, 131072: 11.42, 262144: 11.76, 524288: 14.54, 1048576: 18.12, 2097152: 27.66,
      4194304: 42.16, 8388608: 62.77, 16777216: 99.01, 33554432: 175.67, 67108864: 330.44,
      134217728: 613.24, 268435456: 1181.02, 536870912: 2299.71 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 8
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h100_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    microseconds: {
      512: 15.59, 1024: 15.6, 2048: 15.68, 4096: 16.02, 8192: 15.96, 16384: 18.98, 32768: 18.44,
      65536: 18.68, 131072: 19, 262144: 19.15, 524288: 20.13, 1048576: 25.4, 2097152: 38.18,
      4194304: 50.49, 8388608: 78.91, 16777216: 121.91, 33554432: 199.8, 67108864: 324.53,
      134217728: 578.74, 268435456: 1092.1, 536870912: 2111.06 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h100_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    microseconds: {
      512: 5.31, 1024: 5.24, 2048: 5.14, 4096: 5.29, 8192: 5.84, 16384: 6.24, 32768: 6.34, 65536: 6.37,
      131072: 6.57, 262144: 7.64, 524288: 8.35, 1048576: 11.29, 2097152: 16.6, 4194304: 27.03,
      8388608: 36.27, 16777216: 56, 33554432: 92.9, 67108864: 159.25, 134217728: 292.52,
      268435456: 548.55, 536870912: 1038.56 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h100_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    microseconds: {
      512: 7.07, 1024: 7.1, 2048: 7.22, 4096: 7.37, 8192: 7.56, 16384: 8.51, 32768: 8.82, 65536: 8.97,
      131072: 9.08, 262144: 9.22, 524288: 10.74, 1048576: 13.58, 2097152: 19.13, 4194304: 36.98,
      8388608: 45.39, 16777216: 66.21, 33554432: 109.39, 67108864: 195.13, 134217728: 350.31,
      268435456: 660.74, 536870912: 1267.46 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 8
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h100_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    microseconds: {
      512: 10.14, 1024: 10.4, 2048: 10.75, 4096: 10.58, 8192: 10.62, 16384: 11.16, 32768: 13.05,
      65536: 13.14, 131072: 13.6, 262144: 13.6, 524288: 15.39, 1048576: 17.13, 2097152: 22.18,
      4194304: 33.41, 8388608: 44.86, 16777216: 68.86, 33554432: 125.46, 67108864: 208.14,
      134217728: 392.82, 268435456: 728.79, 536870912: 1401.5 }
  - op: reduce_scatter
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h100_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    microseconds: {
      512: 6.07, 1024: 5.14, 2048: 5.35, 4096: 5.32, 8192: 5.81, 16384: 5.95, 32768: 6.19, 65536: 6.28,
      131072: 6.34, 262144: 7.35, 524288: 8.32, 1048576: 10.67, 2097152: 15.39, 4194304: 23.79,
      8388608: 32.41, 16777216: 53.18, 33554432: 95.68, 67108864: 169.09, 134217728: 311.52,
      268435456: 585.11, 536870912: 1077.9 }
  - op: reduce_scatter
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h100_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    microseconds: {
      512: 7.17, 1024: 7.19, 2048: 6.99, 4096: 7.27, 8192: 7.36, 16384: 7.91, 32768: 8.02, 65536: 8.17,
      131072: 8.49, 262144: 10.12, 524288: 10.07, 1048576: 11.57, 2097152: 17.54, 4194304: 32.88,
      8388608: 38.51, 16777216: 59.27, 33554432: 106.32, 67108864: 194.62, 134217728: 355.17,
      268435456: 678.44, 536870912: 1299.82 }
  - op: reduce_scatter
    benchmark: nccl-tests
    ranks: 8
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h100_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    microseconds: {
      512: 10.24, 1024: 10.34, 2048: 10.26, 4096: 10.58, 8192: 10.49, 16384: 10.93, 32768: 11.46,
      65536: 11.71, 131072: 12.02, 262144: 12.17, 524288: 12.33, 1048576: 14.64, 2097152: 17.9,
      4194304: 29.88, 8388608: 43.82, 16777216: 69.67, 33554432: 111.29, 67108864: 200.75,
      134217728: 382.18, 268435456: 721.72, 536870912: 1399.36 }
  - op: alltoall
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h100_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    microseconds: {
      512: 6.49, 1024: 6.58, 2048: 6.47, 4096: 6.55, 8192: 6.84, 16384: 7.95, 32768: 9.13, 65536: 11.96,
      131072: 13.97, 262144: 14.15, 524288: 14.4, 1048576: 14.85, 2097152: 15.52, 4194304: 21.16,
      8388608: 31.18, 16777216: 53.05, 33554432: 81.24, 67108864: 139.8, 134217728: 259.64,
      268435456: 494.74, 536870912: 958.87 }
  - op: alltoall
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h100_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    spikes: [1024]
    microseconds: {
      512: 6.48, 1024: 17.67, 2048: 7, 4096: 7.61, 8192: 7.06, 16384: 7.49, 32768: 8.83, 65536: 9.57,
      131072: 12.49, 262144: 14.35, 524288: 14.86, 1048576: 15.56, 2097152: 17.41, 4194304: 24.83,
      8388608: 39.3, 16777216: 68.93, 33554432: 110.91, 67108864: 192.34, 134217728: 364.76,
      268435456: 702.29, 536870912: 1397.04 }
  - op: alltoall
    benchmark: nccl-tests
    ranks: 8
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h100_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H100-SXM-80GB, NCCL 2.29.2"
    spikes: [2048, 16384, 32768]
    microseconds: {
      512: 7.44, 1024: 8.13, 2048: 16.59, 4096: 7.52, 8192: 7.53, 16384: 15.85, 32768: 16.96, 65536: 8.71,
      131072: 9.74, 262144: 12.93, 524288: 14.85, 1048576: 15.61, 2097152: 18.58, 4194304: 26.2,
      8388608: 41.36, 16777216: 75.66, 33554432: 124.9, 67108864: 221.29, 134217728: 402.42,
      268435456: 763.91, 536870912: 1490.42 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 16
    source: nccl-tests-309
    note: "H100-SXM-80GB, NCCL 2.26.2"
    spikes: [8, 256]
    microseconds: {
      8: 68.52, 16: 24.96, 32: 24.93, 64: 25.29, 128: 25.68, 256: 94.40, 512: 32.35, 1024: 29.75,
      2048: 28.19, 4096: 30.24, 8192: 32.12, 16384: 32.74, 32768: 34.10, 65536: 33.84, 131072: 38.77,
      262144: 48.67, 524288: 77.69, 1048576: 71.93, 2097152: 76.24, 4194304: 94.38, 8388608: 132.6,
      16777216: 185.4, 33554432: 267.9, 67108864: 466.1, 134217728: 748.3, 268435456: 1282.8,
      536870912: 2357.6, 1073741824: 4484.9, 2147483648: 8729.8, 4294967296: 17262, 8589934592: 34381,
      17179869184: 68652 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 32
    source: nccl-tests-309
    note: "H100-SXM-80GB, NCCL 2.26.2, virtual machines"
    spikes: [8, 256, 512]
    microseconds: {
      8: 83.42, 16: 34.82, 32: 34.61, 64: 34.77, 128: 35.70, 256: 107.5, 512: 56.35, 1024: 39.79,
      2048: 39.59, 4096: 42.18, 8192: 46.84, 16384: 48.51, 32768: 49.13, 65536: 50.83, 131072: 55.87,
      262144: 67.82, 524288: 72.88, 1048576: 82.17, 2097152: 191.3, 4194304: 151.1, 8388608: 217.3,
      16777216: 259.6, 33554432: 376, 67108864: 579.1, 134217728: 990.7, 268435456: 1768, 536870912: 3109,
      1073741824: 5808.8, 2147483648: 11508, 4294967296: 22890, 8589934592: 45606, 17179869184: 90986 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 16
    source: guide
    note: "H100-SXM-80GB"
    microseconds: {
      268435456: 1291.8, 536870912: 2375.3, 1073741824: 4490.8, 2147483648: 8747.2, 4294967296: 17316,
      8589934592: 34417 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 4
    algorithm: ring
    source: waynehacking8
    file: "results/algo_sweep.txt"
    note: "H100-SXM-80GB"
    microseconds: {
      268435456: 1187.29, 1073741824: 4528.41, 8589934592: 35175.3 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 4
    algorithm: tree
    source: waynehacking8
    file: "results/algo_sweep.txt"
    note: "H100-SXM-80GB"
    microseconds: {
      268435456: 1706.78, 1073741824: 6433.99, 8589934592: 49674.6 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 4
    algorithm: nvls
    source: waynehacking8
    file: "results/algo_sweep.txt"
    note: "H100-SXM-80GB"
    microseconds: {
      268435456: 1120.54, 1073741824: 4336.86, 8589934592: 34221.4 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 4
    set: { mpi.nccl.protocol: simple }
    source: waynehacking8
    file: "results/proto_sweep.txt"
    note: "H100-SXM-80GB"
    microseconds: {
      268435456: 1181.52 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 4
    set: { mpi.nccl.protocol: ll }
    source: waynehacking8
    file: "results/proto_sweep.txt"
    note: "H100-SXM-80GB"
    microseconds: {
      268435456: 2741.05 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 4
    set: { mpi.nccl.protocol: ll128 }
    source: waynehacking8
    file: "results/proto_sweep.txt"
    note: "H100-SXM-80GB"
    microseconds: {
      268435456: 1288.51 }
