//! The typed face of the mock MPI: slices in, vectors out.

mod buffer;
mod collectives;
mod operation;
mod operator;
mod request;

pub use buffer::{Buffer, Layout};
pub use operation::Operation;
pub use operator::{BitAnd, BitOr, BitXor, Custom, Max, Min, Operator, Product, Sum};
pub use request::{Request, wait_all, wait_any};

use buffer::unpack;
pub(super) use operation::Delivery;

/// A rank that is out of range stays so.
pub(super) fn narrow(rank: usize) -> u32 {
    u32::try_from(rank).unwrap_or(u32::MAX - 1)
}
