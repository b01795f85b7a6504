//! A discrete-event network simulator of MPI and NCCL collectives.
//!
//! A skeleton is one async function, which every rank runs. It gets the options and outputs of
//! `collsim simulate`:
//!
//! ```no_run
//! use collsim::engine::Time;
//! use collsim::mpi_api::{Comm, Sum};
//!
//! fn main() -> std::process::ExitCode {
//!     collsim::skeleton(async |world: Comm| {
//!         world.compute(Time::micros(50)).await;
//!         assert_eq!(world.allreduce(&[1_u64], Sum).await, [world.size() as u64]);
//!     })
//! }
//! ```
//!
//! | to | use |
//! |---|---|
//! | write a skeleton | [`skeleton`], [`mpi_api::Comm`] and [`engine::Time`] |
//! | guard its timings from a test | [`Guard`] |
//! | add an algorithm | [`sumi::register`], then [`cli::main`] |
//!
//! What these pages do not show is public only for collsim's own tests, and may change at any time.

pub mod cli;
pub mod engine;
#[doc(hidden)]
pub mod input;
pub mod mpi_api;
#[doc(hidden)]
pub mod network;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod simulation;
#[doc(hidden)]
pub mod study;
pub mod sumi;
#[doc(hidden)]
pub mod workload;

pub use cli::skeleton;
#[doc(inline)]
pub use study::check::Guard;
