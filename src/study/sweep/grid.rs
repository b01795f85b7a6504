//! The points of a sweep: the product of its axes, numbered with the last axis varying fastest.

use itertools::{Itertools, iproduct};
use serde_json::{Map, Value};

use crate::input::{Document, InputError, Setting, decode, did_you_mean, key_path};
use crate::simulation::Config;
use crate::sumi::Library;
use crate::sumi::algorithms::Algorithm;

const POINT_LIMIT: usize = 1_000_000;

/// A key path and the values that it takes.
#[derive(Clone, Debug)]
pub struct Axis {
    pub key: String,
    /// Each value as results show it.
    pub names: Vec<String>,
    /// Whether its values compete. The other axes tell cases apart.
    pub is_choice: bool,
    pub(super) values: Vec<Value>,
    /// How many points pass before its value changes.
    pub(super) stride: usize,
}

impl Axis {
    /// Which of its values the point has.
    pub fn place(&self, point: usize) -> usize {
        point / self.stride % self.values.len()
    }

    pub fn name_at(&self, point: usize) -> &str {
        &self.names[self.place(point)]
    }
}

pub struct Grid {
    pub(super) axes: Vec<Axis>,
    /// The config as it was given, and without its `sweep`.
    pub(super) document: Document,
    pub(super) base: Document,
}

impl Grid {
    /// The axes named in `choices` compete; by default those of `mpi`, or else those of the machine.
    pub fn new(document: Document, choices: &[String]) -> Result<Self, InputError> {
        let mut axes = axes(&document).map_err(|error| document.locate(error.under("sweep")))?;
        if let Some(unknown) = choices.iter().find(|&key| axes.iter().all(|axis| axis.key != *key)) {
            let remedy = did_you_mean(unknown, axes.iter().map(|axis| &axis.key));
            return Err(InputError::new(format!("`{unknown}` is not swept"), remedy).at_key("--choose"));
        }
        let is_under =
            |axis: &Axis, tops: &[&str]| tops.iter().any(|top| key_path::below(&axis.key, top).is_some());
        let tops: &[&str] = if axes.iter().any(|axis| is_under(axis, &["mpi"])) {
            &["mpi"]
        } else {
            &["machine", "placement"]
        };
        for axis in &mut axes {
            axis.is_choice =
                if choices.is_empty() { is_under(axis, tops) } else { choices.contains(&axis.key) };
        }
        Ok(Self { axes, base: document.clone().without("sweep"), document })
    }

    pub fn points(&self) -> usize {
        self.axes[0].stride * self.axes[0].values.len()
    }

    /// The config of one point.
    pub(super) fn document_at(&self, point: usize) -> Result<Document, InputError> {
        let set =
            |document: Document, axis: &Axis| document.set(&axis.key, axis.values[axis.place(point)].clone());
        self.axes.iter().try_fold(self.base.clone(), set)
    }

    /// Points an error in a swept value to its line in the `sweep` section.
    pub(super) fn locate(&self, error: InputError) -> InputError {
        match self.axes.iter().find(|axis| error.file == Some(Setting::origin(&axis.key))) {
            Some(axis) => {
                self.document.locate(InputError { file: None, ..error }.at_key(&axis.key).under("sweep"))
            }
            None => error,
        }
    }
}

/// An error's key is relative to `sweep`.
fn axes(document: &Document) -> Result<Vec<Axis>, InputError> {
    let section: Option<Map<String, Value>> = decode(&document.tree()["sweep"])?;
    let (mut axes, mut stride) = (Vec::new(), 1_usize);
    for (key, written) in section.iter().flatten().rev() {
        let values = values(key, written, document).map_err(|error| error.at_key(key))?;
        let names = values.iter().map(name).collect_vec();
        axes.push(Axis { key: key.clone(), names, is_choice: false, values, stride });
        stride = stride.saturating_mul(axes[axes.len() - 1].values.len());
    }
    if axes.is_empty() {
        return Err(InputError::new("there is nothing to sweep", "add `sweep: { ranks: [64, 256] }`"));
    }
    if stride > POINT_LIMIT {
        let problem = format!("there are more than {POINT_LIMIT} points");
        return Err(InputError::new(problem, "try fewer values, or split the sweep"));
    }
    axes.reverse();
    Ok(axes)
}

fn values(key: &str, written: &Value, document: &Document) -> Result<Vec<Value>, InputError> {
    let refuse = |problem, remedy| Err(InputError::new(problem, remedy));
    match (written, key_path::below(key, "mpi.algorithms")) {
        (Value::Array(values), _) if values.is_empty() => {
            refuse("the list is empty", "give at least one value")
        }
        (Value::Array(values), _) => Ok(values.clone()),
        (Value::String(all), Some(op)) if all == "all" => {
            let families = nccl_or_not(document);
            let offered =
                Algorithm::serving(decode(&op.into())?).filter(|one| families.contains(&one.is_nccl()));
            let names = offered.map(|algorithm| algorithm.name.into()).collect_vec();
            if names.is_empty() {
                refuse("NCCL has no such op", "list MPI's algorithms by name")
            } else {
                Ok(names)
            }
        }
        (Value::Object(_), _) => refuse(
            "a mapping is not a list of values",
            "write the whole path as one key: `machine.link.latency: [...]`",
        ),
        _ => refuse(
            "this is not a list",
            "write values like `[64, 256]`; only `mpi.algorithms.OP` takes `all`",
        ),
    }
}

/// Whether the library is NCCL, for each preset and library that the sweep tries.
fn nccl_or_not(document: &Document) -> Vec<bool> {
    let with_each = |documents: Vec<Document>, key: &str| match document.tree()["sweep"][key].as_array() {
        Some(values) => {
            iproduct!(documents, values).flat_map(|(one, value)| one.set(key, value.clone())).collect()
        }
        None => documents,
    };
    let documents = ["machine.preset", "mpi.library"].into_iter().fold(vec![document.clone()], with_each);
    // A config that does not load is reported by its points.
    documents
        .iter()
        .map(|one| Config::load(one).is_ok_and(|config| config.mpi.library == Library::Nccl))
        .collect()
}

/// A value as one would write it in YAML.
fn name(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(name).format(", ")),
        Value::Object(map) => {
            format!("{{{}}}", map.iter().map(|(key, value)| format!("{key}: {}", name(value))).format(", "))
        }
        other => other.to_string(),
    }
}
