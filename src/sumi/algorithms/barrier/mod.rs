//! Algorithms for barrier.

mod dissemination;

pub use dissemination::dissemination;
