# Round figures of the order seen on 100 Gb/s InfiniBand clusters. None is a vendor's figure or a
# fit, so use it to compare designs, and `collsim calibrate` to predict a real machine.
about:
  summary: a full-bisection 100 Gb/s fat-tree, one rank a node, with round typical costs
machine:
  topology: { kind: fat-tree, radix: 32 }   # just large enough for `ranks`
  link: { bandwidth: 100 Gb/s, latency: 100 ns }
  switch: { latency: 100 ns }
  nic: { overhead: 300 ns, gap: 50 ns, eager_limit: 64 KiB }
  node: { copy: 10 GB/s, reduce: 5 GB/s }
