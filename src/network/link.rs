//! Directed links, and the classes that give them their bandwidth and latency.

use itertools::Itertools;

use super::config::{LinkConfig, ZeroCosts};
use super::topology::ClassSpec;
use crate::engine::{Rate, Time};
use crate::input::{InputError, did_you_mean};

/// One direction of a cable. A machine's ids are dense, from 0.
pub type LinkId = u32;

/// An end of a link, numbered across the machine. Sorts from the ranks up to the top switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Vertex {
    /// The place of one rank: a core or a GPU.
    Seat(u32),
    /// What joins the seats of this node: its memory or its NVSwitch.
    Hub(u32),
    Nic(u32),
    Switch(u32),
}

/// All that is known of one link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link<'a> {
    pub from: Vertex,
    pub to: Vertex,
    /// Such as `node`, `level-1`, `global` or `nvlink`.
    pub class: &'a str,
    pub bandwidth: Rate,
    pub latency: Time,
    /// The latency of the switch at the far end; zero if there is none.
    pub switch_latency: Time,
}

/// One link of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    pub link: LinkId,
    pub bandwidth: Rate,
    /// Of the link and of the switch at its far end.
    pub latency: Time,
    /// False if the link is never what holds traffic back, so that sharing it need not be modelled.
    pub can_limit: bool,
    pub leaves_nic: bool,
}

/// What the links of one kind have in common.
#[derive(Clone, Debug)]
pub(super) struct LinkClass {
    pub name: String,
    pub bandwidth: Rate,
    pub latency: Time,
}

impl LinkClass {
    #[inline]
    pub fn hop(&self, link: LinkId, switch_latency: Time) -> Hop {
        Hop {
            link,
            bandwidth: self.bandwidth,
            latency: self.latency + switch_latency,
            can_limit: self.bandwidth < Rate::UNLIMITED,
            leaves_nic: false,
        }
    }

    pub fn link(&self, from: Vertex, to: Vertex, switch_latency: Time) -> Link<'_> {
        let Self { bandwidth, latency, .. } = *self;
        Link { from, to, class: &self.name, bandwidth, latency, switch_latency }
    }
}

impl LinkConfig {
    pub fn resolve(&self, specs: &[ClassSpec], zeros: &mut ZeroCosts) -> Result<Vec<LinkClass>, InputError> {
        let names = specs.iter().map(|spec| &spec.name).unique();
        if let Some(unknown) = self.classes.keys().find(|name| !names.clone().contains(name)) {
            let problem = format!("this topology has no links of class `{unknown}`");
            return Err(InputError::new(problem, did_you_mean(unknown, names))
                .at_key(format!("machine.link.classes.{unknown}")));
        }
        specs.iter().map(|spec| self.class(spec, zeros)).collect()
    }

    fn class(
        &self,
        ClassSpec { name, own }: &ClassSpec,
        zeros: &mut ZeroCosts,
    ) -> Result<LinkClass, InputError> {
        let class = self.classes.get(name).copied().unwrap_or_default();
        let bandwidth = own.bandwidth.or(class.bandwidth).or(self.bandwidth).ok_or_else(|| {
            let problem = format!("the `{name}` links have no bandwidth, and it has no default");
            InputError::new(problem, "add `link: { bandwidth: 100 Gb/s }` under `machine`")
                .at_key("machine.link.bandwidth")
        })?;
        let latency = zeros.time("machine.link.latency", own.latency.or(class.latency).or(self.latency));
        Ok(LinkClass { name: name.clone(), bandwidth, latency })
    }
}
