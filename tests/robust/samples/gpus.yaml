machine:
  preset: dgx-h100
  topology: { kind: rail-optimised, radix: 8, oversubscription: 1 }
  node: { ranks: 2, nics: 2, pxn: true, fabric: { kind: nvswitch, bandwidth: 450 GB/s } }
  gpu: { launch: 4 us, framing: 0.1, simple: { rate: 40 GB/s, overhead: 1 us }, network: { post: 2 us } }
ranks: 4
mpi: { library: nccl, nccl: { algorithm: "Ring,Tree", protocol: ^LL128, channels: 2 } }
workload:
  - { op: allreduce, total: 64 KiB, datatype: bfloat16 }
  - { op: alltoall, size: 1 KiB }
