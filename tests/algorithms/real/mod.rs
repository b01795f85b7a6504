//! Each rank's list of peers and sizes, against that of a real MPICH and a real Open MPI.
//!
//! Both libraries send through UCX, where `spy.c` writes down every message.

mod mpich;
mod openmpi;
mod tuned;

use std::fmt::Write;
use std::process::Command;

use itertools::Itertools;
use serde_json::Value;

use crate::Cluster;
use crate::case::{Case, Sends};
use crate::common::{Finished, Scratch, repository};

/// Calls that run under the same settings.
struct Batch {
    cluster: Cluster,
    /// The library's control variables.
    variables: Vec<(String, i64)>,
    /// The `mpi` section that should mean the same.
    mpi: Value,
    cases: Vec<Case>,
}

impl Batch {
    fn new(ranks: u32, mpi: Value, cases: Vec<Case>) -> Self {
        Self { cluster: Cluster::flat(ranks), variables: Vec::new(), mpi, cases }
    }
}

/// `driver.c`, built for one library.
struct Driver(Scratch);

impl Driver {
    fn build(compiler: &str) -> Self {
        let scratch = Scratch::default();
        let sources = ["driver.c", "spy.c"].map(|file| repository("tests/algorithms/real").join(file));
        let mut build = Command::new(compiler);
        Finished::of(build.args(["-O1", "-rdynamic", "-o"]).arg(scratch.path("driver")).args(sources))
            .success();
        Self(scratch)
    }

    /// Runs all batches in one job, the largest first, and describes each call that we simulate otherwise.
    fn differences(&self, mut launcher: Command, batches: &[Batch]) -> Vec<String> {
        let ranks = batches[0].cluster.ranks;
        self.0.write("script", script(batches));
        launcher.arg("-n").arg(ranks.to_string()).arg(self.0.path("driver")).arg(self.0.path(""));
        Finished::of(launcher.env("UCX_TLS", "self,posix")).success();
        let logs = (0..ranks).map(|rank| self.0.read(&rank.to_string())).collect_vec();
        let mut logs = logs.iter().map(|log| log.lines()).collect_vec();
        let mut differences = Vec::new();
        for Batch { cluster, mpi, cases, .. } in batches {
            let setup = cluster.setup(mpi.clone());
            for case in cases {
                let real: Sends =
                    logs[..case.ranks as usize].iter_mut().map(|log| parse(log.next().unwrap())).collect();
                let ours = case.sends(&setup).unwrap_or_else(|failure| panic!("{failure}: {mpi} {case:?}"));
                if let Some(rank) = real.iter().zip(&ours).position(|(real, ours)| real != ours) {
                    differences.push(format!(
                        "{mpi} {case:?}\n  rank {rank} sends {:?}, not {:?}",
                        real[rank], ours[rank]
                    ));
                }
            }
        }
        println!("{} calls compared", batches.iter().map(|batch| batch.cases.len()).sum::<usize>());
        differences
    }
}

fn script(batches: &[Batch]) -> String {
    let mut script = String::new();
    for batch in batches {
        for (name, value) in &batch.variables {
            writeln!(script, "set {name} {value}").unwrap();
        }
        writeln!(script, "ranks {}", batch.cluster.ranks).unwrap();
        for Case { op, root, element, operator, in_place, nonblocking, counts, .. } in &batch.cases {
            let flags = [*operator as u8, u8::from(*in_place), u8::from(*nonblocking)];
            let (flags, len, counts) = (flags.iter().format(" "), counts.len(), counts.iter().format(" "));
            writeln!(script, "{op} {root} {element} {flags} {len} {counts}").unwrap();
        }
    }
    script
}

fn parse(line: &str) -> Vec<(u32, u64)> {
    let messages = line.split_whitespace().map(|message| message.split_once(':').unwrap());
    messages.map(|(peer, bytes)| (peer.parse().unwrap(), bytes.parse().unwrap())).collect()
}

#[track_caller]
fn assert_none(differences: &[String]) {
    assert!(differences.is_empty(), "{} calls differ:\n{}", differences.len(), differences.join("\n"));
}

/// A launcher that gives up if its job hangs.
fn launcher(program: &str, arguments: &str) -> Command {
    let mut command = Command::new("timeout");
    command.args(["600", program]).args(arguments.split_whitespace());
    command
}

impl Case {
    /// With counts that differ, and vanish where `zeros` allows, about the same mean.
    fn uneven(self, zeros: bool) -> Self {
        let (ranks, mean) = (u64::from(self.ranks), self.counts[0]);
        let count = |seed: u64| (seed * 7 + 3) % 5 * mean / 2 + u64::from(!zeros);
        let counts = match self.is_alltoall() {
            true if self.in_place => {
                (0..ranks * ranks).map(|index| count(index / ranks + index % ranks)).collect()
            }
            true => (0..ranks * ranks).map(|index| count(index / ranks * 2 + index % ranks)).collect(),
            false => (0..ranks).map(count).collect(),
        };
        Self { counts, ..self }
    }
}
