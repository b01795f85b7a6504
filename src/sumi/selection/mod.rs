//! Which algorithm serves a call: the forced one, else by the user's rules, else by the library's.

mod choice;
mod condition;
mod facts;
mod library;
mod limits;
mod names;
mod own;
mod rules;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

pub use self::choice::Choice;
use self::condition::Quantity;
use self::facts::Facts;
pub use self::library::{Library, Native};
use self::names::{Candidate, Names};
pub use self::own::register;
use self::rules::Rules;
use super::{Call, Failure, MpiConfig, Op, Team};
use crate::input::{Bytes, Document, InputError};

/// The `mpi` section's choices, resolved. Shared by many runs.
pub struct Selector {
    library: Library,
    pub(crate) nccl: super::nccl::Settings,
    forced: BTreeMap<Op, Candidate>,
    own_rules: Rules,
}

/// Who is asked for an algorithm, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Forced,
    OwnRules,
    Library,
}

impl Selector {
    pub fn new(config: &MpiConfig) -> Result<Self, InputError> {
        let names = &config.library.catalogue().names;
        let mut forced = BTreeMap::new();
        for (&op, written) in &config.algorithms {
            let key = format!("mpi.algorithms.{op}");
            let candidate = names.resolve(op, written, &key).map_err(|error| error.under(&key))?;
            forced.extend(candidate.map(|candidate| (op, candidate)));
        }
        let own_rules = config.rules.as_ref().map(|rules| own_rules(rules, names)).transpose()?;
        let nccl = super::nccl::Settings::new(&config.nccl)?;
        Ok(Self { library: config.library, nccl, forced, own_rules: own_rules.unwrap_or_default() })
    }

    pub fn library(&self) -> Library {
        self.library
    }

    /// Asked once for each collective, by the first rank that can tell.
    pub fn choose(&self, team: &Team, call: &Call) -> Result<Choice, Failure> {
        self.select(&Facts { team, call, nodes: None, nested: false })
    }

    /// For a collective within another; every rank asks. What cannot serve it is passed over.
    pub(super) fn choose_nested(
        &self,
        team: &Team,
        call: &Call,
        nodes: Option<u32>,
    ) -> Result<Choice, Failure> {
        self.select(&Facts { team, call, nodes, nested: true })
    }

    fn select(&self, facts: &Facts) -> Result<Choice, Failure> {
        let (catalogue, op) = (self.library.catalogue(), facts.call.op);
        if facts.quantity(Quantity::Total) == 0
            && catalogue.returns_if_empty.iter().any(|(when, ops)| ops.contains(&op) && when.holds(facts))
            && self.forced.get(&op).is_none_or(|forced| forced.is_native)
        {
            return Ok(catalogue.nothing.clone());
        }
        let choice = self.ask(Source::Forced, facts)?;
        limits::check(&choice, facts.call)?;
        Ok(choice)
    }

    fn ask(&self, source: Source, facts: &Facts) -> Result<Choice, InputError> {
        let op = facts.call.op;
        let (found, next) = match source {
            Source::Forced => (self.forced.get(&op), Some(Source::OwnRules)),
            Source::OwnRules => (self.own_rules.find(facts), Some(Source::Library)),
            Source::Library => {
                if let Some(chooser) = self.library.chooser()
                    && let Some(choice) = chooser(facts.team, facts.call)?
                {
                    return Ok(choice);
                }
                (self.library.catalogue().rule(op).and_then(|rule| rule.find(facts)?.as_ref()), None)
            }
        };
        let ask_next = || match next {
            Some(next) => self.ask(next, facts),
            None => {
                let problem =
                    format!("{} has no algorithm for this {op}", self.library.catalogue().names.title);
                Err(InputError::new(problem, format!("name one in `mpi.algorithms.{op}`")))
            }
        };
        let Some(candidate) = found.filter(|found| !(facts.nested && found.choice.algorithm().outermost))
        else {
            return ask_next();
        };
        match serve(candidate, facts, &ask_next) {
            Err(_) if facts.nested && next.is_some() => ask_next(),
            Err(error) if source == Source::Forced => Err(error.at_key(format!("mpi.algorithms.{op}"))),
            Err(error) if source == Source::OwnRules => Err(error.at_key("mpi.rules")),
            served => served,
        }
    }
}

/// The candidate, or the library's fallback for it.
fn serve(
    candidate: &Candidate,
    facts: &Facts,
    ask_next: &dyn Fn() -> Result<Choice, InputError>,
) -> Result<Choice, InputError> {
    let unmet = candidate.needs.iter().find(|needs| !needs.holds(facts));
    if (candidate.is_native || unmet.is_some())
        && let Some(fallback) = candidate.fallbacks.iter().find(|fallback| fallback.when.holds(facts))
    {
        let choice = fallback.to.as_ref().map_or_else(ask_next, |to| serve(to, facts, ask_next))?;
        if facts.nested {
            return Ok(choice);
        }
        let note = format!("{} `{}`", fallback.note, choice.name());
        return Ok(choice.as_fallback(note));
    }
    let (choice, &Facts { team, call, .. }) = (candidate.choice.clone(), facts);
    match (unmet, choice.algorithm().settle) {
        (Some(needs), _) => {
            let (op, size, ranks) = (call.op, Bytes(call.size()), team.size());
            let problem =
                format!("`{}` needs `{needs}`, unlike this {op} of {size} on {ranks} ranks", candidate.name);
            Err(InputError::new(
                problem,
                format!("choose another; `collsim list algorithms {op}` shows what each needs"),
            ))
        }
        (None, Some(settle)) => settle(team, call, choice),
        (None, None) => Ok(choice),
    }
}

fn own_rules(written: &Value, names: &Names) -> Result<Rules, InputError> {
    let rules = match written {
        Value::String(path) => Document::read(Path::new(path))
            .and_then(|file| Rules::new(file.tree(), names, path).map_err(|error| file.locate(error))),
        inline => Rules::new(inline, names, "mpi.rules"),
    };
    rules.map_err(|error| if error.line.is_some() { error } else { error.under("mpi.rules") })
}
