//! One entry of `workload`, of whatever kind.

use std::sync::Arc;

use schemars::JsonSchema;
use serde_json::Value;

use super::program::ProgramStep;
use super::{Application, Label, ReplayStep, ScriptStep};
use crate::input::{InputError, decode};

/// One entry of `workload`, measured alone on an idle network.
#[derive(JsonSchema)]
#[serde(untagged)]
pub enum StepConfig {
    Script(Box<ScriptStep>),
    Replay(ReplayStep),
    Program(ProgramStep),
}

impl StepConfig {
    /// The kind of a step is told by its keys. An error's key is relative to the step.
    pub fn decode(step: &Value) -> Result<Self, InputError> {
        if step.get("replay").is_some() {
            return decode(step).map(Self::Replay);
        }
        if step.get("program").is_some() {
            return decode(step).map(Self::Program);
        }
        decode(step).map(Self::Script)
    }

    /// Opens what the step names. An error's key is relative to the step.
    pub fn open(self) -> Result<Step, InputError> {
        Ok(match self {
            Self::Script(script) => Step::Script(script),
            Self::Replay(replay) => replay.open()?,
            Self::Program(program) => program.open()?,
        })
    }
}

/// A step that has yet to meet its machine.
#[derive(Clone)]
pub enum Step {
    Script(Box<ScriptStep>),
    /// Something that runs once, as it is.
    Application(Label, Arc<dyn Application>),
}

/// One measurement.
type Measured = (Label, Arc<dyn Application>);

impl Step {
    /// The rank count, if the step brings its own.
    pub fn ranks(&self) -> Option<u32> {
        match self {
            Self::Script(_) => None,
            Self::Application(_, application) => application.ranks(),
        }
    }

    /// One measurement for each of its sizes. An error's key is relative to the step.
    pub fn measurements(&self, ranks: u32, seed: u64) -> Result<Vec<Measured>, InputError> {
        Ok(match self {
            Self::Script(step) => {
                let scripts = step.scripts(ranks, seed)?.into_iter();
                scripts.map(|(label, script)| (label, Arc::new(script) as _)).collect()
            }
            Self::Application(label, application) => vec![(label.clone(), application.clone())],
        })
    }
}
