//! Algorithms for reduce.

mod binomial;

pub use binomial::binomial;
