//! The mock MPI that skeletons call.
