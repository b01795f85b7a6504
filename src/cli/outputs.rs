//! The options that say what a run writes, shared by `simulate`, `run` and skeletons.

use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use clap::Args;

use super::inputs::Threads;
use super::terminal::json;
use crate::input::{InputError, OutputFile};
use crate::report::{
    Explainer, GoalExport, LinkLog, MessageLog, Otf2Export, PerfettoExport, Progress, RunReport, plot, table,
};
use crate::simulation::{Recorder, Simulation};
use crate::sumi::Failure;

#[derive(Args)]
pub struct Outputs {
    /// Print the results as one JSON object instead of a table
    #[arg(long)]
    pub json: bool,
    /// Say why each step took as long as it did
    #[arg(long)]
    explain: bool,
    /// Write the results, their causes and pictures of them as one page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// List each link's bytes, busy time and peak sharing
    #[arg(long, value_name = "FILE.csv")]
    links: Option<PathBuf>,
    /// List every message
    #[arg(long, value_name = "FILE.csv")]
    messages: Option<PathBuf>,
    /// Plot time and bus bandwidth against size
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Write a timeline for ui.perfetto.dev
    #[arg(long, value_name = "FILE.json")]
    perfetto: Option<PathBuf>,
    /// Write an OTF2 trace for Vampir or Scalasca
    #[arg(long, value_name = "DIR")]
    otf2: Option<PathBuf>,
    /// Write the schedule that ran, for LogGOPSim
    #[arg(long, value_name = "FILE.goal")]
    goal: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

impl Outputs {
    fn refuse_to_replace_inputs(&self, simulation: &Simulation) -> Result<(), InputError> {
        let Self { report, links, messages, plot, perfetto, goal, .. } = self;
        let identity = |path: &Path| {
            fs::metadata(path).ok().filter(Metadata::is_file).map(|file| (file.dev(), file.ino()))
        };
        for output in [report, links, messages, plot, perfetto, goal].into_iter().flatten() {
            let Some(old) = identity(output) else { continue };
            let mut inputs = simulation.files().into_iter().chain([simulation.document().name().to_owned()]);
            if inputs.any(|input| identity(&input) == Some(old)) {
                let error = InputError::new(
                    "this output is also an input of the run",
                    "give the output another name",
                );
                return Err(error.in_file(output));
            }
        }
        Ok(())
    }

    /// Files are opened before the run, so that a bad path costs no time.
    fn recorders(&self) -> Result<Vec<Box<dyn Recorder>>, InputError> {
        let mut recorders: Vec<Box<dyn Recorder>> = Vec::new();
        let links = self.links.as_deref().map(LinkLog::create).transpose()?;
        let report = self.report.as_deref().map(RunReport::create).transpose()?;
        if let Some(explainer) = Explainer::new(self.explain, links, report) {
            recorders.push(Box::new(explainer));
        }
        if let Some(path) = &self.messages {
            recorders.push(Box::new(MessageLog::create(path)?));
        }
        if let Some(path) = &self.perfetto {
            recorders.push(Box::new(PerfettoExport::create(path)?));
        }
        if let Some(folder) = &self.otf2 {
            recorders.push(Box::new(Otf2Export::create(folder)?));
        }
        if let Some(path) = &self.goal {
            recorders.push(Box::new(GoalExport::create(path)?));
        }
        Ok(recorders)
    }

    /// Runs `simulation`, writes the files that were asked for, and gives the table or the JSON.
    pub fn produce(&self, simulation: &Simulation) -> Result<String, Failure> {
        self.refuse_to_replace_inputs(simulation)?;
        let recorders = self.recorders()?;
        let plot_file = self.plot.as_deref().map(OutputFile::create).transpose()?;
        let run = |tick: &(dyn Fn() + Sync)| match recorders.is_empty() {
            true => simulation.run_on(self.threads.count(), tick).map(|results| (results, String::new())),
            false => simulation.record(recorders, tick),
        };
        // A bar would run into what a program prints.
        let (results, below) = match simulation.has_programs() {
            true => run(&|| {})?,
            false => {
                Progress::during(simulation.cases().len(), "steps", |progress| run(&|| progress.advance(1)))?
            }
        };
        if let Some(file) = plot_file {
            file.commit_with(plot(&results))?;
        }
        Ok(if self.json { json(&results) } else { table(&results) + &below })
    }
}
