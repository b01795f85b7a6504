//! A benchmark's times over a range of sizes, and the simulation of the same benchmark.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Route;
use crate::input::{Bytes, Document, InputError, Setting};
use crate::simulation::{Config, Simulation};
use crate::sumi::Failure;

/// Enough calls back to back for the first one's start not to matter.
const REPEATS: u32 = 10;
/// As it runs by default. Calls along a chain overlap, so there the very number matters.
const NCCL_TESTS_REPEATS: u32 = 20;
/// On more ranks or bytes one call hardly overlaps the next, and is simulated alone.
const BRIEF_RANKS: u32 = 64;
const BRIEF_SIZE: Bytes = Bytes(64 << 20);

/// The program that took a measurement, which decides what its sizes and times mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Benchmark {
    #[default]
    Osu,
    Imb,
    NcclTests,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Statistic {
    #[default]
    Mean,
    Slowest,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Curve {
    pub op: String,
    pub benchmark: Benchmark,
    /// The config's own by default, as is `ranks_per_node`.
    pub ranks: Option<u32>,
    pub ranks_per_node: Option<u32>,
    /// The seat in rank 0's node with which it plays ping-pong.
    pub peer: Option<u32>,
    pub statistic: Statistic,
    pub datatype: Option<String>,
    /// The algorithm that was forced.
    pub algorithm: Option<String>,
    /// Any other keys of the config that the run changed.
    pub set: Map<String, Value>,
    pub microseconds: BTreeMap<Bytes, f64>,

    pub source: String,
    /// Within the source.
    pub file: String,
    pub note: String,
    /// Its run was disturbed throughout.
    pub noisy: bool,
    /// The sizes at which it was disturbed.
    pub spikes: Vec<Bytes>,
    /// One host thread launched the kernels of all GPUs.
    pub one_host_thread: bool,
    /// No fit may see it.
    pub held_out: bool,
}

/// One size of a curve.
#[derive(Clone, Copy)]
pub struct Point<'a> {
    pub curve: &'a Curve,
    pub size: Bytes,
    /// In microseconds, as is `predicted`.
    pub measured: f64,
    pub predicted: f64,
}

impl Point<'_> {
    /// Positive if the prediction is too slow.
    pub fn bias(&self) -> f64 {
        self.predicted / self.measured - 1.0
    }

    pub fn error(&self) -> f64 {
        self.bias().abs()
    }
}

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let sorted = values.into_iter().sorted_by(f64::total_cmp).collect_vec();
    let last = sorted.len().checked_sub(1)?;
    Some(sorted[last / 2].midpoint(sorted[last.div_ceil(2)]))
}

/// Without the quotes of JSON.
pub fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Curve {
    /// If it is a ping-pong of one pair.
    pub fn route(&self) -> Option<Route> {
        let route = if self.ranks_per_node == Some(1) { Route::BetweenNodes } else { Route::WithinNode };
        (self.op == "pingpong" && self.ranks == Some(2)).then_some(route)
    }

    /// Such as `bcast, 48 ranks, chain`.
    pub fn title(&self) -> String {
        let parts = [
            Some(self.op.clone()),
            self.ranks.map(|ranks| format!("{ranks} ranks")),
            self.ranks_per_node.map(|ranks| format!("{ranks} a node")),
            self.peer.map(|peer| format!("to core {peer}")),
            self.algorithm.clone(),
        ];
        let settings = self
            .set
            .iter()
            .map(|(key, value)| format!("{} {}", key.rsplit('.').next().unwrap_or(key), bare(value)));
        let statistic = (self.statistic == Statistic::Slowest).then(|| "slowest".to_owned());
        parts.into_iter().flatten().chain(settings).chain(statistic).join(", ")
    }

    /// What turns a config into that of this run, but for the workload.
    fn settings(&self) -> Vec<Setting> {
        let ranks = self.peer.map(|peer| peer.saturating_add(1)).or(self.ranks);
        let own = [
            ranks.map(|ranks| ("ranks".to_owned(), ranks.into())),
            self.ranks_per_node.map(|ranks| ("machine.node.ranks".to_owned(), ranks.into())),
            self.algorithm.as_deref().map(|name| (format!("mpi.algorithms.{}", self.op), name.into())),
        ];
        own.into_iter().flatten().chain(self.set.clone()).map(|(key, value)| Setting { key, value }).collect()
    }

    /// How many calls to simulate back to back.
    fn repeats(&self, size: Bytes) -> u32 {
        let is_brief = self.ranks <= Some(BRIEF_RANKS) && size <= BRIEF_SIZE;
        match (self.benchmark, self.op.as_str()) {
            (Benchmark::NcclTests, "bcast" | "reduce") => NCCL_TESTS_REPEATS,
            (Benchmark::NcclTests, _) if is_brief => REPEATS,
            (Benchmark::Osu | Benchmark::Imb, "barrier" | "shift") => REPEATS,
            // OSU and IMB put an untimed barrier between other collectives.
            _ => 1,
        }
    }

    fn step(&self, size: Bytes) -> Value {
        let (mut step, ranks) = (json!({ "op": self.op }), self.ranks.unwrap_or(2));
        let is_nccl = self.benchmark == Benchmark::NcclTests;
        if self.op != "barrier" {
            step[if is_nccl || self.op == "reduce_scatter" { "total" } else { "size" }] = size.0.into();
        }
        step["repeat"] = self.repeats(size).into();
        if let Some(datatype) = &self.datatype {
            step["datatype"] = datatype.as_str().into();
        }
        if let Some(peer) = self.peer {
            step["to"] = peer.into();
        }
        if self.op == "pingpong" && ranks > 2 {
            step["groups"] = json!({ "size": 2, "stride": ranks / 2 });
        }
        step
    }
}

/// The config with its preset merged in, so that settings reach the preset's keys too.
pub fn resolved(document: &Document) -> Result<Document, InputError> {
    Config::load(document)?;
    let tree = Config::resolved_tree(document)?;
    Ok(Document::of_tree(&document.name().display().to_string(), tree).without("workload"))
}

/// Every point of the curves, in order, on a [`resolved`] config. Like runs are simulated once.
pub fn predict<'a>(
    config: &Document,
    curves: &'a [Curve],
    threads: usize,
) -> Result<Vec<Point<'a>>, Failure> {
    let settings = curves.iter().map(Curve::settings).collect_vec();
    let mut times = HashMap::new();
    let first_like = |index: usize| settings.iter().position(|other| *other == settings[index]);
    let kinds = (0..curves.len()).map(first_like).collect_vec();
    for (index, kind) in kinds.iter().enumerate().unique_by(|(_, kind)| *kind) {
        let alike = curves.iter().zip(&kinds).filter(|(_, other)| *other == kind);
        let steps = alike.flat_map(|(curve, _)| curve.microseconds.keys().map(|&size| curve.step(size)));
        let steps = steps.unique().collect_vec();
        if steps.is_empty() {
            continue;
        }
        let workload = Setting { key: "workload".to_owned(), value: steps.clone().into() };
        let document = config.clone().with(&settings[index])?.with(&[workload])?;
        let results = Simulation::new(document)?.run_on(threads, || {})?;
        times.extend(steps.into_iter().map(|step| (*kind, step)).zip(results.steps));
    }
    let points = curves.iter().zip(kinds).flat_map(|(curve, kind)| {
        let times = &times;
        curve.microseconds.iter().map(move |(&size, &measured)| {
            let result = &times[&(kind, curve.step(size))];
            // A ping-pong is timed by the rank that starts it, which ends last.
            let is_slowest = curve.statistic == Statistic::Slowest || curve.op == "pingpong";
            let time = if is_slowest { result.time } else { result.mean_time };
            Point { curve, size, measured, predicted: time.as_secs_f64() * 1e6 }
        })
    });
    Ok(points.collect())
}
