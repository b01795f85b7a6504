about:
  summary: ORFEO's thin nodes, 2 x 12 Xeon cores on 100 Gb/s InfiniBand, with Open MPI 4.1
machine:
  topology: { kind: star }
  link: { bandwidth: 96 Gb/s, latency: 300 ns }
  switch: { latency: 90 ns }
  nic: { overhead: 150 ns, gap: 10 ns, eager_limit: 16 KiB }
  node:
    ranks: 24
    copy: 10 GB/s
    reduce: 5 GB/s
    fabric: { kind: shared-memory, bandwidth: 10 GB/s, latency: 100 ns, overhead: 50 ns }
    sockets: { count: 2, memory: 50 GB/s, bandwidth: 20 GB/s, latency: 200 ns }
mpi: { library: openmpi }
