//! Algorithms for scatter.

mod binomial;
mod linear;

pub use binomial::binomial;
pub use linear::linear;
