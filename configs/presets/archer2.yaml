about:
  summary: ARCHER2, 2 x 64 EPYC cores and two 100 Gb/s Slingshot NICs a node, with Cray MPICH
machine:
  topology: { kind: dragonfly, nodes_per_router: 8, routers_per_group: 16, global_links_per_router: 2, groups: 2 }
  link: { bandwidth: 96 Gb/s, latency: 300 ns }
  switch: { latency: 350 ns }
  nic: { overhead: 400 ns, gap: 100 ns, eager_limit: 16 KiB }
  node:
    ranks: 128
    nics: 2
    copy: 10 GB/s
    reduce: 5 GB/s
    fabric: { kind: shared-memory, bandwidth: 20 GB/s, latency: 300 ns, overhead: 200 ns }
    sockets: { count: 2, memory: 45 GB/s, bandwidth: 25 GB/s, latency: 400 ns }
mpi: { library: mpich }
