# The THIN nodes of ORFEO, in Trieste. Each number is marked `vendor` (the maker's or the site's
# figure) or `fit` (to measurements/orfeo-thin.yaml). Within a node the fit is to collectives, whose
# buffers are colder than those of a ping-pong.
about:
  summary: ORFEO's thin nodes, 2 x 12 Xeon cores on 100 Gb/s InfiniBand, with Open MPI 4.1
  checked: { nodes: [1, 2], sizes: [0 B, 4 MiB] }
machine:
  topology: { kind: star }
  link:
    bandwidth: 11.5 GB/s                  # fit: the payload of 100 Gb/s
    latency: 324 ns                       # fit, with half of the way through PCIe and the NIC
  switch: { latency: 90 ns }              # vendor: an EDR switch
  nic:
    overhead: 161 ns                      # fit
    gap: 60 ns                            # fit
    eager_limit: 8 KiB                    # fit
    protocols:
      short: { limit: 32 B }              # fit
      eager: { overhead: 106 ns, copy: 5.3 GB/s }   # fit
      rendezvous: { overhead: 1.7 us }    # fit
  node:
    ranks: 24                             # vendor
    copy: 6 GB/s                          # fit: that of `receive_bandwidth`, as no run shows it apart
    reduce: 6 GB/s                        # fit: likewise
    collective_overhead: 360 ns           # fit
    fabric:
      kind: shared-memory
      bandwidth: 14.1 GB/s                # fit
      receive_bandwidth: 6 GB/s           # fit
      latency: 110 ns                     # fit
      overhead: 108 ns                    # fit
      eager_limit: 8 KiB                  # fit
      protocols:
        short: { limit: 64 B }            # fit
        eager: { overhead: 53 ns, copy: 55 GB/s }   # fit
        rendezvous: { overhead: 860 ns }  # fit
    sockets:
      count: 2                            # vendor
      cores: 12                           # vendor
      memory: 18 GB/s                     # fit
      bandwidth: 20.8 GB/s                # vendor: one UPI link
      latency: 400 ns                     # fit
      overhead: 244 ns                    # fit
      protocols:
        eager: { overhead: 590 ns, copy: 3.6 GB/s }   # fit
        rendezvous: { overhead: 300 ns }  # fit
mpi: { library: openmpi }
