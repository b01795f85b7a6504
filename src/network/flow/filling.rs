//! Shares out a region of links by progressive filling, while all other links keep their levels.
//!
//! The water rises on all of the region's flows at once. A flow gets its rate when one of its links
//! is full, or when it meets a limit from outside the region.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use super::flows::{Company, Flows};
use super::shared_link::{Member, State, lesser};
use super::solver::{Solver, UNRATED};
use crate::engine::Time;

/// A height at which the water may stop for some flows. The bits of positive numbers sort as they do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mark {
    height: u64,
    what: Stop,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stop {
    /// This link is full here or higher.
    Link(u32),
    /// This flow is held here, by its cap or by a link outside the region.
    Flow(u32),
}

impl Mark {
    #[inline]
    fn new(height: f64, what: Stop) -> Self {
        Self { height: height.to_bits(), what }
    }
}

/// Kept between solutions for the sake of its storage.
#[derive(Default)]
pub(super) struct Filling {
    pub region: Vec<u32>,
    /// Highest first. Most marks never move, and sorting them beats a heap.
    marks: Vec<Mark>,
    raised: BinaryHeap<Reverse<Mark>>,
    unrated: u32,
    reach_all: bool,
    /// Room for the flows of one link.
    batch: Vec<u32>,
}

impl Filling {
    #[inline]
    fn pop_lowest(&mut self) -> Option<Mark> {
        match (self.marks.last(), self.raised.peek()) {
            (Some(mark), Some(Reverse(raised))) if mark.height <= raised.height => self.marks.pop(),
            (_, None) => self.marks.pop(),
            _ => self.raised.pop().map(|raised| raised.0),
        }
    }

    #[inline]
    fn lowest_height(&self) -> u64 {
        let first = self.marks.last().map_or(u64::MAX, |mark| mark.height);
        self.raised.peek().map_or(first, |raised| raised.0.height.min(first))
    }
}

impl Solver {
    /// With `reach_all` the region grows to every link that flows connect it to. Returns how many
    /// flows were given a rate.
    pub(super) fn fill_region(&mut self, now: Time, reach_all: bool, flows: &mut Flows) -> u32 {
        self.filling.reach_all = reach_all;
        self.survey(now.0 as f64, flows);
        let visited = self.filling.unrated;
        self.filling.marks.sort_unstable_by_key(|mark| Reverse(mark.height));
        while self.filling.unrated > 0
            && let Some(Mark { height, what }) = self.filling.pop_lowest()
        {
            match what {
                Stop::Link(index) => self.reach_link(now, index, flows),
                Stop::Flow(id) if self.tickets[id as usize] & UNRATED != 0 => {
                    self.give_rate(now, id, f64::from_bits(height), 0.0, flows);
                }
                Stop::Flow(_) => {}
            }
        }
        self.filling.marks.clear();
        self.filling.raised.clear();
        self.filling.region.drain(..).for_each(|index| self.links[index as usize].end_fill(now.0 as f64));
        visited
    }

    /// Finds the region's flows and what limits them, and adds the ripe links that they cross.
    fn survey(&mut self, now: f64, flows: &Flows) {
        self.filling.region.iter().for_each(|&index| self.links[index as usize].begin_fill(now));
        let mut batch = mem::take(&mut self.filling.batch);
        let mut surveyed = 0;
        while let Some(&index) = self.filling.region.get(surveyed) {
            surveyed += 1;
            let link = &mut self.links[index as usize];
            let (found, capacity) =
                (enlist(&mut link.members, &mut self.tickets, &mut batch), link.capacity());
            flows.prefetch(found.iter().copied());
            for &id in found {
                let (limit, floor) = self.bounds(now, id, flows);
                if limit <= floor && limit == flows[id].rate {
                    // No link of the region can change it.
                    self.tickets[id as usize] -= UNRATED;
                    self.links[index as usize].set_aside(limit);
                    continue;
                }
                self.filling.unrated += 1;
                if limit < capacity {
                    self.filling.marks.push(Mark::new(limit, Stop::Flow(id)));
                }
            }
            let link = &self.links[index as usize];
            if link.unrated > 0 {
                self.filling.marks.push(Mark::new(link.share(), Stop::Link(index)));
            }
        }
        self.filling.batch = batch;
    }

    /// The most that the links outside the region allow a flow, and the least that those in it do.
    #[inline]
    fn bounds(&mut self, now: f64, id: u32, flows: &Flows) -> (f64, f64) {
        let (mut limit, mut floor, bytes) = (flows[id].cap, f64::INFINITY, flows[id].bytes);
        for &index in flows.path(id) {
            let link = &mut self.links[index as usize];
            if link.state == State::Calm {
                if self.filling.reach_all || link.is_ripe(now, self.tolerance) {
                    link.begin_fill(now);
                    self.filling.region.push(index);
                } else {
                    link.state = State::Adjacent;
                    self.listed.push(index);
                }
            }
            (limit, floor) = (lesser(limit, link.level), lesser(floor, link.floor));
            link.smallest = lesser(link.smallest, bytes);
        }
        (limit, floor)
    }

    /// The water has reached a link's mark, but flows that were held elsewhere may have raised it.
    #[inline]
    fn reach_link(&mut self, now: Time, index: u32, flows: &mut Flows) {
        let link = &mut self.links[index as usize];
        if link.unrated == 0 {
            return;
        }
        let level = link.share();
        if level.to_bits() > self.filling.lowest_height() {
            return self.filling.raised.push(Reverse(Mark::new(level, Stop::Link(index))));
        }
        let (credit, mut batch) =
            (link.credit(now.0 as f64, self.tolerance), mem::take(&mut self.filling.batch));
        let held = still_unrated(&link.members, &self.tickets, &mut batch);
        flows.prefetch(held.iter().copied());
        let company = if link.is_crowded { Company::Crowded } else { Company::Shared };
        for &id in held {
            flows[id].company = company;
            self.give_rate(now, id, level, credit, flows);
        }
        self.filling.batch = batch;
        self.links[index as usize].level = level;
    }

    #[inline(always)]
    fn give_rate(&mut self, now: Time, id: u32, rate: f64, credit: f64, flows: &mut Flows) {
        self.tickets[id as usize] -= UNRATED;
        self.filling.unrated -= 1;
        let change = rate - flows[id].rate;
        flows.set_rate(now, id, rate, credit);
        let now = now.0 as f64;
        flows.path(id).iter().for_each(|&index| self.links[index as usize].book(now, rate, change, credit));
    }
}

// Which members count is as good as random, so these two select them without a branch.

/// Drops the members that have left, and marks as unrated and returns those that were not yet so.
#[inline]
fn enlist<'a>(members: &mut Vec<Member>, tickets: &mut [u32], room: &'a mut Vec<u32>) -> &'a [u32] {
    room.resize(room.len().max(members.len()), 0);
    let (mut kept, mut found) = (0, 0);
    for index in 0..members.len() {
        let member = members[index];
        let ticket = &mut tickets[member.id as usize];
        let is_new = *ticket == member.ticket;
        *ticket += u32::from(is_new) * UNRATED;
        (members[kept], room[found]) = (member, member.id);
        kept += usize::from(*ticket == member.ticket + UNRATED);
        found += usize::from(is_new);
    }
    members.truncate(kept);
    &room[..found]
}

#[inline]
fn still_unrated<'a>(members: &[Member], tickets: &[u32], room: &'a mut [u32]) -> &'a [u32] {
    let mut found = 0;
    for member in members {
        room[found] = member.id;
        found += usize::from(tickets[member.id as usize] & UNRATED != 0);
    }
    &room[..found]
}
