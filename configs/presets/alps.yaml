# `vendor` marks a maker's figure, and `fit` one that was fitted to measurements/alps.yaml.
# The real network is a dragonfly that routes adaptively. A full-bisection tree of the same switches
# stands in for it, which has as many hops, and sizes itself to `ranks`.
# Only allreduce was measured, so `sendrecv` is dgx-h100's fit, for the same GPU.
about:
  summary: Alps at CSCS, 4 GH200 GPUs joined directly and four 200 Gb/s Slingshot NICs a node
  checked: { nodes: [1, 256], sizes: [8 B, 4 GiB] }
machine:
  topology: { kind: fat-tree, radix: 64 }                                 # vendor: ports of a Slingshot switch
  link:
    bandwidth: 200 Gb/s                                                   # vendor: Slingshot 11
    latency: 100 ns                                                       # fit, held at 20 m of fibre
  switch: { latency: 350 ns }                                             # vendor
  nic: { overhead: 0 ns, gap: 0 ns }                                      # fit, held at 0: `gpu.network` has these costs
  node:
    ranks: 4                                                              # vendor
    nics: 4                                                               # vendor
    pxn: true
    copy: 2000 GB/s                                                       # vendor: half of the memory's 4000 GB/s
    reduce: 1333 GB/s                                                     # vendor: a third of it
    fabric:
      kind: full-mesh
      bandwidth: 150 GB/s                                                 # vendor: 6 NVLinks of 25 GB/s between each two GPUs
      latency: 500 ns                                                     # fit
  gpu:
    generation: hopper
    host: arm
    launch: 4.4 us                                                        # fit
    framing: 0.25                                                         # fit: NVLink reaches 80% of its bandwidth
    drift: 0.5                                                            # fit
    ll: { rate: 7.3 GB/s, overhead: 150 ns, latency: 0 ns }               # fit
    ll128: { rate: 25 GB/s, overhead: 700 ns, latency: 500 ns }           # fit
    simple: { rate: 42 GB/s, overhead: 2.5 us, latency: 3 us }            # fit
    sendrecv: { rate: 20 GB/s, overhead: 500 ns, latency: 1 us, framing: 0.3 }   # fit
    network:
      framing: 0.08                                                       # fit: a NIC reaches 93% of its bandwidth
      post: 4 us                                                          # fit
      ll: { latency: 4 us, rate: 1 GB/s }                                 # fit
      ll128: { latency: 8 us, gap: 5 us }                                 # fit
      simple: { latency: 5 us, gap: 20 us }                               # fit
mpi:
  library: nccl
