//! `collsim simulate`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::inputs::Settings;
use super::outputs::Outputs;
use super::terminal::print;
use crate::simulation::Simulation;
use crate::sumi::Failure;

const EXAMPLES: &str = "\
Examples:
  collsim simulate machine.yaml
  collsim simulate machine.yaml --set model=logp --set machine.link.bandwidth=400Gb/s
  collsim simulate machine.yaml --set 'workload=[{ op: alltoall, size: 1 MiB }]' --json";

/// Predict the time of each step of a config
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Simulate {
    /// A YAML file with a machine and a workload
    config: PathBuf,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    outputs: Outputs,
}

impl Simulate {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let simulation = Simulation::new(self.settings.read(&self.config)?)?;
        print(self.outputs.produce(&simulation)?)
    }
}
