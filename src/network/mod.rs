//! Topologies, nodes, and the models that time transfers over them. Knows nothing of MPI.
