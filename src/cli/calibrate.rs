//! `collsim calibrate`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgGroup, Args};
use itertools::Itertools;

use super::inputs::{Settings, Threads};
use super::terminal::{print, remark};
use crate::study::calibrate::{Measurement, Route, calibrate};
use crate::sumi::Failure;

const EXAMPLES: &str = "\
Examples:
  collsim calibrate machine.yaml --between-nodes osu_latency.out > fitted.yaml
  collsim calibrate machine.yaml --within-node pingpong.out --collective osu_allreduce.out --set ranks=256
  collsim calibrate gpus.yaml --collective all_reduce_perf.log --collective all_gather_perf.log";

/// Fit a machine to the output of benchmarks, and print the fitted config
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("logs").required(true).multiple(true))]
pub struct Calibrate {
    /// A YAML file with the machine's shape, and figures to start from
    config: PathBuf,
    /// Output of `osu_latency` or IMB's PingPong between two nodes on one switch
    #[arg(long, value_name = "FILE", group = "logs")]
    between_nodes: Vec<PathBuf>,
    /// The same between two cores of one socket
    #[arg(long, value_name = "FILE", group = "logs")]
    within_node: Vec<PathBuf>,
    /// The same between the sockets of one node
    #[arg(long, value_name = "FILE", group = "logs")]
    between_sockets: Vec<PathBuf>,
    /// Output of an OSU collective on the config's ranks, of IMB or of nccl-tests; may be given many times
    #[arg(long, value_name = "FILE", group = "logs")]
    collective: Vec<PathBuf>,
    /// The collective that was timed, if a file does not show it
    #[arg(long, requires = "collective")]
    op: Option<String>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    threads: Threads,
}

impl Calibrate {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let given = self.settings.read(&self.config)?;
        let routes = [
            (Route::BetweenNodes, &self.between_nodes),
            (Route::WithinNode, &self.within_node),
            (Route::BetweenSockets, &self.between_sockets),
        ];
        let pingpongs = routes
            .into_iter()
            .flat_map(|(route, paths)| paths.iter().map(move |path| Measurement::pingpong(path, route)));
        let collectives =
            self.collective.iter().map(|path| Measurement::collective(path, self.op.as_deref()));
        let measurements: Vec<_> = pingpongs.chain(collectives).try_collect()?;
        let calibration = calibrate(&given, &measurements, self.threads.count())?;
        remark(calibration.report.trim_end());
        print(serde_yaml::to_string(calibration.fitted.tree()).expect("a tree that YAML gave is YAML"))
    }
}
