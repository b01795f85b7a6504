# tour.c on four ranks of MPICH, as DUMPI 13 recorded it.
machine:
  topology: { kind: star, nodes: 4 }
  link: { bandwidth: 1 GB/s, latency: 1 us }
workload:
  - { replay: tour-dumpi/tour.meta }
