//! `collsim sweep`, and the two commands by which it runs itself elsewhere.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::inputs::{Settings, Threads};
use super::terminal::{BAD_INPUT, PROGRAM_FAILED, print, remark};
use crate::input::write_file;
use crate::study::sweep::{self, Grid, Outcome, Slurm};
use crate::sumi::Failure;

const EXAMPLES: &str = "\
Examples:
  collsim sweep study.yaml --out results
  collsim sweep study.yaml --out results --choose machine.link.bandwidth
  collsim sweep study.yaml --out results --slurm -- --partition=short --time=30 --mem=4G";

/// Run a config at every combination of the values in its `sweep` section
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Sweep {
    /// A YAML file with a machine, a workload and a sweep
    config: PathBuf,
    /// The folder for results.csv and the plots. Points that it already holds are not run again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Where to write the page that compares the points [default: DIR/report.html]
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// A swept key whose values compete for best [default: those of `mpi`, or else of the machine]
    #[arg(long, value_name = "KEY.PATH")]
    choose: Vec<String>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    threads: Threads,
    /// Run the points as a Slurm job array, and wait for it
    #[arg(long)]
    slurm: bool,
    /// The most tasks in the job array
    #[arg(long, value_name = "COUNT", default_value = "256", requires = "slurm")]
    tasks: NonZeroUsize,
    /// Options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTIONS", requires = "slurm")]
    sbatch: Vec<String>,
}

impl Sweep {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let document = self.settings.read(&self.config)?;
        let grid = Grid::new(document.clone(), &self.choose)?;
        let sweep = sweep::Sweep::open(grid, &self.out)?;
        let results = if self.slurm {
            let slurm =
                Slurm { tasks: self.tasks.get(), at_once: self.threads.asked(), options: self.sbatch };
            slurm.run(sweep, |news| remark(news))?
        } else {
            sweep.run(self.threads.count())?
        };
        results.write(&self.out)?;
        write_file(&self.report.unwrap_or_else(|| self.out.join("report.html")), results.page(&document)?)?;
        let status = print(results.table())?;
        let (points, ran, out) = (results.points(), results.ran, self.out.display());
        remark(format_args!("ran {ran} of {points} points; results.csv and plots.svg are in {out}"));
        let Some(failures) = results.failures() else {
            return Ok(status);
        };
        remark(format_args!("error: {failures}"));
        let any_failed = results.rows.iter().any(|row| matches!(row.outcome, Outcome::Failed(_)));
        Ok(if any_failed { PROGRAM_FAILED } else { BAD_INPUT }.into())
    }
}

/// One task of a Slurm job array
#[derive(Args)]
pub struct SweepTask {
    plan: PathBuf,
    task: usize,
    #[command(flatten)]
    threads: Threads,
}

impl SweepTask {
    pub fn run(self) -> Result<ExitCode, Failure> {
        sweep::run_task(&self.plan, self.task, self.threads.count())?;
        Ok(ExitCode::SUCCESS)
    }
}

/// One point that runs a user's program
#[derive(Args)]
pub struct SweepPoint {
    outcomes: PathBuf,
}

impl SweepPoint {
    pub fn run(self) -> Result<ExitCode, Failure> {
        sweep::run_alone(&self.outcomes)?;
        Ok(ExitCode::SUCCESS)
    }
}
