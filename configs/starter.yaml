# Run it with `collsim simulate FILE`. `collsim schema` describes every key.

machine:
  preset: generic                   # `collsim list presets` shows them all; keys below override it
  link: { bandwidth: 100 Gb/s, latency: 100 ns }      # Gb/s is bits, GB/s is bytes
  # topology: { kind: fat-tree, radix: 32, oversubscription: 2 }
  # node: { ranks: 8, fabric: { kind: shared-memory, bandwidth: 20 GB/s, latency: 200 ns } }

ranks: 64
model: flow                         # flow | logp (fastest, no shared links) | packet (most detail)

# mpi:
#   library: openmpi                # whose rules choose the algorithms
#   algorithms: { allreduce: recursive-doubling }     # `collsim list algorithms`

workload:                           # each step is measured alone, on an idle network
  - { op: pingpong, size: 8 B }
  - { op: allreduce, size: { from: 8 B, to: 16 MiB, factor: 8 } }
  - { op: alltoallv, counts: { distribution: uniform, mean: 64 KiB } }

sweep:                              # read only by `collsim sweep FILE --out DIR`
  ranks: [16, 64]
  mpi.algorithms.allreduce: [recursive-doubling, rabenseifner]
