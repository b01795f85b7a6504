//! A library's names for its algorithms, and its rules. Both are data, in configs/libraries.

use std::collections::BTreeMap;
use std::future::ready;
use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::{Display, EnumCount, EnumIter};

use super::Choice;
use super::condition::Condition;
use super::names::Names;
use super::rules::Rule;
use crate::input::{InputError, decode, parse_yaml};
use crate::sumi::algorithms::Algorithm;
use crate::sumi::{Call, Data, Op, Team};

/// The library whose rules choose algorithms.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Deserialize,
    Serialize,
    JsonSchema,
    Display,
    EnumCount,
    EnumIter,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Library {
    /// MPICH 4.0.
    #[default]
    Mpich,
    /// Open MPI 4.1, with its `tuned` component.
    Openmpi,
    /// NCCL 2.29, on GPUs.
    Nccl,
}

/// Chooses by code, before the library's rules are asked. `None` leaves the call to them.
pub(super) type Chooser = fn(&Team, &Call) -> Result<Option<Choice>, InputError>;

pub(super) struct Catalogue {
    pub names: Names,
    /// Each is read when its op is first called, which keeps short runs short.
    rules: BTreeMap<Op, (Value, OnceLock<Rule>)>,
    /// Under each condition, the ops that send nothing when they have nothing to move.
    pub returns_if_empty: Vec<(Condition, Vec<Op>)>,
    /// What runs then.
    pub nothing: Choice,
}

/// One of a library's own algorithms.
pub struct Native {
    pub name: &'static str,
    pub number: Option<u32>,
    /// Ours, with the parameters that make it the library's.
    pub choice: Choice,
    /// When it does not apply, and what the library runs then: one of its names, ours, or `auto`.
    pub fallbacks: Vec<(&'static str, &'static str)>,
}

static NOTHING: Algorithm = Algorithm::new(&[], "none", &[], |_, _, _, _| Box::pin(ready(Data::EMPTY)));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    title: String,
    #[serde(default)]
    algorithms: BTreeMap<Op, Vec<Value>>,
    #[serde(default)]
    returns_if_empty: BTreeMap<String, Vec<Op>>,
    rules: BTreeMap<Op, Value>,
}

impl Library {
    fn source(self) -> (&'static str, Option<Chooser>) {
        match self {
            Self::Mpich => (include_str!("../../../configs/libraries/mpich.yaml"), None),
            Self::Openmpi => (include_str!("../../../configs/libraries/openmpi.yaml"), None),
            Self::Nccl => {
                (include_str!("../../../configs/libraries/nccl.yaml"), Some(crate::sumi::nccl::choose))
            }
        }
    }

    /// Its name and version.
    pub fn title(self) -> &'static str {
        &self.catalogue().names.title
    }

    pub fn natives(self, op: Op) -> impl Iterator<Item = Native> {
        self.catalogue().names.natives(op)
    }

    pub(super) fn chooser(self) -> Option<Chooser> {
        self.source().1
    }

    pub(super) fn catalogue(self) -> &'static Catalogue {
        static LOADED: [OnceLock<Catalogue>; Library::COUNT] = [const { OnceLock::new() }; Library::COUNT];
        let load =
            || Catalogue::parse(self.source().0).unwrap_or_else(|error| panic!("{self}.yaml: {error}"));
        LOADED[self as usize].get_or_init(load)
    }
}

impl Catalogue {
    pub fn rule(&self, op: Op) -> Option<&Rule> {
        let (written, rule) = self.rules.get(&op)?;
        Some(rule.get_or_init(|| {
            let path = format!("{}: {op}", self.names.title);
            Rule::new(op, written, &self.names, &path).unwrap_or_else(|error| panic!("{path}: {error}"))
        }))
    }

    fn parse(text: &str) -> Result<Self, InputError> {
        let file: File = decode(&parse_yaml(text)?)?;
        let names = Names::new(file.title, &file.algorithms)?;
        let rules = file.rules.into_iter().map(|(op, rule)| (op, (rule, OnceLock::new()))).collect();
        let nothing =
            Choice::new(&NOTHING).because(format!("{}: an empty call returns at once", names.title));
        let returns_if_empty = file.returns_if_empty.into_iter().map(|(when, ops)| Ok((when.parse()?, ops)));
        let returns_if_empty = returns_if_empty.collect::<Result<_, InputError>>()?;
        Ok(Self { names, rules, returns_if_empty, nothing })
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn both_mpi_libraries_have_sound_rules_for_every_op() {
        for (library, op) in itertools::iproduct!([Library::Mpich, Library::Openmpi], Op::iter()) {
            assert!(library.catalogue().rule(op).is_some(), "{library}: {op}");
        }
    }
}
