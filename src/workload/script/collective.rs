//! A collective step, as each rank calls it.

use std::rc::Rc;

use super::counts::Counts;
use super::payload;
use crate::sumi::{Blocks, Buffers, Call, Op};
use crate::workload::Memory;

/// A message in flight, with its two requests and its flow.
const BYTES_PER_MESSAGE: u64 = 256;

#[derive(Clone)]
pub struct Collective {
    pub op: Op,
    pub ranks: u32,
    pub counts: Counts,
    /// The mean count.
    pub size: u64,
    pub root: u32,
    pub element: u32,
    pub buffers: Buffers,
    pub in_place: bool,
}

impl Collective {
    fn is_pairwise(&self) -> bool {
        matches!(self.op, Op::Alltoall | Op::Alltoallv | Op::Alltoallw)
    }

    /// The call that all ranks share, or as much of it as they do.
    pub fn shared_call(&self) -> Rc<Call> {
        let blocks = match self.counts {
            Counts::Equal(size) => Blocks::uniform(self.ranks, size),
            _ => Blocks::table((0..self.ranks).map(|rank| self.counts.between(0, rank))),
        };
        let &Self { root, element, buffers, in_place, .. } = self;
        let call = Call { root, element, buffers, in_place, ..Call::new(self.op, blocks) };
        Rc::new(if self.op.reduces() { Call { reduction: payload::SUM, ..call } } else { call })
    }

    /// The call as `rank` makes it, knowing only what MPI lets it know.
    pub fn call_of(&self, rank: u32, shared: &Rc<Call>, has_bytes: bool) -> Rc<Call> {
        if matches!(self.counts, Counts::Equal(_)) || !self.op.has_private_counts() {
            return shared.clone();
        }
        let mut call = Call::clone(shared);
        if self.is_pairwise() {
            let (row, column) = (self.counts.clone(), self.counts.clone());
            call.blocks = self.blocks(has_bytes, move |to| row.between(rank, to));
            call.incoming = self.blocks(has_bytes, move |from| column.between(from, rank));
        } else if rank != self.root {
            call.blocks = Blocks::uniform(self.ranks, shared.blocks.len(rank));
        }
        Rc::new(call)
    }

    fn blocks(&self, has_bytes: bool, len: impl Fn(u32) -> u64 + 'static) -> Blocks {
        if has_bytes { Blocks::table((0..self.ranks).map(len)) } else { Blocks::computed(self.ranks, len) }
    }

    pub fn largest_buffer(&self) -> u64 {
        self.size.saturating_mul(if self.op.has_blocks() { self.ranks.into() } else { 1 })
    }

    /// What the group sends under any algorithm: all ranks but one give or get a buffer.
    pub fn least_bytes(&self) -> f64 {
        let buffer = if self.op.has_root() { self.size } else { self.largest_buffer() };
        buffer as f64 * f64::from(self.ranks - 1)
    }

    /// For one rank.
    pub fn memory(&self, payload: bool) -> Memory {
        let buffer = match self.buffers {
            Buffers::Real if payload && self.op.has_root() => self.size,
            Buffers::Real if payload => self.largest_buffer(),
            _ => 0,
        };
        let in_flight = if self.is_pairwise() { self.ranks.into() } else { 2 };
        Memory {
            certain: buffer,
            possible: buffer.saturating_mul(3).saturating_add(in_flight * BYTES_PER_MESSAGE),
        }
    }
}
