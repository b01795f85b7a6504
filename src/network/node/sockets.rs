//! The sockets of a shared-memory node. Each has one memory bus, and one link to the others.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::{Rate, Time};
use crate::input::InputError;
use crate::network::config::{ZeroCosts, at_least_one};
use crate::network::link::LinkClass;
use crate::network::protocols::ProtocolsConfig;
use crate::network::{Hop, Link, LinkId, Vertex};

/// How a node's ranks are dealt to its sockets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Binding {
    /// Fills one socket after another.
    #[default]
    InOrder,
    /// Each rank goes to the next socket, as `srun` does by default.
    Cyclic,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::network) struct SocketsConfig {
    /// 1 by default.
    count: Option<u32>,
    /// Of each socket. By default the node's ranks are spread evenly over the sockets.
    cores: Option<u32>,
    #[serde(default)]
    binding: Binding,
    /// How fast all the ranks of one socket together can receive from their node.
    memory: Option<Rate>,
    /// Out of one socket to the others, shared by its ranks.
    bandwidth: Option<Rate>,
    /// Added to the fabric's latency between sockets.
    latency: Option<Time>,
    /// Of a message between sockets. By default the fabric's.
    pub overhead: Option<Time>,
    /// Of a message between sockets. By default the fabric's.
    #[serde(default)]
    pub protocols: ProtocolsConfig,
}

/// Links `0..count` are the memory buses, and the next `count` lead out of each socket.
#[derive(Debug)]
pub struct Sockets {
    count: u32,
    binding: Binding,
    slots: u32,
    /// Of all sockets together.
    cores: u32,
    memory: LinkClass,
    crossing: LinkClass,
}

impl Sockets {
    pub(super) fn new(config: &SocketsConfig, slots: u32, zeros: &mut ZeroCosts) -> Result<Self, InputError> {
        // Sockets without a rank carry nothing.
        let count = at_least_one("machine.node.sockets.count", config.count.unwrap_or(1))?.min(slots);
        let cores =
            config.cores.map(|cores| at_least_one("machine.node.sockets.cores", cores)).transpose()?;
        let class = |name: &str, bandwidth, latency| LinkClass { name: name.to_owned(), bandwidth, latency };
        let memory = zeros.rate("machine.node.sockets.memory", config.memory);
        let (bandwidth, latency) = match count {
            1 => (Rate::UNLIMITED, Time::ZERO),
            _ => (
                zeros.rate("machine.node.sockets.bandwidth", config.bandwidth),
                zeros.time("machine.node.sockets.latency", config.latency),
            ),
        };
        Ok(Self {
            count,
            binding: config.binding,
            slots,
            cores: cores.map_or(slots, |cores| cores.saturating_mul(count).max(slots)),
            memory: class("memory-bus", memory, Time::ZERO),
            crossing: class("socket", bandwidth, latency),
        })
    }

    #[inline]
    pub fn of(&self, slot: u32) -> u32 {
        match self.binding {
            Binding::InOrder => (u64::from(slot) * u64::from(self.count) / u64::from(self.cores)) as u32,
            Binding::Cyclic => slot % self.count,
        }
    }

    /// The slot's place when the node's cores are counted socket by socket.
    pub fn core_of(&self, slot: u32) -> u32 {
        match self.binding {
            Binding::InOrder => slot,
            Binding::Cyclic => {
                let (socket, fuller) = (self.of(slot), self.slots % self.count);
                socket * (self.slots / self.count) + socket.min(fuller) + slot / self.count
            }
        }
    }

    pub fn links(&self) -> u32 {
        self.count.saturating_mul(2)
    }

    /// `first` is the id of the first link of the node's sockets.
    #[inline(always)]
    pub fn walk(&self, first: LinkId, from: u32, to: u32, visit: &mut impl FnMut(Hop)) {
        let (from, to) = (self.of(from), self.of(to));
        if from != to {
            visit(self.crossing.hop(first + self.count + from, Time::ZERO));
        }
        visit(self.memory.hop(first + to, Time::ZERO));
    }

    /// The link with this number among those of the sockets of `node`.
    pub fn link(&self, node: u32, index: u32) -> Link<'_> {
        let class = if index < self.count { &self.memory } else { &self.crossing };
        class.link(Vertex::Hub(node), Vertex::Hub(node), Time::ZERO)
    }
}
