# 16 nodes of 8 GPUs. An NVSwitch joins the GPUs of a node, and each GPU has a NIC of its own.

machine:
  topology: { kind: fat-tree, down: [4, 4] }    # 4 nodes a leaf switch, 4 leaves
  link: { bandwidth: 400 Gb/s, latency: 500 ns }
  nic: { overhead: 1 us }
  node:
    ranks: 8
    nics: 8
    fabric: { kind: nvswitch, bandwidth: 450 GB/s, latency: 500 ns }   # or cube-mesh, as in a DGX-1

mpi:
  progress: async         # GPUs communicate while they compute
  algorithms: { allreduce: rabenseifner, allgather: ring }

workload:
  - { name: over NVLink, op: send, from: 0, to: 1, size: 64 MiB }
  - { name: over the network, op: send, from: 0, to: 8, size: 64 MiB }
  # Tensor parallelism within each node, and data parallelism along each rail.
  - { name: tensor allgather, op: allgather, total: 256 MiB, groups: { size: 8 } }
  - { name: data allreduce, op: allreduce, size: 1 GiB, datatype: bfloat16, groups: { size: 16, stride: 8 } }
  - name: backward pass
    repeat: 4
    overlap:
      - { op: compute, time: 10 ms }
      - { op: allreduce, size: 256 MiB, datatype: bfloat16, groups: { size: 16, stride: 8 } }
