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
      latency: 900 ns                                                     # fit
  gpu:
    generation: ampere
    host: amd
    launch: 8.22 us                                                       # fit
    framing: 0.234                                                        # fit: NVLink reaches 81% of its bandwidth
    drift: 0.5                                                            # fit
    post: 383 ns                                                          # fit
    tree_share: 0.5                                                       # fit
    ll: { rate: 4 GB/s, relay_rate: 30 GB/s, overhead: 369 ns, latency: 0 ns } # fit
    ll128: { rate: 10.5 GB/s, overhead: 3.48 us, latency: 100 ns }        # fit
    simple: { rate: 14.6 GB/s, overhead: 4.14 us, latency: 5.81 us }      # fit
    sendrecv: { rate: 11.1 GB/s, overhead: 500 ns, latency: 1 us, framing: 0.31 } # fit
    network:
      framing: 0.4                                                        # fit: a NIC reaches 71% of its bandwidth
      post: 4 us                                                          # fit
      eager_limit: 16 KiB                                                 # fit
      handshake: 9.69 us                                                  # fit
      ll: { rate: 0.841 GB/s, latency: 3.9 us }                           # fit
      ll128: { rate: 7.38 GB/s, latency: 20 us }                          # fit
      simple: { latency: 8 us }                                           # fit
mpi:
  library: nccl
