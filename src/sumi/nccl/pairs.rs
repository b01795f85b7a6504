//! How NCCL orders the sends and receives of a group, and spreads each over its channels.

use super::Protocol;
use super::protocol::STEPS;
use super::wiring::Wiring;
use crate::network::{ChannelCosts, Gpu};

/// The most rounds that one channel works on at once.
pub const BATCH: u32 = 8;
const LL_LIMIT: u64 = 16 << 10;
/// What NCCL expects one channel to send through a NIC, in GB/s.
const CHANNEL_SPEED: f64 = 14.0;

/// In round after round each rank sends to one peer and receives from another. Ranks form cliques
/// within nodes; a round pairs cliques a fixed distance apart, and their ranks at a fixed offset.
pub struct Rounds {
    clique: u32,
    /// Triangular numbers, which spread the first rounds over near and far nodes.
    distances: Vec<u32>,
    /// How many rounds in a row start on the same channel.
    together: u32,
    pub channels: u32,
    /// The most channels that one message takes, and the most while it is not very large.
    widest: u32,
    usual: u32,
    is_one_node: bool,
}

/// How one message travels.
#[derive(Clone, Copy)]
pub struct Passage {
    pub protocol: Protocol,
    /// The channels that share it.
    pub parts: u32,
    /// The payload of a slot on all of them together.
    pub chunk: u64,
}

impl Rounds {
    pub fn new(wiring: &Wiring) -> Self {
        let (ranks, is_one_node) = (wiring.graph.hardware.ranks, wiring.nodes() == 1);
        let divides_nodes = |&size: &u32| {
            (0..wiring.nodes()).all(|node| wiring.places_of(node).len().is_multiple_of(size as usize))
        };
        let clique = if is_one_node { ranks } else { (1..=BATCH).rfind(divides_nodes).unwrap_or(1) };
        let cliques = ranks / clique;
        let triangular = |step: u64| (step * (step + 1) / 2 % u64::from(cliques.next_power_of_two())) as u32;
        let distances =
            (0..cliques.next_power_of_two().into()).map(triangular).filter(|&distance| distance < cliques);
        let channels = wiring.graph.channels.next_power_of_two();
        // Between nodes: enough to fill a NIC, as long as all peers then fit in one batch on each channel.
        let to_fill_a_nic =
            (wiring.graph.hardware.nic / CHANNEL_SPEED).ceil().clamp(1.0, channels.into()) as u32;
        let fitting = 1 << (channels / ranks.div_ceil(BATCH)).max(1).ilog2();
        let widest = if is_one_node { channels } else { to_fill_a_nic.next_power_of_two().min(fitting) };
        let usual = widest.min(1 << (channels / ranks).max(1).ilog2());
        let together = if is_one_node { 1 } else { clique };
        Self { clique, distances: distances.collect(), together, channels, widest, usual, is_one_node }
    }

    /// The places, in seated order, that the rank at `place` sends to and receives from.
    pub fn peers(&self, place: u32, round: u32) -> [u32; 2] {
        let (cliques, size) = (self.distances.len() as u32, self.clique);
        let (distance, offset) = (self.distances[(round / size) as usize], round % size);
        let at =
            |distance, offset| (place / size + distance) % cliques * size + (place % size + offset) % size;
        [at(distance, offset), at(cliques - distance, size - offset)]
    }

    fn starts(&self) -> u32 {
        self.distances.len() as u32 * self.clique / self.together
    }

    /// How many sets of channels work side by side, each through its own rounds.
    pub fn streams(&self) -> u32 {
        self.starts().min(self.channels)
    }

    pub fn rounds_of(&self, stream: u32) -> impl Iterator<Item = u32> + use<> {
        let (starts, together) = ((stream..self.starts()).step_by(self.channels as usize), self.together);
        starts.flat_map(move |start| start * together..(start + 1) * together)
    }

    /// `usual` is the most channels for a message that is not very large, if not NCCL's own number.
    pub fn passage(&self, bytes: u64, is_network: bool, usual: Option<u32>) -> Passage {
        let usual = usual.map_or(self.usual, |usual| usual.min(self.widest));
        let step = if self.is_one_node { Protocol::Simple.step() } else { 128 << 10 };
        let (shortest, longest) = if self.is_one_node { (step / 8, step * 32) } else { (step / 2, step) };
        let mut parts = bytes.div_ceil(shortest).clamp(1, usual.into());
        while bytes.div_ceil(parts) > longest && 2 * parts <= self.widest.into() {
            parts *= 2;
        }
        let (protocol, chunk) = match is_network {
            false if bytes <= LL_LIMIT * parts => (Protocol::Ll, Protocol::Ll.step()),
            true if bytes < step => (Protocol::Simple, step / 4),
            true if bytes < step * u64::from(STEPS) => (Protocol::Simple, step / 2),
            _ => (Protocol::Simple, step),
        };
        Passage { protocol, parts: parts as u32, chunk: chunk * parts }
    }
}

impl Passage {
    pub fn costs(self, gpu: &Gpu) -> ChannelCosts {
        if self.protocol == Protocol::Ll { gpu.ll } else { gpu.sendrecv }
    }
}
