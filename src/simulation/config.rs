//! A whole config, with its preset merged in.

use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::presets::{About, Preset};
use crate::input::{Document, InputError, decode};
use crate::network::{FlowConfig, Machine, MachineConfig, MachineSpec, ModelKind, PacketConfig, Placement};
use crate::sumi::MpiConfig;
use crate::workload::{JobConfig, StepConfig};

/// A machine, a communication library and a workload.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "collsim config")]
pub struct Config {
    pub machine: MachineConfig,
    /// By default as many as the machine holds, unless it sizes itself.
    pub ranks: Option<u32>,
    #[serde(default)]
    pub placement: Placement,
    #[serde(default)]
    pub model: ModelKind,
    #[serde(default)]
    pub flow: FlowConfig,
    #[serde(default)]
    pub packet: PacketConfig,
    #[serde(default)]
    pub payload: Payload,
    /// Decides all that is random.
    #[serde(default)]
    pub seed: u64,
    #[serde(default)]
    pub mpi: MpiConfig,
    #[serde(default)]
    #[schemars(with = "Vec<StepConfig>")]
    pub workload: Vec<Value>,
    /// Instead of `ranks`, `placement` and `workload`: several jobs that run at once.
    #[serde(default)]
    pub jobs: Vec<JobConfig>,
    /// For `collsim sweep`: the values to try at each key path. Other commands ignore it.
    #[serde(default)]
    pub sweep: Map<String, Value>,
    /// Where the machine's figures were checked. A preset sets this.
    #[serde(default)]
    pub about: About,
}

/// Whose bytes travel. No setting changes a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(transform = allow_flags)]
pub enum Payload {
    /// Those of programs that pass real buffers.
    #[default]
    Auto,
    /// Those of YAML steps too, whose results are then checked.
    True,
    /// Nobody's.
    False,
}

fn allow_flags(schema: &mut Schema) {
    schema.remove("oneOf");
    schema.insert("enum".to_owned(), json!(["auto", true, false]));
}

impl Config {
    pub fn load(document: &Document) -> Result<Self, InputError> {
        Self::resolved_tree(document).and_then(|tree| decode(&tree).map_err(|error| document.locate(error)))
    }

    /// The document's values over those of its preset: a config that reproduces the run by itself.
    pub fn resolved_tree(document: &Document) -> Result<Value, InputError> {
        if !document.tree().is_object() {
            let remedy = "a config has `machine:` and `workload:`; `collsim init` writes one";
            return Err(document.locate(InputError::new("this is not a config", remedy)));
        }
        Preset::apply(document.tree()).map_err(|error| document.locate(error))
    }

    /// The machine with `ranks` placed on it. [`Document::locate`] gives an error its line.
    pub fn machine(&self, ranks: Option<u32>) -> Result<Machine, InputError> {
        let &Self { model, flow, packet, seed, .. } = self;
        let (machine, placement) = (self.machine.clone(), self.placement.clone());
        let spec = MachineSpec { machine, ranks, placement, model, flow, packet, seed };
        if self.jobs.is_empty() {
            return Machine::new(spec);
        }
        let own = [
            ("ranks", ranks.is_some()),
            ("placement", spec.placement != Placement::InOrder),
            ("workload", !self.workload.is_empty()),
        ];
        if let Some((key, _)) = own.into_iter().find(|&(_, is_given)| is_given) {
            return Err(InputError::new("cannot stand beside `jobs`", "move it into a job").at_key(key));
        }
        Machine::for_jobs(spec, self.jobs.iter().map(JobConfig::allocation).collect())
    }

    /// The JSON Schema of config files.
    pub fn schema() -> Value {
        let mut schema = schemars::schema_for!(Self).to_value();
        // What a preset supplies may be left out, so no part of the machine is required.
        let machine = &mut schema["$defs"]["MachineConfig"];
        machine["required"] = json!([]);
        machine["properties"]["preset"] = json!({
            "description": "A machine that is built in. The other keys override its own.",
            "enum": Preset::ALL.iter().map(|preset| preset.name).collect::<Vec<_>>(),
        });
        schema
    }
}
