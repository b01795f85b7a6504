# 272 nodes on a dragonfly. One global link joins each two groups, so traffic that all goes to the
# next group shares that link, while a shift by one rank mostly stays on its router.

machine:
  topology:
    kind: dragonfly
    nodes_per_router: 4
    routers_per_group: 4
    global_links_per_router: 4
    groups: 17
    routing: minimal
  link:
    bandwidth: 200 Gb/s
    latency: 50 ns
    classes:
      global: { latency: 500 ns }   # long optical cables
  switch: { latency: 300 ns }
  nic: { overhead: 500 ns }

workload:
  - { name: shift by a rank, op: shift, size: 1 MiB }
  - { name: shift by a group, op: shift, distance: 16, size: 1 MiB }
  - { op: allreduce, size: [8 B, 1 MiB] }
  - { name: alltoallv with hot receivers, op: alltoallv,
      counts: { distribution: zipf, mean: 16 KiB, density: 10% } }
