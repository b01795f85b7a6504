//! Any network, from a list of its cables. Routes are shortest in hops.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::edge_list::{CustomConfig, Edge, TOO_LARGE};
use super::{ClassSpec, MOST_HOPS, NODE_CLASS, Shape, Step, SwitchGraph, Wire};
use crate::input::InputError;
use crate::network::Path;
use crate::network::names::node_number;

/// Where a NIC's cable leads.
#[derive(Clone, Copy, Debug)]
struct Port {
    switch: u32,
    class: u32,
}

#[derive(Debug)]
pub struct Custom {
    nodes: u32,
    ports: Vec<Port>,
    wires: Vec<Wire>,
    switch_names: Vec<String>,
    classes: Vec<ClassSpec>,
    pub graph: SwitchGraph,
}

/// Numbers switches and classes in the order in which the edges first name them.
#[derive(Default)]
struct Builder {
    nodes: BTreeMap<u32, Vec<Port>>,
    wires: Vec<Wire>,
    switches: BTreeMap<String, u32>,
    classes: Vec<ClassSpec>,
    class_numbers: BTreeMap<(&'static str, Option<u64>, Option<u64>), u32>,
}

impl Builder {
    fn add(&mut self, edge: &Edge<'_>) -> Result<(), InputError> {
        let [one, other] = &edge.ends;
        match (node_number(one), node_number(other)) {
            (Some(node), None) => self.plug(node, other, edge),
            (None, Some(node)) => self.plug(node, one, edge),
            (None, None) if one != other => {
                let (from, to) = (self.switch(one)?, self.switch(other)?);
                let class = self.class("switch", edge);
                self.wires.extend([Wire { from, to, class }, Wire { from: to, to: from, class }]);
                Ok(())
            }
            (None, None) => {
                Err(InputError::new(format!("the cable joins `{one}` to itself"), "name two different ends"))
            }
            (Some(_), Some(_)) => Err(InputError::new(
                format!("the cable joins two nodes, `{one}` and `{other}`"),
                "only switches forward traffic: give each node a switch of its own, and join those",
            )),
        }
    }

    fn plug(&mut self, node: u32, switch: &str, edge: &Edge<'_>) -> Result<(), InputError> {
        let port = Port { switch: self.switch(switch)?, class: self.class(NODE_CLASS, edge) };
        self.nodes.entry(node).or_default().push(port);
        Ok(())
    }

    fn switch(&mut self, name: &str) -> Result<u32, InputError> {
        let next = self.switches.len() as u32;
        let number = *self.switches.entry(name.to_owned()).or_insert(next);
        if number == MOST_HOPS {
            let problem =
                format!("a custom network may have {MOST_HOPS} switches, and this cable names one more");
            return Err(InputError::new(problem, TOO_LARGE));
        }
        Ok(number)
    }

    fn class(&mut self, name: &'static str, edge: &Edge<'_>) -> u32 {
        let own = edge.costs;
        let key = (
            name,
            own.bandwidth.map(|rate| rate.as_bytes_per_sec().to_bits()),
            own.latency.map(|time| time.0),
        );
        *self.class_numbers.entry(key).or_insert_with(|| {
            self.classes.push(ClassSpec { name: name.to_owned(), own });
            self.classes.len() as u32 - 1
        })
    }

    fn check_nodes(&self, nics: u32) -> Result<(), InputError> {
        let refuse =
            |problem: String, remedy: &str| Err(InputError::new(problem, remedy).at_key("machine.topology"));
        if self.nodes.is_empty() {
            return refuse(
                "no cable leads to a node".into(),
                "name the nodes `node0`, `node1` and so on; any other name is a switch",
            );
        }
        for (expected, (&node, ports)) in (0..).zip(&self.nodes) {
            if node != expected {
                return refuse(
                    format!("no cable leads to `node{expected}`"),
                    "number the nodes from 0 without gaps",
                );
            }
            if ports.len() != nics as usize {
                let problem =
                    format!("`node{node}` has {} cables, but `machine.node.nics` is {nics}", ports.len());
                return refuse(problem, "give every node one cable for each NIC");
            }
        }
        Ok(())
    }
}

impl Custom {
    pub(super) fn new(config: &CustomConfig, nics: u32) -> Result<Self, InputError> {
        let mut builder = Builder::default();
        for edge in config.edges()? {
            builder.add(&edge).map_err(|error| edge.origin.locate(error))?;
        }
        builder.check_nodes(nics)?;
        let Builder { nodes, wires, switches, classes, .. } = builder;
        let numbered = wires.iter().enumerate().map(|(index, &wire)| (index as u32, wire));
        Ok(Self {
            graph: SwitchGraph::new(switches.len() as u32, numbered),
            nodes: nodes.len() as u32,
            ports: nodes.into_values().flatten().collect(),
            switch_names: switches
                .into_iter()
                .sorted_by_key(|&(_, number)| number)
                .map(|(name, _)| name)
                .collect(),
            wires,
            classes,
        })
    }

    #[inline]
    pub(super) fn port_class(&self, port: u32) -> u32 {
        self.ports[port as usize].class
    }

    #[inline(always)]
    pub(super) fn walk(&self, from: u32, to: u32, address: u32, path: Path, visit: impl FnMut(Step)) {
        self.graph.walk(self.switch_of(from), self.switch_of(to), address, path, visit);
    }
}

impl Shape for Custom {
    fn nodes(&self) -> u32 {
        self.nodes
    }

    fn switches(&self) -> u32 {
        self.switch_names.len() as u32
    }

    fn wires(&self) -> u32 {
        self.wires.len() as u32
    }

    fn wire(&self, index: u32) -> Wire {
        self.wires[index as usize]
    }

    fn classes(&self) -> Vec<ClassSpec> {
        self.classes.clone()
    }

    fn switch_of(&self, port: u32) -> u32 {
        self.ports[port as usize].switch
    }

    fn switch_name(&self, switch: u32) -> String {
        self.switch_names[switch as usize].clone()
    }

    fn summary(&self) -> String {
        "custom".into()
    }

    fn diameter(&self) -> u32 {
        let leaves: Vec<u32> = self.ports.iter().map(|port| port.switch).unique().collect();
        let furthest = |&to: &u32| {
            let distances = self.graph.distances_to(to);
            leaves.iter().filter_map(|&from| distances[from as usize]).max()
        };
        leaves.iter().filter_map(furthest).max().unwrap_or(0)
    }
}
