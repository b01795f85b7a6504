//! What a network carries, and the trait behind which each model times it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{LinkUsage, Path, Rank};
use crate::engine::{Rate, Time};

/// How traffic that meets is timed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ModelKind {
    /// Every link is shared max-min fairly.
    #[default]
    Flow,
    /// Messages queue at their two endpoints only.
    Logp,
    /// Packets cross each link cut-through, into finite buffers guarded by credits.
    Packet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Endpoint {
    Rank(Rank),
    /// The NVSwitch of this rank's node. The other end must be a rank of that node.
    SwitchOf(Rank),
}

impl Endpoint {
    #[inline]
    pub fn rank(self) -> Rank {
        let (Self::Rank(rank) | Self::SwitchOf(rank)) = self;
        rank
    }
}

/// Bytes on their way between two different endpoints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transfer {
    /// A small dense index, not reused until the transfer has arrived.
    pub id: u32,
    pub from: Endpoint,
    pub to: Endpoint,
    /// Transfers that agree in `from`, `to` and `lane` leave one after another.
    pub lane: u16,
    pub bytes: u64,
    pub rate_cap: Rate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The last byte has left, now.
    Left { id: u32 },
    /// The last byte arrives at `at`, which is now or later. Follows the transfer's `Left`.
    Arrives { id: u32, at: Time },
}

/// Times transfers. Lanes and NIC gaps are dealt with before a transfer gets here.
pub(super) trait Model {
    /// The first byte may leave `now`.
    fn start(&mut self, now: Time, transfer: &Transfer);

    /// As [`Network::advance`](super::Network::advance).
    fn advance(&mut self, horizon: Time, notices: &mut Vec<Notice>) -> Option<Time>;

    /// As [`Network::record_usage`](super::Network::record_usage).
    fn record_usage(&mut self);

    /// As [`Network::path_of`](super::Network::path_of).
    fn path_of(&mut self, transfer: &Transfer) -> Path;

    /// As [`Network::take_usage`](super::Network::take_usage).
    fn take_usage(&mut self) -> Vec<LinkUsage>;
}

/// The record of a transfer, in a table by id that grows as needed.
#[inline(always)]
pub(super) fn record_of<T: Default>(records: &mut Vec<T>, id: u32) -> &mut T {
    #[cold]
    fn grow<T: Default>(records: &mut Vec<T>, id: u32) {
        records.resize_with(id as usize + 1, T::default);
    }
    if records.len() <= id as usize {
        grow(records, id);
    }
    &mut records[id as usize]
}
