//! `collsim tune`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use itertools::Itertools;

use super::inputs::{Settings, Threads};
use super::terminal::{print, remark};
use crate::input::{Bytes, Fraction, InputError};
use crate::study::tune::{Target, Tuner};
use crate::sumi::{Failure, Op};
use crate::workload::OpName;

const EXAMPLES: &str = "\
Examples:
  collsim tune machine.yaml --out tuned
  collsim tune machine.yaml --out tuned --for openmpi --ranks 64,256 --ops allreduce,bcast --sizes 8B,4KiB,1MiB";

/// Find the fastest algorithms on a machine, and write rules for collsim, Open MPI and MPICH
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Tune {
    /// A YAML file with the machine; its workload is ignored
    config: PathBuf,
    /// The folder for the rules
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Whom to write rules for [default: all, or for an NCCL config collsim]
    #[arg(long = "for", value_name = "TARGET", value_delimiter = ',')]
    targets: Vec<Target>,
    /// The collectives [default: all]
    #[arg(long, value_name = "OP", value_delimiter = ',', value_parser = collective)]
    ops: Vec<Op>,
    /// The rank counts [default: the config's]
    #[arg(long, value_name = "COUNT", value_delimiter = ',')]
    ranks: Vec<u32>,
    /// The sizes, each as a step's `size` [default: 8 B to 8 MiB, by fours]
    #[arg(long, value_name = "SIZE", value_delimiter = ',')]
    sizes: Vec<Bytes>,
    /// Keep the library's default unless another algorithm saves more than this
    #[arg(long, value_name = "SHARE", default_value = "5%")]
    noise: Fraction,
    /// Your programs reduce only with commutative ops, so Open MPI may be given algorithms that need them
    #[arg(long)]
    commutative: bool,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    threads: Threads,
}

fn collective(written: &str) -> Result<Op, InputError> {
    match written.trim().parse()? {
        OpName::Collective(op) => Ok(op),
        other => {
            Err(InputError::new(format!("{other} has no algorithms"), "name a collective, like `allreduce`"))
        }
    }
}

impl Tune {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let Self { ops, ranks, sizes, noise, commutative, .. } = self;
        let (document, threads) = (self.settings.read(&self.config)?, self.threads.count());
        let tuner = Tuner { document, ops, ranks, sizes, noise, commutative, threads };
        let targets = if self.targets.is_empty() { tuner.usual_targets()? } else { self.targets };
        targets.iter().try_for_each(|&target| tuner.check(target))?;
        fs::create_dir_all(&self.out).map_err(|error| InputError::unwritable(&self.out, &error))?;
        for &target in targets.iter().unique() {
            let tuning = tuner.run(target)?;
            let files = tuning.write(&self.out)?;
            _ = print(tuning.table() + "\n")?;
            remark(format_args!("wrote {} in {}\n", files.join(", "), self.out.display()));
        }
        Ok(ExitCode::SUCCESS)
    }
}
