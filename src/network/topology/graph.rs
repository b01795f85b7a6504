//! Shortest paths over any set of wires, for custom networks and for ways round dead links.

use std::sync::OnceLock;

use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::{Bfs, EdgeRef};
use smallvec::SmallVec;

use super::{Step, Wire};
use crate::network::Path;
use crate::network::routing::{mix, pick};

const UNREACHABLE: u16 = u16::MAX;

/// Every wire has a twin in the other direction.
#[derive(Debug)]
pub struct SwitchGraph {
    graph: DiGraph<(), Step>,
    /// To each switch from every other, worked out when first needed.
    distances: Vec<OnceLock<Box<[u16]>>>,
}

impl SwitchGraph {
    pub fn new(switches: u32, wires: impl DoubleEndedIterator<Item = (u32, Wire)>) -> Self {
        let mut graph = DiGraph::default();
        for _ in 0..switches {
            graph.add_node(());
        }
        // A switch lists its latest edge first.
        for (index, wire) in wires.rev() {
            graph.add_edge(wire.from.into(), wire.to.into(), Step::over(index, wire.class));
        }
        Self { graph, distances: (0..switches).map(|_| OnceLock::new()).collect() }
    }

    /// In wires, if there is a path.
    pub fn distance(&self, from: u32, to: u32) -> Option<u32> {
        let distance = self.distances_to(to)[from as usize];
        (distance != UNREACHABLE).then_some(distance.into())
    }

    fn distances_to(&self, target: u32) -> &[u16] {
        self.distances[target as usize].get_or_init(|| {
            let mut distances = vec![UNREACHABLE; self.graph.node_count()];
            distances[target as usize] = 0;
            let mut search = Bfs::new(&self.graph, target.into());
            while let Some(switch) = search.next(&self.graph) {
                let further = distances[switch.index()].saturating_add(1);
                for neighbour in self.graph.neighbors(switch) {
                    distances[neighbour.index()] = distances[neighbour.index()].min(further);
                }
            }
            distances.into()
        })
    }

    fn edges_towards(&self, at: NodeIndex, target: u32) -> impl Iterator<Item = EdgeReference<'_, Step>> {
        let distances = self.distances_to(target);
        self.graph.edges(at).filter(move |edge| distances[edge.target().index()] < distances[at.index()])
    }

    /// The wires out of a switch that lie on a shortest path to another.
    pub fn wires_towards(&self, at: u32, target: u32) -> impl Iterator<Item = u32> {
        self.edges_towards(at.into(), target).map(|edge| edge.weight().wire)
    }

    /// Visits a shortest path between two switches. On the standard path the digits of `port`,
    /// the destination, make the choices, as they do in a fat-tree.
    pub fn walk(&self, from: u32, to: u32, mut port: u32, path: Path, mut visit: impl FnMut(Step)) {
        let mut at = NodeIndex::from(from);
        loop {
            let onward: SmallVec<[_; 16]> = self.edges_towards(at, to).collect();
            let count = onward.len() as u32;
            let choice = match path {
                _ if count == 0 => return,
                Path::Standard => port % count,
                Path::Drawn(draw) => pick(mix(draw, at.index() as u64), count),
            };
            port /= count;
            visit(*onward[choice as usize].weight());
            at = onward[choice as usize].target();
        }
    }
}
