# `vendor` marks a maker's figure, and `fit` one that was fitted to measurements/dgx-h100.yaml.
about:
  summary: NVIDIA DGX H100, 8 GPUs on NVSwitches and eight 400 Gb/s InfiniBand rails
  checked: { nodes: [1, 4], sizes: [8 B, 16 GiB] }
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
    copy: 1675 GB/s                                                       # vendor: half of the memory's 3350 GB/s
    reduce: 1117 GB/s                                                     # vendor: a third of it
    fabric:
      kind: nvswitch
      bandwidth: 450 GB/s                                                 # vendor: 18 NVLinks of 25 GB/s each way
      latency: 796 ns                                                     # fit
  gpu:
    generation: hopper
    host: intel
    launch: 4.23 us                                                       # fit
    framing: 0.198                                                        # fit: NVLink reaches 83% of its bandwidth
    drift: 0.7                                                            # fit
    post: 200 ns                                                          # fit
    tree_share: 0.4                                                       # fit
    ll: { rate: 9.34 GB/s, relay_rate: 18.4 GB/s, overhead: 525 ns, latency: 0 ns } # fit
    ll128: { rate: 16.4 GB/s, relay_rate: 22.6 GB/s, overhead: 2.62 us, latency: 116 ns } # fit
    simple: { rate: 24.5 GB/s, overhead: 2.42 us, latency: 2.9 us }       # fit
    sendrecv: { rate: 30 GB/s, overhead: 2.27 us, latency: 0 ns, framing: 0.424 } # fit
    nvls:
      framing: 0.426                                                      # fit
      rate: 4.81 GB/s                                                     # fit
      tree_rate: 2.1 GB/s                                                 # fit
      copy: 19.5 GB/s                                                     # fit
      overhead: 1.5 us                                                    # fit
      latency: 8 us                                                       # fit
    network:
      framing: 0.05                                                       # fit: a NIC reaches 95% of its bandwidth
      post: 2 us                                                          # fit
      ll: { rate: 4 GB/s, latency: 4.05 us }                              # fit
      ll128: { latency: 4 us }                                            # fit
      simple: { latency: 5 us }                                           # fit
mpi:
  library: nccl
