# `vendor` marks a maker's figure, and `fit` one that was fitted to measurements/gb200-nvl72.yaml.
# NCCL treats a rack's NVLink domain as one node, and so does this file. It was checked on up to 8 GPUs.
# No run between racks was at hand, so `network` is dgx-h100's fit, for the same NICs.
about:
  summary: NVIDIA GB200 NVL72, racks of 72 GPUs on NVSwitches, each GPU with a 400 Gb/s NIC
  checked: { nodes: [1, 1], sizes: [512 B, 8 GiB] }
machine:
  topology: { kind: rail-optimised, radix: 64 }                           # vendor: ports of an NDR switch
  link:
    bandwidth: 400 Gb/s                                                   # vendor: NDR InfiniBand
    latency: 100 ns                                                       # fit, held at 20 m of fibre
  switch: { latency: 200 ns }                                             # fit, held near the vendor's figure for HDR
  nic: { overhead: 0 ns, gap: 0 ns }                                      # fit, held at 0: `gpu.network` has these costs
  node:
    ranks: 72                                                             # vendor
    nics: 72                                                              # vendor
    pxn: true
    copy: 4000 GB/s                                                       # vendor: half of the memory's 8000 GB/s
    reduce: 2667 GB/s                                                     # vendor: a third of it
    fabric:
      kind: nvswitch
      bandwidth: 900 GB/s                                                 # vendor: 18 NVLinks of 50 GB/s each way
      latency: 900 ns                                                     # fit
  gpu:
    generation: blackwell
    host: arm
    launch: 7.5 us                                                        # fit
    framing: 0.3                                                          # fit: NVLink reaches 77% of its bandwidth
    drift: 0.5                                                            # fit
    ll: { rate: 8 GB/s, overhead: 200 ns, latency: 0 ns }                 # fit
    ll128: { rate: 25 GB/s, overhead: 700 ns, latency: 500 ns }           # fit
    simple: { rate: 42 GB/s, overhead: 500 ns, latency: 10 us }           # fit
    sendrecv: { rate: 21 GB/s, overhead: 500 ns, latency: 1 us, framing: 0.3 }   # fit
    nvls:
      framing: 0.75                                                       # fit
      rate: 4 GB/s                                                        # fit
      tree_rate: 2 GB/s                                                   # fit
      copy: 30 GB/s                                                       # fit
      overhead: 1 us                                                      # fit
      latency: 8 us                                                       # fit
    network:
      framing: 0.055                                                      # fit: a NIC reaches 95% of its bandwidth
      post: 2 us                                                          # fit
      ll: { latency: 3.3 us, rate: 3 GB/s }                               # fit
      ll128: { latency: 4 us }                                            # fit
      simple: { latency: 7 us }                                           # fit
mpi:
  library: nccl
