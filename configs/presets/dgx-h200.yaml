# An H200 is an H100 with faster memory, so this is dgx-h100 but for the figures marked `vendor`.
# Nothing was fitted to measurements/dgx-h200.yaml, whose one run between nodes was on Ethernet.
about:
  summary: NVIDIA DGX H200, 8 GPUs on NVSwitches and eight 400 Gb/s InfiniBand rails
  checked: { nodes: [1, 2], sizes: [512 B, 8 GiB] }
machine:
  preset: dgx-h100
  node:
    copy: 2400 GB/s                       # vendor: half of the memory's 4800 GB/s
    reduce: 1600 GB/s                     # vendor: a third of it
