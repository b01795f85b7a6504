//! Algorithms for bcast.

mod binomial;

pub use binomial::binomial;
