//! Which ranks take part in a collective node.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;

use super::proto::{Node, Value};
use crate::input::{Bytes, InputError, read_text};
use crate::network::Rank;
use crate::workload::replay::form::{CommId, FIRST_USER_COMM, WORLD, place_in};
use crate::workload::replay::window::excerpt;

const FILE_LIMIT: Bytes = Bytes(256 << 20);

/// An entry of ASTRA-sim's communicator group file.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a list of ranks")]
enum Listed {
    Ranks(Vec<Rank>),
    Described { ranks: Vec<Rank> },
}

/// An entry of the registry that PyTorch puts in a metadata node.
#[derive(Deserialize)]
struct Registered {
    pg_name: String,
    ranks: Vec<Rank>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Named(String),
    /// The dimensions that vary, and the lowest member.
    Slice(Vec<bool>, Rank),
}

pub struct Groups<'a> {
    ranks: u32,
    dims: &'a [u32],
    ids: BTreeMap<Key, CommId>,
    pub members: BTreeMap<CommId, Arc<[Rank]>>,
}

impl<'a> Groups<'a> {
    pub fn new(ranks: u32, dims: &'a [u32]) -> Self {
        Self { ranks, dims, ids: BTreeMap::new(), members: BTreeMap::new() }
    }

    pub fn read_file(&mut self, path: &Path) -> Result<(), InputError> {
        let text = read_text(path, FILE_LIMIT)?;
        let listed: BTreeMap<String, Listed> = serde_json::from_str(&text).map_err(|error| {
            let remedy = r#"map each pg_name to its ranks: { "0": [0, 1], "1": [2, 3] }"#;
            InputError::new(error.to_string(), remedy).in_file(path).at_line(error.line())
        })?;
        for (name, Listed::Ranks(ranks) | Listed::Described { ranks }) in listed {
            let name = name.strip_suffix(".0").unwrap_or(&name).to_owned();
            self.define_named(name, ranks).map_err(|error| error.in_file(path))?;
        }
        Ok(())
    }

    /// Learns from a metadata node's inputs, if they are PyTorch's process groups.
    pub fn read_registry(&mut self, values: &str) -> Result<(), InputError> {
        // The JSON list is wrapped in the text of a Python list of one string.
        let list = values.get(2..values.len().saturating_sub(2)).unwrap_or_default();
        let registry: Vec<Registered> = serde_json::from_str(list).unwrap_or_default();
        registry.into_iter().try_for_each(|group| self.define_named(group.pg_name, group.ranks))
    }

    fn define_named(&mut self, name: String, mut ranks: Vec<Rank>) -> Result<(), InputError> {
        if self.ids.contains_key(&Key::Named(name.clone())) {
            return Ok(());
        }
        if !ranks.iter().all_unique() || ranks.iter().any(|&rank| rank >= self.ranks) {
            let (name, last) = (excerpt(name.as_bytes()), self.ranks - 1);
            let problem = format!("group `{name}` must hold distinct ranks from 0 to {last}");
            return Err(InputError::new(problem, "check that every rank's .et file is there"));
        }
        if ranks.is_empty() {
            ranks.extend(0..self.ranks);
        }
        self.define(Key::Named(name), ranks);
        Ok(())
    }

    fn define(&mut self, key: Key, ranks: Vec<Rank>) -> CommId {
        let id = FIRST_USER_COMM + self.ids.len() as CommId;
        self.ids.insert(key, id);
        self.members.insert(id, ranks.into());
        id
    }

    /// The communicator of one of `rank`'s nodes; `None` if its group has no known members.
    pub fn of(&mut self, node: &Node, rank: Rank) -> Result<Option<CommId>, InputError> {
        let name = match node.attribute("pg_name") {
            // Generators in Python write a computed number as `4.0`.
            Some(Value::Text(name)) => name.strip_suffix(".0").unwrap_or(name).to_owned(),
            _ => node.number("pg_name").map(|name| name.to_string()).unwrap_or_default(),
        };
        let is_default = matches!(name.as_str(), "" | "0");
        match (self.ids.get(&Key::Named(name)), node.attribute("involved_dim")) {
            (Some(&id), _) => Ok(Some(id)),
            _ if !is_default => Ok(None),
            (_, Some(Value::Flags(involved))) if involved.values.contains(&false) => {
                self.slice(&involved.values, rank).map(Some)
            }
            _ => Ok(Some(WORLD)),
        }
    }

    /// The ranks that differ from `rank` only in the involved dimensions.
    fn slice(&mut self, involved: &[bool], rank: Rank) -> Result<CommId, InputError> {
        let product = self.dims.iter().try_fold(1u32, |product, &dim| product.checked_mul(dim));
        if self.dims.is_empty() || product != Some(self.ranks) {
            return Err(InputError::new(
                "this collective spans only some dimensions (`involved_dim`)",
                format!("give the step `dims`, fastest first, whose product is {}", self.ranks),
            ));
        }
        let (mut lowest, mut stride, mut varying) = (rank, 1, Vec::new());
        for (&dim, &varies) in self.dims.iter().zip(involved) {
            if varies {
                lowest -= rank / stride % dim * stride;
                varying.push((dim, stride));
            }
            stride *= dim;
        }
        let key = Key::Slice(involved.to_vec(), lowest);
        if let Some(&id) = self.ids.get(&key) {
            return Ok(id);
        }
        let members = varying.into_iter().fold(vec![lowest], |lower, (dim, stride)| {
            (0..dim).cartesian_product(lower).map(|(step, rank)| rank + step * stride).collect()
        });
        Ok(self.define(key, members))
    }

    pub fn size(&self, comm: CommId) -> u64 {
        self.members.get(&comm).map_or(self.ranks.into(), |members| members.len() as u64)
    }

    /// Where `rank` is in `comm`.
    pub fn place(&self, comm: CommId, rank: Rank) -> Option<Rank> {
        match self.members.get(&comm) {
            Some(members) => place_in(members, rank),
            None => (rank < self.ranks).then_some(rank),
        }
    }
}
