//! `check`, `sweep` and `tune`.

#[path = "../common/mod.rs"]
pub mod common;

mod check;
mod slurm;
mod sweep;
