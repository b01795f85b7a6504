//! Algorithms for allreduce.

mod rabenseifner;
mod recursive_doubling;

pub use rabenseifner::rabenseifner;
pub use recursive_doubling::recursive_doubling;
