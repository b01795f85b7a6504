# `vendor` marks a maker's figure, and `fit` one that was fitted to measurements/dgx-h200.yaml.
# The one run between nodes was on Ethernet, so `network` is dgx-h100's fit, for the same NICs.
about:
  summary: NVIDIA DGX H200, 8 GPUs on NVSwitches and eight 400 Gb/s InfiniBand rails
  checked: { nodes: [1, 2], sizes: [512 B, 8 GiB] }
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
    copy: 2400 GB/s                                                       # vendor: half of the memory's 4800 GB/s
    reduce: 1600 GB/s                                                     # vendor: a third of it
    fabric:
      kind: nvswitch
      bandwidth: 450 GB/s                                                 # vendor: 18 NVLinks of 25 GB/s each way
      latency: 500 ns                                                     # fit
  gpu:
    generation: hopper
    host: intel
    launch: 4.4 us                                                        # fit
    framing: 0.16                                                         # fit: NVLink reaches 86% of its bandwidth
    drift: 0.5                                                            # fit
    ll: { rate: 7.3 GB/s, overhead: 150 ns, latency: 0 ns }               # fit
    ll128: { rate: 25 GB/s, overhead: 700 ns, latency: 500 ns }           # fit
    simple: { rate: 42 GB/s, overhead: 2.5 us, latency: 3 us }            # fit
    sendrecv: { rate: 20 GB/s, overhead: 500 ns, latency: 1 us, framing: 0.3 }   # fit
    nvls:
      framing: 0.38                                                       # fit
      rate: 4 GB/s                                                        # fit
      tree_rate: 2 GB/s                                                   # fit
      copy: 30 GB/s                                                       # fit
      overhead: 1 us                                                      # fit
      latency: 6 us                                                       # fit
    network:
      framing: 0.055                                                      # fit: a NIC reaches 95% of its bandwidth
      post: 2 us                                                          # fit
      ll: { latency: 3.3 us, rate: 3 GB/s }                               # fit
      ll128: { latency: 4 us }                                            # fit
      simple: { latency: 7 us }                                           # fit
mpi:
  library: nccl
