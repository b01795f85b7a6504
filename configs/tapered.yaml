# 256 nodes on a fat-tree whose leaves have a quarter as many cables up as down.
# `--explain` names the uplinks as what holds the alltoall up.

machine:
  topology: { kind: fat-tree, down: [16, 16], up: [4] }
  link: { bandwidth: 200 Gb/s, latency: 100 ns }
  switch: { latency: 150 ns }
  nic: { overhead: 400 ns }
  node: { copy: 20 GB/s, reduce: 12 GB/s }

workload:
  - name: solver step
    sequence:
      - { op: compute, time: 150 us }
      - { op: alltoall, size: 8 KiB }
      - { op: compute, time: 50 us }
      - { op: allreduce, size: 256 KiB }
