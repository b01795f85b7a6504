//! What conditions can ask about a call. All ranks get the same answers.

use std::cell::OnceCell;

use itertools::Itertools;

use super::condition::{Flag, Quantity};
use crate::sumi::{Call, Team};

pub(super) struct Facts<'a> {
    pub team: &'a Team,
    pub call: &'a Call,
    spread: OnceCell<Spread>,
}

/// How a team lies on nodes.
#[derive(Clone, Copy)]
struct Spread {
    nodes: u32,
    /// Each node's ranks follow one another.
    consecutive: bool,
}

impl<'a> Facts<'a> {
    pub fn new(team: &'a Team, call: &'a Call) -> Self {
        Self { team, call, spread: OnceCell::new() }
    }

    pub fn quantity(&self, quantity: Quantity) -> u64 {
        let (call, ranks) = (self.call, self.team.size());
        let total = || if call.op.has_blocks() { call.blocks.total() } else { call.size() };
        match quantity {
            Quantity::Ranks => ranks.into(),
            Quantity::RanksPow2 => 1 << ranks.ilog2(),
            Quantity::Nodes => self.spread().nodes.into(),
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
            Flag::SharedNodes => (2..ranks).contains(&self.spread().nodes),
            Flag::ConsecutiveNodes => self.spread().consecutive,
        }
    }

    fn spread(&self) -> Spread {
        *self.spread.get_or_init(|| {
            let machine = self.team.port().machine();
            if machine.slots_per_node() == 1 {
                return Spread { nodes: self.team.size(), consecutive: true };
            }
            let runs = self.team.group().ranks().map(|rank| machine.node_of(rank)).dedup().collect_vec();
            let nodes = runs.iter().unique().count();
            Spread { nodes: nodes as u32, consecutive: nodes == runs.len() }
        })
    }
}
