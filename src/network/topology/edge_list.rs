//! The cables of a custom network, as a config or a file lists them.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::refuse;
use crate::input::{InputError, Row, Table};
use crate::network::Routing;
use crate::network::config::LinkOverride;
use crate::network::names::node_number;

const MOST_CABLES: usize = 500_000;
const MOST_HEADINGS: usize = 8;
pub(super) const TOO_LARGE: &str = "describe so large a machine as a fat-tree, dragonfly or torus";

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CustomConfig {
    /// One list for each cable: its two ends, then optionally its bandwidth and its latency.
    /// `node0`, `node1`... are nodes, and any other name is a switch.
    edges: Option<Vec<Vec<Value>>>,
    /// The same, as the rows of a table.
    file: Option<PathBuf>,
    pub(super) routing: Option<Routing>,
}

/// Where an edge was written.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Item(usize),
    Line(&'a Path, usize),
}

impl Origin<'_> {
    pub fn locate(self, error: InputError) -> InputError {
        match self {
            Self::Item(index) => error.at_key(format!("machine.topology.edges[{index}]")),
            Self::Line(file, line) => error.in_file(file).at_line(line),
        }
    }
}

pub(super) struct Edge<'a> {
    pub ends: [String; 2],
    pub costs: LinkOverride,
    pub origin: Origin<'a>,
}

impl CustomConfig {
    pub(super) fn edges(&self) -> Result<Vec<Edge<'_>>, InputError> {
        match (&self.edges, &self.file) {
            (Some(items), None) => {
                let cells = |item: &Vec<Value>| item.iter().map(text_of).collect::<Vec<_>>();
                items
                    .iter()
                    .enumerate()
                    .map(|(index, item)| Edge::parse(&cells(item), Origin::Item(index)))
                    .collect()
            }
            (None, Some(file)) => {
                let table = Table::read(file)?;
                let rows: Vec<Row> = table.rows().take(MOST_CABLES + 1).collect();
                if let Some(row) = rows.get(MOST_CABLES) {
                    let problem = format!("a custom network may have {MOST_CABLES} cables");
                    return Err(Origin::Line(file, row.line).locate(InputError::new(problem, TOO_LARGE)));
                }
                let body = without_headings(&rows).iter();
                body.map(|row| Edge::parse(&row.cells, Origin::Line(file, row.line))).collect()
            }
            _ => Err(refuse(
                "edges",
                "a custom network takes exactly one of `edges` and `file`",
                "write `edges: [[node0, hub], [node1, hub]]` or `file: cables.csv`",
            )),
        }
    }
}

/// A title or a header is told from a cable by naming nothing that the network has.
fn without_headings(rows: &[Row]) -> &[Row] {
    fn ends(row: &Row) -> impl Iterator<Item = &String> {
        row.cells.iter().take(2)
    }
    let is_known = |name: &String, later: &[Row]| {
        node_number(name).is_some() || later.iter().flat_map(ends).any(|end| end == name)
    };
    let is_heading = |&index: &usize| !ends(&rows[index]).any(|name| is_known(name, &rows[index + 1..]));
    &rows[(0..rows.len().min(MOST_HEADINGS)).take_while(is_heading).count()..]
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

impl<'a> Edge<'a> {
    fn parse(cells: &[String], origin: Origin<'a>) -> Result<Self, InputError> {
        let locate = |error| origin.locate(error);
        match cells {
            [one, other, costs @ ..] if costs.len() <= 2 && !one.is_empty() && !other.is_empty() => {
                Ok(Self {
                    ends: [one.clone(), other.clone()],
                    costs: LinkOverride {
                        bandwidth: optional(costs.first()).map_err(locate)?,
                        latency: optional(costs.get(1)).map_err(locate)?,
                    },
                    origin,
                })
            }
            _ => Err(locate(InputError::new(
                format!("`{}` is not a cable", cells.join(", ")),
                "write its two ends, then optionally a bandwidth and a latency: `left, right, 200 Gb/s, 1 us`",
            ))),
        }
    }
}

fn optional<T: FromStr>(cell: Option<&String>) -> Result<Option<T>, T::Err> {
    cell.filter(|text| !text.is_empty()).map(|text| text.parse()).transpose()
}
