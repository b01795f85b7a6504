//! The message transport, and the collective algorithms that run over it.

pub mod algorithms;
mod blocks;
mod collective;
mod config;
mod data;
mod exchange;
mod failure;
mod group;
pub(crate) mod nccl;
pub mod observer;
mod reduction;
mod selection;
mod shape;
pub mod transport;

pub use blocks::Blocks;
pub use collective::{Buffers, Call, Communicator, Fallback, Job, Member, Op, Team, Usage};
pub use config::{MpiConfig, NullBuffers, Progress};
pub use data::Data;
pub use failure::{Deadlock, Failure, Label, Stuck, Unmatched, first_few};
pub use group::Group;
pub use reduction::{Reduction, elementwise};
pub use selection::{Choice, Library, Native, Selector, register};
