# The machine for examples/training_step.rs: 128 nodes of 8 GPUs.
machine: { preset: dgx-h100 }
ranks: 1024
