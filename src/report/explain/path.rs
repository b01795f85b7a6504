//! Splits the critical path into its parts, and lays its time in the network on what held it up.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::history::Leg;
use super::loads::Loads;
use super::tracer::Chain;
use crate::engine::{Rate, Time};
use crate::network::{Hop, LinkId, ModelKind, Rank};

/// Links whose loads differ by less than this share the blame.
const TIE: f64 = 0.05;

/// Picoseconds of the critical path.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Parts {
    pub compute_ps: u64,
    pub overhead_ps: u64,
    pub copy_and_reduce_ps: u64,
    pub latency_ps: u64,
    pub transfer_ps: u64,
    pub sharing_ps: u64,
}

impl Parts {
    pub fn named(self) -> [(&'static str, Time); 6] {
        [
            ("compute", Time(self.compute_ps)),
            ("host overhead", Time(self.overhead_ps)),
            ("copy and reduce", Time(self.copy_and_reduce_ps)),
            ("latency", Time(self.latency_ps)),
            ("transfer", Time(self.transfer_ps)),
            ("sharing and queueing", Time(self.sharing_ps)),
        ]
    }

    /// In the same proportions, and summing to `whole`.
    pub fn scaled_to(self, whole: Time) -> Self {
        let [compute_ps, overhead_ps, copy_and_reduce_ps, latency_ps, transfer_ps, sharing_ps] =
            apportion(whole.0, self.named().map(|(_, time)| time.0));
        Self { compute_ps, overhead_ps, copy_and_reduce_ps, latency_ps, transfer_ps, sharing_ps }
    }
}

/// Whole numbers in the proportions of `weights`, which sum to `whole` unless all weights are zero.
fn apportion<const N: usize>(whole: u64, weights: [u64; N]) -> [u64; N] {
    let total = weights.iter().map(|&weight| u128::from(weight)).sum::<u128>().max(1);
    let (mut weighed, mut given) = (0, 0);
    weights.map(|weight| {
        weighed += u128::from(weight);
        let share = (weighed * u128::from(whole) / total) as u64 - given;
        given += share;
        share
    })
}

/// The critical path's time in the network, in picoseconds, by what set its pace.
#[derive(Default)]
pub struct Blame {
    /// Transfer and sharing, the most first.
    pub links: Vec<(LinkId, f64)>,
    /// The latency that its data met, the most first.
    pub latencies: Vec<(LinkId, f64)>,
    pub gap: f64,
    pub rate_cap: f64,
}

pub struct CriticalPath {
    pub parts: Parts,
    pub blame: Blame,
    /// In order, each once.
    pub ranks: Vec<Rank>,
}

#[derive(Default)]
struct Tally {
    /// Latency, transfer and sharing.
    times: [f64; 3],
    links: FxHashMap<LinkId, f64>,
    latencies: FxHashMap<LinkId, f64>,
    blame: Blame,
    route: Vec<Hop>,
}

impl CriticalPath {
    pub fn new(chain: &Chain, loads: &Loads<'_>) -> Self {
        let history = &chain.history;
        let on_legs = history.on_legs().0;
        // A sample stands for a little more or less than the time that is known to be on legs.
        let scale = on_legs as f64 / chain.legs.iter().map(|(_, weight)| weight.0).sum::<u64>().max(1) as f64;
        let mut tally = Tally::default();
        for (leg, weight) in &chain.legs {
            tally.add(leg, scale * weight.0 as f64 / (leg.end - leg.start).0 as f64, loads);
        }
        let weights =
            if chain.legs.is_empty() { [0, 1, 0] } else { tally.times.map(|time| time.round() as u64) };
        let [latency, transfer_ps, sharing_ps] = apportion(on_legs, weights);
        let parts = Parts {
            compute_ps: history.compute.0,
            overhead_ps: history.overhead.0,
            copy_and_reduce_ps: history.copy_and_reduce.0,
            latency_ps: history.control.0 + latency,
            transfer_ps,
            sharing_ps,
        };
        let [links, latencies] = [tally.links, tally.latencies].map(|times| {
            times.into_iter().sorted_by_key(|&(link, time)| (Reverse(time.round() as u64), link)).collect()
        });
        let ends =
            |(leg, _): &(Leg, _)| [Some(leg.cargo.from.rank()), leg.arrives.then(|| leg.cargo.to.rank())];
        let ranks = chain.legs.iter().flat_map(ends).flatten().chain([chain.last_rank]).unique().collect();
        Self { parts, blame: Blame { links, latencies, ..tally.blame }, ranks }
    }
}

impl Tally {
    /// Counts `leg` `times` over.
    fn add(&mut self, leg: &Leg, times: f64, loads: &Loads<'_>) {
        let (machine, cargo, duration) = (loads.machine, &leg.cargo, leg.end - leg.start);
        self.route.clear();
        machine.walk(cargo.from, cargo.to, cargo.path, |hop| self.route.push(hop));
        let slowest = self.route.iter().fold(Rate::UNLIMITED, |rate, hop| rate.min(hop.bandwidth));
        let latency = self.route.iter().map(|hop| hop.latency).sum::<Time>() + cargo.lag;
        let latency = if leg.arrives { latency.min(duration) } else { Time::ZERO };
        let alone = slowest.min(cargo.rate_cap).time_for(cargo.bytes).min(duration - latency);
        let split = [latency, alone, duration - latency - alone].map(|time| time.0 as f64 * times);
        self.times.iter_mut().zip(split).for_each(|(sum, time)| *sum += time);

        for hop in self.route.iter().filter(|_| leg.arrives) {
            *self.latencies.entry(hop.link).or_default() += hop.latency.0 as f64 * times;
        }

        let [_, transfer, sharing] = split;
        // `logp` shares only the ends, so a link between them matters only if it is slower than both.
        let (last, shares_all) = (self.route.len() - 1, machine.model() != ModelKind::Logp);
        let is_shared = |place| shares_all || place == 0 || place == last;
        let is_end_slowest = [0, last].iter().any(|&end| self.route[end].bandwidth == slowest);
        if cargo.rate_cap < slowest {
            self.blame.rate_cap += transfer;
        } else {
            self.blame_most_loaded(transfer, loads, |place, hop| {
                hop.bandwidth == slowest && (is_shared(place) || !is_end_slowest)
            });
        }
        if machine.gap() > alone && machine.node_of(cargo.from.rank()) != machine.node_of(cargo.to.rank()) {
            self.blame.gap += sharing;
        } else {
            self.blame_most_loaded(sharing, loads, |place, _| is_shared(place));
        }
    }

    fn blame_most_loaded(&mut self, time: f64, loads: &Loads<'_>, is_suspect: impl Fn(usize, &Hop) -> bool) {
        if time == 0.0 {
            return;
        }
        let suspects = self.route.iter().enumerate().filter(|(place, hop)| is_suspect(*place, hop));
        let suspects = suspects.map(|(_, hop)| (hop.link, loads.load(hop.link))).collect_vec();
        let most = suspects.iter().map(|&(_, load)| load).fold(0.0, f64::max);
        let culprits = suspects.into_iter().filter(|&(_, load)| load >= (1.0 - TIE) * most).collect_vec();
        for (link, _) in &culprits {
            *self.links.entry(*link).or_default() += time / culprits.len() as f64;
        }
    }
}
