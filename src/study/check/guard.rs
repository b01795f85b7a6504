//! The check of a Rust skeleton, for a `#[test]`.

use std::path::{Path, PathBuf};

use super::{Check, Verdict};
use crate::input::{Document, Fraction};
use crate::mpi_api::Comm;
use crate::simulation::Simulation;
use crate::sumi::Failure;
use crate::workload::Step;

const UPDATE: &str = "COLLSIM_UPDATE";

/// Fails a test when a skeleton's predicted time leaves its baseline.
///
/// With `COLLSIM_UPDATE=1` in the environment it writes the baseline instead.
///
/// ```no_run
/// use collsim::Guard;
/// use collsim::mpi_api::Comm;
///
/// Guard::new("tests/baseline.json").tolerance(0.01).check(
///     "barrier",
///     "tests/machine.yaml",
///     async |world: Comm| _ = world.barrier().await,
/// );
/// ```
pub struct Guard {
    baseline: PathBuf,
    tolerance: Fraction,
    update: bool,
}

impl Guard {
    /// Many tests may share one baseline file.
    pub fn new(baseline: impl Into<PathBuf>) -> Self {
        let update = std::env::var(UPDATE).is_ok_and(|value| value == "1");
        Self { baseline: baseline.into(), tolerance: Fraction(0.0), update }
    }

    /// The share by which a time may move either way, such as 0.01. None by default.
    pub fn tolerance(self, share: f64) -> Self {
        Self { tolerance: Fraction(share), ..self }
    }

    /// Whether to write the baseline, whatever the environment says.
    pub fn update(self, update: bool) -> Self {
        Self { update, ..self }
    }

    /// Runs `program` on the machine of `config`. The baseline knows it by `name`.
    ///
    /// # Panics
    /// If its time has moved, or it cannot be run or compared.
    #[track_caller]
    pub fn check<F: Future<Output = ()> + 'static>(
        &self,
        name: &str,
        config: impl AsRef<Path>,
        program: impl Fn(Comm) -> F + Send + Sync + 'static,
    ) {
        let hint = format!("to write the baseline from a test, run it with {UPDATE}=1");
        match self.verdict(name, config.as_ref(), Step::skeleton(name, program)) {
            Ok(verdict) => assert!(verdict.passed(), "\n{verdict}{hint}"),
            Err(failure) if self.baseline.exists() => panic!("{failure}"),
            Err(failure) => panic!("{failure}\n{hint}"),
        }
    }

    fn verdict(&self, name: &str, config: &Path, step: Step) -> Result<Verdict, Failure> {
        let mut check = Check::new(&self.baseline, self.tolerance, self.update)?;
        check.add_skeleton(name, &Simulation::of_step(Document::read(config)?, step)?.run()?);
        Ok(check.conclude()?)
    }
}
