//! From what a config or a rule writes to an algorithm: by a library's name or number, or by ours.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::condition::Condition;
use super::{Choice, Native};
use crate::input::{InputError, decode, did_you_mean, same_name};
use crate::sumi::Op;
use crate::sumi::algorithms::Algorithm;

/// The word that leaves a call to the rules.
const AUTO: &str = "auto";

/// An algorithm that was asked for, and what becomes of the calls that it does not take.
#[derive(Clone)]
pub(super) struct Candidate {
    /// The name that it was asked for by.
    pub name: String,
    pub choice: Choice,
    /// It cannot serve a call that fails one of these.
    pub needs: Vec<Condition>,
    pub fallbacks: Vec<Fallback>,
    /// Asked for by the library's name, it leaves to the fallbacks even calls that it could serve.
    pub is_native: bool,
}

#[derive(Clone)]
pub(super) struct Fallback {
    pub when: Condition,
    /// `None` is whatever the rules choose.
    pub to: Option<Candidate>,
    /// The start of the note in the results.
    pub note: String,
}

/// One of a library's own algorithms.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Alias {
    name: String,
    number: Option<u32>,
    /// Our algorithm.
    runs: Value,
    needs: Option<Condition>,
    /// Conditions, and what the library runs under each.
    #[serde(default)]
    unless: Map<String, Value>,
}

pub(super) struct Names {
    pub title: String,
    aliases: BTreeMap<Op, Vec<Alias>>,
}

impl Names {
    pub fn new(title: String, aliases: &BTreeMap<Op, Vec<Value>>) -> Result<Self, InputError> {
        let read =
            |(&op, list): (&Op, &Vec<Value>)| Ok((op, list.iter().map(decode).collect::<Result<_, _>>()?));
        Ok(Self { title, aliases: aliases.iter().map(read).collect::<Result<_, InputError>>()? })
    }

    fn aliases(&self, op: Op) -> &[Alias] {
        self.aliases.get(&op).map_or(&[], Vec::as_slice)
    }

    pub fn natives(&'static self, op: Op) -> impl Iterator<Item = Native> {
        self.aliases(op).iter().map(move |alias| Native {
            name: &alias.name,
            number: alias.number,
            choice: self.of_alias(op, alias, "").expect("the tests resolve every library's names").choice,
            fallbacks: alias
                .unless
                .iter()
                .filter_map(|(when, to)| Some((when.as_str(), to.as_str()?)))
                .collect(),
        })
    }

    /// What `written` asks for, on the word of `rule`. `None` if it is `auto`, or Open MPI's 0.
    pub fn resolve(&self, op: Op, written: &Value, rule: &str) -> Result<Option<Candidate>, InputError> {
        let name = name_in(written)?;
        let aliases = self.aliases(op);
        if same_name(&name, AUTO) || name == "0" && aliases.iter().any(|alias| alias.number.is_some()) {
            return Ok(None);
        }
        let is_named =
            |alias: &&Alias| same_name(&alias.name, &name) || alias.number == Some(name.parse().unwrap_or(0));
        let mut candidate = match aliases.iter().find(is_named) {
            Some(alias) => self.of_alias(op, alias, rule)?,
            None => self.of_ours(op, &name, rule)?,
        };
        set_parameters(&mut candidate.choice, written)?;
        Ok(Some(candidate))
    }

    fn of_alias(&self, op: Op, alias: &Alias, rule: &str) -> Result<Candidate, InputError> {
        let mut candidate = self.plain(op, &name_in(&alias.runs)?, rule)?;
        set_parameters(&mut candidate.choice, &alias.runs)?;
        candidate.needs.extend(alias.needs.clone());
        (candidate.name, candidate.is_native) = (alias.name.clone(), true);
        for (when, to) in &alias.unless {
            let note = format!("{op} `{}` does not apply ({when}), so {} runs", alias.name, self.title);
            candidate.fallbacks.push(Fallback { when: when.parse()?, to: self.resolve(op, to, rule)?, note });
        }
        Ok(candidate)
    }

    /// Under our name an algorithm serves all that it can. The library's fallbacks take the rest.
    fn of_ours(&self, op: Op, name: &str, rule: &str) -> Result<Candidate, InputError> {
        let mut candidate = self.plain(op, name, rule)?;
        let is_same = |alias: &&Alias| name_in(&alias.runs).is_ok_and(|runs| runs == candidate.choice.name());
        if let Some(alias) = self.aliases(op).iter().find(is_same) {
            candidate.fallbacks = self.of_alias(op, alias, rule)?.fallbacks;
        }
        Ok(candidate)
    }

    fn plain(&self, op: Op, name: &str, rule: &str) -> Result<Candidate, InputError> {
        let algorithm = Algorithm::named(op, name).ok_or_else(|| self.unknown(op, name))?;
        let needs = algorithm.needs.iter().map(|needs| needs.parse()).collect::<Result<_, _>>()?;
        Ok(Candidate {
            name: algorithm.name.to_owned(),
            choice: Choice::new(algorithm).because(rule),
            needs,
            fallbacks: Vec::new(),
            is_native: false,
        })
    }

    fn unknown(&self, op: Op, name: &str) -> InputError {
        let mut known: Vec<&str> = Algorithm::serving(op).map(|algorithm| algorithm.name).collect();
        for alias in self.aliases(op) {
            if !known.iter().any(|name| same_name(name, &alias.name)) {
                known.push(&alias.name);
            }
        }
        let remedy =
            match (name.parse::<u64>(), self.aliases(op).iter().filter_map(|alias| alias.number).max()) {
                (Ok(_), Some(last)) => format!("{} numbers them from 1 to {last}", self.title),
                (Ok(_), None) => {
                    format!("{} gives them no numbers; {}", self.title, did_you_mean(name, known))
                }
                (Err(_), _) => did_you_mean(name, known),
            };
        InputError::new(format!("{op} has no algorithm `{name}`"), remedy)
    }
}

fn name_in(written: &Value) -> Result<String, InputError> {
    match written.get("name").unwrap_or(written) {
        Value::String(name) => Ok(name.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(InputError::new(
            "this names no algorithm",
            "write a name, or a name with parameters like `{ name: knomial, radix: 4 }`",
        )),
    }
}

fn set_parameters(choice: &mut Choice, written: &Value) -> Result<(), InputError> {
    let mut settings = written.as_object().into_iter().flatten().filter(|(key, _)| *key != "name");
    settings.try_for_each(|(key, value)| choice.arguments_mut().read(key, value))
}
