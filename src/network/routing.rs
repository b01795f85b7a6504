//! Chooses which of a pair's paths a transfer takes.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{LinkId, Machine, Transfer};

/// How many drawn paths `adaptive` compares with the standard one.
const ADAPTIVE_DRAWS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Routing {
    /// On fat-trees: the destination's number picks the way up.
    DestinationModK,
    /// A hash of source, destination and lane picks one of the shortest paths.
    Ecmp,
    /// The least loaded of the shortest paths.
    Adaptive,
    /// Each packet takes a random shortest path.
    Sprayed,
    /// On dragonflies: at most one global link.
    Minimal,
    /// On dragonflies: by way of a random group.
    Valiant,
    /// On dragonflies: `minimal` or `valiant`, whichever is less loaded.
    Ugal,
    /// On tori and meshes: one dimension after another.
    DimensionOrder,
}

/// One of the paths between two endpoints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Path {
    /// A shortest path, fixed for the pair.
    #[default]
    Standard,
    /// The path that these random bits pick: on a dragonfly a Valiant detour, elsewhere a shortest path.
    Drawn(u64),
}

/// Scrambles `value` into `state`, with the finaliser of SplitMix64.
#[inline]
pub(super) fn mix(state: u64, value: u64) -> u64 {
    let bits = (state ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The number below `count` that the high bits of `draw` pick.
#[inline]
pub(super) fn pick(draw: u64, count: u32) -> u32 {
    (((draw >> 32) * u64::from(count)) >> 32) as u32
}

/// Routes whole transfers.
pub(super) struct Router {
    routing: Routing,
    seed: u64,
    draws: u64,
}

impl Router {
    pub fn new(machine: &Machine) -> Self {
        Self { routing: machine.routing(), seed: mix(machine.seed(), 0), draws: 0 }
    }

    /// `load` tells how much traffic a link has now, in any unit.
    #[inline(always)]
    pub fn choose(&mut self, machine: &Machine, transfer: &Transfer, load: impl Fn(LinkId) -> u32) -> Path {
        match self.routing {
            Routing::DestinationModK | Routing::Minimal | Routing::DimensionOrder => Path::Standard,
            Routing::Ecmp => {
                let pair = u64::from(transfer.from.rank()) << 32 | u64::from(transfer.to.rank());
                Path::Drawn(mix(mix(self.seed, pair), transfer.lane.into()))
            }
            Routing::Valiant | Routing::Sprayed => self.draw(),
            Routing::Ugal => self.least_loaded(1, machine, transfer, load),
            Routing::Adaptive => self.least_loaded(ADAPTIVE_DRAWS, machine, transfer, load),
        }
    }

    fn draw(&mut self) -> Path {
        self.draws += 1;
        Path::Drawn(mix(self.seed, self.draws))
    }

    /// The standard path, unless one of `draws` others is better.
    #[inline(never)]
    fn least_loaded(
        &mut self,
        draws: usize,
        machine: &Machine,
        transfer: &Transfer,
        load: impl Fn(LinkId) -> u32,
    ) -> Path {
        let crowding = |path| {
            let mut total = 0.0;
            machine.walk(transfer.from, transfer.to, path, |hop| {
                total += f64::from(load(hop.link)) / hop.bandwidth.as_bytes_per_sec();
            });
            total
        };
        let mut best = (crowding(Path::Standard), Path::Standard);
        for _ in 0..draws {
            if best.0 == 0.0 {
                break;
            }
            let path = self.draw();
            let candidate = (crowding(path), path);
            if candidate.0 < best.0 {
                best = candidate;
            }
        }
        best.1
    }
}
