//! The flows under way, and the timers that find each one's finish.
//!
//! A flow's finish moves whenever its rate does, so its timer is only a time by which it cannot
//! have finished. A timer that rings early is set again.

use std::ops::{Index, IndexMut};

use crate::engine::{EventQueue, Rate, Slab, Time};
use crate::network::model::record_of;

const INLINE_LINKS: usize = 6;
/// A flow that has sped up gets a timer this far into its remaining time, so that the next
/// few gains need no new one.
const EARLY_TIMER: f64 = 0.75;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Phase {
    #[default]
    Done,
    /// Its path holds link ids.
    Lone,
    /// Its path holds the solver's indices.
    Shared,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Timing {
    /// The flow has just begun.
    #[default]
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
    /// Picoseconds from the timer to the finish, at the present rate. Being relative, it is as
    /// precise late in a long run as at its start.
    beyond: f64,
    /// Bytes per second on an idle path.
    pub cap: f64,
    latency: Time,
    /// Tells this flow from earlier ones with its id.
    pub generation: u32,
    pub phase: Phase,
    timing: Timing,
    hops: u16,
    /// The path, or for a long one its place in `long_paths`.
    links: [u32; INLINE_LINKS],
}

#[derive(Default)]
pub(super) struct Flows {
    records: Vec<Flow>,
    long_paths: Slab<Box<[u32]>>,
    timers: EventQueue<u32>,
    /// Flows whose timers are set once rates have settled.
    deferred: Vec<u32>,
}

impl Flows {
    /// Records a lone flow at its full rate, as yet without a timer.
    #[inline]
    pub fn begin(&mut self, now: Time, id: u32, path: &[u32], bytes: u64, cap: Rate, latency: Time) {
        let flow = record_of(&mut self.records, id);
        flow.timer = now;
        flow.cap = cap.as_bytes_per_sec();
        flow.beyond = bytes as f64 * Time::secs(1).0 as f64 / flow.cap;
        flow.latency = latency;
        flow.phase = Phase::Lone;
        flow.timing = Timing::Unset;
        flow.hops = path.len() as u16;
        match flow.links.get_mut(..path.len()) {
            Some(links) => links.copy_from_slice(path),
            None => flow.links[0] = self.long_paths.insert(path.into()),
        }
    }

    /// Returns the latency of the flow's path.
    #[inline]
    pub fn end(&mut self, id: u32) -> Time {
        let flow = &mut self.records[id as usize];
        flow.phase = Phase::Done;
        flow.generation = flow.generation.wrapping_add(1);
        if usize::from(flow.hops) > INLINE_LINKS {
            self.long_paths.release(flow.links[0]);
        }
        flow.latency
    }

    #[inline]
    pub fn path(&self, id: u32) -> &[u32] {
        let flow = &self[id];
        flow.links.get(..flow.hops.into()).unwrap_or_else(|| &self.long_paths[flow.links[0]])
    }

    #[inline]
    pub fn path_mut(&mut self, id: u32) -> &mut [u32] {
        let flow = &mut self.records[id as usize];
        let place = flow.links[0];
        flow.links.get_mut(..flow.hops.into()).unwrap_or_else(|| &mut self.long_paths[place])
    }

    /// Multiplies the time that the flow has left.
    #[inline]
    pub fn stretch(&mut self, now: Time, id: u32, factor: f64) {
        let flow = &mut self.records[id as usize];
        let to_timer = (flow.timer - now).0 as f64;
        let left = (to_timer + flow.beyond) * factor;
        flow.beyond = left - to_timer;
        if flow.beyond < -0.5 && flow.timing == Timing::Set {
            (flow.timer, flow.beyond, flow.timing) = (now, left, Timing::Outrun);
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
    #[inline]
    fn move_timer(&mut self, id: u32, share: f64) {
        let flow = &mut self.records[id as usize];
        let step = Time::from_picos_f64(flow.beyond * share);
        flow.timer += step;
        flow.timing = Timing::Set;
        flow.beyond -= step.0 as f64;
        self.timers.push(flow.timer, id);
    }

    /// The next flow to finish, unless that is after `limit`.
    #[inline]
    pub fn pop_finished(&mut self, limit: Time) -> Option<(Time, u32)> {
        loop {
            let (now, id) = self.timers.pop_through(limit)?;
            let flow = &self[id];
            if flow.timer != now || flow.timing != Timing::Set || flow.phase == Phase::Done {
                continue;
            }
            if flow.beyond < 0.5 || now == Time::MAX {
                return Some((now, id));
            }
            self.set_timer(id);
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
