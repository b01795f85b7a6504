//! Questions that take many runs to answer.

pub mod accuracy;
pub mod calibrate;
