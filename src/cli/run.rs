//! `collsim run`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::inputs::Settings;
use super::outputs::Outputs;
use super::terminal::{conclude, print, remark};
use crate::input::Bytes;
use crate::simulation::Simulation;
use crate::sumi::Failure;
use crate::workload::program::{Output, Program, ProgramOptions};

const EXAMPLES: &str = "\
Examples:
  collsim cc app.c -o app
  collsim run -n 4096 --config machine.yaml ./app --its-own-option

The program is native code, and runs with all your rights.";

/// Run a program that `collsim cc` built, as mpirun does
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// How many ranks to run, in place of the config's `ranks`
    #[arg(long, short = 'n')]
    ranks: Option<u32>,
    /// A YAML file with the machine; its workload is ignored [default: a 100 Gb/s fat-tree]
    #[arg(long, short = 'c')]
    config: Option<PathBuf>,
    /// Each rank's stack [default: 8 MiB, shrinking to 256 KiB from 1,024 to 32,768 ranks]
    #[arg(long, value_name = "SIZE")]
    stack: Option<Bytes>,
    /// Charge the program's measured CPU time, times this factor; runs then differ
    #[arg(long, value_name = "FACTOR")]
    cpu_scale: Option<f64>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    outputs: Outputs,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl Run {
    pub fn run(mut self) -> Result<ExitCode, Failure> {
        let document = self.settings.read_or_default(self.config.as_deref(), self.ranks)?;
        let program = Program::open(ProgramOptions {
            path: self.command.remove(0).into(),
            arguments: self.command,
            stack: self.stack,
            cpu_scale: self.cpu_scale,
            output: if self.outputs.json { Output::Aside } else { Output::Inherited },
        })?;
        match self.outputs.produce(&Simulation::of_step(document, program.clone().step(None))?) {
            Ok(results) if self.outputs.json => print(results),
            Ok(summary) => {
                remark(summary.trim_end());
                Ok(ExitCode::SUCCESS)
            }
            Err(failure) => {
                let ours = conclude(Err(failure));
                Ok(program.status().map_or(ours, ExitCode::from))
            }
        }
    }
}
