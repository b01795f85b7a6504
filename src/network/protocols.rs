//! What a message costs the CPUs at its two ends, by how far it goes and by its protocol.
//!
//! A *short* message travels inside its header. An *eager* one is copied into a buffer by its sender
//! and out of one by its receiver. A *rendezvous* one waits for its receiver and is not copied.

use schemars::JsonSchema;
use serde::Deserialize;

use super::HostCosts;
use super::node::NodeConfig;
use crate::engine::{Rate, Time};
use crate::input::Bytes;

/// What each protocol costs beyond `overhead`. Nothing by default.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(super) struct ProtocolsConfig {
    short: ShortConfig,
    eager: EagerConfig,
    rendezvous: RendezvousConfig,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ShortConfig {
    /// Messages up to this size travel inside their header, and cost `overhead` alone.
    limit: Option<Bytes>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EagerConfig {
    /// Added at each end, to claim a buffer.
    overhead: Option<Time>,
    /// How fast the sender copies into that buffer, and the receiver out of it.
    copy: Option<Rate>,
    /// The buffer's size. The receiver empties one while the sender fills the next, so it is
    /// delayed by the last one only.
    fragment: Option<Bytes>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RendezvousConfig {
    /// Added at each end before the data moves, to pin or map its memory.
    overhead: Option<Time>,
}

/// The costs of messages on one kind of path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MessageCosts {
    /// Paid at each end of every message.
    pub overhead: Time,
    pub short_limit: u64,
    pub eager_limit: u64,
    pub eager_overhead: Time,
    pub eager_copy: Rate,
    pub fragment: u64,
    pub rendezvous_overhead: Time,
}

impl MessageCosts {
    /// With nothing to pay but `overhead`.
    pub fn plain(overhead: Time, eager_limit: u64) -> Self {
        Self {
            overhead,
            short_limit: 0,
            eager_limit,
            eager_overhead: Time::ZERO,
            eager_copy: Rate::UNLIMITED,
            fragment: u64::MAX,
            rendezvous_overhead: Time::ZERO,
        }
    }

    /// What an eager message adds to `overhead` at its sender.
    pub fn packing(&self, bytes: u64) -> Time {
        self.buffering(bytes, bytes)
    }

    /// What an eager message adds to `overhead` at its receiver.
    pub fn unpacking(&self, bytes: u64) -> Time {
        self.buffering(bytes, bytes.min(self.fragment))
    }

    fn buffering(&self, bytes: u64, copied: u64) -> Time {
        if bytes <= self.short_limit {
            return Time::ZERO;
        }
        self.eager_overhead + self.eager_copy.time_for(copied)
    }

    fn with(self, overhead: Option<Time>, protocols: &ProtocolsConfig) -> Self {
        let ProtocolsConfig { short, eager, rendezvous } = protocols;
        Self {
            overhead: overhead.unwrap_or(self.overhead),
            short_limit: short.limit.map_or(self.short_limit, |limit| limit.0),
            eager_limit: self.eager_limit,
            eager_overhead: eager.overhead.unwrap_or(self.eager_overhead),
            eager_copy: eager.copy.unwrap_or(self.eager_copy),
            fragment: eager.fragment.map_or(self.fragment, |fragment| fragment.0),
            rendezvous_overhead: rendezvous.overhead.unwrap_or(self.rendezvous_overhead),
        }
    }
}

/// The costs on each kind of path.
#[derive(Debug)]
pub(super) struct Protocols {
    pub between_nodes: MessageCosts,
    pub within_socket: MessageCosts,
    pub between_sockets: MessageCosts,
}

impl Protocols {
    /// `None` if every message costs `host.overhead` and no more.
    pub fn new(host: &HostCosts, nic: &ProtocolsConfig, node: &NodeConfig) -> Option<Self> {
        let plain = MessageCosts::plain(host.overhead, host.eager_limit);
        let within_socket = node.fabric.as_ref().map_or(plain, |fabric| MessageCosts {
            eager_limit: fabric.eager_limit.map_or(plain.eager_limit, |limit| limit.0),
            ..plain.with(fabric.overhead, &fabric.protocols)
        });
        let between_sockets = node
            .sockets
            .as_ref()
            .map_or(within_socket, |sockets| within_socket.with(sockets.overhead, &sockets.protocols));
        let between_nodes = plain.with(None, nic);
        ([between_nodes, within_socket, between_sockets] != [plain; 3]).then_some(Self {
            between_nodes,
            within_socket,
            between_sockets,
        })
    }
}
