//! How hard each link and level worked in one step, and the least time that this allows.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::Explanation;
use crate::engine::Time;
use crate::network::{FabricKind, Link, LinkId, LinkUsage, Machine, ModelKind, Vertex};

/// What a machine's links carried during `elapsed`.
pub struct Loads<'a> {
    pub machine: &'a Machine,
    pub usage: &'a [LinkUsage],
    pub elapsed: Time,
}

#[derive(Clone, Debug, Serialize)]
pub struct BusyLink {
    pub name: String,
    pub level: String,
    pub bytes: u64,
    /// Its bytes, over what it could have carried in the step's time.
    pub load: f64,
    pub peak_sharing: u32,
}

/// The links of one class.
#[derive(Clone, Debug, Serialize)]
pub struct Level {
    pub name: String,
    pub links: u32,
    pub links_used: u32,
    pub bytes: u64,
    /// The level's bytes, over what all its links could have carried.
    pub mean_load: f64,
    pub peak_load: f64,
    #[serde(skip)]
    bytes_per_sec: f64,
    #[serde(skip)]
    joins_switches: bool,
}

impl<'a> Loads<'a> {
    pub fn used(&self) -> impl Iterator<Item = (LinkId, Link<'a>, &'a LinkUsage)> + use<'a> {
        let machine = self.machine;
        let used = (0..).zip(self.usage).filter(|(_, usage)| usage.transfers > 0);
        used.map(move |(id, usage)| (id, machine.link(id), usage))
    }

    /// How long a link needs for its bytes.
    pub fn need(&self, link: LinkId) -> Time {
        self.machine.link(link).bandwidth.time_for(self.usage[link as usize].bytes)
    }

    pub fn load(&self, link: LinkId) -> f64 {
        self.share(self.need(link))
    }

    fn share(&self, time: Time) -> f64 {
        time.0 as f64 / self.elapsed.0.max(1) as f64
    }

    pub fn busiest(&self) -> Vec<BusyLink> {
        let needs = self.used().map(|(id, link, usage)| (Reverse(link.bandwidth.time_for(usage.bytes)), id));
        let describe = |(_, id): (_, LinkId)| BusyLink {
            name: self.machine.link_name(id),
            level: self.machine.link(id).class.to_owned(),
            bytes: self.usage[id as usize].bytes,
            load: self.load(id),
            peak_sharing: self.usage[id as usize].peak_sharing,
        };
        needs.k_smallest(Explanation::LISTED).map(describe).collect()
    }

    pub fn levels(&self) -> Vec<Level> {
        let mut levels: Vec<Level> = Vec::new();
        for (id, usage) in (0..).zip(self.usage) {
            let link = self.machine.link(id);
            let place = levels.iter().position(|level| level.name == link.class).unwrap_or_else(|| {
                levels.push(Level::named(link.class));
                levels.len() - 1
            });
            let level = &mut levels[place];
            level.links += 1;
            level.bytes_per_sec += link.bandwidth.as_bytes_per_sec();
            level.joins_switches &= matches!((link.from, link.to), (Vertex::Switch(_), Vertex::Switch(_)));
            if usage.transfers > 0 {
                level.links_used += 1;
                level.bytes = level.bytes.saturating_add(usage.bytes);
                level.peak_load = level.peak_load.max(self.share(link.bandwidth.time_for(usage.bytes)));
            }
        }
        levels.retain(|level| level.links_used > 0);
        levels.iter_mut().for_each(|level| level.mean_load = self.share(level.need()));
        levels
    }

    /// The time that the busiest link out of or into a rank or node needs, among those that the model
    /// holds to their rate.
    pub fn injection_bound(&self) -> Time {
        let has_gpus = self.machine.fabric().is_some_and(|fabric| fabric != FabricKind::SharedMemory);
        let is_logp = self.machine.model() == ModelKind::Logp;
        let counts = |link: &Link<'_>| match (link.from, link.to) {
            (_, Vertex::Nic(_)) => true,
            // A GPU may send through another's NIC, which is then no end of the route.
            (Vertex::Nic(_), _) => !(is_logp && has_gpus),
            (Vertex::Seat(_), _) | (_, Vertex::Seat(_)) => !is_logp,
            _ => false,
        };
        let ends = self.used().filter(|(_, link, _)| counts(link));
        ends.map(|(_, link, usage)| link.bandwidth.time_for(usage.bytes)).max().unwrap_or_default()
    }

    /// The time that the narrowest level between switches needs, with its bytes spread perfectly.
    pub fn bisection_bound(&self, levels: &[Level]) -> Time {
        let is_shared = self.machine.model() != ModelKind::Logp;
        let cuts = levels.iter().filter(|level| is_shared && level.joins_switches);
        cuts.map(Level::need).max().unwrap_or_default()
    }
}

impl Level {
    fn named(name: &str) -> Self {
        let name = name.to_owned();
        let (mean_load, peak_load, bytes_per_sec) = (0.0, 0.0, 0.0);
        Self {
            name,
            links: 0,
            links_used: 0,
            bytes: 0,
            mean_load,
            peak_load,
            bytes_per_sec,
            joins_switches: true,
        }
    }

    fn need(&self) -> Time {
        Time::from_secs_f64(self.bytes as f64 / self.bytes_per_sec)
    }
}
