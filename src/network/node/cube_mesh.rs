//! The hybrid cube mesh of a DGX-1 with V100 GPUs, as `nvidia-smi topo -m` lists it.

use std::cmp::Reverse;

use itertools::iproduct;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

pub const GPUS: u32 = 8;
const SINGLE: [(u32, u32); 8] = [(0, 1), (0, 2), (1, 3), (2, 6), (3, 7), (4, 5), (4, 6), (5, 7)];
const DOUBLE: [(u32, u32); 8] = [(0, 3), (0, 4), (1, 2), (1, 5), (2, 3), (4, 7), (5, 6), (6, 7)];

#[derive(Debug)]
pub struct CubeMesh {
    /// An edge is a link, and its weight the number of NVLinks that it bundles.
    graph: DiGraph<(), u32>,
    /// By source, then destination.
    routes: Vec<Vec<u32>>,
}

impl CubeMesh {
    pub fn new() -> Self {
        let both_ways = |width| move |(one, other)| [(one, other, width), (other, one, width)];
        let edges =
            SINGLE.into_iter().flat_map(both_ways(1)).chain(DOUBLE.into_iter().flat_map(both_ways(2)));
        Self::routed(DiGraph::from_edges(edges))
    }

    /// The simpler mesh in which each two of `gpus` have one link.
    pub fn full(gpus: u32) -> Self {
        let pairs = iproduct!(0..gpus, 0..gpus).filter(|(from, to)| from != to);
        Self::routed(DiGraph::from_edges(pairs.map(|(from, to)| (from, to, 1))))
    }

    fn routed(graph: DiGraph<(), u32>) -> Self {
        let routes = iproduct!(graph.node_indices(), graph.node_indices())
            .map(|(from, to)| best_route(&graph, from, to))
            .collect();
        Self { graph, routes }
    }

    pub fn links(&self) -> u32 {
        self.graph.edge_count() as u32
    }

    #[inline]
    pub fn route(&self, from: u32, to: u32) -> &[u32] {
        &self.routes[from as usize * self.graph.node_count() + to as usize]
    }

    #[inline]
    pub fn width(&self, link: u32) -> u32 {
        self.graph[EdgeIndex::from(link)]
    }

    pub fn ends(&self, link: u32) -> (u32, u32) {
        let edge = &self.graph.raw_edges()[link as usize];
        (edge.source().index() as u32, edge.target().index() as u32)
    }
}

/// The direct link, or else the widest way through one other GPU, the nearest in number first.
fn best_route(graph: &DiGraph<(), u32>, from: NodeIndex, to: NodeIndex) -> Vec<u32> {
    if from == to {
        return Vec::new();
    }
    if let Some(direct) = graph.find_edge(from, to) {
        return vec![direct.index() as u32];
    }
    graph
        .edges(from)
        .filter_map(|first| Some((first, graph.find_edge(first.target(), to)?)))
        .min_by_key(|&(first, second)| {
            let width = graph[second].min(*first.weight());
            (Reverse(width), first.target().index() ^ from.index())
        })
        .map_or_else(Vec::new, |(first, second)| vec![first.id().index() as u32, second.index() as u32])
}
