//! A machine in figures, as `collsim describe` prints it.

use itertools::Itertools;
use petgraph::algo::dinics;
use petgraph::graph::{DiGraph, NodeIndex};
use serde::Serialize;

use super::cables::Cable;
use super::{Machine, Rank, Vertex};

#[derive(Clone, Debug, Serialize)]
pub struct Description {
    pub topology: String,
    pub routing: String,
    pub nodes: u32,
    pub ranks_per_node: u32,
    pub nics_per_node: u32,
    pub fabric: Option<String>,
    pub ranks: u32,
    pub switches: u32,
    /// Those outside nodes.
    pub cables: u32,
    /// The most links on a route between two nodes, with no link down.
    pub diameter: u32,
    /// What one half of the nodes can send to the other, in bytes per second. None if unlimited.
    pub bisection_bytes_per_sec: Option<f64>,
    /// What one half of the nodes can put on their own cables.
    pub half_injection_bytes_per_sec: Option<f64>,
    pub link_classes: Vec<CableGroup>,
    pub down: Vec<[String; 2]>,
    pub slow: Vec<[String; 2]>,
    pub stragglers: Vec<Rank>,
    pub zero_costs: Vec<&'static str>,
}

/// Live cables that are alike.
#[derive(Clone, Debug, Serialize)]
pub struct CableGroup {
    pub class: String,
    pub cables: u32,
    /// None if unlimited.
    pub bytes_per_sec: Option<f64>,
    pub latency_ps: u64,
}

/// One cable, by the names of its ends.
#[derive(Clone, Debug, Serialize)]
pub struct CableRow<'a> {
    pub from: String,
    pub to: String,
    pub class: &'a str,
    pub bytes_per_sec: Option<f64>,
    pub latency_ps: u64,
    pub down: bool,
}

fn finite(bytes_per_sec: f64) -> Option<f64> {
    bytes_per_sec.is_finite().then_some(bytes_per_sec)
}

impl Machine {
    pub fn describe(&self) -> Description {
        let (shape, faults) = (self.interconnect.topology.shape(), &self.link_faults);
        let cables = self.cables();
        let (down, live): (Vec<Cable>, Vec<Cable>) =
            cables.iter().partition(|cable| faults.is_down(cable.links[0]));
        let names = |cable: &Cable| cable.ends.map(|end| self.vertex_name(end));
        let (bisection, half_injection) = self.bisection(&live);
        Description {
            topology: shape.summary(),
            routing: self.routing().to_string(),
            nodes: self.nodes(),
            ranks_per_node: self.slots_per_node(),
            nics_per_node: self.nics_per_node(),
            fabric: self.fabric().map(|kind| kind.to_string()),
            ranks: self.ranks(),
            switches: shape.switches(),
            cables: cables.iter().filter(|cable| matches!(cable.ends[1], Vertex::Switch(_))).count() as u32,
            diameter: if self.nodes() > 1 { shape.diameter() + 2 } else { 0 },
            bisection_bytes_per_sec: finite(bisection),
            half_injection_bytes_per_sec: finite(half_injection),
            link_classes: self.cable_groups(&live),
            down: down.iter().map(names).collect(),
            slow: live.iter().filter(|cable| faults.is_slow(cable.links[0])).map(names).collect(),
            stragglers: self.rank_faults.iter().flat_map(|faults| faults.stragglers()).collect(),
            zero_costs: self.zero_costs().to_vec(),
        }
    }

    pub fn cable_rows(&self) -> impl Iterator<Item = CableRow<'_>> {
        self.cables().into_iter().map(|cable| {
            let link = self.link(cable.links[0]);
            CableRow {
                from: self.vertex_name(link.from),
                to: self.vertex_name(link.to),
                class: link.class,
                bytes_per_sec: finite(link.bandwidth.as_bytes_per_sec()),
                latency_ps: link.latency.0,
                down: self.link_faults.is_down(cable.links[0]),
            }
        })
    }

    fn cable_groups(&self, cables: &[Cable]) -> Vec<CableGroup> {
        let kind = |cable: &Cable| {
            let link = self.link(cable.links[0]);
            (link.class, link.bandwidth.as_bytes_per_sec().to_bits(), link.latency.0)
        };
        let counts = cables.iter().map(kind).counts();
        let group = |kind @ (class, bandwidth, latency_ps): (&str, u64, u64)| CableGroup {
            class: class.to_owned(),
            cables: counts[&kind] as u32,
            bytes_per_sec: finite(f64::from_bits(bandwidth)),
            latency_ps,
        };
        cables.iter().map(kind).unique().map(group).collect()
    }

    /// The maximum flow from the first half of the nodes to the second, and the flow that the
    /// nodes' own cables would allow.
    fn bisection(&self, cables: &[Cable]) -> (f64, f64) {
        const SIDES: u32 = 2;
        let shape = self.interconnect.topology.shape();
        let mut injection = [0.0; SIDES as usize];
        let mut edges = Vec::new();
        for cable in cables {
            let bandwidth = self.link(cable.links[0]).bandwidth.as_bytes_per_sec();
            match cable.ends {
                [Vertex::Switch(one), Vertex::Switch(other)] => {
                    edges.extend([
                        (SIDES + one, SIDES + other, bandwidth),
                        (SIDES + other, SIDES + one, bandwidth),
                    ]);
                }
                [Vertex::Nic(port), Vertex::Switch(switch)] => {
                    let sends = shape.in_first_half(self.interconnect.nic_at(port).0);
                    injection[usize::from(!sends)] += bandwidth;
                    edges.push(if sends {
                        (0, SIDES + switch, bandwidth)
                    } else {
                        (SIDES + switch, 1, bandwidth)
                    });
                }
                _ => {}
            }
        }
        (maximum_flow(edges), injection[0].min(injection[1]))
    }
}

/// From vertex 0 to vertex 1. Whole bytes per second keep the search exact.
fn maximum_flow(edges: Vec<(u32, u32, f64)>) -> f64 {
    const UNLIMITED: u128 = u64::MAX as u128;
    let whole = edges.into_iter().map(|(from, to, capacity)| (from, to, u128::from(capacity.round() as u64)));
    let merged = whole.coalesce(|one, next| {
        if (one.0, one.1) == (next.0, next.1) { Ok((one.0, one.1, one.2 + next.2)) } else { Err((one, next)) }
    });
    let graph: DiGraph<(), u128> = DiGraph::from_edges(merged.chain([(1, 0, 0)]));
    let (flow, _) = dinics(&graph, NodeIndex::new(0), NodeIndex::new(1));
    if flow < UNLIMITED { flow as f64 } else { f64::INFINITY }
}
