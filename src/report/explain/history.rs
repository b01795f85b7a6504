//! The chain of causes that leads up to an instant, in bounded memory.

use crate::engine::{Rate, Time};
use crate::network::{Endpoint, Path};
use crate::sumi::observer::Work;

const NONE: u32 = u32::MAX;
/// Fewer legs than this are not worth a collection.
const FIRST_COLLECTION: usize = 1 << 15;

/// How all the time from 0 to `end` was spent along one chain of causes.
#[derive(Clone, Copy)]
pub struct History {
    pub end: Time,
    pub compute: Time,
    pub overhead: Time,
    pub copy_and_reduce: Time,
    /// On requests, replies and other control messages. The rest, up to `end`, is on legs.
    pub control: Time,
    pub messages: u32,
    last_leg: u32,
}

impl Default for History {
    fn default() -> Self {
        let [end, compute, overhead, copy_and_reduce, control] = [Time::ZERO; 5];
        Self { end, compute, overhead, copy_and_reduce, control, messages: 0, last_leg: NONE }
    }
}

impl History {
    #[inline]
    pub fn work_until(&mut self, work: Work, end: Time) {
        let part = match work {
            Work::Compute => &mut self.compute,
            Work::Overhead => &mut self.overhead,
            Work::Copy | Work::Reduce => &mut self.copy_and_reduce,
        };
        *part += end - self.end;
        self.end = end;
    }

    #[inline]
    pub fn signal_until(&mut self, end: Time) {
        self.control += end - self.end;
        self.end = end;
    }

    pub fn on_legs(&self) -> Time {
        self.end - (self.compute + self.overhead + self.copy_and_reduce + self.control)
    }
}

/// What is known of a message's data before it is timed.
#[derive(Clone, Copy)]
pub struct Cargo {
    pub from: Endpoint,
    pub to: Endpoint,
    pub path: Path,
    pub bytes: u64,
    pub rate_cap: Rate,
    pub lag: Time,
}

/// A message's time in the network, as one step of a chain.
#[derive(Clone, Copy)]
pub struct Leg {
    pub cargo: Cargo,
    pub start: Time,
    pub end: Time,
    /// False if the chain stays with the sender, who waited for the last byte to leave.
    pub arrives: bool,
    previous: u32,
}

/// The legs of all histories, which share their beginnings.
///
/// When the legs in use outgrow the budget, only those that span a tick of an ever coarser clock are
/// kept. That samples each chain evenly in time.
pub struct Legs {
    legs: Vec<Leg>,
    /// The clock ticks every 2^`coarseness` picoseconds.
    coarseness: u32,
    budget: usize,
    next_collection: usize,
}

impl Legs {
    pub fn new(budget: usize) -> Self {
        Self { legs: Vec::new(), coarseness: 0, budget, next_collection: FIRST_COLLECTION.min(budget) }
    }

    pub fn is_sampled(&self) -> bool {
        self.coarseness > 0
    }

    /// The time that a kept leg stands for.
    #[inline]
    pub fn weight(&self, start: Time, end: Time) -> Time {
        Time(((end.0 >> self.coarseness) - (start.0 >> self.coarseness)) << self.coarseness)
    }

    /// `history`, and then `cargo` in the network until `end`.
    #[inline]
    pub fn extend(&mut self, history: &History, cargo: &Cargo, end: Time, arrives: bool) -> History {
        let (start, mut last_leg) = (history.end, history.last_leg);
        if self.weight(start, end) > Time::ZERO {
            self.legs.push(Leg { cargo: *cargo, start, end, arrives, previous: last_leg });
            last_leg = self.legs.len() as u32 - 1;
        }
        History { end, messages: history.messages.saturating_add(1), last_leg, ..*history }
    }

    /// The kept legs of a history, from its start.
    pub fn of(&self, history: &History) -> Vec<Leg> {
        let leg = |index: u32| self.legs.get(index as usize).copied();
        let mut legs: Vec<_> =
            std::iter::successors(leg(history.last_leg), |later| leg(later.previous)).collect();
        legs.reverse();
        legs
    }

    #[inline]
    pub fn is_due_for_collection(&self) -> bool {
        self.legs.len() >= self.next_collection
    }

    /// Drops the legs that none of `histories` leads back to, and thins the rest to the budget.
    pub fn collect<'a>(&mut self, histories: impl Iterator<Item = &'a mut History>) {
        let mut ends: Vec<_> =
            histories.map(|history| &mut history.last_leg).filter(|leg| **leg != NONE).collect();
        let mut is_used = vec![false; self.legs.len()];
        ends.iter().for_each(|leg| is_used[**leg as usize] = true);
        // How many legs in use would last be kept at each coarseness.
        let mut last_kept = [0; u64::BITS as usize];
        for (index, leg) in self.legs.iter().enumerate().rev() {
            if is_used[index] {
                last_kept[(leg.start.0 ^ leg.end.0).ilog2() as usize] += 1;
                if leg.previous != NONE {
                    is_used[leg.previous as usize] = true;
                }
            }
        }
        if last_kept.iter().sum::<usize>() > self.budget {
            while last_kept[self.coarseness as usize..].iter().sum::<usize>() > self.budget / 2 {
                self.coarseness += 1;
            }
        }
        let moved = self.compact(&is_used);
        ends.iter_mut().for_each(|leg| **leg = moved[**leg as usize]);
        self.next_collection =
            self.legs.len() + FIRST_COLLECTION.min(self.budget).max(self.legs.len()).max(ends.len());
    }

    /// Gives each old leg's new place or, if it is dropped, that of the last one kept before it.
    fn compact(&mut self, is_used: &[bool]) -> Vec<u32> {
        let (mut moved, mut kept) = (vec![NONE; self.legs.len()], 0);
        for index in (0..self.legs.len()).filter(|&index| is_used[index]) {
            let leg = self.legs[index];
            let previous = moved.get(leg.previous as usize).copied().unwrap_or(NONE);
            moved[index] = previous;
            if self.weight(leg.start, leg.end) > Time::ZERO {
                (self.legs[kept], moved[index]) = (Leg { previous, ..leg }, kept as u32);
                kept += 1;
            }
        }
        self.legs.truncate(kept);
        moved
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cargo(bytes: u64) -> Cargo {
        let end = Endpoint::Rank(0);
        Cargo { from: end, to: end, path: Path::Standard, bytes, rate_cap: Rate::UNLIMITED, lag: Time::ZERO }
    }

    /// Four chains, each of 3,000 legs that take 1 ns and 3 ns by turns, beside as many dead ends.
    fn grow(budget: usize) -> (Legs, [History; 4]) {
        let (mut legs, mut chains) = (Legs::new(budget), [History::default(); 4]);
        for nanos in [1, 3].repeat(1_500) {
            for chain in &mut chains {
                let end = chain.end + Time::nanos(nanos);
                legs.extend(chain, &cargo(0), end, false);
                *chain = legs.extend(chain, &cargo(nanos), end, true);
            }
            if legs.is_due_for_collection() {
                legs.collect(chains.iter_mut());
            }
            assert!(legs.legs.len() <= 2 * budget + 8);
        }
        (legs, chains)
    }

    #[test]
    fn a_chain_within_the_budget_is_kept_whole() {
        let (legs, chains) = grow(12_000);
        let sizes: Vec<_> = legs.of(&chains[2]).iter().map(|leg| leg.cargo.bytes).collect();
        assert_eq!((legs.is_sampled(), sizes), (false, [1, 3].repeat(1_500)));
    }

    #[test]
    fn a_longer_chain_is_sampled_evenly_in_time() {
        let (legs, chains) = grow(2_000);
        let time_of = |bytes| {
            let kept = legs.of(&chains[2]).into_iter().filter(|leg| leg.cargo.bytes == bytes);
            kept.map(|leg| legs.weight(leg.start, leg.end).0 as f64).sum::<f64>()
        };
        assert!(legs.is_sampled());
        assert!((time_of(1) / 1.5e6 - 1.0).abs() < 0.1 && (time_of(3) / 4.5e6 - 1.0).abs() < 0.1);
    }
}
