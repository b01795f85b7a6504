//! Keeps the transfers of one source, destination and lane one after another.

use std::collections::hash_map::Entry;
use std::mem;

use rustc_hash::FxHashMap;

use super::model::record_of;
use super::{Endpoint, Transfer};
use crate::engine::Slab;

const NONE: u32 = u32::MAX;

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
    lane: Lane,
    /// The place in `waiting` of the transfer behind this one.
    successor: u32,
}

/// A rank mostly has one busy lane, which is then found without hashing.
#[derive(Clone, Copy)]
struct Source {
    /// The newest transfer of that lane.
    newest: u32,
    hashed_lanes: u32,
}

pub(super) struct Lanes {
    members: Vec<Member>,
    sources: Vec<Source>,
    /// The newest transfer of each other busy lane.
    newest: FxHashMap<Lane, u32>,
    waiting: Slab<Transfer>,
}

impl Lanes {
    pub fn new(ranks: u32) -> Self {
        Self {
            members: Vec::new(),
            sources: vec![Source { newest: NONE, hashed_lanes: 0 }; ranks as usize],
            newest: FxHashMap::default(),
            waiting: Slab::default(),
        }
    }

    /// Whether the transfer's lane is free. If not, [`Self::leave`] returns it in its turn.
    #[inline]
    pub fn enter(&mut self, transfer: &Transfer) -> bool {
        let lane = Lane::of(transfer);
        *record_of(&mut self.members, transfer.id) = Member { lane, successor: NONE };
        let ahead = self.replace_newest(lane, transfer.id);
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
        match self.newest.entry(lane) {
            Entry::Occupied(mut newest) => newest.insert(id),
            Entry::Vacant(vacancy) => {
                vacancy.insert(id);
                source.hashed_lanes += 1;
                NONE
            }
        }
    }

    /// The transfer that was waiting for this one to leave.
    #[inline]
    pub fn leave(&mut self, id: u32) -> Option<Transfer> {
        let Member { lane, successor } = self.members[id as usize];
        if successor != NONE {
            self.waiting.release(successor);
            return Some(self.waiting[successor]);
        }
        let source = &mut self.sources[lane.from as usize];
        if source.newest == id {
            source.newest = NONE;
        } else {
            self.newest.remove(&lane);
            source.hashed_lanes -= 1;
        }
        None
    }
}
