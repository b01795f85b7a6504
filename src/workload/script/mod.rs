//! The steps that YAML itself spells out: collectives, patterns, compute, sequences and overlaps.

mod collective;
mod config;
mod counts;
mod counts_file;
mod op_name;
mod pattern;
mod payload;
mod perform;
mod plan;
mod sizes;

pub use config::ScriptStep;
pub use op_name::OpName;
pub use sizes::SizeRange;

use self::plan::{Action, Kind, Scope};
use super::{Application, Cast, Effort, Memory, Run};
use crate::mpi_api::{self, Setup};
use crate::network::Machine;
use crate::sumi::Failure;
use crate::sumi::observer::SharedObserver;

/// A step at one size, for a known number of ranks.
pub struct Script {
    ranks: u32,
    action: Action,
    scopes: Vec<Scope>,
}

impl Application for Script {
    fn run(&self, setup: &Setup, observer: Option<SharedObserver>) -> Result<Run, Failure> {
        let program = self.program();
        let outcome = mpi_api::run(setup, observer, |world| {
            world.promise_named_sources();
            program(world)
        });
        outcome.map(Run::from)
    }

    fn cast(&self, _ranks: u32) -> Result<Cast<'_>, Failure> {
        Ok(Cast { rank: Box::new(self.program()), conclude: Box::new(|_| Ok(Vec::new())) })
    }

    fn memory(&self, setup: &Setup) -> Memory {
        let (each, ranks) = (rank_memory(&self.action, setup.payload), setup.machine.ranks().into());
        Memory { certain: each.certain.saturating_mul(ranks), possible: each.possible.saturating_mul(ranks) }
    }

    fn effort(&self, setup: &Setup) -> Effort {
        self.effort_of(&self.action, &setup.machine)
    }
}

impl Script {
    fn effort_of(&self, action: &Action, machine: &Machine) -> Effort {
        let call = |bytes: f64| Effort::of_call(self.ranks, bytes, machine);
        let all = |actions: &[Action], with: fn(Effort, Effort) -> Effort| {
            actions.iter().map(|action| self.effort_of(action, machine)).fold(Effort::default(), with)
        };
        let once = match &action.kind {
            Kind::Compute(time) => Effort::of_compute(self.ranks, *time),
            Kind::Collective(_, collective) => {
                call(collective.least_bytes() * f64::from(self.ranks / collective.ranks))
            }
            Kind::Pattern(_, pattern, size) => {
                call((pattern.width() * u64::from(self.ranks)).max(1) as f64 * *size as f64)
            }
            Kind::Sequence(actions) => all(actions, Effort::then),
            Kind::Overlap(actions) => all(actions, Effort::beside),
        };
        once.times(action.repeat.into())
    }
}

fn rank_memory(action: &Action, payload: bool) -> Memory {
    let combine = |actions: &[Action], with: fn(u64, u64) -> u64| {
        let needs = actions.iter().map(|action| rank_memory(action, payload));
        needs.fold(Memory::default(), |one, other| Memory {
            certain: with(one.certain, other.certain),
            possible: with(one.possible, other.possible),
        })
    };
    match &action.kind {
        Kind::Compute(_) => Memory::default(),
        Kind::Collective(_, collective) => collective.memory(payload),
        Kind::Pattern(_, pattern, size) => {
            Memory { certain: pattern.width() * size * u64::from(payload), possible: 0 }
        }
        Kind::Sequence(actions) => combine(actions, u64::max),
        Kind::Overlap(actions) => combine(actions, u64::saturating_add),
    }
}
