//! `collsim accuracy`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use itertools::Itertools;

use super::inputs::{Settings, Threads};
use super::terminal::print;
use crate::study::accuracy::{Accuracy, Filter, Record};
use crate::sumi::Failure;

const EXAMPLES: &str = "\
Examples:
  collsim accuracy measurements/*.yaml --calibrate --page docs/accuracy.md
  collsim accuracy measurements/dgx-h100.yaml --only allreduce --most-ranks 8 --curves
  collsim accuracy measurements/orfeo-thin.yaml --every 3 --fit machine.nic.overhead,machine.node.copy";

/// Compare predictions with tables of measurements
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct AccuracyCommand {
    /// YAML files, each with the measurements of one machine
    #[arg(required = true)]
    measurements: Vec<PathBuf>,
    /// Predict with this config, in place of the one that a file names
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// First fit these times, rates or numbers to the curves that are not held out
    #[arg(long, value_name = "KEY.PATH,...", value_delimiter = ',')]
    fit: Vec<String>,
    /// Also print how far off each point is, in percent
    #[arg(long)]
    curves: bool,
    /// Also calibrate with each ping-pong alone, and print the errors that remain
    #[arg(long)]
    calibrate: bool,
    /// Write the tables into this Markdown page, and plots beside it
    #[arg(long, value_name = "FILE.md")]
    page: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten, next_help_heading = "Filters")]
    filter: Filter,
}

impl AccuracyCommand {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let read = |path: &PathBuf| {
            Record::read(path, self.config.as_deref(), &self.settings.settings, &self.filter)
        };
        let mut records: Vec<_> = self.measurements.iter().map(read).try_collect()?;
        let (threads, mut text) = (self.threads.count(), String::new());
        for record in records.iter_mut().filter(|_| !self.fit.is_empty()) {
            for fitted in record.fit(&self.fit, threads)? {
                text += &format!("{}: {}\n", fitted.key, fitted.value.to_string().trim_matches('"'));
            }
            text.push('\n');
        }
        let mut accuracy = Accuracy::new(&records, threads)?;
        if self.calibrate {
            accuracy.calibrate_pingpongs(threads)?;
        }
        if let Some(page) = &self.page {
            accuracy.write_page(page)?;
        }
        print(text + &accuracy.text(self.curves))
    }
}
