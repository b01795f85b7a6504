//! From a call, and what the user has forced, to a complete choice.

use itertools::{Itertools, iproduct};

use super::config::{Pattern, Settings};
use super::ring::{Release, Ring};
use super::tuning::Tuner;
use super::wiring::Wiring;
use super::{Protocol, TABLE, early_ring};
use crate::input::{Bytes, InputError};
use crate::sumi::{Call, Choice, Library, Op, Team};

const MOST_SLOTS: u64 = 1024;

fn settings(team: &Team) -> &Settings {
    &team.communicator().job.selector.nccl
}

/// NCCL's choice for the ops that it tunes. The others are left to its rules.
pub fn choose(team: &Team, call: &Call) -> Result<Option<Choice>, InputError> {
    if !TABLE[Pattern::Ring as usize].ops.contains(&call.op) || !call.reduction.is_commutative() {
        return Ok(None);
    }
    let (wiring, settings) = (Wiring::of(team), settings(team));
    let tuner = Tuner::new(&wiring.graph, team.port().machine().gpu(), call);
    let Some((pattern, protocol)) =
        tuner.best(iproduct!(settings.patterns.iter(), settings.protocols.iter()))
    else {
        let reasons =
            settings.patterns.iter().map(|pattern| format!("; {}", refusal(&tuner, pattern))).join("");
        let problem = format!("nothing that is allowed can serve this {}{reasons}", call.op);
        let remedy = "allow more, or force an algorithm for one op alone in `mpi.algorithms`";
        return Err(InputError::new(problem, remedy).at_key("mpi.nccl"));
    };
    let choice = Choice::new(&TABLE[pattern as usize]).because("NCCL 2.29: the quickest by its own estimate");
    Ok(Some(complete(choice, team, &tuner, (pattern, protocol))))
}

fn refusal(tuner: &Tuner<'_>, pattern: Pattern) -> String {
    format!("{pattern} {}", tuner.obstacle(pattern).unwrap_or("has none of the protocols allowed"))
}

fn has_protocols(pattern: Pattern) -> bool {
    matches!(pattern, Pattern::Ring | Pattern::Tree)
}

fn complete(
    choice: Choice,
    team: &Team,
    tuner: &Tuner<'_>,
    (pattern, protocol): (Pattern, Protocol),
) -> Choice {
    let forced = choice.arguments().get::<Option<u32>>("channels").or(settings(team).channels);
    let choice = choice.with("channels", forced.unwrap_or_else(|| tuner.channels(pattern, protocol)).into());
    if has_protocols(pattern) { choice.with("protocol", protocol as u64) } else { choice }
}

/// Completes a choice whose algorithm is forced.
pub fn settle(pattern: Pattern, team: &Team, call: &Call, choice: Choice) -> Result<Choice, InputError> {
    let wiring = Wiring::of(team);
    let tuner = Tuner::new(&wiring.graph, team.port().machine().gpu(), call);
    let forced =
        if has_protocols(pattern) { choice.arguments().get("protocol") } else { Some(Protocol::Simple) };
    let protocols = settings(team).protocols.iter().filter(|_| forced.is_none()).chain(forced);
    match tuner.best(protocols.map(|protocol| (pattern, protocol))) {
        Some(option) => Ok(complete(choice, team, &tuner, option)),
        None => Err(InputError::new(refusal(&tuner, pattern), "choose another, such as `nccl-ring`")),
    }
}

pub fn settle_ring(team: &Team, call: &Call, choice: Choice) -> Result<Choice, InputError> {
    let scatters = matches!(call.op, Op::ReduceScatter | Op::ReduceScatterBlock);
    let is_nccl = team.communicator().job.selector.library() == Library::Nccl;
    let usual = if scatters && !is_nccl { Release::Early } else { Release::Current };
    let choice = match choice.arguments().get::<Option<Release>>("release").unwrap_or(usual) {
        Release::Current => settle(Pattern::Ring, team, call, choice)?,
        Release::Early if scatters => {
            let given = choice.arguments();
            let (protocol, rings) = early_ring::choose(
                &Wiring::of(team),
                call.size(),
                given.get("protocol"),
                given.get("channels"),
            );
            choice
                .with("protocol", protocol as u64)
                .with("channels", rings.into())
                .with("release", Release::Early as u64)
        }
        Release::Early => {
            return Err(InputError::new(
                format!("the `early` ring serves reduce-scatter, not {}", call.op),
                "leave out `release`",
            ));
        }
    };
    let (slots, payload) = Ring::of(choice.arguments()).slots(call.op);
    if !(2..=MOST_SLOTS).contains(&slots) {
        let problem =
            format!("the buffer has room for {slots} slots with {} of payload each", Bytes(payload));
        return Err(InputError::new(problem, format!("make `buffer` from 2 to {MOST_SLOTS} times `slot`")));
    }
    Ok(choice)
}
