# 1,024 nodes on a three-level fat-tree with full bisection.

machine:
  topology:
    kind: fat-tree
    down: [16, 8, 8]      # 16 nodes a leaf switch, 8 leaves a pod, 8 pods
    up: [16, 8]           # parents of a leaf, and of a pod's switch; [8, 8] would taper 2:1
  link: { bandwidth: 100 Gb/s, latency: 100 ns }   # each direction of every cable
  nic: { eager_limit: 64 KiB }                     # larger messages wait for their receiver
  # A cost that is not named is zero, so results can be worked out by hand. For a real machine add
  # switch.latency, nic.overhead, nic.gap, node.copy and node.reduce, or start from a preset.

model: flow               # every link is shared max-min fairly

workload:                 # each step is measured alone, on an idle network
  - { op: allreduce, size: 8 B, repeat: 10 }
  - { op: allreduce, size: { from: 1 KiB, to: 16 MiB, factor: 4 } }
  - { op: bcast, size: 8 KiB }
  - { op: allgather, size: 64 B }
  - { op: alltoall, size: 128 B }
  - { op: halo, size: 64 KiB, repeat: 10 }
