//! Max-min fair rates, found locally.
//!
//! Each link has a level, and a flow runs at the lowest level on its path. Rates are max-min fair
//! when no link is overloaded and every link with a finite level is full. A link that drifts from
//! that by more than the tolerance is water-filled, which may in turn disturb its neighbours.

use std::collections::VecDeque;
use std::mem;

use super::flows::{Flows, Phase};
use crate::engine::{Rate, Time};
use crate::network::LinkId;

/// Drift that is only rounding.
const ROUNDING: f64 = 1e-11;
/// A link with so few flows is cheap to fill, so any arrival or departure does it.
const FEW_FLOWS: u32 = 16;

#[derive(Clone, Copy)]
struct Member {
    id: u32,
    generation: u32,
}

#[derive(Default)]
struct SharedLink {
    id: LinkId,
    capacity: f64,
    load: f64,
    flows: u32,
    queued: bool,
    /// Flows that have left stay listed until the next pass over the list.
    members: Vec<Member>,
}

pub(super) struct Solver {
    tolerance: f64,
    links: Vec<SharedLink>,
    /// In bytes per second, and infinite on a link with room to spare. Apart from the links
    /// because it is read far more often.
    levels: Vec<f64>,
    closed: Vec<u32>,
    drifted: VecDeque<u32>,
    /// For each flow of the link being filled, the rate that the rest of its path allows.
    limits: Vec<f64>,
}

impl Solver {
    pub fn new(tolerance: f64) -> Self {
        Self {
            tolerance: tolerance.max(ROUNDING),
            links: Vec::new(),
            levels: Vec::new(),
            closed: Vec::new(),
            drifted: VecDeque::new(),
            limits: Vec::new(),
        }
    }

    /// Starts to track a link, and returns its index.
    #[inline]
    pub fn open(&mut self, id: LinkId, capacity: Rate) -> u32 {
        let index = self.closed.pop().unwrap_or_else(|| {
            self.links.push(SharedLink::default());
            self.levels.push(f64::INFINITY);
            self.links.len() as u32 - 1
        });
        let link = &mut self.links[index as usize];
        (link.id, link.capacity) = (id, capacity.as_bytes_per_sec());
        index
    }

    pub fn flows_on(&self, index: u32) -> u32 {
        self.links[index as usize].flows
    }

    /// Takes in a flow that has so far run at its cap.
    #[inline]
    pub fn join(&mut self, now: Time, id: u32, flows: &mut Flows) {
        let rate = self.rate(id, flows);
        let flow = &mut flows[id];
        flow.phase = Phase::Shared;
        let (member, cap) = (Member { id, generation: flow.generation }, flow.cap);
        if rate < cap {
            flows.stretch(now, id, cap / rate);
        }
        for &index in flows.path(id) {
            let link = &mut self.links[index as usize];
            if link.members.len() > 2 * link.flows as usize + FEW_FLOWS as usize {
                link.members.retain(|member| flows[member.id].generation == member.generation);
            }
            link.members.push(member);
            link.flows += 1;
            self.change_crowd(index, rate);
        }
    }

    /// Lets a flow go, and reports each link that it leaves empty.
    #[inline]
    pub fn leave(&mut self, id: u32, flows: &Flows, mut emptied: impl FnMut(LinkId)) {
        let rate = self.rate(id, flows);
        for &index in flows.path(id) {
            let link = &mut self.links[index as usize];
            link.flows -= 1;
            if link.flows > 0 {
                self.change_crowd(index, -rate);
                continue;
            }
            emptied(link.id);
            link.members.clear();
            link.load = 0.0;
            self.levels[index as usize] = f64::INFINITY;
            self.closed.push(index);
        }
    }

    pub fn settle(&mut self, now: Time, flows: &mut Flows) {
        while let Some(index) = self.drifted.pop_front() {
            if self.has_drifted(index, ROUNDING) {
                self.fill(now, index, flows);
            }
            self.links[index as usize].queued = false;
        }
    }

    #[inline]
    fn rate(&self, id: u32, flows: &Flows) -> f64 {
        let levels = flows.path(id).iter().map(|&index| self.levels[index as usize]);
        levels.fold(flows[id].cap, lesser)
    }

    #[inline]
    fn change_crowd(&mut self, index: u32, change: f64) {
        let is_cheap = self.links[index as usize].flows <= FEW_FLOWS;
        self.change_load(index, change, if is_cheap { ROUNDING } else { self.tolerance });
    }

    #[inline]
    fn change_load(&mut self, index: u32, change: f64, tolerance: f64) {
        self.links[index as usize].load += change;
        if !self.links[index as usize].queued && self.has_drifted(index, tolerance) {
            self.links[index as usize].queued = true;
            self.drifted.push_back(index);
        }
    }

    #[inline]
    fn has_drifted(&self, index: u32, tolerance: f64) -> bool {
        let link = &self.links[index as usize];
        let (excess, slack) = (link.load - link.capacity, link.capacity * tolerance);
        excess > slack || (excess < -slack && self.levels[index as usize] < f64::INFINITY)
    }

    /// Gives the link the level at which it is just full, and its flows their new rates.
    fn fill(&mut self, now: Time, index: u32, flows: &mut Flows) {
        let old = mem::replace(&mut self.levels[index as usize], f64::INFINITY);
        let mut members = mem::take(&mut self.links[index as usize].members);
        let mut limits = mem::take(&mut self.limits);
        limits.clear();
        members.retain(|member| {
            let is_present = flows[member.id].generation == member.generation;
            if is_present {
                limits.push(self.rate(member.id, flows));
            }
            is_present
        });
        let (level, load) = water_level(self.links[index as usize].capacity, &limits);
        self.levels[index as usize] = level;
        for (member, &limit) in members.iter().zip(&limits) {
            let (before, after) = (lesser(limit, old), lesser(limit, level));
            if before != after {
                flows.stretch(now, member.id, before / after);
                for &other in flows.path(member.id) {
                    self.change_load(other, after - before, self.tolerance);
                }
            }
        }
        let link = &mut self.links[index as usize];
        (link.members, link.load, self.limits) = (members, load, limits);
    }
}

/// One instruction, which `f64::min` with its care for NaN is not.
#[inline]
fn lesser(one: f64, other: f64) -> f64 {
    if other < one { other } else { one }
}

/// The level at which flows with these limits fill `capacity`, infinite if they all fit, and
/// their load at that level.
fn water_level(capacity: f64, limits: &[f64]) -> (f64, f64) {
    let mut level = capacity / limits.len() as f64;
    let mut known_below = 0;
    loop {
        let below = limits.iter().filter(|&&limit| limit <= level);
        let (count, used) = below.fold((0, 0.0), |(count, used), limit| (count + 1, used + limit));
        if count == limits.len() {
            return (f64::INFINITY, used);
        }
        if count <= known_below {
            return (level, capacity);
        }
        known_below = count;
        level = (capacity - used) / (limits.len() - count) as f64;
    }
}
