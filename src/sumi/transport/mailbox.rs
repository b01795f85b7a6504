//! Matching of sends with receives, oldest first.

use crate::engine::Slab;
use crate::network::Rank;

use super::NONE;

/// A queue this long gets an index by source, so that an alltoall does not match in quadratic time.
const INDEXED_FROM: u32 = 16;

/// What a send and a receive must share. Only a receive may hold wildcards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// Even for a program's own messages, odd for those of collectives.
    pub context: u32,
    pub source: Rank,
    pub tag: u64,
}

impl Key {
    pub const ANY_SOURCE: Rank = Rank::MAX;
    pub const ANY_TAG: u64 = u64::MAX;

    #[inline(always)]
    fn matches(&self, other: &Self) -> bool {
        self.context == other.context
            && (self.source == other.source || self.source.max(other.source) == Self::ANY_SOURCE)
            && (self.tag == other.tag || self.tag.max(other.tag) == Self::ANY_TAG)
    }

    pub fn is_collective(&self) -> bool {
        self.context % 2 == 1
    }
}

/// One rank's unmatched receives or unmatched messages, in order of arrival.
pub struct Queue {
    order: Ends,
    len: u32,
    /// Its place in [`Entries::indexes`], once it has been long.
    index: u32,
}

/// What all queues hold, in one place, so that an empty queue owns no memory.
#[derive(Default)]
pub struct Entries {
    pub all: Slab<Entry>,
    indexes: Vec<Index>,
}

pub struct Entry {
    pub key: Key,
    /// The request or the message that waits.
    pub id: u32,
    previous: u32,
    next: u32,
    next_in_chain: u32,
}

#[derive(Clone, Copy)]
struct Ends {
    first: u32,
    last: u32,
}

const NO_ENDS: Ends = Ends { first: NONE, last: NONE };

/// Chains of the entries whose sources hash alike, each in order of arrival.
#[derive(Default)]
struct Index {
    chains: Vec<Ends>,
    /// How many entries accept any source. The chains are of no use while there are some.
    any_source: u32,
}

impl Default for Queue {
    fn default() -> Self {
        Self { order: NO_ENDS, len: 0, index: NONE }
    }
}

impl Queue {
    #[inline(always)]
    pub fn push(&mut self, entries: &mut Entries, key: Key, id: u32) {
        let entry =
            entries.all.insert(Entry { key, id, previous: self.order.last, next: NONE, next_in_chain: NONE });
        match self.order.last {
            NONE => self.order.first = entry,
            last => entries.all[last].next = entry,
        }
        self.order.last = entry;
        self.len += 1;
        if self.index != NONE || self.len >= INDEXED_FROM {
            self.index_newest(entries);
        }
    }

    /// The oldest entry that matches `key`.
    #[inline(always)]
    pub fn find(&self, entries: &Entries, key: &Key) -> Option<u32> {
        match self.order.first {
            NONE => None,
            first if self.index == NONE && entries.all[first].key == *key => Some(first),
            _ => self.search(entries, key),
        }
    }

    #[inline(never)]
    fn search(&self, entries: &Entries, key: &Key) -> Option<u32> {
        let index = entries.indexes.get(self.index as usize);
        let index = index.filter(|index| index.any_source == 0 && key.source != Key::ANY_SOURCE);
        let mut at = index.map_or(self.order.first, |index| index.chains[index.chain_of(key.source)].first);
        while at != NONE {
            let entry = &entries.all[at];
            if entry.key.matches(key) {
                return Some(at);
            }
            at = if index.is_some() { entry.next_in_chain } else { entry.next };
        }
        None
    }

    /// Removes the oldest entry that matches `key`, and gives the id that it held.
    #[inline(always)]
    pub fn take(&mut self, entries: &mut Entries, key: &Key) -> Option<u32> {
        let entry = self.find(entries, key)?;
        Some(self.remove(entries, entry))
    }

    #[inline(always)]
    pub fn remove(&mut self, Entries { all, indexes }: &mut Entries, entry: u32) -> u32 {
        let Entry { id, previous, next, .. } = all[entry];
        match previous {
            NONE => self.order.first = next,
            _ => all[previous].next = next,
        }
        match next {
            NONE => self.order.last = previous,
            _ => all[next].previous = previous,
        }
        self.len -= 1;
        if self.index != NONE {
            indexes[self.index as usize].unlink(all, entry);
        }
        all.release(entry);
        id
    }

    pub fn iter<'a>(&self, entries: &'a Entries) -> impl Iterator<Item = u32> + use<'a> {
        let present = |entry: u32| (entry != NONE).then_some(entry);
        std::iter::successors(present(self.order.first), move |&entry| present(entries.all[entry].next))
    }

    #[inline(never)]
    fn index_newest(&mut self, Entries { all, indexes }: &mut Entries) {
        if self.index == NONE {
            self.index = indexes.len() as u32;
            indexes.push(Index::default());
        }
        let index = &mut indexes[self.index as usize];
        if index.chains.len() >= self.len as usize {
            return index.link(all, self.order.last);
        }
        *index = Index { chains: vec![NO_ENDS; (2 * self.len as usize).next_power_of_two()], any_source: 0 };
        let mut entry = self.order.first;
        while entry != NONE {
            index.link(all, entry);
            entry = all[entry].next;
        }
    }
}

impl Index {
    /// Fibonacci hashing, since peers are often a power of two apart.
    #[inline]
    fn chain_of(&self, source: Rank) -> usize {
        ((u64::from(source.wrapping_mul(0x9E37_79B9)) * self.chains.len() as u64) >> 32) as usize
    }

    fn link(&mut self, entries: &mut Slab<Entry>, entry: u32) {
        self.any_source += u32::from(entries[entry].key.source == Key::ANY_SOURCE);
        let chain = self.chain_of(entries[entry].key.source);
        let chain = &mut self.chains[chain];
        entries[entry].next_in_chain = NONE;
        match chain.last {
            NONE => chain.first = entry,
            last => entries[last].next_in_chain = entry,
        }
        chain.last = entry;
    }

    #[inline(never)]
    fn unlink(&mut self, entries: &mut Slab<Entry>, entry: u32) {
        self.any_source -= u32::from(entries[entry].key.source == Key::ANY_SOURCE);
        let chain = self.chain_of(entries[entry].key.source);
        let chain = &mut self.chains[chain];
        let (mut previous, mut at) = (NONE, chain.first);
        while at != entry {
            (previous, at) = (at, entries[at].next_in_chain);
        }
        let next = entries[entry].next_in_chain;
        match previous {
            NONE => chain.first = next,
            _ => entries[previous].next_in_chain = next,
        }
        if next == NONE {
            chain.last = previous;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn takes_what_a_scan_of_a_list_takes() {
        let mut random = Pcg64::seed_from_u64(2);
        for wildcards_wait in [false, true] {
            let (mut queue, mut entries) = (Queue::default(), Entries::default());
            let mut list: Vec<(Key, u32)> = Vec::new();
            for id in 0..20_000 {
                let pushing = random.random_bool(if id % 2_000 < 600 { 0.7 } else { 0.2 });
                let mut wild = || pushing == wildcards_wait && random.random_bool(0.02);
                let (any_source, any_tag) = (wild(), wild());
                let key = Key {
                    context: random.random_range(0..2),
                    source: if any_source { Key::ANY_SOURCE } else { random.random_range(0..20) },
                    tag: if any_tag { Key::ANY_TAG } else { random.random_range(0..2) },
                };
                if pushing {
                    queue.push(&mut entries, key, id);
                    list.push((key, id));
                } else {
                    let expected = list.iter().position(|(other, _)| other.matches(&key));
                    assert_eq!(queue.take(&mut entries, &key), expected.map(|at| list.remove(at).1));
                }
            }
        }
    }
}
