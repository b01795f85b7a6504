//! One config, run at every combination of the values in its `sweep` section.

mod grid;
mod journal;
mod outcome;
mod plots;
mod results;
mod runner;
mod slurm;
mod tables;

pub use grid::{Axis, Grid};
pub use outcome::{Outcome, run_alone};
pub use results::{Row, SweepResults};
pub use runner::Sweep;
pub use slurm::{Slurm, run_task};
