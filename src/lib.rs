//! A discrete-event network simulator of MPI and NCCL collectives.

pub mod cli;
pub mod engine;
pub mod input;
pub mod mpi_api;
pub mod network;
pub mod report;
pub mod simulation;
pub mod study;
pub mod sumi;
pub mod workload;

pub use cli::skeleton;
pub use study::check::Guard;
