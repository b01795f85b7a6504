# The 1,056-node dragonfly of Kim, Dally, Scott and Abts (ISCA 2008), on which every group sends to the
# next. Try `--set machine.topology.routing=minimal`.
machine:
  topology:
    kind: dragonfly
    nodes_per_router: 4
    routers_per_group: 8
    global_links_per_router: 4
    routing: ugal
  link: { bandwidth: 10 GB/s, latency: 100 ns }
model: packet
packet: { size: 4 KiB, header: 0 B, buffer: 32 KiB }
workload:
  - { op: shift, distance: 32, size: 256 KiB }
