//! One entry of `jobs`, as it is written.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::traffic::Traffic;
use super::{Job, Work};
use crate::engine::Time;
use crate::input::InputError;
use crate::network::{Allocation, NodeRange, Placement};
use crate::workload::StepConfig;

/// A job with a `workload`, or background `traffic`, on ranks of its own.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct JobConfig {
    /// What results call it.
    name: Option<String>,
    ranks: NonZeroU32,
    /// The job gets whole nodes, unless a file says otherwise.
    #[serde(default)]
    placement: Placement,
    /// The nodes that it may be given. By default all.
    nodes: Option<NodeRange>,
    /// 0 by default.
    start: Option<Time>,
    /// Steps that run back to back, with no synchronisation.
    #[serde(default)]
    #[schemars(with = "Vec<StepConfig>")]
    workload: Vec<Value>,
    traffic: Option<Traffic>,
}

impl JobConfig {
    pub fn allocation(&self) -> Allocation {
        Allocation { ranks: self.ranks.get(), placement: self.placement.clone(), nodes: self.nodes }
    }

    /// An error's key is relative to the job.
    pub(super) fn open(&self, index: usize, first_rank: u32, seed: u64) -> Result<Job, InputError> {
        let work = match (self.workload.as_slice(), self.traffic) {
            ([], Some(traffic)) => {
                traffic.check(self.ranks.get()).map_err(|error| error.under("traffic"))?;
                Work::Traffic(traffic)
            }
            ([_, ..], None) => self.steps(seed)?,
            _ => {
                let remedy = "give it either steps under `workload`, or `traffic: { pattern: uniform }`";
                return Err(InputError::new("the job does not say in one way what it runs", remedy));
            }
        };
        Ok(Job {
            name: self.name.clone().unwrap_or_else(|| format!("job {index}")),
            ranks: first_rank..first_rank + self.ranks.get(),
            start: self.start.unwrap_or_default(),
            work,
        })
    }

    fn steps(&self, seed: u64) -> Result<Work, InputError> {
        let (ranks, mut applications) = (self.ranks.get(), Vec::new());
        for (index, step) in self.workload.iter().enumerate() {
            let locate = |error: InputError| error.under(&format!("workload[{index}]"));
            let step = StepConfig::decode(step).and_then(StepConfig::open).map_err(locate)?;
            if let Some(own) = step.ranks().filter(|&own| own != ranks) {
                let problem = format!("the job has {ranks} ranks, but a step brings its own {own}");
                return Err(InputError::new(problem, format!("write {own}")).at_key("ranks"));
            }
            let measurements = step.measurements(ranks, seed).map_err(locate)?;
            applications.extend(measurements.into_iter().map(|(_, application)| application));
        }
        Ok(Work::Steps(applications))
    }
}
