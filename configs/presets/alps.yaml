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
      latency: 750 ns                                                     # fit
  gpu:
    generation: hopper
    host: arm
    launch: 4.23 us                                                       # fit
    framing: 0.235                                                        # fit: NVLink reaches 81% of its bandwidth
    drift: 0.7                                                            # fit
    post: 200 ns                                                          # fit
    tree_share: 0.4                                                       # fit
    ll: { rate: 9.34 GB/s, relay_rate: 18.4 GB/s, overhead: 525 ns, latency: 0 ns } # fit
    ll128: { rate: 16.4 GB/s, relay_rate: 22.6 GB/s, overhead: 2.62 us, latency: 116 ns } # fit
    simple: { rate: 24.5 GB/s, overhead: 2.4 us, latency: 2.9 us }        # fit
    sendrecv: { rate: 30 GB/s, overhead: 2.27 us, latency: 0 ns, framing: 0.424 } # fit
    network:
      framing: 0.08                                                       # fit: a NIC reaches 93% of its bandwidth
      post: 4 us                                                          # fit
      eager_limit: 4 KiB                                                  # fit
      handshake: 5.81 us                                                  # fit
      ll: { rate: 0.847 GB/s, latency: 4.58 us }                          # fit
      ll128: { rate: 9.22 GB/s, latency: 5.79 us }                        # fit
      simple: { latency: 8 us }                                           # fit
mpi:
  library: nccl
