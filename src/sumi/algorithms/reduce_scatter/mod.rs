//! Algorithms for reduce_scatter.

mod pairwise;

pub use pairwise::pairwise;
