//! One measurement: a step at one size, on its machine.

use std::sync::Arc;

use itertools::Itertools;

use super::presets::Checked;
use super::results::name_all;
use super::{Collective, StepResult};
use crate::engine::Time;
use crate::input::{InputError, check_memory, memory_if_scarce};
use crate::mpi_api::{Outcome, Setup};
use crate::network::MOST_PARTS;
use crate::sumi::observer::SharedObserver;
use crate::sumi::{Failure, first_few};
use crate::workload::{Application, Label, Memory, Run};

/// The least that a rank's task and mailbox take, and the most with its messages and links.
const RANK_MEMORY: Memory = Memory { certain: 400, possible: 1_000 };
const FEWER_RANKS: &str = "use fewer ranks";

/// Asked before the machine is built, which for millions of ranks itself takes time and memory.
pub(super) fn check_ranks(ranks: u32) -> Result<(), InputError> {
    let checked = match ranks {
        ..=MOST_PARTS => check_memory(
            format_args!("a run of {ranks} ranks"),
            u64::from(ranks) * RANK_MEMORY.certain,
            FEWER_RANKS,
        ),
        _ => Err(InputError::new(format!("there may be at most {MOST_PARTS} ranks"), FEWER_RANKS)),
    };
    checked.map_err(|error| error.at_key("ranks"))
}

pub struct Case {
    /// The place in `workload` of the step that it comes from.
    pub step: usize,
    pub label: Label,
    pub setup: Setup,
    pub(super) application: Arc<dyn Application>,
}

impl Case {
    pub(super) fn key(&self) -> String {
        if self.label.op == "jobs" { "jobs".to_owned() } else { format!("workload[{}]", self.step) }
    }

    fn memory(&self) -> Memory {
        let (own, ranks) = (self.application.memory(&self.setup), u64::from(self.setup.machine.ranks()));
        Memory {
            certain: own.certain.saturating_add(ranks * RANK_MEMORY.certain),
            possible: own.possible.saturating_add(ranks * RANK_MEMORY.possible),
        }
    }

    /// How many runs like this one fit in half of the host's memory, up to `threads`.
    pub(super) fn room(&self, threads: usize) -> usize {
        let Memory { certain, possible } = self.memory();
        let most = certain.saturating_add(possible);
        match memory_if_scarce(most.saturating_mul(threads as u64)) {
            Some(memory) => threads.min((memory / 2 / most) as usize).max(1),
            None => threads,
        }
    }

    /// Refuses what surely cannot fit or end.
    pub(super) fn check_limits(&self) -> Result<(), InputError> {
        let remedy =
            if self.setup.payload { "set `payload: false`; times stay the same" } else { FEWER_RANKS };
        let checked = check_memory(&self.label, self.memory().certain, remedy);
        checked
            .and_then(|()| self.application.effort(&self.setup).check())
            .map_err(|error| error.at_key(self.key()))
    }

    pub(super) fn run(
        &self,
        observer: Option<SharedObserver>,
        checked: &Checked,
    ) -> Result<StepResult, Failure> {
        let Run { outcome, mut notes, jobs } = self.application.run(&self.setup, observer)?;
        notes.extend(outcome_notes(&outcome).chain(self.machine_notes(&outcome, checked)));
        let parts = u64::from(self.label.repeat) * u64::from(self.label.legs);
        let each = |whole: Time| Time((whole.0 + parts / 2) / parts);
        let (elapsed, label) = (outcome.slowest(), self.label.clone());
        let moves = label.total > 0 && elapsed > Time::ZERO;
        let bandwidth = moves.then(|| label.total as f64 * parts as f64 / elapsed.as_secs_f64());
        let collectives: Vec<_> = outcome.usage.iter().map(Collective::from).collect();
        Ok(StepResult {
            step: self.step,
            ranks: self.setup.machine.ranks(),
            algorithm: name_all(label.op, &collectives, |used| &used.algorithm),
            collectives,
            time: each(elapsed),
            mean_time: each(outcome.mean()),
            elapsed,
            messages: outcome.messages,
            bytes: outcome.bytes,
            algorithm_bandwidth: bandwidth,
            bus_bandwidth: bandwidth.map(|bandwidth| bandwidth * label.bus_factor),
            notes,
            jobs,
            details: Default::default(),
            label,
        })
    }

    fn machine_notes(&self, outcome: &Outcome, checked: &Checked) -> impl Iterator<Item = String> {
        let machine = &self.setup.machine;
        let nodes = machine.ranks().div_ceil(machine.slots_per_node());
        let runs_mpi = outcome.usage.iter().any(|used| !used.choice.algorithm().is_nccl());
        let skips_gpu = (runs_mpi && machine.gpu().launch > Time::ZERO).then_some(
            "MPI's algorithms pay none of the costs in `machine.gpu`, so they look too quick here",
        );
        let extrapolations = checked.notes(nodes, machine.ranks(), self.label.size, self.label.total);
        extrapolations.chain(machine.note().into_iter().chain(skips_gpu).map(str::to_owned).collect_vec())
    }
}

fn outcome_notes(outcome: &Outcome) -> impl Iterator<Item = String> {
    let fallbacks =
        outcome.usage.iter().filter_map(|used| Some(format!("{} with {}", used.op, used.fallback?)));
    let left =
        outcome.unmatched.iter().map(|left| format!("rank {} left {left}", left.owner())).collect_vec();
    let replaced = outcome.usage.iter().filter_map(|used| used.choice.fallback().map(str::to_owned));
    fallbacks
        .chain(replaced)
        .unique()
        .chain((!left.is_empty()).then(|| format!("never matched: {}", first_few(&left, "; "))))
}
