//! What conditions can ask about a call. All ranks get the same answers.

use itertools::Itertools;

use super::condition::{Flag, Quantity};
use crate::sumi::shape::Nodes;
use crate::sumi::{Call, Team};

pub(super) struct Facts<'a> {
    pub team: &'a Team,
    pub call: &'a Call,
    /// How many the team lies on, if the caller knows.
    pub nodes: Option<u32>,
    /// The call is a phase of another collective.
    pub nested: bool,
}

impl Facts<'_> {
    pub fn quantity(&self, quantity: Quantity) -> u64 {
        let (call, ranks) = (self.call, self.team.size());
        let total = || if call.op.has_blocks() { call.blocks.total() } else { call.size() };
        match quantity {
            Quantity::Ranks => ranks.into(),
            Quantity::RanksPow2 => 1 << ranks.ilog2(),
            Quantity::Nodes => self.nodes().into(),
            Quantity::Size => call.size(),
            Quantity::Total => total(),
            Quantity::Count => call.size() / u64::from(call.element),
        }
    }

    pub fn flag(&self, flag: Flag) -> bool {
        let (call, ranks) = (self.call, self.team.size());
        match flag {
            Flag::Else => true,
            Flag::PowerOfTwo => ranks.is_power_of_two(),
            Flag::EvenRanks => ranks.is_multiple_of(2),
            Flag::Commutative => call.reduction.is_commutative(),
            Flag::BuiltinOp => call.reduction.is_built_in(),
            // Only the root of a rooted op knows.
            Flag::InPlace => call.in_place && !call.op.has_root(),
            Flag::Nonblocking => call.nonblocking,
            Flag::EqualCounts => {
                call.blocks.uniform_len().is_some()
                    || (0..ranks).map(|rank| call.blocks.len(rank)).all_equal()
            }
            Flag::SharedNodes => (2..ranks).contains(&self.nodes()),
            Flag::ConsecutiveNodes => [1, ranks].contains(&self.nodes()) || Nodes::of(self.team).consecutive,
        }
    }

    fn nodes(&self) -> u32 {
        let alone = self.team.port().machine().slots_per_node() == 1;
        self.nodes
            .unwrap_or_else(|| if alone { self.team.size() } else { Nodes::of(self.team).leaders.size() })
    }
}
