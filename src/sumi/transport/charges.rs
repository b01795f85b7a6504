//! The work that a message books on the workers at its two ends.

use super::{Protocol, State};
use crate::engine::Time;
use crate::network::{MessageCosts, Rank};
use crate::sumi::observer::Work;

#[derive(Clone, Copy)]
pub(super) enum End {
    Sender,
    Receiver,
}

impl State {
    #[inline(always)]
    pub(super) fn eager_limit(&self, rank: Rank, peer: Rank) -> u64 {
        let costs = self.machine.message_costs(rank, peer);
        costs.map_or(self.costs.eager_limit, |costs| costs.eager_limit)
    }

    /// Books what a message to or from `peer` costs `rank`.
    #[inline(always)]
    pub(super) fn charge(
        &mut self,
        end: End,
        (rank, peer): (Rank, Rank),
        lane: u16,
        protocol: Protocol,
        bytes: u64,
    ) {
        let duration = match self.machine.message_costs(rank, peer) {
            None => self.costs.overhead,
            Some(costs) if rank == peer => costs.overhead,
            Some(costs) => costs.overhead + surcharge(costs, end, protocol, bytes),
        };
        self.work(rank, lane, Work::Overhead, duration);
    }

    /// Books what `rank` does before it answers a request to send from `peer`.
    pub(super) fn charge_for_answer(&mut self, (rank, peer): (Rank, Rank), lane: u16) {
        if let Some(costs) = self.machine.message_costs(rank, peer) {
            self.work(rank, lane, Work::Overhead, costs.rendezvous_overhead);
        }
    }
}

#[inline(never)]
fn surcharge(costs: &MessageCosts, end: End, protocol: Protocol, bytes: u64) -> Time {
    match (protocol, end) {
        (Protocol::Eager | Protocol::Synchronous, End::Sender) => costs.packing(bytes),
        (Protocol::Eager | Protocol::Synchronous, End::Receiver) => costs.unpacking(bytes),
        (Protocol::Rendezvous, End::Sender) => costs.rendezvous_overhead,
        _ => Time::ZERO,
    }
}
