//! `check`, `sweep` and `tune`.

#[path = "../common/mod.rs"]
pub mod common;

mod check;
mod programs;
mod slurm;
mod sweep;
mod tune;
