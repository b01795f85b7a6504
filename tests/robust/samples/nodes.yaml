machine:
  topology: { kind: dragonfly, nodes_per_router: 1, routers_per_group: 2, global_links_per_router: 1, groups: 3, routing: ugal }
  link: { bandwidth: 10 GB/s, latency: 100 ns }
  nic:
    eager_limit: 4 kB
    protocols: { short: { limit: 100 B }, eager: { overhead: 50 ns, copy: 2 GB/s, fragment: 1 KiB }, rendezvous: { overhead: 300 ns } }
  node:
    ranks: 2
    fabric: { kind: shared-memory, bandwidth: 4 GB/s, receive_bandwidth: 3 GB/s, latency: 10 ns, overhead: 5 ns }
    sockets: { count: 2, cores: 1, binding: cyclic, memory: 8 GB/s, bandwidth: 2 GB/s, latency: 20 ns }
    collective_overhead: 10 ns
    block_overhead: 1 ns
  faults:
    links: [{ class: global, count: 1, down: true }, { between: [node0, group0.router0], bandwidth: 1 GB/s }]
    stragglers: [{ ranks: [3], slowdown: 1.5 }, { share: 25%, slowdown: 2 }]
    noise: { period: 10 us, duration: 1 us, jitter: 5% }
ranks: 6
placement: cyclic
model: packet
packet: { size: 1 KiB, header: 16 B, buffer: 8 KiB }
mpi: { library: openmpi, progress: async, null_buffers: average, algorithms: { bcast: { name: chain, fanout: 2, segment: 2 KiB } } }
workload:
  - { op: bcast, size: [8 B, 6 kB] }
sweep:
  machine.link.latency: [10 ns, 1 us]
  mpi.algorithms.allreduce: all
