//! The flows under way, and the timers that find each one's finish.
//!
//! A flow's finish moves whenever its rate does, so its timer is only a time by which it cannot
//! have finished. A timer that rings early is set again.

use std::ops::{Index, IndexMut};

use crate::engine::{EventQueue, Time};
use crate::network::model::record_of;

const INLINE_LINKS: usize = 6;
/// A flow that has sped up gets a timer this far into its remaining time, so that the next
/// few gains need no new one.
const EARLY_TIMER: f64 = 0.75;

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
    /// Whether the solver has it. Its path then holds the solver's indices rather than link ids.
    pub is_shared: bool,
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
}

impl Flows {
    /// Records a lone flow at its full rate, as yet without a timer. Its path is the start of `route`.
    #[inline]
    pub fn begin(&mut self, now: Time, id: u32, route: &[u32], hops: usize, bytes: u64, cap: f64) {
        let flow = record_of(&mut self.records, id);
        (flow.timer, flow.timing, flow.is_shared) = (now, Timing::Unset, false);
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
    pub fn prefetch(&self, ids: &[u32]) {
        if ids.len() > 4 {
            std::hint::black_box(ids.iter().fold(0, |all, &id| all | self[id].hops));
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
            let id = self.deferred[index];
            let share = if self[id].timing == Timing::Outrun { EARLY_TIMER } else { 1.0 };
            self.move_timer(id, share);
        }
        self.deferred.clear();
    }

    #[inline]
    pub fn set_timer(&mut self, id: u32) {
        self.move_timer(id, 1.0);
    }

    /// Moves the timer by this share of the way to the finish.
    #[inline(always)]
    fn move_timer(&mut self, id: u32, share: f64) {
        let flow = &mut self.records[id as usize];
        let step = Time::from_picos_f64(flow.beyond / flow.rate * share);
        flow.timer += step;
        flow.timing = Timing::Set;
        flow.beyond -= step.0 as f64 * flow.rate;
        self.timers.push(flow.timer, id);
    }

    /// Ends the next flow to finish, unless that is after `limit`.
    #[inline(always)]
    pub fn pop_finished(&mut self, limit: Time) -> Option<(Time, u32)> {
        loop {
            let (now, id) = self.timers.pop_through(limit)?;
            let flow = &mut self.records[id as usize];
            if flow.timer != now || flow.timing != Timing::Set {
                continue;
            }
            if flow.is_shared && flow.beyond > 0.501 * flow.rate && now < Time::MAX {
                self.set_timer(id);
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
