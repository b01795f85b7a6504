//! What each link has carried, for the runs that ask.

use std::mem;

use smallvec::SmallVec;

use super::model::record_of;
use super::{LinkId, Machine, Path, Transfer};
use crate::engine::Time;

/// A transfer counts on every link of its path from its start until its last byte has left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LinkUsage {
    pub bytes: u64,
    pub transfers: u64,
    /// How long at least one transfer was on the link.
    pub busy: Time,
    /// The most transfers that were on it at once.
    pub peak_sharing: u32,
    sharing: u32,
    busy_since: Time,
}

pub(super) struct UsageRecorder {
    pub links: Vec<LinkUsage>,
    routes: Vec<Route>,
}

#[derive(Default)]
struct Route {
    path: Path,
    links: SmallVec<LinkId, 6>,
}

impl UsageRecorder {
    pub fn new(machine: &Machine) -> Self {
        Self { links: vec![LinkUsage::default(); machine.link_count() as usize], routes: Vec::new() }
    }

    pub fn started(&mut self, machine: &Machine, now: Time, transfer: &Transfer, path: Path) {
        let route = record_of(&mut self.routes, transfer.id);
        route.path = path;
        machine.walk(transfer.from, transfer.to, path, |hop| {
            let link = &mut self.links[hop.link as usize];
            link.bytes = link.bytes.saturating_add(transfer.bytes);
            link.transfers += 1;
            if transfer.bytes > 0 {
                if link.sharing == 0 {
                    link.busy_since = now;
                }
                link.sharing += 1;
                link.peak_sharing = link.peak_sharing.max(link.sharing);
                route.links.push(hop.link);
            }
        });
    }

    pub fn path_of(&self, id: u32) -> Path {
        self.routes[id as usize].path
    }

    pub fn left(&mut self, now: Time, id: u32) {
        for link in self.routes[id as usize].links.drain(..) {
            let link = &mut self.links[link as usize];
            link.sharing -= 1;
            link.busy += now - mem::replace(&mut link.busy_since, now);
        }
    }
}
