//! What a simulation predicts. Serialised, this is the output of `--json`.

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::Case;
use crate::engine::Time;
use crate::network::ModelKind;
use crate::workload::Label;

/// Rises when a key of the JSON changes its meaning or goes.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Results {
    format: u32,
    /// The most that any step has.
    pub ranks: u32,
    pub model: ModelKind,
    /// All steps and repeats, one after another.
    #[serde(rename = "time_ps", serialize_with = "picos")]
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
    #[serde(rename = "time_ps", serialize_with = "picos")]
    pub time: Time,
    /// The mean over ranks, per repeat.
    #[serde(rename = "mean_time_ps", serialize_with = "picos")]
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
    pub notes: Vec<String>,
    /// Further keys for the JSON, which recorders add.
    #[serde(flatten)]
    pub details: Map<String, Value>,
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

fn picos<S: Serializer>(time: &Time, serializer: S) -> Result<S::Ok, S::Error> {
    time.0.serialize(serializer)
}
