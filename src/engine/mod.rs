//! Simulated time, the event queue and the executor of tasks. Knows nothing of networks.

mod executor;
mod queue;
mod slab;
mod time;

pub use executor::{Executor, LocalFuture, TaskId};
pub use queue::EventQueue;
pub use slab::Slab;
pub use time::{Rate, Time};
