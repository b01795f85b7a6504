//! The switches and the links between them. NICs plug into numbered ports.

mod custom;
mod dragonfly;
mod edge_list;
mod fat_tree;
mod graph;
mod torus;

use std::iter;

use schemars::JsonSchema;
use serde::Deserialize;

use super::config::{LinkOverride, at_least_one};
use super::{Path, Routing};
use crate::input::InputError;
use custom::Custom;
use dragonfly::{Dragonfly, DragonflyConfig};
use edge_list::CustomConfig;
use fat_tree::{FatTree, FatTreeConfig};
pub(super) use graph::SwitchGraph;
use torus::{Torus, TorusConfig};

/// The most seats, ports or switches that a machine may have.
pub const MOST_PARTS: u32 = 1 << 24;
/// The most links between switches.
const MOST_LINKS: u32 = 1 << 28;
/// The most switches on a path.
const MOST_HOPS: u32 = 1 << 14;
/// The class of the cables between nodes and switches.
const NODE_CLASS: &str = "node";

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum TopologyConfig {
    /// A tree of switches, given by `down` and `up` or by `radix` and `oversubscription`.
    FatTree(FatTreeConfig),
    /// A fat-tree in which each leaf switch joins the same NIC of many nodes.
    #[serde(alias = "rail-optimized")]
    RailOptimised(FatTreeConfig),
    /// Fully joined groups of fully joined routers.
    Dragonfly(DragonflyConfig),
    /// A grid of routers whose lines are closed into rings.
    Torus(TorusConfig),
    /// A grid of routers.
    Mesh(TorusConfig),
    /// Any network, from a list of its cables.
    Custom(CustomConfig),
    /// One switch.
    Star {
        /// By default, as many as `ranks` needs.
        nodes: Option<u32>,
    },
}

/// What a topology has to serve.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub nics: u32,
    /// How many ranks a node holds.
    pub slots: u32,
    /// How many nodes the ranks fill, if their number is given.
    pub nodes: Option<u32>,
}

impl Demand {
    fn nodes_to_size_for(self) -> Result<u32, InputError> {
        self.nodes.ok_or_else(|| {
            InputError::new(
                "this topology sizes itself to `ranks`, which is missing",
                "add `ranks: 64` at the top level",
            )
            .at_key("ranks")
        })
    }
}

/// A link between two switches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wire {
    pub from: u32,
    pub to: u32,
    /// An index into [`Shape::classes`].
    pub class: u32,
}

/// A link of a path between two ports.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub wire: u32,
    pub class: u32,
    /// Whether all standard paths over this link end at one port.
    pub one_destination: bool,
}

impl Step {
    #[inline]
    fn over(wire: u32, class: u32) -> Self {
        Self { wire, class, one_destination: false }
    }
}

/// A class of links, with any costs that the topology itself gives it.
#[derive(Clone, Debug)]
pub(super) struct ClassSpec {
    pub name: String,
    pub own: LinkOverride,
}

impl ClassSpec {
    /// The classes of a regular topology, whose ports are all of class 0.
    fn node_and(wires: impl IntoIterator<Item = String>) -> Vec<Self> {
        let names = iter::once(NODE_CLASS.to_owned()).chain(wires);
        names.map(|name| Self { name, own: LinkOverride::default() }).collect()
    }
}

/// All but the routes, which are too hot to go through a trait object.
pub(super) trait Shape {
    fn nodes(&self) -> u32;
    fn switches(&self) -> u32;
    fn wires(&self) -> u32;
    fn wire(&self, index: u32) -> Wire;
    fn classes(&self) -> Vec<ClassSpec>;
    fn switch_of(&self, port: u32) -> u32;
    fn switch_name(&self, switch: u32) -> String;
    fn summary(&self) -> String;
    /// The most wires on a standard path.
    fn diameter(&self) -> u32;

    /// How it differs from what was asked for.
    fn note(&self) -> Option<&str> {
        None
    }

    /// The side of the bisection that a node is on.
    fn in_first_half(&self, node: u32) -> bool {
        node < self.nodes() / 2
    }

    /// How many nodes in a row plug their same NIC into neighbouring ports: more than 1 on rails.
    fn rail_length(&self) -> u32 {
        1
    }
}

#[derive(Debug)]
pub(super) enum Topology {
    FatTree(FatTree),
    Dragonfly(Dragonfly),
    Torus(Torus),
    Custom(Custom),
}

impl TopologyConfig {
    pub fn resolve(&self, demand: Demand) -> Result<Topology, InputError> {
        Ok(match self {
            Self::FatTree(config) => Topology::FatTree(config.plain(demand)?),
            Self::RailOptimised(config) => Topology::FatTree(config.railed(demand)?),
            Self::Dragonfly(config) => Topology::Dragonfly(Dragonfly::new(config, demand)?),
            Self::Torus(config) => Topology::Torus(Torus::new(config, demand.nics, true)?),
            Self::Mesh(config) => Topology::Torus(Torus::new(config, demand.nics, false)?),
            Self::Custom(config) => Topology::Custom(Custom::new(config, demand.nics)?),
            Self::Star { nodes } => {
                let nodes =
                    nodes.map_or_else(|| demand.nodes_to_size_for(), |nodes| count("nodes", nodes))?;
                Topology::FatTree(FatTree::star(nodes, demand.nics)?)
            }
        })
    }

    pub fn routing(&self) -> Result<Routing, InputError> {
        use Routing::{Adaptive, DestinationModK, DimensionOrder, Ecmp, Minimal, Sprayed, Ugal, Valiant};
        let (named, offered): (_, &[Routing]) = match self {
            Self::FatTree(config) | Self::RailOptimised(config) => {
                (config.routing, &[DestinationModK, Ecmp, Adaptive, Sprayed])
            }
            Self::Dragonfly(config) => (config.routing, &[Minimal, Valiant, Ugal]),
            Self::Torus(config) | Self::Mesh(config) => (config.routing, &[DimensionOrder]),
            Self::Custom(config) => (config.routing, &[Ecmp, DestinationModK, Adaptive, Sprayed]),
            Self::Star { .. } => (None, &[Minimal]),
        };
        let routing = named.unwrap_or(offered[0]);
        if !offered.contains(&routing) {
            let remedy = format!("choose from {}", itertools::join(offered, ", "));
            return Err(refuse("routing", format!("this topology has no `{routing}` routing"), remedy));
        }
        Ok(routing)
    }
}

impl Topology {
    pub fn shape(&self) -> &dyn Shape {
        match self {
            Self::FatTree(tree) => tree,
            Self::Dragonfly(dragonfly) => dragonfly,
            Self::Torus(torus) => torus,
            Self::Custom(custom) => custom,
        }
    }

    #[inline(always)]
    pub fn port_class(&self, port: u32) -> u32 {
        match self {
            Self::Custom(custom) => custom.port_class(port),
            _ => 0,
        }
    }

    /// Visits the links from the switch of one port to the switch of another. The digits of `address`
    /// pick the standard path.
    #[inline(always)]
    pub fn walk(&self, from: u32, to: u32, address: u32, path: Path, visit: impl FnMut(Step)) {
        match self {
            Self::FatTree(tree) => tree.walk(from, to, address, path, visit),
            Self::Dragonfly(dragonfly) => dragonfly.walk(from, to, address, path, visit),
            Self::Torus(torus) => torus.walk(from, to, path, visit),
            Self::Custom(custom) => custom.walk(from, to, address, path, visit),
        }
    }
}

fn refuse(key: &str, problem: impl Into<String>, remedy: impl Into<String>) -> InputError {
    InputError::new(problem, remedy).at_key(format!("machine.topology.{key}"))
}

fn count(key: &str, count: u32) -> Result<u32, InputError> {
    at_least_one(&format!("machine.topology.{key}"), count)
}

/// The product of `factors`, unless a machine may not have so many of `what`.
pub(super) fn product_within(
    limit: u32,
    what: &str,
    factors: impl IntoIterator<Item = u32>,
) -> Result<u32, InputError> {
    within(limit, what, factors.into_iter().fold(1, u32::saturating_mul))
}

fn within(limit: u32, what: &str, total: u32) -> Result<u32, InputError> {
    if total > limit {
        let problem = format!("the machine would have more than {limit} {what}");
        return Err(InputError::new(problem, "describe a smaller machine").at_key("machine.topology"));
    }
    Ok(total)
}
