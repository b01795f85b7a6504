//! Keeps the transfers of one source, destination and lane one after another.

use std::mem;

use rustc_hash::FxHashMap;

use super::model::record_of;
use super::{Endpoint, Transfer};
use crate::engine::Slab;

const NONE: u32 = u32::MAX;
/// How many idle lanes a rank's table may always keep.
const IDLE_LANES: usize = 12;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Lane {
    from: u32,
    to: u32,
    /// The lane's number, above two bits that say which ends are switches.
    tag: u32,
}

impl Lane {
    #[inline]
    fn of(transfer: &Transfer) -> Self {
        let is_switch = |end| u32::from(matches!(end, Endpoint::SwitchOf(_)));
        Self {
            from: transfer.from.rank(),
            to: transfer.to.rank(),
            tag: u32::from(transfer.lane) << 2 | is_switch(transfer.from) << 1 | is_switch(transfer.to),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Member {
    /// From no rank once the transfer has left.
    lane: Lane,
    /// The place in `waiting` of the transfer behind this one.
    successor: u32,
}

/// A rank mostly has one busy lane, which is then found without hashing.
#[derive(Clone, Copy)]
struct Source {
    /// The newest transfer of that lane.
    newest: u32,
    /// How many others are busy.
    hashed_lanes: u32,
    /// Their place in `tables`.
    table: u32,
}

pub(super) struct Lanes {
    members: Vec<Member>,
    sources: Vec<Source>,
    /// The newest transfer of each of a rank's other lanes. Those that have left are cleared out
    /// in bulk, since each removal would be a cache miss.
    tables: Vec<FxHashMap<Lane, u32>>,
    waiting: Slab<Transfer>,
}

impl Lanes {
    pub fn new(ranks: u32) -> Self {
        Self {
            members: Vec::new(),
            sources: vec![Source { newest: NONE, hashed_lanes: 0, table: NONE }; ranks as usize],
            tables: Vec::new(),
            waiting: Slab::default(),
        }
    }

    /// Whether the transfer's lane is free. If not, [`Self::leave`] returns it in its turn.
    #[inline]
    pub fn enter(&mut self, transfer: &Transfer) -> bool {
        let lane = Lane::of(transfer);
        let ahead = self.replace_newest(lane, transfer.id);
        *record_of(&mut self.members, transfer.id) = Member { lane, successor: NONE };
        if ahead != NONE {
            self.members[ahead as usize].successor = self.waiting.insert(*transfer);
        }
        ahead == NONE
    }

    #[inline]
    fn replace_newest(&mut self, lane: Lane, id: u32) -> u32 {
        let source = &mut self.sources[lane.from as usize];
        let is_unhashed = match source.newest {
            NONE => source.hashed_lanes == 0,
            newest => self.members[newest as usize].lane == lane,
        };
        if is_unhashed {
            return mem::replace(&mut source.newest, id);
        }
        self.replace_hashed(lane, id)
    }

    #[inline(never)]
    fn replace_hashed(&mut self, lane: Lane, id: u32) -> u32 {
        let source = &mut self.sources[lane.from as usize];
        if source.table == NONE {
            source.table = self.tables.len() as u32;
        }
        let table = record_of(&mut self.tables, source.table);
        let is_busy = |lane: &Lane, newest: u32| self.members[newest as usize].lane == *lane;
        if table.len() > 2 * source.hashed_lanes as usize + IDLE_LANES {
            table.retain(|lane, &mut newest| is_busy(lane, newest));
        }
        table.insert(lane, id).filter(|&ahead| is_busy(&lane, ahead)).unwrap_or_else(|| {
            source.hashed_lanes += 1;
            NONE
        })
    }

    /// The transfer that was waiting for this one to leave.
    #[inline]
    pub fn leave(&mut self, id: u32) -> Option<Transfer> {
        let Member { lane, successor } = self.members[id as usize];
        self.members[id as usize].lane.from = NONE;
        if successor != NONE {
            self.waiting.release(successor);
            return Some(self.waiting[successor]);
        }
        let source = &mut self.sources[lane.from as usize];
        if source.newest == id {
            source.newest = NONE;
        } else {
            source.hashed_lanes -= 1;
        }
        None
    }
}
