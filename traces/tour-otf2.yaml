# tour.c on four ranks, as `collsim run --otf2` recorded it. Needs the OTF2 library.
machine:
  topology: { kind: star, nodes: 4 }
  link: { bandwidth: 1 GB/s, latency: 1 us }
workload:
  - { replay: tour-otf2/traces.otf2 }
