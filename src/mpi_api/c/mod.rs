//! The C ABI: `mpi.h` and `collsim.h` over [`PackedComm`](super::PackedComm).
//!
//! This layer checks arguments, keeps each rank's handles, and copies between the program's memory
//! and packed data. That memory is touched only while the rank's globals are in place.

mod abi;
mod buffer;
mod calls;
mod clock;
mod comm;
mod constants;
mod datatype;
mod error;
mod exports;
mod handles;
mod header;
mod job;
mod operation;
mod operators;
mod process;
mod request;
mod topology;

pub use buffer::is_unbacked;
pub use calls::exports;
pub use header::{COLLSIM_HEADER, mpi_header, unsupported_names};
pub use job::{Exit, Job};
pub use operators::LongDoubleReducer;
pub use process::{Host, Process};
