# Two jobs and some background traffic, scattered over a fat-tree whose leaves are oversubscribed 2:1.
machine:
  topology: { kind: fat-tree, down: [16, 8], up: [8] }
  link: { bandwidth: 100 Gb/s, latency: 100 ns }
jobs:
  - name: training
    ranks: 32
    placement: random
    workload:
      - { op: allreduce, size: 1 MiB, repeat: 2 }
  - name: fft
    ranks: 32
    placement: random
    start: 50 us
    workload:
      - { op: alltoall, size: 64 KiB }
  - name: storage
    ranks: 64
    traffic: { pattern: uniform, size: 256 KiB, rate: 30 Gb/s }
