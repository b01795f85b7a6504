//! Running the steps of one point, so that nothing that goes wrong there stops the sweep.

use std::io::{self, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::input::{Document, InputError, key_path, write_file};
use crate::simulation::{Case, Simulation};
use crate::study::Measurement;
use crate::sumi::Failure;

/// What became of one step of one point. All but the first hold the reason.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Ok(Measurement),
    /// The algorithm that was asked for cannot serve this call.
    NotApplicable(String),
    /// The point's config is bad input.
    Invalid(String),
    Failed(String),
}

impl Outcome {
    pub fn of(simulation: &Simulation, case: &Case) -> Self {
        match catch_unwind(AssertUnwindSafe(|| simulation.run_case(case, None))) {
            Ok(Ok(result)) => match result.passed_over(&simulation.config().mpi) {
                Some(reason) => Self::NotApplicable(reason.to_owned()),
                None => Self::Ok((&result).into()),
            },
            Ok(Err(Failure::Input(error))) if key_path::below(&error.key, "mpi.algorithms").is_some() => {
                Self::NotApplicable(error.problem)
            }
            Ok(Err(Failure::Input(error))) => Self::invalid(&error),
            Ok(Err(failure)) => Self::Failed(failure.to_string().split_whitespace().join(" ")),
            Err(_) => Self::Failed("the simulator panicked".to_owned()),
        }
    }

    /// The config's own name is left out, so that results do not depend on where it is.
    pub(super) fn invalid(error: &InputError) -> Self {
        let InputError { key, problem, remedy, .. } = error;
        Self::Invalid(match key.is_empty() {
            true => error.to_string().split_whitespace().join(" "),
            false => format!("{key}: {problem}; {remedy}"),
        })
    }

    pub fn measurement(&self) -> Option<&Measurement> {
        if let Self::Ok(measurement) = self { Some(measurement) } else { None }
    }

    /// Its word in `results.csv`, and the reason.
    pub fn status(&self) -> (&'static str, &str) {
        match self {
            Self::Ok(_) => ("ok", ""),
            Self::NotApplicable(reason) => ("not-applicable", reason),
            Self::Invalid(reason) => ("invalid", reason),
            Self::Failed(reason) => ("failed", reason),
        }
    }

    pub fn is_error(&self) -> bool {
        matches!(self, Self::Invalid(_) | Self::Failed(_))
    }
}

/// One for each case. Users' programs get a process of their own, since they may crash it.
pub(super) fn run(simulation: &Simulation) -> Vec<Outcome> {
    if !simulation.has_programs() {
        return run_here(simulation);
    }
    run_in_child(simulation.document())
        .unwrap_or_else(|error| vec![Outcome::Failed(error.to_string()); simulation.cases().len()])
}

fn run_here(simulation: &Simulation) -> Vec<Outcome> {
    simulation.cases().iter().map(|case| Outcome::of(simulation, case)).collect()
}

fn run_in_child(document: &Document) -> io::Result<Vec<Outcome>> {
    let (mut config, outcomes) = (tempfile::tempfile()?, NamedTempFile::new()?);
    serde_json::to_writer(&mut config, document.tree())?;
    config.rewind()?;
    let mut child = Command::new(env::current_exe()?);
    child.arg("sweep-point").arg(outcomes.path()).stdin(config).stdout(Stdio::null()).stderr(Stdio::null());
    let status = child.status()?;
    let written = serde_json::from_slice(&fs::read(&outcomes)?);
    written.map_err(|_| io::Error::other(format!("the program ended the simulator ({status})")))
}

/// The child's side: runs the config that standard input holds as JSON, and saves its outcomes.
pub fn run_alone(outcomes: &Path) -> Result<(), InputError> {
    let tree = serde_json::from_reader(io::stdin().lock())
        .map_err(|error| InputError::unreadable(Path::new("standard input"), &error.into()))?;
    let simulation = Simulation::new(Document::of_tree("point", tree))?;
    write_file(outcomes, serde_json::json!(run_here(&simulation)).to_string())
}
