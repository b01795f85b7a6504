//! The `flow` model: every link is shared max-min fairly among the transfers that cross it.
//!
//! A flow alone on its path only marks its links and sets a timer. Flows that meet go to the
//! [`solver`].

mod filling;
mod flows;
mod shared_link;
mod solver;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::model::{Model, record_of};
use super::routing::Router;
use super::usage::UsageRecorder;
use super::{LinkId, LinkUsage, Machine, Notice, Path, Transfer};
use crate::engine::Time;
use crate::input::{Fraction, InputError};
use flows::{Company, Flows};
use solver::Solver;

const LARGEST_TOLERANCE: f64 = 0.25;

/// Options of `model: flow`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct FlowConfig {
    /// The share of its bytes by which a transfer may run ahead of or behind exact sharing.
    /// 1% by default; 0 is exact.
    pub tolerance: Fraction,
}

impl Default for FlowConfig {
    fn default() -> Self {
        Self { tolerance: Fraction(0.01) }
    }
}

impl FlowConfig {
    pub(super) fn check(self) -> Result<(), InputError> {
        if !(0.0..=LARGEST_TOLERANCE).contains(&self.tolerance.0) {
            let problem =
                format!("{}% would let links carry far more than they can", self.tolerance.0 * 100.0);
            return Err(
                InputError::new(problem, "write from 0 to 25%; the default is 1%").at_key("flow.tolerance")
            );
        }
        Ok(())
    }
}

/// A link's user is one of these two, or else 1 more than the id of a flow that is alone on its
/// whole path. A table of free links is then untouched zero pages.
const FREE: u32 = 0;
const SOLVER: u32 = u32::MAX;

pub(super) struct FlowModel {
    machine: Arc<Machine>,
    router: Router,
    usage: Option<UsageRecorder>,
    /// By link id.
    users: Vec<u32>,
    /// By link id: 1 more than its index in the solver, or 0 if it has never been shared.
    places: Vec<u32>,
    flows: Flows,
    /// Of each flow's path.
    latencies: Vec<Time>,
    solver: Solver,
    /// The instant of the changes that the solver has yet to settle.
    unsettled: Option<Time>,
    /// Room for the longest path.
    route: Vec<LinkId>,
}

impl FlowModel {
    pub fn new(machine: Arc<Machine>) -> Self {
        Self {
            router: Router::new(&machine),
            usage: None,
            users: vec![FREE; machine.link_count() as usize],
            places: vec![0; machine.link_count() as usize],
            flows: Flows::default(),
            latencies: Vec::new(),
            solver: Solver::new(machine.spec().flow.tolerance.0),
            unsettled: None,
            route: vec![0; machine.most_hops()],
            machine,
        }
    }

    /// Hands a flow to the solver, and with it the lone flows that it meets.
    fn share(&mut self, now: Time, id: u32, hops: usize) {
        for position in 0..hops {
            let user = self.users[self.route[position] as usize];
            if user != FREE && user != SOLVER {
                self.enter_solver(now, user - 1);
            }
        }
        self.flows.defer_timer(id);
        self.enter_solver(now, id);
        self.unsettled = Some(now);
    }

    fn enter_solver(&mut self, now: Time, id: u32) {
        for link in self.flows.path_mut(id) {
            let place = &mut self.places[*link as usize];
            if *place == 0 {
                *place = self.solver.open(*link, self.machine.link(*link).bandwidth) + 1;
            }
            self.users[*link as usize] = SOLVER;
            *link = *place - 1;
        }
        self.solver.join(now, id, &mut self.flows);
    }

    #[inline]
    fn finish(&mut self, now: Time, id: u32, notices: &mut Vec<Notice>) {
        if self.flows[id].company != Company::Lone {
            self.solver.leave(now, id, &self.flows, |link| self.users[link as usize] = FREE);
            self.unsettled = Some(now);
        } else {
            self.flows.path(id).iter().for_each(|&link| self.users[link as usize] = FREE);
        }
        if let Some(usage) = &mut self.usage {
            usage.left(now, id);
        }
        notices.extend_from_slice(&[
            Notice::Left { id },
            Notice::Arrives { id, at: now + self.latencies[id as usize] },
        ]);
    }

    /// Finishes the flows of the first instant up to `limit` at which any is due.
    #[inline]
    fn finish_due(&mut self, limit: Time, notices: &mut Vec<Notice>) -> Option<Time> {
        let mut noticed = None;
        while let Some((now, id)) = self.flows.pop_finished(noticed.unwrap_or(limit)) {
            self.finish(now, id, notices);
            noticed = Some(now);
        }
        noticed
    }
}

impl Model for FlowModel {
    fn start(&mut self, now: Time, transfer: &Transfer) {
        let Transfer { id, from, to, bytes, .. } = *transfer;
        let path = self.router.choose(&self.machine, transfer, |link| match self.users[link as usize] {
            FREE => 0,
            SOLVER => self.solver.flows_on(self.places[link as usize] - 1),
            _ => 1,
        });
        if let Some(usage) = &mut self.usage {
            usage.started(&self.machine, now, transfer, path);
        }
        let (mut latency, mut cap, mut met) = (Time::ZERO, transfer.rate_cap, FREE);
        let (users, route, mut hops) = (&self.users[..], &mut self.route[..], 0);
        self.machine.walk(
            from,
            to,
            path,
            #[inline(always)]
            |hop| {
                latency += hop.latency;
                cap = cap.min(hop.bandwidth);
                if hop.can_limit {
                    met |= users[hop.link as usize];
                    route[hops] = hop.link;
                    hops += 1;
                }
            },
        );
        let hops = if bytes > 0 { hops } else { 0 };
        *record_of(&mut self.latencies, id) = latency;
        self.flows.begin(now, id, &self.route, hops, bytes, cap.as_bytes_per_sec());
        if met != FREE && hops > 0 {
            return self.share(now, id, hops);
        }
        self.route[..hops].iter().for_each(|&link| self.users[link as usize] = id + 1);
        self.flows.set_lone_timer(id);
    }

    fn advance(&mut self, horizon: Time, notices: &mut Vec<Notice>) -> Option<Time> {
        loop {
            let due = self.unsettled.or(self.solver.next_review()).filter(|&due| due <= horizon);
            // Flows that finish at the instant of a solution belong in its batch of changes.
            if let Some(now) = self.finish_due(due.unwrap_or(horizon), notices) {
                return Some(now);
            }
            self.solver.settle(due?, &mut self.flows);
            self.flows.set_deferred_timers();
            self.unsettled = None;
        }
    }

    fn record_usage(&mut self) {
        self.usage = Some(UsageRecorder::new(&self.machine));
    }

    fn path_of(&mut self, transfer: &Transfer) -> Path {
        self.usage.as_ref().map_or(Path::Standard, |usage| usage.path_of(transfer.id))
    }

    fn take_usage(&mut self) -> Vec<LinkUsage> {
        self.usage.take().map_or_else(Vec::new, |usage| usage.links)
    }
}
