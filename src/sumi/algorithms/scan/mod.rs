//! Algorithms for scan.

mod recursive_doubling;

pub use recursive_doubling::recursive_doubling;
