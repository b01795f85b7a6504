//! What ranks run in one measurement.

use std::path::PathBuf;

use super::{Effort, JobResult};
use crate::engine::LocalFuture;
use crate::input::InputError;
use crate::mpi_api::{Outcome, PackedComm, Setup};
use crate::sumi::Failure;
use crate::sumi::observer::SharedObserver;

/// A YAML step at one size, a replayed trace, a loaded program or a skeleton.
pub trait Application: Send + Sync {
    /// Runs once on the idle machine. An input error's key is relative to the whole config.
    fn run(&self, setup: &Setup, observer: Option<SharedObserver>) -> Result<Run, Failure>;

    /// Its ranks' parts, for a run that it shares with other jobs.
    fn cast(&self, _ranks: u32) -> Result<Cast<'_>, Failure> {
        let remedy = "give each job YAML steps, a `program` or a `replay`";
        Err(InputError::new("this cannot be one of several jobs", remedy).at_key("jobs").into())
    }

    /// The rank count, if the application brings its own.
    fn ranks(&self) -> Option<u32> {
        None
    }

    /// Whether it is a user's own code, which passes real buffers and may print.
    /// Such code moves its bytes under `payload: auto`, and never runs beside another step.
    fn is_program(&self) -> bool {
        false
    }

    /// The files that it reads beyond those that the config names. A sweep reruns it if one changes.
    fn files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The memory that it needs beyond each rank's fixed share.
    fn memory(&self, _setup: &Setup) -> Memory {
        Memory::default()
    }

    /// As far as that is known beforehand.
    fn effort(&self, _setup: &Setup) -> Effort {
        Effort::default()
    }
}

/// One run of an application, on ranks that another launches.
pub struct Cast<'a> {
    /// Called for each rank in order, with its world communicator.
    pub rank: Box<dyn FnMut(PackedComm) -> LocalFuture<'static>>,
    pub conclude: Conclude<'a>,
}

/// Called with the failure that ended the run, if any. Gives [`Run::notes`], or a failure of the
/// application's own.
type Conclude<'a> = Box<dyn FnOnce(Option<&Failure>) -> Result<Vec<String>, Failure> + 'a>;

pub struct Run {
    pub outcome: Outcome,
    /// What a reader of the result should know about how it came about.
    pub notes: Vec<String>,
    pub jobs: Vec<JobResult>,
}

impl From<Outcome> for Run {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, notes: Vec::new(), jobs: Vec::new() }
    }
}

/// An estimate in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Memory {
    /// Needed under any algorithm. A run is refused if the host has less.
    pub certain: u64,
    /// Needed as well under the hungriest algorithm. This limits how many runs go at once.
    pub possible: u64,
}
