# Published benchmark results. The credit is their publishers'; docs/accuracy.md explains the keys.
config:
  machine: { preset: dgx-h200 }

causes:
  - { ops: [allgather], to: 16 MiB, why: "the run between nodes was on Ethernet, with twice the latency" }
  - { why: "the costs are an H100's" }

sources:
  googlecloudplatform:
    credit: "Google Cloud (cluster-toolkit)"
    url: https://github.com/GoogleCloudPlatform/cluster-toolkit/blob/1047080375af/
  aiconfigurator:
    credit: "NVIDIA (AIConfigurator)"
    url: https://github.com/ai-dynamo/aiconfigurator/blob/095f58a51c4c/

curves:
  - op: allgather
    benchmark: nccl-tests
    ranks: 16
    source: googlecloudplatform
    file: "examples/gke-consumption-options/dws-flex-start-queued-provisioning/README.md#L176"
    note: "H200, RoCE, not InfiniBand"
    held_out: true
    microseconds: {
      1024: 54.07, 2048: 55.46, 4096: 55.59, 8192: 56.05, 16384: 57.08, 32768: 57.49, 65536: 59.20,
      131072: 59.58, 262144: 63.87, 524288: 64.83, 1048576: 79.74, 2097152: 78.41, 4194304: 83.21,
      8388608: 94.35, 16777216: 122.9, 33554432: 184.2, 67108864: 294.7, 134217728: 495.4,
      268435456: 877.5, 536870912: 1589.8, 1073741824: 3105.7, 2147483648: 6161.7, 4294967296: 12305,
      8589934592: 24489 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 6.05, 1024: 6.01, 2048: 6.31, 4096: 6.69, 8192: 6.71, 16384: 7.27, 32768: 7.28, 65536: 7.43,
      131072: 7.53, 262144: 8.69, 524288: 10.37, 1048576: 14.26, 2097152: 26.84, 4194304: 32.39,
      8388608: 45.63, 16777216: 76.2, 33554432: 139.11, 67108864: 248.32, 134217728: 463.01,
      268435456: 885.82, 536870912: 1703.9 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 9.49, 1024: 11.45, 2048: 9.59, 4096: 9.44, 8192: 10.06, 16384: 10.87, 32768: 11.34,
      65536: 11.19, 131072: 11.33, 262144: 11.74, 524288: 14.4, 1048576: 18.06, 2097152: 27.45,
      4194304: 39.79, 8388608: 60.08, 16777216: 98.77, 33554432: 171.63, 67108864: 323.27,
      134217728: 612.22, 268435456: 1180.42, 536870912: 2311.17 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 8
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 16.01, 1024: 16.76, 2048: 15.98, 4096: 16.04, 8192: 16.67, 16384: 18.3, 32768: 18.38,
      65536: 19.89, 131072: 21.45, 262144: 20.8, 524288: 20.46, 1048576: 26.14, 2097152: 37.46,
      4194304: 51.37, 8388608: 78.3, 16777216: 121.74, 33554432: 197.34, 67108864: 319.63,
      134217728: 564.52, 268435456: 1052.63, 536870912: 2040.31 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 5.36, 1024: 5.08, 2048: 5.13, 4096: 5.24, 8192: 6.18, 16384: 6.11, 32768: 5.96, 65536: 6.18,
      131072: 6.3, 262144: 7.38, 524288: 8.24, 1048576: 11.28, 2097152: 16.17, 4194304: 26.4,
      8388608: 35.57, 16777216: 54.11, 33554432: 90.23, 67108864: 155.85, 134217728: 288.49,
      268435456: 544.84, 536870912: 1041.88 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 8.23, 1024: 7.13, 2048: 7.23, 4096: 7.28, 8192: 7.51, 16384: 8.57, 32768: 8.78, 65536: 8.78,
      131072: 8.97, 262144: 9.06, 524288: 10.62, 1048576: 13.52, 2097152: 18.73, 4194304: 35.94,
      8388608: 43.7, 16777216: 63.85, 33554432: 105.08, 67108864: 188.37, 134217728: 344.48,
      268435456: 660.33, 536870912: 1271.68 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 8
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 12.19, 1024: 10.3, 2048: 12.78, 4096: 10.56, 8192: 12.8, 16384: 12.29, 32768: 14.71,
      65536: 13.13, 131072: 14.56, 262144: 14.59, 524288: 13.57, 1048576: 16.96, 2097152: 24.28,
      4194304: 41.31, 8388608: 43.17, 16777216: 66.91, 33554432: 123.38, 67108864: 206.28,
      134217728: 379.88, 268435456: 725.88, 536870912: 1394.97 }
  - op: reduce_scatter
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 5.26, 1024: 5.16, 2048: 5.25, 4096: 5.34, 8192: 5.63, 16384: 6.01, 32768: 6.05, 65536: 6.29,
      131072: 6.05, 262144: 7.23, 524288: 8.03, 1048576: 10.42, 2097152: 15.12, 4194304: 23.38,
      8388608: 31.64, 16777216: 50.58, 33554432: 92.03, 67108864: 163.93, 134217728: 304.99,
      268435456: 581.67, 536870912: 1083.49 }
  - op: reduce_scatter
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 7.34, 1024: 7.11, 2048: 7.27, 4096: 7.37, 8192: 7.42, 16384: 7.91, 32768: 7.88, 65536: 8.15,
      131072: 8.17, 262144: 8.39, 524288: 9.87, 1048576: 11.68, 2097152: 17.83, 4194304: 32.83,
      8388608: 38.77, 16777216: 57.99, 33554432: 102.16, 67108864: 188.68, 134217728: 348.78,
      268435456: 668.69, 536870912: 1294.13 }
  - op: reduce_scatter
    benchmark: nccl-tests
    ranks: 8
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 12.58, 1024: 10.24, 2048: 10.61, 4096: 10.77, 8192: 12.52, 16384: 13.29, 32768: 11.55,
      65536: 13, 131072: 11.81, 262144: 13.25, 524288: 13.72, 1048576: 14.41, 2097152: 19.71,
      4194304: 30.43, 8388608: 44.72, 16777216: 69.45, 33554432: 111.62, 67108864: 198.83,
      134217728: 375.59, 268435456: 716.34, 536870912: 1393.35 }
  - op: alltoall
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 6.35, 1024: 6.4, 2048: 6.66, 4096: 6.85, 8192: 7.22, 16384: 7.84, 32768: 9.25, 65536: 11.48,
      131072: 13.05, 262144: 13.65, 524288: 13.37, 1048576: 13.52, 2097152: 15.01, 4194304: 19.82,
      8388608: 29.28, 16777216: 51.84, 33554432: 80.41, 67108864: 137.21, 134217728: 251.45,
      268435456: 470.26, 536870912: 901.69 }
  - op: alltoall
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H200, NCCL 2.29.2"
    spikes: [512]
    held_out: true
    microseconds: {
      512: 11.06, 1024: 6.64, 2048: 6.65, 4096: 6.8, 8192: 7.3, 16384: 7.59, 32768: 8.13, 65536: 10.76,
      131072: 11.89, 262144: 15.03, 524288: 13.66, 1048576: 14.47, 2097152: 16.5, 4194304: 22.98,
      8388608: 36.17, 16777216: 64.78, 33554432: 107, 67108864: 185.24, 134217728: 341.93,
      268435456: 652.54, 536870912: 1262.38 }
  - op: alltoall
    benchmark: nccl-tests
    ranks: 8
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/h200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "H200, NCCL 2.29.2"
    spikes: [512, 4096]
    held_out: true
    microseconds: {
      512: 11.63, 1024: 7.39, 2048: 7.39, 4096: 10.96, 8192: 8.72, 16384: 7.32, 32768: 9.26, 65536: 12.07,
      131072: 9.85, 262144: 14.09, 524288: 14.2, 1048576: 16.17, 2097152: 17.73, 4194304: 26.62,
      8388608: 40.28, 16777216: 73.44, 33554432: 124.12, 67108864: 219.12, 134217728: 403.88,
      268435456: 770.82, 536870912: 1509.91 }
