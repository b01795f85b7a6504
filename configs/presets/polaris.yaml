# `vendor` marks a maker's figure, and `fit` one that was fitted to measurements/polaris.yaml.
# The real network is a dragonfly that routes adaptively. A full-bisection tree of the same switches
# stands in for it, which has as many hops, and sizes itself to `ranks`.
# No run within one node was at hand, so the channels' costs are dgx-a100's fit, for the same GPU.
about:
  summary: Polaris at Argonne, 4 A100 GPUs joined directly and two 200 Gb/s Slingshot NICs a node
  checked: { nodes: [2, 540], sizes: [4 B, 1 GiB] }
machine:
  topology: { kind: fat-tree, radix: 64 }                                 # vendor: ports of a Slingshot switch
  link:
    bandwidth: 200 Gb/s                                                   # vendor: Slingshot 11
    latency: 100 ns                                                       # fit, held at 20 m of fibre
  switch: { latency: 350 ns }                                             # vendor
  nic: { overhead: 0 ns, gap: 0 ns }                                      # fit, held at 0: `gpu.network` has these costs
  node:
    ranks: 4                                                              # vendor
    nics: 2                                                               # vendor
    pxn: true
    copy: 778 GB/s                                                        # vendor: half of the memory's 1555 GB/s
    reduce: 518 GB/s                                                      # vendor: a third of it
    fabric:
      kind: full-mesh
      bandwidth: 100 GB/s                                                 # vendor: 4 NVLinks of 25 GB/s between each two GPUs
      latency: 500 ns                                                     # fit
  gpu:
    generation: ampere
    host: amd
    launch: 8 us                                                          # fit
    framing: 0.2                                                          # fit: NVLink reaches 83% of its bandwidth
    drift: 0.5                                                            # fit
    ll: { rate: 5.5 GB/s, overhead: 300 ns, latency: 0 ns }               # fit
    ll128: { rate: 14 GB/s, overhead: 1 us, latency: 500 ns }             # fit
    simple: { rate: 20 GB/s, overhead: 2.5 us, latency: 5 us }            # fit
    sendrecv: { rate: 11 GB/s, overhead: 500 ns, latency: 1 us, framing: 0.3 }   # fit
    network:
      framing: 0.37                                                       # fit: a NIC reaches 73% of its bandwidth
      post: 4 us                                                          # fit
      ll: { latency: 4 us, rate: 1 GB/s }                                 # fit
      ll128: { latency: 8 us, gap: 5 us }                                 # fit
      simple: { latency: 5 us, gap: 20 us }                               # fit
mpi:
  library: nccl
