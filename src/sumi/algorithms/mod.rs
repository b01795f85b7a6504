//! The algorithms: a folder for each collective, a file for each algorithm, and one table of all.
//!
//! Costs are for p ranks, with α the time per message, β per byte sent and γ per byte reduced;
//! n is the vector's length and b a block's. [`Call`] says what each op takes and gives.

mod allgather;
mod allreduce;
mod alltoall;
mod barrier;
mod bcast;
mod binomial;
mod fold;
mod gather;
mod reduce;
mod reduce_scatter;
mod scan;
mod scatter;

pub(crate) use allgather::bruck as bruck_allgather;

use super::{Call, Data, Op, Team};
use crate::engine::LocalFuture;

pub struct Algorithm {
    pub ops: &'static [Op],
    pub name: &'static str,
    pub run: for<'a> fn(&'a Team, &'a Call, Data) -> LocalFuture<'a, Data>,
}

macro_rules! algorithm {
    ($($op:ident),+; $name:literal, $run:path) => {
        Algorithm { ops: &[$(Op::$op),+], name: $name, run: |team, call, data| Box::pin($run(team, call, data)) }
    };
}

/// The first that serves an op is its default.
pub static ALGORITHMS: &[Algorithm] = &[
    algorithm!(Barrier; "dissemination", barrier::dissemination),
    algorithm!(Bcast; "binomial", bcast::binomial),
    algorithm!(Reduce; "binomial", reduce::binomial),
    algorithm!(Gather; "binomial", gather::binomial),
    algorithm!(Gather, Gatherv; "linear", gather::linear),
    algorithm!(Scatter; "binomial", scatter::binomial),
    algorithm!(Scatter, Scatterv; "linear", scatter::linear),
    algorithm!(Allreduce; "recursive-doubling", allreduce::recursive_doubling),
    algorithm!(Allreduce; "rabenseifner", allreduce::rabenseifner),
    algorithm!(Allgather, Allgatherv; "ring", allgather::ring),
    algorithm!(Allgather, Allgatherv; "bruck", allgather::bruck),
    algorithm!(Alltoall, Alltoallv, Alltoallw; "pairwise", alltoall::pairwise),
    algorithm!(Alltoall, Alltoallv, Alltoallw; "linear", alltoall::linear),
    algorithm!(ReduceScatter, ReduceScatterBlock; "pairwise", reduce_scatter::pairwise),
    algorithm!(Scan, Exscan; "recursive-doubling", scan::recursive_doubling),
];
