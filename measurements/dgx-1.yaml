# Published benchmark results. The credit is their publishers'; docs/accuracy.md explains the keys.
config:
  machine: { preset: dgx-1 }

sources:
  blog:
    credit: "a personal blog post of 2019"

curves:
  - op: allreduce
    benchmark: nccl-tests
    ranks: 8
    source: blog
    note: "V100-SXM2-16GB"
    one_host_thread: true
    microseconds: {
      8: 48.46, 16: 48.61, 32: 48.48, 64: 48.92, 128: 48.13, 256: 48.47, 512: 48.56, 1024: 48.88,
      2048: 49.40, 4096: 49.13, 8192: 49.14, 16384: 50.35, 32768: 51.06, 65536: 52.78, 131072: 56.56,
      262144: 60.26, 524288: 61.48, 1048576: 89.27, 2097152: 119.6, 4194304: 147.4, 8388608: 203.8,
      16777216: 324.1, 33554432: 550.8, 67108864: 992.7, 134217728: 1818.8 }
