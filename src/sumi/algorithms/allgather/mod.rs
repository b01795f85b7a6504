//! Algorithms for allgather.

mod bruck;
mod ring;

pub use bruck::bruck;
pub use ring::ring;
