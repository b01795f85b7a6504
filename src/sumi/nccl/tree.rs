//! NCCL's tree allreduce. A double binary tree joins the nodes, and a chain the GPUs of each.

use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::Protocol;
use super::connection::Terms;
use super::kernel::{Kernel, pieces};
use super::protocol::STEPS;
use super::wiring::Wiring;
use super::worker::{Peers, Worker};
use crate::engine::Time;
use crate::sumi::{Call, Data, Team};

/// A member's parent and children.
#[derive(Default)]
pub struct Family {
    pub parent: Option<u32>,
    pub children: SmallVec<u32, 3>,
}

/// One of two binary trees over the same nodes. A node with children in one is a leaf of the other.
#[derive(Clone, Copy)]
pub struct BinaryTree {
    pub nodes: u32,
    pub is_second: bool,
}

impl BinaryTree {
    /// The second tree is the first one mirrored or, for an odd count, shifted by one.
    fn renumber(self, node: u32, shift: u32) -> u32 {
        match (self.is_second, self.nodes.is_multiple_of(2)) {
            (false, _) => node,
            (true, true) => self.nodes - 1 - node,
            (true, false) => (node + shift) % self.nodes,
        }
    }

    fn in_first_tree(self, node: u32) -> u32 {
        self.renumber(node, self.nodes - 1)
    }

    pub fn family(self, node: u32) -> Family {
        let own = self.in_first_tree(node);
        let bit = if own == 0 { self.nodes.next_power_of_two() } else { 1 << own.trailing_zeros() };
        let parent = Some(own ^ bit | bit << 1).filter(|&parent| parent < self.nodes).unwrap_or(own ^ bit);
        let lower = (own > 0 && bit > 1).then(|| own - bit / 2);
        let higher = (0..bit.ilog2()).rev().map(|level| own + (1 << level)).find(|&child| child < self.nodes);
        Family {
            parent: (own > 0).then(|| self.renumber(parent, 1)),
            children: lower.into_iter().chain(higher).map(|child| self.renumber(child, 1)).collect(),
        }
    }

    fn is_lower_child(self, child: u32, parent: u32) -> bool {
        self.in_first_tree(child) < self.in_first_tree(parent)
    }
}

/// The ring whose order a channel's chains follow, and whether it uses the second tree. Half do.
fn path(wiring: &Wiring, channel: u32, channels: u32) -> (u32, bool) {
    let half = wiring.graph.found.min(channels.div_ceil(2));
    (channel % half, wiring.nodes() > 1 && channel / half % 2 == 1)
}

fn family(wiring: &Wiring, rank: u32, (ring, is_second): (u32, bool)) -> Family {
    let (order, tree) = (wiring.ring(ring), BinaryTree { nodes: wiring.nodes(), is_second });
    // A chain runs against its ring, so that its first two GPUs are the ones nearest to the NIC.
    let link = |node: u32, depth: u32| {
        let places = wiring.places_of(node);
        let length = places.end - places.start;
        order.ranks[(places.start + (length - depth % length) % length) as usize]
    };
    let adopter = |parent, child| {
        link(parent, u32::from(wiring.graph.has_balanced_trees() && tree.is_lower_child(child, parent)))
    };
    let node = wiring.node_of(rank);
    let (places, nodes) = (wiring.places_of(node), tree.family(node));
    let length = places.end - places.start;
    let depth = (places.end - order.places[rank as usize]) % length;
    let adopted =
        nodes.children.into_iter().filter(|&child| adopter(node, child) == rank).map(|child| link(child, 0));
    Family {
        parent: if depth > 0 {
            Some(link(node, depth - 1))
        } else {
            nodes.parent.map(|parent| adopter(parent, node))
        },
        children: (depth + 1 < length).then(|| link(node, depth + 1)).into_iter().chain(adopted).collect(),
    }
}

/// LL128's chunks shrink until there are enough of them to fill the tree.
fn chunk_size(wiring: &Wiring, protocol: Protocol, share: u64) -> u64 {
    let mut chunk = protocol.step();
    if protocol == Protocol::Ll128 {
        let gpus = wiring.graph.hardware.gpus_per_node();
        let depth = 1.0 + f64::from(wiring.nodes().ilog2()) + 0.1 * gpus;
        for (wanted, floor) in [(64.0, 128 << 10), (16.0, 32 << 10)] {
            while ((share / chunk) as f64) < depth * wanted / gpus && chunk > floor {
                chunk /= 2;
            }
        }
    }
    chunk
}

pub async fn tree(team: &Team, call: &Call, data: Data, protocol: Protocol, channels: u32) -> Data {
    let kernel = Kernel::new(team, call, data);
    if team.size() == 1 {
        return kernel.alone();
    }
    let (wiring, bytes) = (&*kernel.wiring, call.size());
    let (bundles, share) = kernel.share(bytes, channels, |channel| {
        let (ring, is_second) = path(wiring, channel, channels);
        (wiring.ring_number(ring), is_second)
    });
    let chunk = chunk_size(wiring, protocol, share);
    // Each channel's threads split: some reduce upwards while the others broadcast downwards.
    let start = |index: usize, port| {
        let (bundle, is_upward) = (bundles[index / 2], index.is_multiple_of(2));
        let Family { parent, children } = family(wiring, team.rank(), path(wiring, bundle.channel, channels));
        let peers = match (parent.as_slice(), is_upward) {
            ([], true) => Peers { sources: &children, destinations: &children },
            ([], false) => return None,
            (parent, true) => Peers { sources: &children, destinations: parent },
            (parent, false) => Peers { sources: parent, destinations: &children },
        };
        let (part, chunk) = (bundle.part(), bundle.scale(chunk, kernel.grain()));
        let most_slots = (part.end - part.start).div_ceil(chunk);
        let terms = Terms { number: bundle.channel, slots: STEPS, most_slots, handshake: false };
        let worker = Worker::new(&kernel, port, peers, terms, protocol, bundle.width);
        let worker =
            if parent.is_some() { worker.slowed(kernel.gpu().tree_share.unwrap_or(1.0)) } else { worker };
        Some(climb(worker, pieces(part, chunk), is_upward, parent.is_none() || !is_upward))
    };
    kernel.run(Time::ZERO, 2 * bundles.len(), start).await
}

async fn climb(
    mut worker: Worker,
    chunks: impl Iterator<Item = Range<u64>>,
    reduces: bool,
    has_result: bool,
) {
    let kernel = Rc::clone(&worker.kernel);
    for chunk in chunks {
        let data = worker.receive(reduces.then(|| kernel.input.slice(chunk.clone()))).await;
        if has_result {
            kernel.write(chunk.start, &data);
        }
        worker.forward(data).await;
    }
}
