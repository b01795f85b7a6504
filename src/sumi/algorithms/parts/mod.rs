//! Pieces of schedule that several collectives share.
//!
//! An `async fn` holds room for its arguments twice, and a run's speed is mostly the size of its ranks'
//! futures. So functions with large arguments return an `async move` block.

pub mod doubling;
pub mod fold;
pub mod halving;
pub mod phases;
pub mod ring;
pub mod segments;
pub mod sending;

use super::Parameter;

pub const RADIX: Parameter =
    Parameter::count("radix", 2, u32::MAX, "a parent has up to radix - 1 children per level")
        .default(2)
        .tries(&[2, 3, 4, 8]);

pub const FANOUT: Parameter =
    Parameter::count("fanout", 1, u32::MAX, "how many chains hang from the root").default(4).tries(&[2, 4]);
