//! The algorithms: a folder for each collective, a file for each algorithm, and one table of all.
//!
//! [`Call`](super::Call) says what each op takes and gives.

mod allgather;
mod allreduce;
mod alltoall;
mod barrier;
mod bcast;
mod gather;
mod parameter;
mod parts;
mod reduce;
mod reduce_scatter;
mod scan;
mod scatter;
mod table;

pub(crate) use allgather::bruck as bruck_allgather;
pub use parameter::{Argument, Arguments, Parameter, Word};
pub use table::{Algorithm, Run, Settle};

/// The parts of the table.
static TABLES: &[&[Algorithm]] = &[
    barrier::TABLE,
    bcast::TABLE,
    reduce::TABLE,
    allreduce::TABLE,
    gather::TABLE,
    scatter::TABLE,
    allgather::TABLE,
    alltoall::TABLE,
    reduce_scatter::TABLE,
    scan::TABLE,
    super::exchange::TABLE,
    super::nccl::TABLE,
];
