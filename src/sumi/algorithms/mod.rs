//! The algorithms: a folder for each collective, a file for each algorithm, and one table of all.
//!
//! [`Call`](super::Call) says what each op takes and gives.

mod allgather;
mod allreduce;
mod alltoall;
mod barrier;
mod bcast;
mod binomial;
mod fold;
mod gather;
mod parameter;
mod reduce;
mod reduce_scatter;
mod scan;
mod scatter;
mod table;

pub(crate) use allgather::bruck as bruck_allgather;
pub use parameter::{Argument, Arguments, Parameter, Word};
pub use table::{Algorithm, Run, Settle};

use crate::algorithm;

/// The parts of the table.
static TABLES: &[&[Algorithm]] = &[
    MPI,
    // One part to a line.
];

static MPI: &[Algorithm] = &[
    algorithm! { Barrier: "dissemination" => barrier::dissemination(); },
    algorithm! { Bcast: "binomial" => bcast::binomial(); },
    algorithm! { Reduce: "binomial" => reduce::binomial(); },
    algorithm! { Gather: "binomial" => gather::binomial(); },
    algorithm! { Gather | Gatherv: "linear" => gather::linear(); },
    algorithm! { Scatter: "binomial" => scatter::binomial(); },
    algorithm! { Scatter | Scatterv: "linear" => scatter::linear(); },
    algorithm! { Allreduce: "recursive-doubling" => allreduce::recursive_doubling(); },
    algorithm! { Allreduce: "rabenseifner" => allreduce::rabenseifner(); },
    algorithm! { Allgather | Allgatherv: "ring" => allgather::ring(); },
    algorithm! { Allgather | Allgatherv: "bruck" => allgather::bruck(); },
    algorithm! { Alltoall | Alltoallv | Alltoallw: "pairwise" => alltoall::pairwise(); },
    algorithm! { Alltoall | Alltoallv | Alltoallw: "linear" => alltoall::linear(); },
    algorithm! { ReduceScatter | ReduceScatterBlock: "pairwise" => reduce_scatter::pairwise(); },
    algorithm! { Scan | Exscan: "recursive-doubling" => scan::recursive_doubling(); },
];
