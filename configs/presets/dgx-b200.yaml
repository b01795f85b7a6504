# `vendor` marks a maker's figure, and `fit` one that was fitted to measurements/dgx-b200.yaml.
# No run between nodes was at hand, so `network` is dgx-h100's fit, for the same NICs.
about:
  summary: NVIDIA DGX B200, 8 GPUs on NVSwitches and eight 400 Gb/s InfiniBand rails
  checked: { nodes: [1, 1], sizes: [512 B, 512 MiB] }
machine:
  topology: { kind: rail-optimised, radix: 64 }                           # vendor: ports of an NDR switch
  link:
    bandwidth: 400 Gb/s                                                   # vendor: NDR InfiniBand
    latency: 100 ns                                                       # fit, held at 20 m of fibre
  switch: { latency: 200 ns }                                             # fit, held near the vendor's figure for HDR
  nic: { overhead: 0 ns, gap: 0 ns }                                      # fit, held at 0: `gpu.network` has these costs
  node:
    ranks: 8                                                              # vendor
    nics: 8                                                               # vendor
    pxn: true
    copy: 4000 GB/s                                                       # vendor: half of the memory's 8000 GB/s
    reduce: 2667 GB/s                                                     # vendor: a third of it
    fabric:
      kind: nvswitch
      bandwidth: 900 GB/s                                                 # vendor: 18 NVLinks of 50 GB/s each way
      latency: 1.24 us                                                    # fit
  gpu:
    generation: blackwell
    host: intel
    launch: 6.88 us                                                       # fit
    framing: 0.246                                                        # fit: NVLink reaches 80% of its bandwidth
    drift: 0.333                                                          # fit
    post: 230 ns                                                          # fit
    tree_share: 0.4                                                       # fit
    ll: { rate: 8.7 GB/s, relay_rate: 14.6 GB/s, overhead: 674 ns, latency: 0 ns } # fit
    ll128: { rate: 20 GB/s, relay_rate: 25 GB/s, overhead: 2.4 us, latency: 500 ns } # fit
    simple: { rate: 28.3 GB/s, overhead: 1.49 us, latency: 8.14 us }      # fit
    sendrecv: { rate: 25.9 GB/s, overhead: 2.2 us, latency: 85.9 ns, framing: 0.493 } # fit
    nvls:
      framing: 0.727                                                      # fit
      rate: 5 GB/s                                                        # fit
      tree_rate: 2 GB/s                                                   # fit
      copy: 22 GB/s                                                       # fit
      overhead: 3 us                                                      # fit
      latency: 12.5 us                                                    # fit
    network:
      framing: 0.05                                                       # fit: a NIC reaches 95% of its bandwidth
      post: 2 us                                                          # fit
      ll: { rate: 4 GB/s, latency: 4.05 us }                              # fit
      ll128: { latency: 4 us }                                            # fit
      simple: { latency: 5 us }                                           # fit
mpi:
  library: nccl
