//! Max-min fair rates, found locally.
//!
//! Each link has a level, and a flow runs at the lowest level on its path. Rates are max-min fair
//! when no link is overloaded and every link with a finite level is full. The links that have
//! drifted from that are shared out together, which may in turn disturb their neighbours.

use std::cmp::Reverse;

use priority_queue::PriorityQueue;
use rustc_hash::FxBuildHasher;

use super::filling::Filling;
use super::flows::{Company, Flows};
use super::shared_link::{Member, ROUNDING, SharedLink, State, Verdict, lesser};
use crate::engine::{Rate, Time};
use crate::network::LinkId;
use crate::network::model::record_of;

/// A link with more flows is crowded, unless the tolerance is 0.
const FEW_FLOWS: u32 = 16;
/// Added to a flow's ticket while it waits for its new rate.
pub(super) const UNRATED: u32 = 1;

pub(super) struct Solver {
    pub tolerance: f64,
    few_flows: u32,
    population: u32,
    pub links: Vec<SharedLink>,
    /// By flow id. They are even, and apart from the flows because they are read far more often.
    pub tickets: Vec<u32>,
    pub listed: Vec<u32>,
    /// When each link that awaits a review gets it. A link's new time replaces its old one.
    reviews: PriorityQueue<u32, Reverse<Time>, FxBuildHasher>,
    pub filling: Filling,
}

impl Solver {
    pub fn new(tolerance: f64) -> Self {
        Self {
            tolerance: tolerance.max(ROUNDING),
            few_flows: if tolerance > ROUNDING { FEW_FLOWS } else { u32::MAX },
            population: 0,
            links: Vec::new(),
            tickets: Vec::new(),
            listed: Vec::new(),
            reviews: PriorityQueue::default(),
            filling: Filling::default(),
        }
    }

    /// Starts to track a link, and returns its index.
    pub fn open(&mut self, id: LinkId, capacity: Rate) -> u32 {
        self.links.push(SharedLink::new(id, capacity.as_bytes_per_sec()));
        self.links.len() as u32 - 1
    }

    pub fn flows_on(&self, index: u32) -> u32 {
        self.links[index as usize].flows
    }

    /// Takes in a flow that has so far run at its cap.
    #[inline]
    pub fn join(&mut self, now: Time, id: u32, flows: &mut Flows) {
        let levels = flows.path(id).iter().map(|&index| self.links[index as usize].level);
        let (rate, bytes) = (levels.fold(flows[id].cap, lesser), flows[id].bytes);
        flows[id].company = Company::Shared;
        flows.set_rate(now, id, rate, 0.0);
        self.population += 1;
        let member = Member { id, ticket: *record_of(&mut self.tickets, id) };
        for &index in flows.path(id) {
            let link = &mut self.links[index as usize];
            if link.members.len() > 2 * link.flows as usize + FEW_FLOWS as usize {
                link.members.retain(|member| self.tickets[member.id as usize] == member.ticket);
            }
            link.members.push(member);
            (link.flows, link.last_join) = (link.flows + 1, now.0 as f64);
            link.smallest = lesser(link.smallest, bytes);
            if link.flows > self.few_flows && !link.is_crowded {
                link.is_crowded = true;
                link.open_account(now.0 as f64);
            }
            self.change_crowd(now, index, rate);
        }
    }

    /// Lets a flow go, and reports each link that it leaves empty.
    #[inline]
    pub fn leave(&mut self, now: Time, id: u32, flows: &Flows, mut emptied: impl FnMut(LinkId)) {
        self.tickets[id as usize] = self.tickets[id as usize].wrapping_add(2 * UNRATED);
        self.population -= 1;
        for &index in flows.path(id) {
            let link = &mut self.links[index as usize];
            link.flows -= 1;
            if link.flows > 0 {
                self.change_crowd(now, index, -flows[id].rate);
            } else {
                link.clear();
                emptied(link.id);
            }
        }
    }

    #[inline]
    fn change_crowd(&mut self, now: Time, index: u32, change: f64) {
        let link = &mut self.links[index as usize];
        link.change_load(now.0 as f64, change);
        if link.state == State::Calm
            && link.has_drifted(if link.is_crowded { self.tolerance } else { ROUNDING })
        {
            link.state = State::Disturbed;
            self.listed.push(index);
        }
    }

    #[inline]
    pub fn next_review(&self) -> Option<Time> {
        self.reviews.peek().map(|(_, at)| at.0)
    }

    /// Looks at the links that are disturbed or due for review, until all are within the tolerance.
    pub fn settle(&mut self, now: Time, flows: &mut Flows) {
        while let Some((index, Reverse(at))) = self.reviews.pop_if(|_, at| at.0 <= now) {
            let link = &mut self.links[index as usize];
            if link.review == at {
                link.review = Time::MAX;
                if link.state == State::Calm {
                    link.state = State::Disturbed;
                    self.listed.push(index);
                }
            }
        }
        let mut visited = 0;
        while self.choose_region(now) {
            // Exact changes ripple far, and once they have spread one pass over all is cheaper.
            let reach_all = self.tolerance == ROUNDING && visited > self.population / 4;
            visited += self.fill_region(now, reach_all, flows);
        }
    }

    /// Says whether any of the disturbed links is to be shared out now.
    fn choose_region(&mut self, now: Time) -> bool {
        for index in self.listed.drain(..) {
            let link = &mut self.links[index as usize];
            let verdict = link.verdict(now, self.tolerance);
            link.state = State::Calm;
            match verdict {
                Verdict::Leave => {}
                Verdict::FillNow => self.filling.region.push(index),
                Verdict::ReviewAt(at) => {
                    link.review = at;
                    self.reviews.push(index, Reverse(at));
                }
            }
        }
        !self.filling.region.is_empty()
    }
}
