//! Imperfect machines: slow and dead links, slow ranks, and noise.

mod links;
mod ranks;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use schemars::JsonSchema;
use serde::Deserialize;

use super::routing::mix;
use crate::input::{Fraction, InputError};
use links::LinkFaultConfig;
pub(super) use links::LinkFaults;
pub(super) use ranks::RankFaults;
use ranks::{NoiseConfig, StragglerConfig};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(super) struct FaultsConfig {
    /// Cables that are slow or down, in both directions.
    links: Vec<LinkFaultConfig>,
    /// Ranks that work more slowly than the others.
    stragglers: Vec<StragglerConfig>,
    /// Disturbances of every rank's work.
    noise: NoiseConfig,
}

/// Each use of chance has its own stream, so that adding one fault does not move another.
#[derive(Clone, Copy)]
enum Stream {
    Links = 1,
    Stragglers,
    Interruptions,
    Jitter,
}

impl Stream {
    fn draw(self, seed: u64, index: u64) -> u64 {
        mix(mix(mix(seed, 0), self as u64), index)
    }
}

/// How many of the candidates a fault strikes at random; all, if it gives neither number.
#[derive(Clone, Copy)]
struct Sample {
    count: Option<u32>,
    share: Option<Fraction>,
}

impl Sample {
    fn is_given(self) -> bool {
        self.count.is_some() || self.share.is_some()
    }

    fn of<T>(self, mut candidates: Vec<T>, what: &str, draw: u64) -> Result<Vec<T>, InputError> {
        let total = candidates.len();
        let count = match (self.count, self.share) {
            (None, None) => return Ok(candidates),
            (Some(count), None) => count as usize,
            (None, Some(share)) => (share.0 * total as f64).round() as usize,
            (Some(_), Some(_)) => {
                return Err(InputError::new("has both `count` and `share`", "keep one of the two"));
            }
        };
        if count > total {
            return Err(InputError::new(
                format!("asks for {count} {what}, but there are {total} to choose from"),
                "ask for fewer",
            ));
        }
        // A whole shuffle, so that a larger count strikes the same ones and more.
        candidates.shuffle(&mut Pcg64::seed_from_u64(draw));
        candidates.truncate(count);
        Ok(candidates)
    }
}
