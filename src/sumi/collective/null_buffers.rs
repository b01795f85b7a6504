//! How the ranks of a collective come to one plan, which null buffers can turn to another op.

use std::fmt;

use super::ledger::{Entry, Plan};
use super::{Buffers, Call, Op, Team};
use crate::sumi::{Blocks, Failure, NullBuffers};

/// A v-collective with null buffers that ran as its plain form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fallback {
    pub ran_as: Op,
    /// Whether every block had the mean count rather than its true one.
    pub averaged: bool,
}

impl Fallback {
    fn of(op: Op, mode: NullBuffers) -> Option<Self> {
        let averaged = mode == NullBuffers::Average;
        let ran_as = match op {
            _ if mode == NullBuffers::Exact => return None,
            Op::Gatherv => Op::Gather,
            Op::Scatterv => Op::Scatter,
            Op::Alltoallv if averaged => Op::Alltoall,
            _ => return None,
        };
        Some(Self { ran_as, averaged })
    }
}

impl fmt::Display for Fallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = if self.averaged { "the mean count" } else { "each rank's true count" };
        write!(f, "null buffers: ran as {} with {counts}", self.ran_as)
    }
}

/// What a rank that has just entered `entry` lets all ranks do, if that is now known.
pub(super) struct Decision {
    fallback: Option<Fallback>,
    blocks: Option<Blocks>,
}

impl Decision {
    pub fn reach(entry: &mut Entry, team: &Team, call: &Call) -> Option<Self> {
        let own_algorithm = Self { fallback: None, blocks: None };
        if !call.op.has_private_counts() {
            return Some(own_algorithm);
        }
        let all_entered = entry.entered == team.size();
        if team.rank() == call.root {
            entry.root_blocks = Some(call.blocks.clone());
        }
        let fallback = match entry.buffers {
            None => return all_entered.then_some(own_algorithm),
            Some((Buffers::Real, _)) => None,
            Some((Buffers::Null, _)) => Fallback::of(call.op, team.communicator().job.null_buffers),
        };
        let blocks = match fallback {
            Some(Fallback { averaged: true, .. }) => {
                let own =
                    if call.op == Op::Alltoallv { call.blocks.total() } else { call.blocks.len(team.rank()) };
                entry.declared_bytes = entry.declared_bytes.saturating_add(own);
                Some(all_entered.then(|| mean_blocks(entry.declared_bytes, team.size(), call))?)
            }
            // Inner ranks of a tree need the root's counts. Nothing can reach them before the root
            // has entered, so waiting for those costs no time.
            Some(Fallback { ran_as: Op::Scatter, .. }) => Some(entry.root_blocks.clone()?),
            _ => None,
        };
        Some(Self { fallback, blocks })
    }

    pub fn into_plan(self, team: &Team, call: &Call) -> Result<Plan, Failure> {
        let Self { fallback, blocks } = self;
        let job = &team.communicator().job;
        let choice = match fallback {
            Some(fallback) => job.selector.choose(team, &plain_form(call, fallback, &blocks))?,
            None => job.selector.choose(team, call)?,
        };
        job.count_use(call.op, &choice, fallback);
        Ok(Plan { choice, fallback, blocks })
    }
}

/// The call that a rank makes in place of its own.
pub(super) fn plain_form(call: &Call, fallback: Fallback, blocks: &Option<Blocks>) -> Call {
    let blocks = blocks.as_ref().unwrap_or(&call.blocks);
    Call { op: fallback.ran_as, blocks: blocks.clone(), incoming: blocks.clone(), ..call.clone() }
}

/// Whole elements, rounded down.
fn mean_blocks(total: u64, ranks: u32, call: &Call) -> Blocks {
    let blocks = u64::from(ranks).pow(if call.op == Op::Alltoallv { 2 } else { 1 });
    let element = u64::from(call.element);
    Blocks::uniform(ranks, total / element / blocks * element)
}
