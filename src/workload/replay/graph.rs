//! One rank's operations, ordered by dependencies alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::form::Operation;

/// What a node waits for in another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Milestone {
    End,
    Start,
}

/// What runs a node, one at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worker {
    /// One of the workers that also pay for messages; lane 0 is the rank's CPU.
    Lane(u8),
    /// These two only compute, and communication goes on meanwhile.
    Device,
    Host,
}

impl Worker {
    pub const CPU: Self = Self::Lane(0);

    pub fn is_aside(self) -> bool {
        !matches!(self, Self::Lane(_))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub operation: Operation,
    /// Dependencies not yet met.
    pub needs: u32,
    first_edge: u32,
}

/// A dependent node, with the milestone that it waits for in the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Edge(u32);

impl Edge {
    fn node(self) -> u32 {
        self.0 >> 1
    }

    fn awaits(self, milestone: Milestone) -> bool {
        self.0 & 1 == milestone as u32
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub nodes: Box<[Node]>,
    edges: Box<[Edge]>,
    /// By node, as far as the last that is not the CPU's.
    workers: Box<[Worker]>,
}

impl Graph {
    #[inline]
    pub fn worker(&self, node: u32) -> Worker {
        self.workers.get(node as usize).copied().unwrap_or(Worker::CPU)
    }

    #[inline]
    pub fn has_several_workers(&self) -> bool {
        !self.workers.is_empty()
    }

    /// Tells the dependents of `node` of a milestone, and hands over those that need nothing more.
    #[inline(always)]
    pub fn reach(&mut self, node: u32, milestone: Milestone, mut ready: impl FnMut(u32, &Operation)) {
        for edge in self.edges[self.edges_of(node)].iter().filter(|edge| edge.awaits(milestone)) {
            let dependent = &mut self.nodes[edge.node() as usize];
            dependent.needs -= 1;
            if dependent.needs == 0 {
                ready(edge.node(), &dependent.operation);
            }
        }
    }

    #[inline]
    pub fn is_end_awaited(&self, node: u32) -> bool {
        self.edges[self.edges_of(node)].iter().any(|edge| edge.awaits(Milestone::End))
    }

    #[inline]
    fn edges_of(&self, node: u32) -> Range<usize> {
        let end = self.nodes.get(node as usize + 1).map_or(self.edges.len(), |next| next.first_edge as usize);
        self.nodes[node as usize].first_edge as usize..end
    }

    /// The nodes that can start at once.
    pub fn roots(&self) -> impl Iterator<Item = (u32, &Operation)> {
        let free = (0..).zip(&self.nodes).filter(|(_, node)| node.needs == 0);
        free.map(|(index, node)| (index, &node.operation))
    }

    /// The earliest-first order that respects every dependency, or a node that a cycle blocks.
    pub fn into_order(mut self) -> Result<Vec<u32>, u32> {
        let mut ready: BinaryHeap<_> = self.roots().map(|(node, _)| Reverse(node)).collect();
        let mut order = Vec::with_capacity(self.nodes.len());
        while let Some(Reverse(node)) = ready.pop() {
            order.push(node);
            for milestone in [Milestone::Start, Milestone::End] {
                self.reach(node, milestone, |next, _| ready.push(Reverse(next)));
            }
        }
        match self.nodes.iter().position(|node| node.needs > 0) {
            Some(blocked) => Err(blocked as u32),
            None => Ok(order),
        }
    }
}

/// Collects a graph in any order.
#[derive(Clone, Default)]
pub struct GraphBuilder {
    nodes: Vec<Node>,
    edges: Vec<(u32, Edge)>,
    workers: Vec<Worker>,
    points_backwards: bool,
}

impl GraphBuilder {
    pub fn len(&self) -> u32 {
        self.nodes.len() as u32
    }

    #[inline(always)]
    pub fn add(&mut self, operation: Operation, worker: Worker) {
        if worker != Worker::CPU {
            self.workers.resize(self.nodes.len(), Worker::CPU);
            self.workers.push(worker);
        }
        self.nodes.push(Node { operation, needs: 0, first_edge: 0 });
    }

    /// Makes `node` wait for a milestone of `earlier`.
    #[inline]
    pub fn require(&mut self, node: u32, milestone: Milestone, earlier: u32) {
        self.nodes[node as usize].needs += 1;
        self.nodes[earlier as usize].first_edge += 1;
        self.edges.push((earlier, Edge(node << 1 | milestone as u32)));
        self.points_backwards |= earlier >= node;
    }

    /// Takes the graph and leaves the builder empty. Fails with a node that a cycle blocks.
    pub fn finish(&mut self) -> Result<Graph, u32> {
        // A counting sort: `first_edge` goes from a node's count to its end, then down to its start.
        let mut end = 0;
        for node in &mut self.nodes {
            end += node.first_edge;
            node.first_edge = end;
        }
        let mut edges = vec![Edge::default(); self.edges.len()].into_boxed_slice();
        for (earlier, edge) in self.edges.drain(..).rev() {
            let slot = &mut self.nodes[earlier as usize].first_edge;
            *slot -= 1;
            edges[*slot as usize] = edge;
        }
        let room = Vec::with_capacity(self.nodes.len());
        let nodes = std::mem::replace(&mut self.nodes, room).into_boxed_slice();
        let graph = Graph { nodes, edges, workers: std::mem::take(&mut self.workers).into() };
        if std::mem::take(&mut self.points_backwards) {
            graph.clone().into_order()?;
        }
        Ok(graph)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(nodes: u32, edges: &[(u32, u32)]) -> Result<Graph, u32> {
        let mut builder = GraphBuilder::default();
        (0..nodes).for_each(|_| builder.add(Operation::NOTHING, Worker::CPU));
        for &(node, earlier) in edges {
            builder.require(node, Milestone::End, earlier);
        }
        builder.finish()
    }

    #[test]
    fn the_order_follows_dependencies_then_position() {
        let graph = build(4, &[(0, 2), (1, 0)]).unwrap();
        assert_eq!(graph.into_order(), Ok(vec![2, 0, 1, 3]));
    }

    #[test]
    fn a_cycle_is_refused() {
        assert_eq!(build(3, &[(1, 2), (2, 1)]), Err(1));
        assert_eq!(build(1, &[(0, 0)]), Err(0));
    }
}
