//! Rules: for each op a nest of conditions, with algorithms at the ends. The first match wins.

use std::collections::BTreeMap;

use serde_json::Value;

use super::condition::Condition;
use super::facts::Facts;
use super::names::{Candidate, Names};
use crate::input::{InputError, decode};
use crate::sumi::Op;

#[derive(Default)]
pub(super) struct Rules(BTreeMap<Op, Rule>);

pub(super) enum Rule {
    /// `None` leaves the call to the next set of rules.
    Run(Option<Candidate>),
    Cases(Vec<(Condition, Rule)>),
}

impl Rules {
    /// `source` says whose they are.
    pub fn new(written: &Value, names: &Names, source: &str) -> Result<Self, InputError> {
        let read = |(op, rule): (Op, Value)| {
            let rule = Rule::new(op, &rule, names, &format!("{source}: {op}"));
            Ok((op, rule.map_err(|error| error.under(op.into()))?))
        };
        decode::<BTreeMap<Op, Value>>(written)?.into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    pub fn find(&self, facts: &Facts) -> Option<&Candidate> {
        self.0.get(&facts.call.op)?.find(facts)?.as_ref()
    }
}

impl Rule {
    /// `path` says where it stands.
    pub fn new(op: Op, written: &Value, names: &Names, path: &str) -> Result<Self, InputError> {
        let Some(cases) = written.as_object().filter(|map| !map.contains_key("name")) else {
            return names.resolve(op, written, path).map(Self::Run);
        };
        let mut read: Vec<(Condition, Self)> = Vec::new();
        for (key, rule) in cases {
            let case = check(op, key, read.last().map(|(before, _)| before)).and_then(|condition| {
                let rule = Self::new(op, rule, names, &format!("{path}: {condition}"))?;
                Ok((condition, rule))
            });
            read.push(case.map_err(|error| error.under(key))?);
        }
        Ok(Self::Cases(read))
    }

    /// A nest in which nothing matches passes the call on to the case after it.
    pub fn find(&self, facts: &Facts) -> Option<&Option<Candidate>> {
        match self {
            Self::Run(candidate) => Some(candidate),
            Self::Cases(cases) => {
                cases.iter().filter(|(when, _)| when.holds(facts)).find_map(|(_, rule)| rule.find(facts))
            }
        }
    }
}

fn check(op: Op, condition: &str, before: Option<&Condition>) -> Result<Condition, InputError> {
    let condition: Condition = condition.parse()?;
    if before.is_some_and(Condition::is_else) {
        return Err(InputError::new("this rule comes after `else`", "put `else` last"));
    }
    if op.has_private_counts() && condition.reads_counts() {
        let problem = format!("each rank of {op} knows only its own counts, so they could not agree on this");
        return Err(InputError::new(problem, "test `ranks` or `nodes`"));
    }
    Ok(condition)
}
