# Published benchmark results. The credit is their publishers'; docs/accuracy.md explains the keys.
config:
  machine: { preset: gb200-nvl72 }

causes:
  - { ops: [allgather], why: "one publisher's run spans two hosts, and keeps LL128 to larger sizes" }
  - { why: "the costs are a B200's, whose launch is quicker" }

sources:
  aiconfigurator:
    credit: "NVIDIA (AIConfigurator)"
    url: https://github.com/ai-dynamo/aiconfigurator/blob/095f58a51c4c/
  google-docs:
    credit: "Google Cloud (AI Hypercomputer documentation)"
    url: https://docs.cloud.google.com/ai-hypercomputer/docs/nccl/test-gke/

curves:
  - op: allreduce
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/gb200/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "GB200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 10.9, 1024: 10.87, 2048: 10.86, 4096: 11.05, 8192: 11.4, 16384: 11.61, 32768: 11.71,
      65536: 11.69, 131072: 11.89, 262144: 11.8, 524288: 12.71, 1048576: 14.49, 2097152: 19.34,
      4194304: 38.28, 8388608: 42.37, 16777216: 53.88, 33554432: 83.01, 67108864: 147.22,
      134217728: 269.93, 268435456: 525.57, 536870912: 1013.42 }
  - op: allreduce
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/gb200/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "GB200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 15.63, 1024: 15.96, 2048: 16.03, 4096: 16.12, 8192: 16.25, 16384: 16.8, 32768: 17.31,
      65536: 17.2, 131072: 17.46, 262144: 17.52, 524288: 17.67, 1048576: 19.66, 2097152: 27.5,
      4194304: 36.49, 8388608: 87.93, 16777216: 100.18, 33554432: 122.81, 67108864: 182.38,
      134217728: 342.48, 268435456: 662.85, 536870912: 1282.15 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/gb200/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "GB200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 9.36, 1024: 9.61, 2048: 9.4, 4096: 9.75, 8192: 10.02, 16384: 10.29, 32768: 10.41, 65536: 10.46,
      131072: 10.47, 262144: 10.5, 524288: 11.28, 1048576: 12.94, 2097152: 16.02, 4194304: 23.89,
      8388608: 30.62, 16777216: 38.22, 33554432: 54.02, 67108864: 95.16, 134217728: 170.13,
      268435456: 321.49, 536870912: 614.54 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/gb200/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "GB200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 11.65, 1024: 11.75, 2048: 11.93, 4096: 12.01, 8192: 12.17, 16384: 12.71, 32768: 13.16,
      65536: 13.26, 131072: 13.31, 262144: 13.52, 524288: 13.59, 1048576: 15.12, 2097152: 18.59,
      4194304: 25.92, 8388608: 52.57, 16777216: 59.15, 33554432: 71.86, 67108864: 108.27,
      134217728: 195.27, 268435456: 370.22, 536870912: 714.45 }
  - op: reduce_scatter
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/gb200/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "GB200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 9.39, 1024: 9.38, 2048: 9.59, 4096: 9.64, 8192: 9.83, 16384: 9.9, 32768: 10.17, 65536: 10.36,
      131072: 10.41, 262144: 10.33, 524288: 10.9, 1048576: 12.5, 2097152: 15.3, 4194304: 22.52,
      8388608: 28.42, 16777216: 37.73, 33554432: 54.3, 67108864: 99.39, 134217728: 186.33,
      268435456: 349.15, 536870912: 656.94 }
  - op: reduce_scatter
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/gb200/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "GB200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 11.81, 1024: 11.82, 2048: 11.82, 4096: 11.94, 8192: 12.05, 16384: 12.54, 32768: 12.71,
      65536: 13.03, 131072: 13.08, 262144: 13.32, 524288: 13.42, 1048576: 14.62, 2097152: 17.58,
      4194304: 25.03, 8388608: 49.22, 16777216: 55.55, 33554432: 71.5, 67108864: 108.17,
      134217728: 199.92, 268435456: 383.66, 536870912: 733.3 }
  - op: alltoall
    benchmark: nccl-tests
    ranks: 2
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/gb200/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "GB200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 9.82, 1024: 9.9, 2048: 9.77, 4096: 9.9, 8192: 10.25, 16384: 10.98, 32768: 12.26, 65536: 14.56,
      131072: 16.23, 262144: 17.3, 524288: 17.64, 1048576: 18.17, 2097152: 18.85, 4194304: 21.58,
      8388608: 28.86, 16777216: 49.97, 33554432: 63.06, 67108864: 127.41, 134217728: 224.98,
      268435456: 422.07, 536870912: 807.6 }
  - op: alltoall
    benchmark: nccl-tests
    ranks: 4
    datatype: float16
    source: aiconfigurator
    file: "aic-core/src/aiconfigurator_core/systems/data/gb200/comm/nccl/2.29.2/nccl_perf.parquet"
    note: "GB200, NCCL 2.29.2"
    held_out: true
    microseconds: {
      512: 10.68, 1024: 10.77, 2048: 10.79, 4096: 10.82, 8192: 10.82, 16384: 11.34, 32768: 12,
      65536: 13.27, 131072: 15.6, 262144: 17.4, 524288: 17.77, 1048576: 17.85, 2097152: 18.77,
      4194304: 23.09, 8388608: 31.64, 16777216: 46.66, 33554432: 74.23, 67108864: 124.92,
      134217728: 227.55, 268435456: 428.01, 536870912: 825.37 }
  - op: allgather
    benchmark: nccl-tests
    ranks: 8
    source: google-docs
    note: "GB200"
    held_out: true
    microseconds: {
      1024: 19.60, 2048: 19.63, 4096: 19.88, 8192: 20.31, 16384: 20.30, 32768: 20.70, 65536: 20.94,
      131072: 21.12, 262144: 21.24, 524288: 21.28, 1048576: 21.95, 2097152: 24.15, 4194304: 31.50,
      8388608: 47.42, 16777216: 48.72, 33554432: 75.08, 67108864: 178.7, 134217728: 211.1,
      268435456: 413.2, 536870912: 820.1, 1073741824: 1566.5, 2147483648: 3025.3, 4294967296: 5898.8,
      8589934592: 11541 }
