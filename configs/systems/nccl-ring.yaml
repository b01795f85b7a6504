# The reduce-scatter ring of NCCL 2.3 on the cube mesh of a DGX-1, where six rings use every NVLink.
machine:
  topology: { kind: star, nodes: 1 }
  link: { bandwidth: 100 Gb/s }
  node:
    ranks: 8
    fabric: { kind: cube-mesh, bandwidth: 25 GB/s, latency: 1 us }
mpi:
  algorithms:
    reduce_scatter: { name: nccl-ring, channels: 6, protocol: simple }
workload:
  - { op: reduce_scatter, size: [12 KiB, 12 MiB] }
