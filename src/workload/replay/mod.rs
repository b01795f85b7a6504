//! `replay:` steps. Each format's reader decodes into one small form, which one replayer runs.

mod chakra;
mod config;
mod dumpi;
mod form;
mod goal;
mod graph;
pub mod libotf2;
mod otf2;
mod play;
mod shortfalls;
mod simgrid;
mod window;

use std::path::PathBuf;

pub use self::config::ReplayStep;
use self::form::Programs;
pub use self::form::likely_element;
pub use self::otf2::{ANCHOR, WIDEST_ELEMENT, totals};
use super::{Application, Cast, Run};
use crate::input::InputError;
use crate::mpi_api::Setup;
use crate::sumi::Failure;
use crate::sumi::observer::SharedObserver;

/// A trace whose files have been found. Its calls are read anew for each run.
enum Trace {
    SimGrid { files: simgrid::Files, flops_per_second: f64 },
    Goal { path: PathBuf, ranks: u32 },
    Chakra(chakra::Files),
    Dumpi(dumpi::Files),
    Otf2(otf2::Converted),
}

struct Replay {
    trace: Trace,
    compute_scale: f64,
}

impl Trace {
    fn programs(&self) -> Result<Programs, InputError> {
        match self {
            Self::SimGrid { files, flops_per_second } => Ok(simgrid::programs(files, *flops_per_second)),
            Self::Goal { path, ranks } => goal::programs(path, *ranks),
            Self::Chakra(files) => files.programs(),
            Self::Dumpi(files) => files.programs(),
            Self::Otf2(converted) => Ok(converted.programs()),
        }
    }
}

impl Application for Replay {
    fn run(&self, setup: &Setup, observer: Option<SharedObserver>) -> Result<Run, Failure> {
        play::run(self.trace.programs()?, self.compute_scale, setup, observer)
    }

    fn cast(&self, _ranks: u32) -> Result<Cast<'_>, Failure> {
        Ok(play::cast(self.trace.programs()?, self.compute_scale))
    }

    fn ranks(&self) -> Option<u32> {
        Some(match &self.trace {
            Trace::SimGrid { files, .. } => files.ranks,
            Trace::Goal { ranks, .. } => *ranks,
            Trace::Chakra(files) => files.ranks(),
            Trace::Dumpi(files) => files.ranks(),
            Trace::Otf2(converted) => converted.ranks(),
        })
    }

    fn files(&self) -> Vec<PathBuf> {
        match &self.trace {
            Trace::SimGrid { files, .. } => files.paths(),
            Trace::Goal { .. } => Vec::new(),
            Trace::Chakra(files) => files.paths(),
            Trace::Dumpi(files) => files.paths(),
            Trace::Otf2(converted) => converted.paths(),
        }
    }
}
