//! A program and its arguments, as a step of a workload.

use std::ffi::OsString;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::Output;
use super::image::Prepared;
use super::loaded::Loaded;
use crate::engine::Time;
use crate::input::{Bytes, InputError};
use crate::mpi_api::c::{Exit, Job};
use crate::mpi_api::{self, Setup};
use crate::sumi::Failure;
use crate::sumi::observer::SharedObserver;
use crate::workload::{Application, Cast, Label, Memory, Run, Step};

const SMALLEST_STACK: Bytes = Bytes(64 << 10);
/// A page of stack, its share of the page tables, and the rank's records.
const RANK_BYTES: u64 = 5 << 10;

/// Runs a program that `collsim cc` or `collsim c++` built.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProgramStep {
    program: PathBuf,
    /// Its arguments. Paths among them are relative to the working folder.
    #[serde(default)]
    args: Vec<Value>,
    /// What results call it. By default the file's name.
    name: Option<String>,
    /// Each rank's stack.
    stack: Option<Bytes>,
    /// Charges the program's measured CPU time, times this factor.
    cpu_scale: Option<f64>,
}

/// How a program is run.
pub struct ProgramOptions {
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    pub stack: Option<Bytes>,
    pub cpu_scale: Option<f64>,
    pub output: Output,
}

pub struct Program {
    pub(super) options: ProgramOptions,
    pub(super) file: Prepared,
    status: AtomicU8,
}

impl ProgramStep {
    /// An error's key is relative to the step.
    pub fn open(self) -> Result<Step, InputError> {
        let word = |(index, word)| match word {
            Value::String(text) => Ok(text.into()),
            Value::Number(_) | Value::Bool(_) => Ok(word.to_string().into()),
            _ => Err(InputError::new("an argument must be one word", "put it in quotes")
                .at_key(format!("args[{index}]"))),
        };
        let arguments = self.args.into_iter().enumerate().map(word).collect::<Result<_, _>>()?;
        let Self { program: path, stack, cpu_scale, name, .. } = self;
        Ok(Program::open(ProgramOptions { path, arguments, stack, cpu_scale, output: Output::Aside })?
            .step(name))
    }
}

impl Program {
    /// Reads the file, and runs none of its code.
    pub fn open(options: ProgramOptions) -> Result<Arc<Self>, InputError> {
        if let Some(stack) = options.stack.filter(|&stack| stack < SMALLEST_STACK) {
            let remedy = format!("give it at least {SMALLEST_STACK}");
            return Err(InputError::new(format!("a stack of {stack} is too small"), remedy).at_key("stack"));
        }
        if let Some(scale) = options.cpu_scale.filter(|scale| !(scale.is_finite() && *scale >= 0.0)) {
            let remedy = "write 1 for a CPU as fast as this one, or 0.5 for one twice as fast";
            return Err(
                InputError::new(format!("{scale} is not a factor of time"), remedy).at_key("cpu_scale")
            );
        }
        let file = Prepared::read(&options.path).map_err(|error| error.at_key("program"))?;
        Ok(Arc::new(Self { options, file, status: AtomicU8::new(0) }))
    }

    pub fn step(self: Arc<Self>, name: Option<String>) -> Step {
        let file_name = self.options.path.file_name().map(|name| name.to_string_lossy().into_owned());
        Step::Application(Label::new("program", name.or(file_name)), self)
    }

    /// The exit status with which the program itself failed its last run, if it did.
    pub fn status(&self) -> Option<u8> {
        Some(self.status.load(Ordering::Relaxed)).filter(|&status| status != 0)
    }

    fn notes(&self, job: &Job) -> Vec<String> {
        let computation = match self.options.cpu_scale {
            None => "host computation costs no simulated time".to_owned(),
            Some(scale) => format!("host CPU time is charged, times {scale}, so runs differ"),
        };
        let spin = Some(job.longest_spin()).filter(|&spin| spin > Time::ZERO);
        let spin = spin.map(|spin| format!("reading the clock over and over took a rank up to {spin}"));
        [computation].into_iter().chain(spin).collect()
    }

    fn load(&self, ranks: u32) -> Result<Rc<Loaded>, InputError> {
        Loaded::new(self, ranks).map_err(|error| {
            let remedy = "check the libraries that it needs, or use fewer ranks or a smaller stack";
            InputError::new(format!("cannot load the program: {error}"), remedy).in_file(&self.options.path)
        })
    }

    fn conclude(&self, loaded: &Loaded, failure: Option<&Failure>) -> Result<Vec<String>, Failure> {
        let suspect = loaded.job.suspect();
        self.status.store(suspect.map_or(0, |exit| exit.status as u8), Ordering::Relaxed);
        let mut notes = self.notes(&loaded.job);
        notes.extend(loaded.has_openmp.then(|| "OpenMP regions ran on one thread".to_owned()));
        // A rank that leaves early is the cause of whatever the others then suffer.
        match (suspect, failure) {
            (Some(Exit { rank, status: status @ 1.., has_aborted: false, .. }), _) => {
                Err(Failure::Program(format!("rank {rank} exited with status {status}")))
            }
            (Some(Exit { rank, has_aborted: false, .. }), Some(Failure::Deadlock(deadlock))) => {
                Err(Failure::Program(format!("rank {rank} exited without calling MPI_Finalize; {deadlock}")))
            }
            _ => Ok(notes),
        }
    }
}

impl Application for Program {
    fn run(&self, setup: &Setup, observer: Option<SharedObserver>) -> Result<Run, Failure> {
        let loaded = self.load(setup.machine.ranks())?;
        let result = mpi_api::run(setup, observer, |world| Box::pin(loaded.rank(world)));
        Ok(Run { notes: self.conclude(&loaded, result.as_ref().err())?, ..result?.into() })
    }

    fn cast(&self, ranks: u32) -> Result<Cast<'_>, Failure> {
        let loaded = self.load(ranks)?;
        let ended = loaded.clone();
        Ok(Cast {
            rank: Box::new(move |world| Box::pin(loaded.rank(world))),
            conclude: Box::new(move |failure| self.conclude(&ended, failure)),
        })
    }

    fn is_program(&self) -> bool {
        true
    }

    fn memory(&self, setup: &Setup) -> Memory {
        let each = RANK_BYTES + self.file.copied_bytes();
        Memory { certain: each.saturating_mul(setup.machine.ranks().into()), possible: 0 }
    }
}
