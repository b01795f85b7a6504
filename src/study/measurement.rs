//! The figures of a step that studies keep.

use serde::{Deserialize, Serialize};

use crate::engine::Time;
use crate::simulation::StepResult;

/// What `--json` calls by the same names, but that the algorithm comes with its parameters.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Measurement {
    pub time_ps: u64,
    pub mean_time_ps: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub algorithm: String,
    pub messages: u64,
    pub bytes: u64,
}

impl Measurement {
    pub fn time(&self) -> Time {
        Time(self.time_ps)
    }

    pub fn mean_time(&self) -> Time {
        Time(self.mean_time_ps)
    }
}

impl From<&StepResult> for Measurement {
    fn from(step: &StepResult) -> Self {
        Self {
            time_ps: step.time.0,
            mean_time_ps: step.mean_time.0,
            algorithm: step.choices(),
            messages: step.messages,
            bytes: step.bytes,
        }
    }
}
