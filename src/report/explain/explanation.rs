//! Why one step took as long as it did. Serialised, this is a step's `explanation` in the JSON.

use serde::Serialize;

use super::loads::{BusyLink, Level, Loads};
use super::path::{CriticalPath, Parts};
use super::tracer::Chain;
use super::verdict::{Bottleneck, verdict};
use crate::engine::Time;
use crate::network::Rank;

/// Times are per repeat, as the step's own is. Bytes and messages cover every repeat.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    pub verdict: String,
    pub bottleneck: Bottleneck,
    pub parts: Parts,
    pub critical_path: PathSummary,
    pub busiest_links: Vec<BusyLink>,
    pub levels: Vec<Level>,
    pub lower_bound: LowerBound,
}

#[derive(Clone, Debug, Serialize)]
pub struct PathSummary {
    pub messages: u32,
    /// In order, each once, up to a limit.
    pub ranks: Vec<Rank>,
    pub rank_count: usize,
    /// The rank that finishes last.
    pub last_rank: Rank,
    /// Those that hold it up the longest.
    pub links: Vec<PathLink>,
    /// Whether the ranks, the links and the split of the time in the network come from a sample.
    pub sampled: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct PathLink {
    pub name: String,
    pub time_ps: u64,
}

/// What no ordering of the step's messages could beat.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct LowerBound {
    pub time_ps: u64,
    pub injection_ps: u64,
    pub bisection_ps: u64,
    pub latency_ps: u64,
}

impl Explanation {
    /// How many links a list names.
    pub(super) const LISTED: usize = 5;
    const RANKS_LISTED: usize = 64;

    /// Of a step that takes `time` for each repeat.
    pub(super) fn new(chain: &Chain, loads: &Loads<'_>, time: Time) -> Self {
        let path = CriticalPath::new(chain, loads);
        let (bottleneck, verdict) = verdict(&path, chain.history.messages, loads);
        let (parts, levels) = (path.parts.scaled_to(time), loads.levels());
        let each = |picos: f64| (picos * (time.0 as f64 / loads.elapsed.0.max(1) as f64)) as u64;
        // Bytes that nobody waited for bound nothing.
        let bound = |whole: Time| if chain.is_outlived { 0 } else { each(whole.0 as f64) };
        let [injection_ps, bisection_ps] =
            [loads.injection_bound(), loads.bisection_bound(&levels)].map(bound);
        let link =
            |&(id, picos): &(_, f64)| PathLink { name: loads.machine.link_name(id), time_ps: each(picos) };
        Self {
            verdict,
            bottleneck,
            parts,
            critical_path: PathSummary {
                messages: chain.history.messages,
                ranks: path.ranks.iter().copied().take(Self::RANKS_LISTED).collect(),
                rank_count: path.ranks.len(),
                last_rank: chain.last_rank,
                links: path.blame.links.iter().take(Self::LISTED).map(link).collect(),
                sampled: chain.is_sampled,
            },
            busiest_links: loads.busiest(),
            levels,
            lower_bound: LowerBound {
                time_ps: injection_ps.max(bisection_ps).max(parts.latency_ps),
                injection_ps,
                bisection_ps,
                latency_ps: parts.latency_ps,
            },
        }
    }
}
