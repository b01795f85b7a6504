//! The `flow` model: every link is shared max-min fairly among the transfers that cross it.
//!
//! A flow alone on its path only marks its links and sets a timer. Flows that meet go to the
//! [`solver`].

mod flows;
mod solver;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::model::Model;
use super::routing::Router;
use super::usage::UsageRecorder;
use super::{LinkId, LinkUsage, Machine, Notice, Transfer};
use crate::engine::Time;
use crate::input::{Fraction, InputError};
use flows::{Flows, Phase};
use solver::Solver;

const LARGEST_TOLERANCE: f64 = 0.25;

/// Options of `model: flow`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct FlowConfig {
    /// How far a link's load may drift from its bandwidth before it is shared out again.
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

/// Who uses a link, packed so that a table of free links is untouched zero pages.
#[derive(Clone, Copy)]
enum User {
    Nobody,
    /// A flow that is alone on its whole path.
    Lone(u32),
    /// The solver, under this index.
    Solver(u32),
}

const FREE: u32 = 0;
const IN_SOLVER: u32 = 1 << 31;

impl User {
    #[inline]
    fn unpack(word: u32) -> Self {
        match word {
            FREE => Self::Nobody,
            IN_SOLVER.. => Self::Solver(word - IN_SOLVER),
            _ => Self::Lone(word - 1),
        }
    }

    #[inline]
    fn pack(self) -> u32 {
        match self {
            Self::Nobody => FREE,
            Self::Lone(id) => id + 1,
            Self::Solver(index) => index + IN_SOLVER,
        }
    }
}

pub(super) struct FlowModel {
    machine: Arc<Machine>,
    router: Router,
    usage: Option<UsageRecorder>,
    /// A packed [`User`] for each link.
    users: Vec<u32>,
    flows: Flows,
    solver: Solver,
    /// The instant of the changes that the solver has yet to settle.
    unsettled: Option<Time>,
    route: Vec<LinkId>,
}

impl FlowModel {
    pub fn new(machine: Arc<Machine>) -> Self {
        Self {
            router: Router::new(&machine),
            usage: None,
            users: vec![FREE; machine.link_count() as usize],
            flows: Flows::default(),
            solver: Solver::new(machine.spec().flow.tolerance.0),
            unsettled: None,
            route: Vec::new(),
            machine,
        }
    }

    /// Hands a flow to the solver, and with it the lone flows that it meets.
    fn share(&mut self, now: Time, id: u32) {
        for position in 0..self.flows.path(id).len() {
            let link = self.flows.path(id)[position];
            if let User::Lone(other) = User::unpack(self.users[link as usize]) {
                self.enter_solver(now, other);
            }
        }
        self.enter_solver(now, id);
        self.unsettled = Some(now);
    }

    fn enter_solver(&mut self, now: Time, id: u32) {
        for link in self.flows.path_mut(id) {
            let user = &mut self.users[*link as usize];
            *link = match User::unpack(*user) {
                User::Solver(index) => index,
                _ => self.solver.open(*link, self.machine.link(*link).bandwidth),
            };
            *user = User::Solver(*link).pack();
        }
        self.solver.join(now, id, &mut self.flows);
    }

    #[inline]
    fn finish(&mut self, now: Time, id: u32, notices: &mut Vec<Notice>) {
        if self.flows[id].phase == Phase::Lone {
            for &link in self.flows.path(id) {
                self.users[link as usize] = FREE;
            }
        } else {
            self.solver.leave(id, &self.flows, |link| self.users[link as usize] = FREE);
            self.unsettled = Some(now);
        }
        let at = now + self.flows.end(id);
        if let Some(usage) = &mut self.usage {
            usage.left(now, id);
        }
        notices.extend([Notice::Left { id }, Notice::Arrives { id, at }]);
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
        let path = self.router.choose(&self.machine, transfer, |link| {
            match User::unpack(self.users[link as usize]) {
                User::Nobody => 0,
                User::Lone(_) => 1,
                User::Solver(index) => self.solver.flows_on(index),
            }
        });
        if let Some(usage) = &mut self.usage {
            usage.started(&self.machine, now, transfer, path);
        }
        let (mut latency, mut cap, mut met) = (Time::ZERO, transfer.rate_cap, FREE);
        self.route.clear();
        self.machine.walk(from, to, path, |hop| {
            latency += hop.latency;
            cap = cap.min(hop.bandwidth);
            if hop.can_limit && bytes > 0 {
                met |= self.users[hop.link as usize];
                self.route.push(hop.link);
            }
        });
        self.flows.begin(now, id, &self.route, bytes, cap, latency);
        if met != FREE {
            self.flows.defer_timer(id);
            self.share(now, id);
            return;
        }
        for &link in &self.route {
            self.users[link as usize] = User::Lone(id).pack();
        }
        self.flows.set_timer(id);
    }

    fn advance(&mut self, horizon: Time, notices: &mut Vec<Notice>) -> Option<Time> {
        if let Some(now) = self.unsettled {
            // Whatever else this instant holds belongs in the same batch of changes.
            if self.finish_due(now, notices).is_some() {
                return Some(now);
            }
            self.solver.settle(now, &mut self.flows);
            self.flows.set_deferred_timers();
            self.unsettled = None;
        }
        self.finish_due(horizon, notices)
    }

    fn record_usage(&mut self) {
        self.usage = Some(UsageRecorder::new(&self.machine));
    }

    fn take_usage(&mut self) -> Vec<LinkUsage> {
        self.usage.take().map_or_else(Vec::new, |usage| usage.links)
    }
}
