//! Cables that are slow or down.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Sample, Stream};
use crate::engine::{Rate, Time};
use crate::input::{Fraction, InputError, did_you_mean};
use crate::network::cables::Cable;
use crate::network::{Hop, Link, LinkId, Machine, Vertex};

/// `between` and `class` choose cables, by default all between switches; `count` or `share` then
/// picks some of those at random.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LinkFaultConfig {
    /// The two ends, such as `[leaf0, spine3]`.
    between: Option<[String; 2]>,
    class: Option<String>,
    count: Option<u32>,
    share: Option<Fraction>,
    /// Routes avoid a cable that is down.
    #[serde(default)]
    down: bool,
    /// What the cable has left.
    bandwidth: Option<Rate>,
    /// Its new latency.
    latency: Option<Time>,
}

#[derive(Clone, Copy, Debug)]
struct Degraded {
    bandwidth: Rate,
    latency: Time,
    switch_latency: Time,
}

#[derive(Debug, Default)]
pub struct LinkFaults {
    down: FxHashSet<LinkId>,
    degraded: FxHashMap<LinkId, Degraded>,
}

impl LinkFaults {
    pub fn new(machine: &Machine) -> Result<Self, InputError> {
        let (mut faults, configs) = (Self::default(), &machine.spec().machine.faults.links);
        if configs.is_empty() {
            return Ok(faults);
        }
        let inventory = Inventory::new(machine, configs.iter().any(|config| config.between.is_some()));
        for (index, config) in configs.iter().enumerate() {
            let draw = Stream::Links.draw(machine.seed(), index as u64);
            let cables = config
                .cables(&inventory, draw)
                .map_err(|error| error.under(&format!("machine.faults.links[{index}]")))?;
            for id in cables.iter().flat_map(|cable| cable.links) {
                faults.strike(id, machine.link(id), config);
            }
        }
        Ok(faults)
    }

    fn strike(&mut self, id: LinkId, link: Link<'_>, config: &LinkFaultConfig) {
        if config.down {
            self.down.insert(id);
            return;
        }
        let Link { bandwidth, latency, switch_latency, .. } = link;
        let degraded = self.degraded.entry(id).or_insert(Degraded { bandwidth, latency, switch_latency });
        degraded.bandwidth = config.bandwidth.unwrap_or(degraded.bandwidth);
        degraded.latency = config.latency.unwrap_or(degraded.latency);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.down.is_empty() && self.degraded.is_empty()
    }

    pub fn any_down(&self) -> bool {
        !self.down.is_empty()
    }

    pub fn is_down(&self, id: LinkId) -> bool {
        self.down.contains(&id)
    }

    pub fn is_slow(&self, id: LinkId) -> bool {
        self.degraded.contains_key(&id) && !self.is_down(id)
    }

    pub fn degrade(&self, hop: &mut Hop) {
        if let Some(degraded) = self.degraded.get(&hop.link) {
            hop.bandwidth = degraded.bandwidth;
            hop.latency = degraded.latency + degraded.switch_latency;
        }
        // With faults, traffic may meet where it otherwise could not.
        hop.can_limit = hop.bandwidth < Rate::UNLIMITED;
    }

    pub fn degraded<'a>(&self, id: LinkId, link: Link<'a>) -> Link<'a> {
        self.degraded.get(&id).map_or(link, |&Degraded { bandwidth, latency, .. }| Link {
            bandwidth,
            latency,
            ..link
        })
    }
}

/// The cables that faults choose from.
struct Inventory<'a> {
    machine: &'a Machine,
    cables: Vec<Cable>,
    vertices: FxHashMap<String, Vertex>,
}

impl<'a> Inventory<'a> {
    fn new(machine: &'a Machine, with_names: bool) -> Self {
        let cables = machine.cables();
        let named = if with_names { cables.as_slice() } else { &[] };
        let vertices = named.iter().flat_map(|cable| cable.ends).unique();
        Self {
            vertices: vertices.map(|vertex| (machine.vertex_name(vertex), vertex)).collect(),
            machine,
            cables,
        }
    }

    fn class_of(&self, cable: &Cable) -> &'a str {
        self.machine.link(cable.links[0]).class
    }

    fn between(&self, names: &[String; 2]) -> Result<&[Cable], InputError> {
        let vertex = |name: &String| {
            self.vertices.get(name).copied().ok_or_else(|| {
                InputError::new(
                    format!("the machine has nothing called `{name}`"),
                    "`collsim describe CONFIG --cables` lists the names",
                )
            })
        };
        let (one, other) = (vertex(&names[0])?, vertex(&names[1])?);
        let ends = [one.min(other), one.max(other)];
        let first = self.cables.partition_point(|cable| cable.ends < ends);
        let count = self.cables[first..].partition_point(|cable| cable.ends == ends);
        if count == 0 {
            let far_end = |cable: &Cable| {
                cable.ends.contains(&one).then(|| cable.ends[usize::from(cable.ends[0] == one)])
            };
            let neighbours = self.cables.iter().filter_map(far_end).dedup().take(8);
            let neighbours = neighbours.map(|vertex| self.machine.vertex_name(vertex)).join(", ");
            let problem = format!("no cable joins `{}` and `{}`", names[0], names[1]);
            return Err(InputError::new(
                problem,
                format!("the neighbours of `{}` include {neighbours}", names[0]),
            ));
        }
        Ok(&self.cables[first..][..count])
    }
}

impl LinkFaultConfig {
    fn cables(&self, inventory: &Inventory<'_>, draw: u64) -> Result<Vec<Cable>, InputError> {
        let sample = Sample { count: self.count, share: self.share };
        if self.down == (self.bandwidth.is_some() || self.latency.is_some()) {
            return Err(InputError::new(
                "does not say in one way what is wrong",
                "give either `down: true`, or a `bandwidth` or `latency`",
            ));
        }
        if self.between.is_none() && self.class.is_none() && !sample.is_given() {
            return Err(InputError::new(
                "chooses no cables",
                "add `between: [leaf0, spine0]`, a `class`, a `count` or a `share`",
            ));
        }
        let cables = sample.of(self.candidates(inventory)?, "cables", draw)?;
        if self.down && cables.iter().any(|cable| matches!(cable.ends[0], Vertex::Seat(_) | Vertex::Hub(_))) {
            return Err(InputError::new("a link inside a node cannot be down", "give it a low `bandwidth`")
                .at_key("down"));
        }
        Ok(cables)
    }

    fn candidates(&self, inventory: &Inventory<'_>) -> Result<Vec<Cable>, InputError> {
        let named = match &self.between {
            Some(names) => inventory.between(names).map_err(|error| error.at_key("between"))?,
            None => &inventory.cables,
        };
        let is_wanted = |cable: &&Cable| match &self.class {
            Some(class) => inventory.class_of(cable) == class,
            None => self.between.is_some() || matches!(cable.ends[0], Vertex::Switch(_)),
        };
        let candidates: Vec<Cable> = named.iter().filter(is_wanted).copied().collect();
        if !candidates.is_empty() {
            return Ok(candidates);
        }
        Err(match &self.class {
            Some(class) => {
                let known = named.iter().map(|cable| inventory.class_of(cable)).unique();
                InputError::new(
                    format!("there are no cables of class `{class}` to choose"),
                    did_you_mean(class, known),
                )
                .at_key("class")
            }
            None => InputError::new("the machine has no cables between switches", "add `class: node`"),
        })
    }
}
