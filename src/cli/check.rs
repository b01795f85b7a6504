//! `collsim check`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::inputs::{Settings, Threads};
use super::terminal::{CHECK_FAILED, print, remark};
use crate::input::{Fraction, InputError, OutputFile};
use crate::report::Progress;
use crate::simulation::Simulation;
use crate::study::check;
use crate::sumi::Failure;

const EXAMPLES: &str = "\
Examples:
  collsim check configs/*.yaml --baseline baseline.json --update
  collsim check configs/*.yaml --baseline baseline.json --tolerance 1% --junit timings.xml";

/// Compare predicted times with a baseline, and fail if any has moved
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// YAML files, each with a machine and a workload
    #[arg(required = true, value_name = "CONFIG")]
    configs: Vec<PathBuf>,
    /// The times to compare with
    #[arg(long, value_name = "FILE.json")]
    baseline: PathBuf,
    /// Write the predictions to the baseline
    #[arg(long)]
    update: bool,
    /// How far a time may move either way, such as 1%
    #[arg(long, value_name = "SHARE", default_value = "0", value_parser = tolerance)]
    tolerance: Fraction,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,
    /// Write a Markdown summary
    #[arg(long, value_name = "FILE.md")]
    markdown: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    threads: Threads,
}

/// A bare 1 is a fraction, but whoever writes it means 1%, and would get a check that hardly ever fails.
fn tolerance(text: &str) -> Result<Fraction, InputError> {
    let share: Fraction = text.parse()?;
    if share.0 == 1.0 && !text.contains('%') {
        return Err(InputError::new(format!("`{text}` could be 1% or 100%"), "write `1%` or `100%`"));
    }
    Ok(share)
}

impl Check {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let mut check = check::Check::new(&self.baseline, self.tolerance, self.update)?;
        let create = |path: &Option<PathBuf>| path.as_deref().map(OutputFile::create).transpose();
        let (junit, markdown) = (create(&self.junit)?, create(&self.markdown)?);
        let simulations = self.configs.iter().map(|path| Simulation::new(self.settings.read(path)?));
        let simulations: Vec<_> = simulations.collect::<Result<_, _>>()?;
        let steps = simulations.iter().map(|simulation| simulation.cases().len()).sum();
        Progress::during(steps, "steps", |progress| {
            self.configs.iter().zip(&simulations).try_for_each(|(path, simulation)| {
                let results = simulation.run_on(self.threads.count(), || progress.advance(1));
                let results = results.map_err(|failure| match failure {
                    Failure::Input(_) => failure,
                    _ => Failure::Program(format!("{}: {failure}", path.display())),
                })?;
                Ok::<_, Failure>(check.add_config(path, &results)?)
            })
        })?;
        let verdict = check.conclude()?;
        junit.map(|file| file.commit_with(verdict.junit())).transpose()?;
        markdown.map(|file| file.commit_with(verdict.markdown())).transpose()?;
        let status = print(verdict.to_string())?;
        if verdict.passed() {
            return Ok(status);
        }
        remark("help: if the change is meant, run again with `--update`");
        Ok(CHECK_FAILED.into())
    }
}
