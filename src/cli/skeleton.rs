//! The command line of a skeleton in another crate.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use super::inputs::Settings;
use super::outputs::Outputs;
use super::terminal::{conclude, print};
use crate::mpi_api::Comm;
use crate::simulation::Simulation;
use crate::sumi::Failure;
use crate::workload::Step;

/// Predicts how long this skeleton takes on a machine.
#[derive(Parser)]
struct Arguments {
    /// A YAML file with the machine; its workload is ignored [default: 64 ranks on a 100 Gb/s fat-tree]
    config: Option<PathBuf>,
    /// How many ranks to run, in place of the config's `ranks`
    #[arg(long, short = 'n')]
    ranks: Option<u32>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    outputs: Outputs,
    /// Left for the skeleton to read from its own arguments
    #[arg(last = true, value_name = "ARGS")]
    _own: Vec<String>,
}

/// The `main` of a skeleton: runs `program` on every rank, with the options and outputs of
/// `collsim simulate`.
///
/// ```no_run
/// use collsim::mpi_api::{Comm, Sum};
///
/// fn main() -> std::process::ExitCode {
///     collsim::skeleton(async |world: Comm| {
///         let ranks = world.allreduce(&[1_u64], Sum).await;
///         assert_eq!(ranks, [world.size() as u64]);
///     })
/// }
/// ```
pub fn skeleton<F: Future<Output = ()> + 'static>(
    program: impl Fn(Comm) -> F + Send + Sync + 'static,
) -> ExitCode {
    let own_path = std::env::args_os().next().unwrap_or_default();
    let name = Path::new(&own_path).file_stem().unwrap_or_default().to_string_lossy();
    conclude(Arguments::parse().run(Step::skeleton(&name, program)))
}

impl Arguments {
    fn run(self, step: Step) -> Result<ExitCode, Failure> {
        let document = self.settings.read_or_default(self.config.as_deref(), self.ranks)?;
        print(self.outputs.produce(&Simulation::of_step(document, step)?)?)
    }
}
