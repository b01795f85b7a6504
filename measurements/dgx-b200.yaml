# Published benchmark results. The credit is their publishers'; docs/accuracy.md explains the keys.
config:
  machine: { preset: dgx-b200 }

causes:
  - { ops: [alltoall], why: "all sends share one framing, but NVLink serves one peer worse than it does seven" }
  - { why: "a launch varies by a microsecond from run to run" }

sources:
  aiconfigurator:
    credit: "NVIDIA (AIConfigurator)"
    url: https://github.com/ai-dynamo/aiconfigurator/blob/095f58a51c4c/

curves:
  - op: allreduce
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/b200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "B200, NCCL 2.29.2"
    microseconds: {
      512: 10.26, 1024: 10.17, 2048: 10.25, 4096: 10.27, 8192: 10.48, 16384: 11.04, 32768: 10.83,
      65536: 11.35, 131072: 11.38, 262144: 11.3, 524288: 12.35, 1048576: 14.22, 2097152: 18.89,
      4194304: 36.83, 8388608: 41.51, 16777216: 53.36, 33554432: 83.25, 67108864: 146.71,
      134217728: 270.61, 268435456: 521.29, 536870912: 1005.26 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/b200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "B200, NCCL 2.29.2"
    microseconds: {
      512: 15.09, 1024: 15.02, 2048: 15.14, 4096: 15.51, 8192: 15.66, 16384: 16.03, 32768: 16.99,
      65536: 16.76, 131072: 17.36, 262144: 17.32, 524288: 17, 1048576: 19.03, 2097152: 25.9,
      4194304: 35.83, 8388608: 84.91, 16777216: 95.81, 33554432: 122.81, 67108864: 181.81,
      134217728: 341.57, 268435456: 659.08, 536870912: 1270.83 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 8
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/b200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "B200, NCCL 2.29.2"
    microseconds: {
      512: 25.09, 1024: 25.19, 2048: 25.65, 4096: 25.98, 8192: 26.02, 16384: 26.55, 32768: 27.33,
      65536: 29.02, 131072: 28.08, 262144: 28.32, 524288: 28.45, 1048576: 30.14, 2097152: 32.08,
      4194304: 53.37, 8388608: 71.58, 16777216: 99.07, 33554432: 167.82, 67108864: 278.33,
      134217728: 398.37, 268435456: 715.41, 536870912: 1334.56 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/b200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "B200, NCCL 2.29.2"
    microseconds: {
      512: 8.84, 1024: 8.84, 2048: 8.7, 4096: 8.93, 8192: 9.43, 16384: 9.8, 32768: 9.8, 65536: 10.32,
      131072: 9.97, 262144: 10.17, 524288: 11.24, 1048576: 12.7, 2097152: 15.76, 4194304: 23.21,
      8388608: 30.39, 16777216: 37.47, 33554432: 54.29, 67108864: 94.96, 134217728: 169.57,
      268435456: 319.81, 536870912: 612.3 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/b200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "B200, NCCL 2.29.2"
    spikes: [131072]
    microseconds: {
      512: 11.15, 1024: 11.11, 2048: 11.15, 4096: 11.33, 8192: 11.38, 16384: 13.59, 32768: 12.63,
      65536: 14.37, 131072: 19.44, 262144: 13.47, 524288: 13, 1048576: 14.9, 2097152: 18.4,
      4194304: 25.25, 8388608: 50.94, 16777216: 57.92, 33554432: 71.02, 67108864: 108.05,
      134217728: 195.73, 268435456: 367.33, 536870912: 710.64 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 8
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/b200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "B200, NCCL 2.29.2"
    microseconds: {
      512: 16.06, 1024: 16.23, 2048: 18.02, 4096: 18.6, 8192: 16.62, 16384: 19.51, 32768: 19.55,
      65536: 19.5, 131072: 18.71, 262144: 18.86, 524288: 19.17, 1048576: 18.66, 2097152: 24.38,
      4194304: 29.23, 8388608: 44.18, 16777216: 103.86, 33554432: 113.75, 67108864: 137.52,
      134217728: 206.75, 268435456: 393.1, 536870912: 761.42 }
  - op: reduce_scatter
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/b200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "B200, NCCL 2.29.2"
    microseconds: {
      512: 8.56, 1024: 8.91, 2048: 8.57, 4096: 9.12, 8192: 9.21, 16384: 9.89, 32768: 9.69, 65536: 9.89,
      131072: 10.12, 262144: 9.84, 524288: 10.81, 1048576: 11.96, 2097152: 14.82, 4194304: 22.02,
      8388608: 28.1, 16777216: 37.75, 33554432: 54.58, 67108864: 99.02, 134217728: 185.13,
      268435456: 347.06, 536870912: 651.03 }
  - op: reduce_scatter
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/b200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "B200, NCCL 2.29.2"
    microseconds: {
      512: 11.13, 1024: 11.56, 2048: 13.2, 4096: 13.25, 8192: 11.46, 16384: 12, 32768: 12.32,
      65536: 12.59, 131072: 13.01, 262144: 12.92, 524288: 12.95, 1048576: 14.16, 2097152: 19.16,
      4194304: 24.42, 8388608: 48.05, 16777216: 54.69, 33554432: 70.04, 67108864: 107.51,
      134217728: 199.61, 268435456: 380.53, 536870912: 728.81 }
  - op: reduce_scatter
    benchmark: nccl-tests
    ranks: 8
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/b200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "B200, NCCL 2.29.2"
    microseconds: {
      512: 16.13, 1024: 16.29, 2048: 16.38, 4096: 16.44, 8192: 16.84, 16384: 17.09, 32768: 17.59,
      65536: 19.94, 131072: 18.21, 262144: 18.34, 524288: 18.86, 1048576: 20.37, 2097152: 20.99,
      4194304: 27.21, 8388608: 43.64, 16777216: 96.99, 33554432: 107.13, 67108864: 136.24,
      134217728: 208.04, 268435456: 396.03, 536870912: 766.45 }
  - op: alltoall
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/b200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "B200, NCCL 2.29.2"
    microseconds: {
      512: 9.2, 1024: 9.17, 2048: 9.06, 4096: 9.23, 8192: 9.7, 16384: 10.3, 32768: 11.38, 65536: 13.57,
      131072: 15.62, 262144: 16.84, 524288: 17, 1048576: 16.72, 2097152: 18.51, 4194304: 21.82,
      8388608: 27.87, 16777216: 49, 33554432: 63.74, 67108864: 126.89, 134217728: 224.55,
      268435456: 420.83, 536870912: 810 }
  - op: alltoall
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/b200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "B200, NCCL 2.29.2"
    microseconds: {
      512: 10.22, 1024: 10.31, 2048: 10.21, 4096: 10.24, 8192: 10.33, 16384: 10.76, 32768: 11.36,
      65536: 12.77, 131072: 15.85, 262144: 17.27, 524288: 18.48, 1048576: 17.74, 2097152: 19.6,
      4194304: 24.18, 8388608: 31.44, 16777216: 46.87, 33554432: 73.72, 67108864: 124.79,
      134217728: 230.68, 268435456: 427.1, 536870912: 825.16 }
  - op: alltoall
    benchmark: nccl-tests
    ranks: 8
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/b200_sxm/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "B200, NCCL 2.29.2"
    microseconds: {
      512: 10.65, 1024: 10.67, 2048: 11.98, 4096: 13.28, 8192: 10.97, 16384: 12.66, 32768: 11.43,
      65536: 13.36, 131072: 14.97, 262144: 17.46, 524288: 19.04, 1048576: 18.77, 2097152: 22.12,
      4194304: 26.48, 8388608: 34.67, 16777216: 50.09, 33554432: 88.8, 67108864: 138.85,
      134217728: 236.59, 268435456: 437.69, 536870912: 834.17 }
