# `vendor` marks a maker's figure, and `fit` one that was fitted to measurements/dgx-1.yaml.
# Only three measurements count, so all but `framing` and two rates are carried over from dgx-a100's fit.
about:
  summary: NVIDIA DGX-1, 8 V100 GPUs on a cube mesh and four 100 Gb/s InfiniBand rails
  checked: { nodes: [1, 1], sizes: [32 MiB, 128 MiB] }
machine:
  topology: { kind: rail-optimised, radix: 36 }                           # vendor: ports of an EDR switch
  link:
    bandwidth: 100 Gb/s                                                   # vendor: EDR InfiniBand
    latency: 100 ns                                                       # fit, held at 20 m of fibre
  switch: { latency: 90 ns }                                              # vendor
  nic: { overhead: 0 ns, gap: 0 ns }                                      # fit, held at 0: `gpu.network` has these costs
  node:
    ranks: 8                                                              # vendor
    nics: 4                                                               # vendor
    pxn: true
    copy: 450 GB/s                                                        # vendor: half of the memory's 900 GB/s
    reduce: 300 GB/s                                                      # vendor: a third of it
    fabric:
      kind: cube-mesh
      bandwidth: 25 GB/s                                                  # vendor: one NVLink 2, each way
      latency: 900 ns                                                     # fit
  gpu:
    generation: volta
    host: intel
    launch: 8.22 us                                                       # fit
    framing: 0.07                                                         # fit: NVLink reaches 93% of its bandwidth
    drift: 0.5                                                            # fit
    post: 383 ns                                                          # fit
    tree_share: 0.5                                                       # fit
    ll: { rate: 4 GB/s, relay_rate: 30 GB/s, overhead: 369 ns, latency: 0 ns } # fit
    ll128: { rate: 10.5 GB/s, overhead: 3.48 us, latency: 100 ns }        # fit
    simple: { rate: 20 GB/s, overhead: 4.14 us, latency: 5.81 us }        # fit
    sendrecv: { rate: 13 GB/s, overhead: 500 ns, latency: 1 us }          # fit
    network:
      framing: 0.055                                                      # fit: a NIC reaches 95% of its bandwidth
      post: 4 us                                                          # fit
      ll: { rate: 1.29 GB/s, latency: 6 us }                              # fit
      ll128: { latency: 6 us }                                            # fit
      simple: { latency: 9.93 us }                                        # fit
mpi:
  library: nccl
