//! What a simulation predicts. Serialised, this is the output of `--json`.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};

use super::Case;
use crate::engine::Time;
use crate::network::ModelKind;
use crate::sumi::{MpiConfig, Op, Usage};
use crate::workload::{JobResult, Label};

/// Rises when a key of the JSON changes its meaning or goes.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Results {
    format: u32,
    /// The most that any step has.
    pub ranks: u32,
    pub model: ModelKind,
    /// All steps and repeats, one after another.
    #[serde(rename = "time_ps", serialize_with = "Time::serialize_picos")]
    pub time: Time,
    pub messages: u64,
    pub bytes: u64,
    /// The keys of the costs that the config does not name.
    pub zero_costs: Vec<&'static str>,
    pub steps: Vec<StepResult>,
}

/// One step at one size.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StepResult {
    #[serde(flatten)]
    pub label: Label,
    /// Its place in `workload`.
    pub step: usize,
    pub ranks: u32,
    pub algorithm: Option<String>,
    /// The slowest rank's, per repeat.
    #[serde(rename = "time_ps", serialize_with = "Time::serialize_picos")]
    pub time: Time,
    /// The mean over ranks, per repeat.
    #[serde(rename = "mean_time_ps", serialize_with = "Time::serialize_picos")]
    pub mean_time: Time,
    /// The slowest rank's, for all repeats.
    #[serde(skip)]
    pub elapsed: Time,
    /// Of all repeats, as is `bytes`.
    pub messages: u64,
    pub bytes: u64,
    /// In bytes per second, as is `bus_bandwidth`.
    pub algorithm_bandwidth: Option<f64>,
    pub bus_bandwidth: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub collectives: Vec<Collective>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub jobs: Vec<JobResult>,
    /// Further keys for the JSON, which recorders add.
    #[serde(flatten)]
    pub details: Map<String, Value>,
}

/// One way in which a step's collectives were served.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Collective {
    pub op: Op,
    pub algorithm: String,
    /// The algorithm, with the parameters that differ from their defaults.
    pub choice: String,
    /// What chose it.
    pub rule: String,
    /// Why it ran in place of the one that was chosen first, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fallback: Option<String>,
    /// Each counts once, however many ranks it has.
    pub calls: u64,
}

impl From<&Usage> for Collective {
    fn from(Usage { op, choice, calls, .. }: &Usage) -> Self {
        Self {
            op: *op,
            algorithm: choice.name().to_owned(),
            choice: choice.to_string(),
            rule: choice.rule().to_owned(),
            fallback: choice.fallback().map(str::to_owned),
            calls: *calls,
        }
    }
}

/// The `name` of each, with its op unless that is the step's own.
pub(super) fn name_all(own_op: &str, all: &[Collective], name: fn(&Collective) -> &str) -> Option<String> {
    let mut names = all.iter().map(|used| match <&str>::from(used.op) {
        op if op == own_op => name(used).to_owned(),
        op => format!("{op}: {}", name(used)),
    });
    match all {
        [] => None,
        [_] => names.next(),
        _ => Some(names.unique().join(", ")),
    }
}

impl StepResult {
    /// The algorithms that ran, with their parameters.
    pub fn choices(&self) -> String {
        name_all(self.label.op, &self.collectives, |used| &used.choice).unwrap_or_default()
    }

    /// The reason, if an algorithm that `mpi` forces gave way to another in every call.
    pub fn passed_over(&self, mpi: &MpiConfig) -> Option<&str> {
        mpi.algorithms.iter().filter(|(_, forced)| *forced != "auto").find_map(|(op, _)| {
            let calls = self.collectives.iter().filter(|used| used.op == *op);
            calls.map(|used| used.fallback.as_deref()).reduce(Option::and)?
        })
    }
}

impl Results {
    pub(super) fn new(model: ModelKind, cases: &[Case], steps: Vec<StepResult>) -> Self {
        let sum = |part: fn(&StepResult) -> u64| steps.iter().map(part).fold(0, u64::saturating_add);
        Self {
            format: FORMAT,
            ranks: steps.iter().map(|step| step.ranks).max().unwrap_or_default(),
            model,
            time: steps.iter().map(|step| step.elapsed).sum(),
            messages: sum(|step| step.messages),
            bytes: sum(|step| step.bytes),
            zero_costs: cases
                .iter()
                .flat_map(|case| case.setup.machine.zero_costs())
                .copied()
                .unique()
                .collect(),
            steps,
        }
    }
}
