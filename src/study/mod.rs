//! Questions that take many runs to answer.

pub mod accuracy;
pub mod calibrate;
pub mod check;
mod measurement;
pub mod sweep;
pub mod tune;

pub use measurement::Measurement;
