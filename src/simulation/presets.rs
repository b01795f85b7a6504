//! The machines that are built in, and how a config overrides them.

use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::input::{Bytes, Document, InputError, decode, did_you_mean, parse_yaml, same_name};

/// The preset for those who name no machine.
pub const DEFAULT_PRESET: &str = "generic";

/// A config of 64 ranks on the default preset, with no workload.
pub fn default_document() -> Document {
    Document::of_tree("default config", json!({ "machine": { "preset": DEFAULT_PRESET }, "ranks": 64 }))
}

/// Part of a config, from `configs/presets`. It may itself build on another preset.
pub struct Preset {
    pub name: &'static str,
    pub text: &'static str,
    /// Over the preset that it builds on. A sweep asks for it at every point.
    resolved: OnceLock<Result<Value, InputError>>,
}

macro_rules! presets {
    ($($name:literal,)*) => {
        {
            static ALL: [Preset; [$($name),*].len()] = [$(Preset {
                name: $name,
                text: include_str!(concat!("../../configs/presets/", $name, ".yaml")),
                resolved: OnceLock::new(),
            }),*];
            &ALL
        }
    };
}

/// What a machine is, and how far it has been compared with measurements.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct About {
    pub summary: String,
    pub checked: Checked,
}

/// A result outside these ranges says that it extrapolates.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Checked {
    /// The fewest and the most nodes.
    pub nodes: Option<[u32; 2]>,
    /// The fewest and the most ranks, where those did not fill a node.
    pub ranks: Option<[u32; 2]>,
    /// The smallest and the largest size. A step is within them if its `size` or its `total` is.
    pub sizes: Option<[Bytes; 2]>,
}

impl Checked {
    /// A note for each range that a step lies outside, given its `size` if it has one and its `total`.
    pub fn notes(
        &self,
        nodes: u32,
        ranks: u32,
        size: Option<Bytes>,
        total: u64,
    ) -> impl Iterator<Item = String> + use<> {
        let counts =
            [(self.nodes, nodes, "node"), (self.ranks, ranks, "rank")].map(|(range, count, unit)| {
                let [least, most] = range.filter(|&[least, most]| !(least..=most).contains(&count))?;
                Some(if most == 1 { format!("one {unit}") } else { format!("{least} to {most} {unit}s") })
            });
        let sizes =
            self.sizes.filter(|[least, most]| size.is_some_and(|size| size > *most || total < least.0));
        let ranges =
            counts.into_iter().chain([sizes.map(|[least, most]| format!("sizes from {least} to {most}"))]);
        ranges.flatten().map(|range| format!("extrapolates: the machine was checked at {range}"))
    }
}

/// Giving a key on the left drops the preset's keys on the right, which describe the same thing.
const RIVALS: [(&str, &[&str]); 2] =
    [("down", &["up", "radix", "oversubscription"]), ("radix", &["down", "up"])];

impl Preset {
    pub const ALL: &[Self] = presets! {
        "generic",
        "archer2",
        "orfeo-thin",
        "dgx-1",
        "dgx-a100",
        "dgx-h100",
        "dgx-h200",
        "dgx-b200",
        "gb200-nvl72",
        "polaris",
        "alps",
    };

    pub fn about(&self) -> Result<About, InputError> {
        decode(&parse_yaml(self.text)?["about"])
    }

    /// `config` over the preset that it names, without its empty values.
    pub(super) fn apply(config: &Value) -> Result<Value, InputError> {
        let mut tree = match &config["machine"]["preset"] {
            Value::Null => Value::Null,
            name => Self::named(name).map_err(|error| error.at_key("machine.preset"))?,
        };
        merge(&mut tree, config);
        if let Some(Value::Object(machine)) = tree.get_mut("machine") {
            machine.shift_remove("preset");
        }
        Ok(tree)
    }

    fn named(name: &Value) -> Result<Value, InputError> {
        let name: String = decode(name)?;
        let preset = Self::ALL.iter().find(|preset| same_name(preset.name, &name)).ok_or_else(|| {
            let remedy = did_you_mean(&name, Self::ALL.iter().map(|preset| preset.name));
            InputError::new(format!("unknown preset `{name}`"), remedy)
        })?;
        preset.resolved.get_or_init(|| Self::apply(&parse_yaml(preset.text)?)).clone()
    }
}

/// Mappings merge key by key, and an empty value removes its key. Anything else replaces.
fn merge(base: &mut Value, over: &Value) {
    let Value::Object(over) = over else {
        return base.clone_from(over);
    };
    let is_other_thing = |key| over.get(key).is_some_and(|kind| *kind != base[key]);
    let is_replaced = ["kind", "name"].into_iter().any(is_other_thing);
    let mut merged = match base.take() {
        Value::Object(base) if !is_replaced => base,
        _ => Map::with_capacity(over.len()),
    };
    for (_, rivals) in RIVALS.iter().filter(|(key, _)| over.contains_key(*key)) {
        merged.retain(|key, _| !rivals.contains(&key.as_str()));
    }
    for (key, value) in over {
        match value {
            Value::Null => drop(merged.shift_remove(key)),
            _ => merge(merged.entry(key).or_insert(Value::Null), value),
        }
    }
    *base = merged.into();
}
