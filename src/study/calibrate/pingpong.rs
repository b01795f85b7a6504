//! Fits one kind of path to a ping-pong: its costs, the sizes at which its protocols change, and
//! which protocols it has at all.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::Value;

use super::fit::{Fit, fit};
use super::{Curve, Parameter};
use crate::input::{Bytes, Document, Setting, decode, key_path};
use crate::simulation::in_parallel;
use crate::sumi::Failure;

/// No benchmark repeats itself more closely, so a closer fit is no better.
const NOISE: f64 = 0.005;
/// What one more parameter must gain in twice the log-likelihood: well over what noise gives.
const EVIDENCE: f64 = 7.0;
/// Times are linear in costs, so few rounds rank the choices well.
const ROUNDS_TO_RANK: usize = 3;
const ROUNDS: usize = 10;
/// How far a bandwidth may lie above the best rate that a ping-pong reaches, latency and all.
const HEADROOM: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub enum Route {
    #[strum(to_string = "between nodes")]
    BetweenNodes,
    #[strum(to_string = "within a node")]
    WithinNode,
    #[strum(to_string = "between sockets")]
    BetweenSockets,
}

impl Route {
    /// The mapping that holds its `overhead` and `protocols`.
    fn ends(self) -> &'static str {
        match self {
            Self::BetweenNodes => "machine.nic",
            Self::WithinNode => "machine.node.fabric",
            Self::BetweenSockets => "machine.node.sockets",
        }
    }

    /// The key of its `latency` or `bandwidth`.
    pub fn wire(self, config: &Document, name: &str) -> String {
        let of_class = format!("machine.link.classes.node.{name}");
        match self {
            Self::BetweenNodes if key_path::get(config.tree(), &of_class).is_some() => of_class,
            Self::BetweenNodes => format!("machine.link.{name}"),
            _ => format!("{}.{name}", self.ends()),
        }
    }

    /// The keys of the other rates that can hold its messages back.
    fn other_rates(self) -> &'static [&'static str] {
        const RATES: [&str; 3] = [
            "machine.node.fabric.receive_bandwidth",
            "machine.node.sockets.memory",
            "machine.node.fabric.bandwidth",
        ];
        match self {
            Self::BetweenNodes => &[],
            Self::WithinNode => &RATES[..2],
            Self::BetweenSockets => &RATES,
        }
    }

    pub fn overhead(self) -> String {
        format!("{}.overhead", self.ends())
    }

    /// `curve` as a run between two ranks that are this far apart.
    pub fn place(self, config: &Document, curve: Curve) -> Curve {
        let mut set = curve.set.clone();
        set.insert("placement".to_owned(), Value::Null);
        if self != Self::BetweenNodes && key_path::get(config.tree(), "machine.node.sockets").is_some() {
            let count = if self == Self::WithinNode { 1 } else { 2 };
            set.insert("machine.node.sockets.count".to_owned(), count.into());
            set.insert("machine.node.sockets.cores".to_owned(), Value::Null);
        }
        // A fabric of GPUs is wired for all of them.
        let kind = key_path::get(config.tree(), "machine.node.fabric.kind");
        let is_flexible = kind.is_none_or(|kind| kind == "shared-memory");
        let seats = key_path::get(config.tree(), "machine.node.ranks").and_then(|ranks| decode(ranks).ok());
        let (ranks_per_node, peer) = match self {
            Self::BetweenNodes if is_flexible => (Some(1), None),
            Self::BetweenNodes => (None, seats),
            _ => (is_flexible.then_some(2), None),
        };
        Curve { op: "pingpong".to_owned(), ranks: Some(2), ranks_per_node, peer, set, ..curve }
    }
}

/// A part of the model: some costs, and perhaps the size up to which something holds.
struct Term {
    costs: Vec<Parameter>,
    limit: Option<Limit>,
    /// Whether it may be left out.
    is_optional: bool,
}

struct Limit {
    key: String,
    /// The config's own, which is kept unless there is evidence against it.
    given: Option<Bytes>,
    candidates: Vec<Bytes>,
}

/// For each term: whether it is in the model, and its limit.
type Choice = Vec<Option<Bytes>>;

#[derive(Clone, Default)]
struct Trial {
    choice: Choice,
    settings: Vec<Setting>,
    /// By key. A trial that is like it starts from them.
    costs: HashMap<String, f64>,
    /// Lower is better.
    score: f64,
}

/// The settings with which `config` best gives `curves`, which are placed on `route`.
pub fn fit_route(
    config: &Document,
    route: Route,
    curves: &[Curve],
    threads: usize,
) -> Result<Vec<Setting>, Failure> {
    let mut settings = widened(config, route, curves);
    let config = &config.clone().with(&settings)?;
    let search = Search { config, curves, terms: terms(config, route, curves), threads };
    let first = |term: &Term| term.limit.as_ref().map_or(Bytes(0), Limit::first);
    let start = |all: bool| {
        let choice = search.terms.iter().map(|term| (all || !term.is_optional).then(|| first(term)));
        search.best_limits(search.try_out(choice.collect(), &Trial::default(), ROUNDS)?)
    };
    let (plain, mut best) = (start(false)?, start(true)?);
    for (index, _) in search.terms.iter().enumerate().rev().filter(|(_, term)| term.is_optional) {
        best = search.best_change(best, index, [None], ROUNDS)?;
    }
    let best = search.best_limits(best)?;
    settings.extend(if plain.score <= best.score { plain } else { best }.settings);
    Ok(settings)
}

/// The seconds that a byte takes at best.
fn least_per_byte(curves: &[Curve]) -> f64 {
    let points = curves.iter().flat_map(|curve| &curve.microseconds);
    points.map(|(size, time)| time / 1e6 / size.0 as f64).fold(f64::INFINITY, f64::min)
}

/// Raises the route's other rates to what the ping-pong shows them to reach.
fn widened(config: &Document, route: Route, curves: &[Curve]) -> Vec<Setting> {
    let most = least_per_byte(curves) / HEADROOM;
    let rates = route.other_rates().iter().filter_map(|key| Parameter::at(config, key).ok());
    rates.filter(|rate| rate.cost > most).map(|rate| rate.setting(most, 3)).collect()
}

impl Limit {
    fn first(&self) -> Bytes {
        self.given.or(self.candidates.get(self.candidates.len() / 2).copied()).unwrap_or_default()
    }
}

fn terms(config: &Document, route: Route, curves: &[Curve]) -> Vec<Term> {
    let points = curves.iter().flat_map(|curve| &curve.microseconds).collect_vec();
    let quickest = points.iter().map(|(_, time)| **time / 1e6).fold(f64::INFINITY, f64::min);
    let per_byte = least_per_byte(curves);
    let time = |key: &str, share: f64| Parameter::time(config, key, quickest * share);
    let rate = |key: &str| Parameter::rate(config, key, per_byte).starting_at(per_byte);
    let given = |key: &str| key_path::get(config.tree(), key);
    let limit = |key: String, [least, most]: [u64; 2]| {
        let sizes = points.iter().map(|(size, _)| **size).sorted().dedup();
        let candidates = sizes.filter(|size| (least..=most).contains(&size.0)).collect();
        Some(Limit { given: given(&key).and_then(|size| decode(size).ok()), key, candidates })
    };
    let term = |costs: Vec<Parameter>, limit: Option<Limit>| {
        let mut keys = costs.iter().map(|cost| &cost.key).chain(limit.iter().map(|limit| &limit.key));
        Term { is_optional: keys.all(|key| given(key).is_none()), costs, limit }
    };
    let protocol = |name: &str| format!("{}.protocols.{name}", route.ends());
    let basics = Term {
        costs: vec![
            time(&route.overhead(), 0.2),
            time(&route.wire(config, "latency"), 0.3),
            rate(&route.wire(config, "bandwidth")),
        ],
        // Between sockets it is that of the node.
        limit: limit(format!("{}.eager_limit", route.ends()), [256, 1 << 20])
            .filter(|_| route != Route::BetweenSockets),
        is_optional: false,
    };
    let mut terms = vec![
        basics,
        term(vec![time(&protocol("eager.overhead"), 0.1)], limit(protocol("short.limit"), [8, 1 << 10])),
        term(vec![rate(&protocol("eager.copy"))], None),
        term(vec![], limit(protocol("eager.fragment"), [2 << 10, 32 << 10])),
        term(vec![time(&protocol("rendezvous.overhead"), 0.5)], None),
    ];
    // The switches' latency is taken as given, unless it alone is too long.
    let switch = "machine.switch.latency";
    if route == Route::BetweenNodes && given(switch).is_some() {
        terms.push(Term { costs: vec![time(switch, 0.1)], limit: None, is_optional: true });
    }
    terms
}

struct Search<'a> {
    config: &'a Document,
    curves: &'a [Curve],
    terms: Vec<Term>,
    threads: usize,
}

impl Search<'_> {
    fn try_out(&self, choice: Choice, like: &Trial, rounds: usize) -> Result<Trial, Failure> {
        let (mut settings, mut costs, mut freedoms) = (Vec::new(), Vec::new(), 0);
        for (term, size) in self.terms.iter().zip(&choice).filter_map(|(term, size)| Some((term, (*size)?))) {
            let warm = |cost: &Parameter| cost.starting_at(*like.costs.get(&cost.key).unwrap_or(&cost.guess));
            costs.extend(term.costs.iter().map(warm));
            if let Some(limit) = term.limit.as_ref().filter(|limit| limit.given != Some(size)) {
                settings.push(Setting { key: limit.key.clone(), value: size.to_string().into() });
                freedoms += 1;
            }
        }
        let config = self.config.clone().with(&settings)?;
        let Fit { settings: fitted, costs: found, misfit } = fit(&config, self.curves, &costs, rounds, 1)?;
        settings.extend(fitted);
        let points = self.curves.iter().map(|curve| curve.microseconds.len()).sum::<usize>() as f64;
        let score =
            points * (misfit / points + NOISE * NOISE).ln() + EVIDENCE * (freedoms + costs.len()) as f64;
        Ok(Trial {
            choice,
            settings,
            costs: costs.into_iter().map(|cost| cost.key).zip(found).collect(),
            score,
        })
    }

    /// The best of `known` and of its like with each of `values` for one term.
    fn best_change(
        &self,
        known: Trial,
        term: usize,
        values: impl IntoIterator<Item = Option<Bytes>>,
        rounds: usize,
    ) -> Result<Trial, Failure> {
        let values = values.into_iter().filter(|value| *value != known.choice[term]).collect_vec();
        let trials = in_parallel(&values, self.threads, |value| {
            let mut choice = known.choice.clone();
            choice[term] = *value;
            self.try_out(choice, &known, rounds)
        })?;
        Ok(trials.into_iter().fold(known, |best, trial| if trial.score < best.score { trial } else { best }))
    }

    /// Tries every size for one limit after another, until none of them moves.
    fn best_limits(&self, mut best: Trial) -> Result<Trial, Failure> {
        let chosen = self.terms.iter().enumerate().filter(|(index, _)| best.choice[*index].is_some());
        let limits = chosen.filter_map(|(index, term)| Some((index, term.limit.as_ref()?))).collect_vec();
        let mut settled = 0;
        for &(index, limit) in limits.iter().cycle() {
            let before = best.choice[index];
            let sizes = limit.candidates.iter().copied().chain(limit.given).unique().map(Some);
            best = self.best_change(best, index, sizes, ROUNDS_TO_RANK)?;
            settled = if best.choice[index] == before { settled + 1 } else { 1 };
            if settled == limits.len() {
                break;
            }
        }
        self.try_out(best.choice.clone(), &best, ROUNDS)
    }
}
