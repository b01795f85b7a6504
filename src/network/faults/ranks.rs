//! Stragglers and noise: why a rank's work takes longer than it should.
//!
//! Every draw is a hash of the seed, the rank and the time, so none depends on the order of events.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Sample, Stream};
use crate::engine::Time;
use crate::input::{Fraction, InputError};
use crate::network::routing::mix;
use crate::network::{Machine, Rank};

/// `ranks` lists them, or `count` or `share` picks them at random.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct StragglerConfig {
    ranks: Option<Vec<Rank>>,
    count: Option<u32>,
    share: Option<Fraction>,
    /// How many times longer their work takes.
    slowdown: f64,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NoiseConfig {
    /// Each rank is interrupted this often, at a random phase of its own.
    period: Option<Time>,
    /// How long each interruption lasts.
    duration: Option<Time>,
    /// Each piece of work is longer by a random share, uniform from none to this.
    jitter: Option<Fraction>,
}

#[derive(Clone, Copy, Debug)]
struct Interruptions {
    period: u64,
    duration: u64,
}

impl Interruptions {
    /// When work ends on a rank that is interrupted at the start of every period.
    fn work_ends(self, start: Time, work: Time) -> Time {
        let free = self.period - self.duration;
        // Count in the time that is free for work, then convert back.
        let free_before =
            start.0 / self.period * free + (start.0 % self.period).saturating_sub(self.duration);
        let free_after = Time(free_before) + work;
        free_after + Time(self.duration) * free_after.0.div_ceil(free)
    }
}

#[derive(Debug)]
pub struct RankFaults {
    /// By rank; empty if there is no straggler.
    slowdowns: Vec<f64>,
    interruptions: Option<Interruptions>,
    jitter: f64,
    seed: u64,
}

impl RankFaults {
    /// None if every rank is sound.
    pub fn new(machine: &Machine) -> Result<Option<Self>, InputError> {
        let config = &machine.spec().machine.faults;
        let mut slowdowns = Vec::new();
        for (index, straggler) in config.stragglers.iter().enumerate() {
            let draw = Stream::Stragglers.draw(machine.seed(), index as u64);
            let ranks = straggler
                .ranks(machine.ranks(), draw)
                .map_err(|error| error.under(&format!("machine.faults.stragglers[{index}]")))?;
            slowdowns.resize(machine.ranks() as usize, 1.0);
            ranks.into_iter().for_each(|rank| slowdowns[rank as usize] = straggler.slowdown);
        }
        let interruptions =
            config.noise.interruptions().map_err(|error| error.at_key("machine.faults.noise"))?;
        let jitter = config.noise.jitter.unwrap_or_default().0;
        let is_disturbed = !slowdowns.is_empty() || interruptions.is_some() || jitter > 0.0;
        Ok(is_disturbed.then_some(Self { slowdowns, interruptions, jitter, seed: machine.seed() }))
    }

    pub fn stragglers(&self) -> impl Iterator<Item = Rank> {
        (0..).zip(&self.slowdowns).filter(|&(_, &slowdown)| slowdown > 1.0).map(|(rank, _)| rank)
    }

    pub fn work_ends(&self, rank: Rank, start: Time, work: Time) -> Time {
        if work == Time::ZERO {
            return start;
        }
        let chance = mix(Stream::Jitter.draw(self.seed, rank.into()), start.0) as f64 / u64::MAX as f64;
        let factor = self.slowdowns.get(rank as usize).unwrap_or(&1.0) * (1.0 + self.jitter * chance);
        let work = work + Time::from_picos_f64(work.0 as f64 * (factor - 1.0));
        let Some(interruptions) = self.interruptions else {
            return start + work;
        };
        let phase = Time(Stream::Interruptions.draw(self.seed, rank.into()) % interruptions.period);
        (interruptions.work_ends(start + phase, work) - phase).max(start + work)
    }
}

impl StragglerConfig {
    fn ranks(&self, total: u32, draw: u64) -> Result<Vec<Rank>, InputError> {
        if !(self.slowdown >= 1.0 && self.slowdown.is_finite()) {
            let problem = format!("{} would not slow a rank down", self.slowdown);
            return Err(
                InputError::new(problem, "write 2 for work that takes twice as long").at_key("slowdown")
            );
        }
        let sample = Sample { count: self.count, share: self.share };
        if self.ranks.is_none() && !sample.is_given() {
            return Err(InputError::new("chooses no ranks", "add `ranks: [3]`, `count: 1` or `share: 1%`"));
        }
        let candidates = self.ranks.clone().unwrap_or_else(|| (0..total).collect());
        if let Some(stray) = candidates.iter().find(|&&rank| rank >= total) {
            return Err(InputError::new(
                format!("there is no rank {stray}"),
                format!("name ranks from 0 to {}", total - 1),
            )
            .at_key("ranks"));
        }
        sample.of(candidates, "ranks", draw)
    }
}

impl NoiseConfig {
    fn interruptions(self) -> Result<Option<Interruptions>, InputError> {
        match (self.period, self.duration) {
            (None, None) => Ok(None),
            (Some(period), Some(duration)) if duration < period => {
                Ok(Some(Interruptions { period: period.0, duration: duration.0 }))
            }
            _ => Err(InputError::new(
                "interruptions need a `period` and a shorter `duration`",
                "write for example `{ period: 1 ms, duration: 10 us }`",
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn interrupted_work_ends_when_counting_free_ticks_says() {
        for (period, duration, start, work) in iproduct!(4..8, 0..4, 0..20, 1..20) {
            let last_tick = (start..).filter(|tick| tick % period >= duration).nth(work - 1).unwrap();
            let end = Interruptions { period, duration }.work_ends(Time(start), Time(work as u64));
            assert_eq!(end, Time(last_tick + 1));
        }
    }
}
