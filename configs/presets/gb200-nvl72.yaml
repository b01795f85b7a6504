# The GPUs, NVLinks and NICs are dgx-b200's, so this is that preset but for the figures marked `vendor`.
# NCCL treats a rack's NVLink domain as one node, and so does this file.
# Nothing was fitted to measurements/gb200-nvl72.yaml, whose runs have up to 8 GPUs.
about:
  summary: NVIDIA GB200 NVL72, racks of 72 GPUs on NVSwitches, each GPU with a 400 Gb/s NIC
  checked: { nodes: [1, 1], ranks: [2, 8], sizes: [512 B, 8 GiB] }
machine:
  preset: dgx-b200
  node:
    ranks: 72                             # vendor
    nics: 72                              # vendor
  gpu: { host: arm }
