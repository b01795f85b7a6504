//! The mock MPI that skeletons call.
//!
//! [`PackedComm`] holds all of its semantics, on packed data. [`Comm`] is the typed face that Rust
//! skeletons use; YAML steps, replays and C programs use the packed one.

pub(crate) mod c;
mod comm;
mod launch;
mod packed;
mod typed;

pub use comm::Comm;
pub use launch::{Outcome, Setup, run};
pub use packed::{ANY_SOURCE, ANY_TAG, Message, Neighbour, PackedComm, Status};
pub use typed::{
    BitAnd, BitOr, BitXor, Buffer, Custom, Layout, Max, Min, Operation, Operator, Product, Request, Sum,
    wait_all, wait_any,
};
