//! The flows under way, and the timers that find each one's finish.
//!
//! A flow's finish moves whenever its rate does, so its timer is only a time by which it cannot
//! have finished. A timer that rings early is set again.

use std::hint::black_box;
use std::ops::{Index, IndexMut};

use crate::engine::{EventQueue, Time};
use crate::network::model::record_of;

const INLINE_LINKS: usize = 6;
/// A flow that is likely to speed up gets a timer at most this far into its remaining time, so that
/// the next few gains need no new one.
const EARLY_TIMER: f64 = 0.875;
/// How many of the flows whose timers ring together are read ahead at a time.
const READ_AHEAD: usize = 32;

/// Bytes in the unit of a rate times a duration: bytes per second times picoseconds.
#[inline]
pub(super) fn volume(bytes: f64) -> f64 {
    bytes * Time::secs(1).0 as f64
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Timing {
    #[default]
    Done,
    /// The flow has just begun.
    Unset,
    Set,
    /// The flow has sped up, and would finish before its old timer.
    Outrun,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Company {
    /// It is alone on its path, which holds link ids. All other paths hold the solver's indices.
    #[default]
    Lone,
    Shared,
    /// A crowded link has set its rate since its timer was set, and will probably do so again.
    Crowded,
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Flow {
    timer: Time,
    /// The [`volume`] that will be left when the timer rings. Being relative, it is as precise
    /// late in a long run as at its start.
    beyond: f64,
    /// In bytes per second.
    pub rate: f64,
    /// The rate on an idle path.
    pub cap: f64,
    pub bytes: f32,
    pub company: Company,
    timing: Timing,
    hops: u16,
    /// The path, unless it is long.
    links: [u32; INLINE_LINKS],
}

#[derive(Default)]
pub(super) struct Flows {
    records: Vec<Flow>,
    /// By id.
    long_paths: Vec<Vec<u32>>,
    timers: EventQueue<u32>,
    /// Flows whose timers are set once rates have settled.
    deferred: Vec<u32>,
    /// How many of the timers that are due have had their flows read.
    read_ahead: usize,
}

impl Flows {
    /// Records a lone flow at its full rate, as yet without a timer. Its path is the start of `route`.
    #[inline]
    pub fn begin(&mut self, now: Time, id: u32, route: &[u32], hops: usize, bytes: u64, cap: f64) {
        let flow = record_of(&mut self.records, id);
        (flow.timer, flow.timing, flow.company) = (now, Timing::Unset, Company::Lone);
        (flow.rate, flow.cap) = (cap, cap);
        (flow.beyond, flow.bytes) = (volume(bytes as f64), bytes as f64 as f32);
        flow.hops = hops as u16;
        flow.links.copy_from_slice(&route[..INLINE_LINKS]);
        if hops > INLINE_LINKS {
            route[..hops].clone_into(record_of(&mut self.long_paths, id));
        }
    }

    #[inline]
    pub fn path(&self, id: u32) -> &[u32] {
        let flow = &self[id];
        flow.links.get(..flow.hops.into()).unwrap_or_else(|| &self.long_paths[id as usize])
    }

    #[inline]
    pub fn path_mut(&mut self, id: u32) -> &mut [u32] {
        let flow = &mut self.records[id as usize];
        flow.links.get_mut(..flow.hops.into()).unwrap_or_else(|| &mut self.long_paths[id as usize])
    }

    /// Reads the flows in a loop so short that their cache misses overlap.
    #[inline]
    pub fn prefetch(&self, ids: impl ExactSizeIterator<Item = u32>) {
        if ids.len() > 4 {
            black_box(ids.fold(0, |all, id| all | self[id].hops));
        }
    }

    /// From `now` the flow runs at `rate`, and it counts `credit` as a [`volume`] already sent.
    #[inline]
    pub fn set_rate(&mut self, now: Time, id: u32, rate: f64, credit: f64) {
        let flow = &mut self.records[id as usize];
        let to_timer = (flow.timer - now).0 as f64;
        flow.beyond += (flow.rate - rate) * to_timer - credit;
        flow.rate = rate;
        if flow.beyond < -0.5 * rate && flow.timing == Timing::Set {
            (flow.timer, flow.timing) = (now, Timing::Outrun);
            flow.beyond += rate * to_timer;
            self.deferred.push(id);
        }
    }

    /// For a flow that has just begun.
    #[inline]
    pub fn defer_timer(&mut self, id: u32) {
        self.deferred.push(id);
    }

    pub fn set_deferred_timers(&mut self) {
        for index in 0..self.deferred.len() {
            if index % READ_AHEAD == 0 {
                self.prefetch(self.deferred[index..].iter().copied().take(READ_AHEAD));
            }
            self.set_shared_timer(self.deferred[index]);
        }
        self.deferred.clear();
    }

    #[inline]
    pub fn set_lone_timer(&mut self, id: u32) {
        let flow = &self[id];
        self.postpone(id, Time::from_picos_f64(flow.beyond / flow.rate));
    }

    #[inline]
    fn set_shared_timer(&mut self, id: u32) {
        let flow = &mut self[id];
        let left = flow.beyond / flow.rate;
        let mut wait = Time::from_picos_f64(left);
        if flow.company == Company::Crowded && wait.0 > 4 {
            // At round times, many timers ring together.
            let latest = Time::from_picos_f64(left * EARLY_TIMER);
            let grid = 1 << (latest.0.ilog2() - 1);
            wait = latest - Time((flow.timer + latest).0 % grid);
        } else if flow.timing == Timing::Outrun {
            wait = Time::from_picos_f64(left * EARLY_TIMER);
        }
        flow.company = Company::Shared;
        self.postpone(id, wait);
    }

    #[inline(always)]
    fn postpone(&mut self, id: u32, wait: Time) {
        let flow = &mut self.records[id as usize];
        (flow.timer, flow.timing) = (flow.timer + wait, Timing::Set);
        flow.beyond -= wait.0 as f64 * flow.rate;
        self.timers.push(flow.timer, id);
    }

    /// Ends the next flow to finish, unless that is after `limit`.
    #[inline(always)]
    pub fn pop_finished(&mut self, limit: Time) -> Option<(Time, u32)> {
        loop {
            let (now, id) = self.timers.pop_through(limit)?;
            self.read_ahead = self.read_ahead.checked_sub(1).unwrap_or_else(|| {
                let next = &self.timers.due()[..self.timers.due().len().min(READ_AHEAD)];
                self.prefetch(next.iter().map(|&(_, id)| id));
                next.len()
            });
            let flow = &mut self.records[id as usize];
            if flow.timer != now || flow.timing != Timing::Set {
                continue;
            }
            // A little over half a picosecond's worth, so that the next wait cannot round to nothing.
            if flow.company != Company::Lone && flow.beyond > 0.501 * flow.rate && now < Time::MAX {
                self.set_shared_timer(id);
                continue;
            }
            flow.timing = Timing::Done;
            return Some((now, id));
        }
    }
}

impl Index<u32> for Flows {
    type Output = Flow;

    #[inline]
    fn index(&self, id: u32) -> &Flow {
        &self.records[id as usize]
    }
}

impl IndexMut<u32> for Flows {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut Flow {
        &mut self.records[id as usize]
    }
}
