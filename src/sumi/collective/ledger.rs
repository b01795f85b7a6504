//! A communicator's collectives in flight. It catches ranks that disagree, and holds what they share.

use std::any::Any;
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;

use super::{Buffers, Call, Fallback, Op};
use crate::network::Rank;
use crate::sumi::{Blocks, Choice, Failure, Group};

pub(super) struct Ledger {
    /// How many collectives each member has entered.
    entered: Vec<u32>,
    /// The sequence number of the first entry.
    oldest: u32,
    entries: VecDeque<Entry>,
}

pub(super) struct Entry {
    signature: Signature,
    first_rank: Rank,
    pub entered: u32,
    left: u32,
    /// What the first rank with something to move passed, and which rank that was.
    pub buffers: Option<(Buffers, Rank)>,
    pub plan: Option<Rc<Plan>>,
    /// The requests of ranks that wait for the plan.
    pub waiting: Vec<u32>,
    /// Under null buffers: the bytes that ranks have declared, and the root's counts.
    pub declared_bytes: u64,
    pub root_blocks: Option<Blocks>,
    pub shared: Vec<(u32, Rc<dyn Any>)>,
}

/// How all ranks run one collective.
pub(super) struct Plan {
    pub choice: Choice,
    pub fallback: Option<Fallback>,
    /// Counts that replace every rank's own.
    pub blocks: Option<Blocks>,
}

/// What all ranks of a collective must agree on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Signature {
    name: &'static str,
    root: Option<u32>,
    bytes: Option<u64>,
}

impl Signature {
    fn of(name: &'static str, call: &Call) -> Self {
        let bytes = match call.op {
            op if op == Op::Barrier || op.has_private_counts() => None,
            op if op.has_counts() => Some(call.blocks.total()),
            _ => Some(call.blocks.len(0)),
        };
        Self { name, root: call.op.has_root().then_some(call.root), bytes }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.bytes.map_or(Ok(()), |bytes| write!(f, " of {bytes} B"))?;
        self.root.map_or(Ok(()), |root| write!(f, " with root {root}"))
    }
}

impl Ledger {
    pub fn new(size: u32) -> Self {
        Self { entered: vec![0; size as usize], oldest: 0, entries: VecDeque::new() }
    }

    /// Enters the member at `position`, which is `rank` of the machine, in its next collective.
    /// Gives that collective's sequence number, and whether the member agrees with the others.
    pub fn enter(
        &mut self,
        position: u32,
        rank: Rank,
        name: &'static str,
        call: &Call,
    ) -> (u32, Result<(), Failure>) {
        let sequence = self.entered[position as usize];
        self.entered[position as usize] = sequence.wrapping_add(1);
        let signature = Signature::of(name, call);
        if sequence.wrapping_sub(self.oldest) as usize == self.entries.len() {
            self.entries.push_back(Entry::new(signature, rank));
        }
        (sequence, self.entry(sequence).admit(rank, signature, call.declared_buffers(position), sequence))
    }

    #[inline]
    pub fn entry(&mut self, sequence: u32) -> &mut Entry {
        &mut self.entries[sequence.wrapping_sub(self.oldest) as usize]
    }

    pub fn leave(&mut self, sequence: u32) {
        self.entry(sequence).left += 1;
        while self.entries.front().is_some_and(|entry| entry.left as usize == self.entered.len()) {
            self.entries.pop_front();
            self.oldest = self.oldest.wrapping_add(1);
        }
    }

    /// A collective that some members called and others did not.
    pub fn abandoned(&self, group: &Group) -> Option<Failure> {
        let index = self.entries.iter().position(|entry| entry.entered < group.size())?;
        let sequence = self.oldest.wrapping_add(index as u32);
        let absent = group.rank_at(self.entered.iter().position(|&entered| entered == sequence)? as u32);
        let Entry { first_rank, signature, .. } = &self.entries[index];
        Some(Failure::Program(format!(
            "rank {first_rank} called {signature}, but rank {absent} finished without calling it"
        )))
    }
}

impl Entry {
    fn new(signature: Signature, first_rank: Rank) -> Self {
        Self {
            signature,
            first_rank,
            entered: 0,
            left: 0,
            buffers: None,
            plan: None,
            waiting: Vec::new(),
            declared_bytes: 0,
            root_blocks: None,
            shared: Vec::new(),
        }
    }

    fn admit(
        &mut self,
        rank: Rank,
        signature: Signature,
        buffers: Option<Buffers>,
        sequence: u32,
    ) -> Result<(), Failure> {
        self.entered += 1;
        if signature != self.signature {
            return Err(Failure::Program(format!(
                "ranks disagree on collective {} of a communicator: rank {} called {}, but rank {rank} called {signature}",
                u64::from(sequence) + 1,
                self.first_rank,
                self.signature,
            )));
        }
        let Some(buffers) = buffers else {
            return Ok(());
        };
        let &mut (chosen, chooser) = self.buffers.get_or_insert((buffers, rank));
        if chosen == buffers {
            return Ok(());
        }
        let (null, real) = if buffers == Buffers::Null { (rank, chooser) } else { (chooser, rank) };
        Err(Failure::Program(format!(
            "in {signature}, rank {null} passed null buffers but rank {real} passed real ones; all must do the same"
        )))
    }
}
