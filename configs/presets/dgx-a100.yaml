# `vendor` marks a maker's figure, and `fit` one that was fitted to measurements/dgx-a100.yaml.
about:
  summary: NVIDIA DGX A100, 8 GPUs on NVSwitches and eight 200 Gb/s InfiniBand rails
  checked: { nodes: [1, 4], sizes: [4 B, 8 GiB] }
machine:
  topology: { kind: rail-optimised, radix: 40 }                           # vendor: ports of an HDR switch
  link:
    bandwidth: 200 Gb/s                                                   # vendor: HDR InfiniBand
    latency: 100 ns                                                       # fit, held at 20 m of fibre
  switch: { latency: 130 ns }                                             # vendor
  nic: { overhead: 0 ns, gap: 0 ns }                                      # fit, held at 0: `gpu.network` has these costs
  node:
    ranks: 8                                                              # vendor
    nics: 8                                                               # vendor
    pxn: true
    copy: 1020 GB/s                                                       # vendor: half of the memory's 2039 GB/s
    reduce: 680 GB/s                                                      # vendor: a third of it
    fabric:
      kind: nvswitch
      bandwidth: 300 GB/s                                                 # vendor: 12 NVLinks of 25 GB/s each way
      latency: 898 ns                                                     # fit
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
      framing: 0.055                                                      # fit: a NIC reaches 95% of its bandwidth
      post: 4 us                                                          # fit
      ll: { rate: 1.29 GB/s, latency: 6 us }                              # fit
      ll128: { latency: 6 us }                                            # fit
      simple: { latency: 9.93 us }                                        # fit
mpi:
  library: nccl
  nccl: { send_channels: 32 }   # fit: the release that was measured spread a lone send over all channels
