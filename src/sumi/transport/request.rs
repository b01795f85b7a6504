//! Operations in flight, and the tasks that wait for them.

use std::mem;

use super::progress::Deferred;
use super::{Due, NONE, State};
use crate::engine::{TaskId, Time};
use crate::network::Rank;
use crate::sumi::observer::{Cause, Event};

/// An operation that has been started. Waiting for it, or forgetting it, uses it up.
#[must_use = "a request must be waited for"]
#[derive(Debug)]
pub struct Request(pub(super) u32);

impl Request {
    /// What observers know it by.
    pub fn id(&self) -> u32 {
        self.0
    }
}

pub(super) struct Slot {
    pub rank: Rank,
    pub waiter: TaskId,
    /// The message that it received; for a watcher, the rank's next watcher.
    pub link: u32,
    /// For a receive, the lane of the worker that posted it.
    pub lane: u16,
    pub done: bool,
    pub fate: Fate,
}

/// Who learns that a request is done.
#[derive(Clone, Copy)]
pub(super) enum Fate {
    /// The task `waiter`, if there is one yet.
    Awaited,
    /// The pending set whose id is `waiter`.
    InSet,
    Forgotten,
}

impl State {
    #[inline(always)]
    pub(super) fn new_request(&mut self, rank: Rank) -> u32 {
        self.requests.insert(Slot {
            rank,
            waiter: NONE,
            link: NONE,
            lane: 0,
            done: false,
            fate: Fate::Awaited,
        })
    }

    pub(super) fn timer(&mut self, rank: Rank, at: Time) -> u32 {
        let request = self.new_request(rank);
        self.events.push(at.max(self.now), Due::Timer(request));
        request
    }

    #[inline(always)]
    pub(super) fn complete(&mut self, request: u32, cause: Cause) {
        let slot = &mut self.requests[request];
        slot.done = true;
        let Slot { rank, mut waiter, fate, .. } = *slot;
        self.tell(|state| (state.now, Event::Completed { rank, request, cause }));
        match fate {
            Fate::Awaited => {}
            Fate::InSet => waiter = self.pending_sets[waiter].add(request),
            Fate::Forgotten => return self.discard(request),
        }
        // Timers are a rank's own clock, so they ring while it computes, and are no news to it.
        let is_timer = cause == Cause::Timer;
        if waiter != NONE {
            if is_timer || self.host(rank).attentive {
                self.executor.wake(waiter);
            } else {
                self.defer(rank, Deferred::Task(waiter));
            }
        }
        if !is_timer {
            self.alert_watchers(rank);
        }
    }

    /// Says whether `request` is done. If it is not, the running task will be woken when it is.
    #[inline(always)]
    pub(super) fn is_done_or_awaited(&mut self, request: u32) -> bool {
        let slot = &mut self.requests[request];
        slot.waiter = self.executor.current();
        slot.done
    }

    /// Lets the operation go on with nobody to wait for it.
    pub(super) fn forget(&mut self, request: u32) {
        self.requests[request].fate = Fate::Forgotten;
        if self.requests[request].done {
            self.discard(request);
        }
    }

    #[inline(never)]
    fn discard(&mut self, request: u32) {
        let message = self.requests[request].link;
        if message != NONE {
            self.take_message(message);
        }
        self.requests.release(request);
    }

    /// A request that completes when an envelope next arrives at `rank`, or another request completes.
    pub(super) fn watch(&mut self, rank: Rank) -> u32 {
        let request = self.new_request(rank);
        self.requests[request].link = mem::replace(&mut self.host(rank).watchers, request);
        self.watching += 1;
        request
    }

    #[inline(always)]
    pub(super) fn alert_watchers(&mut self, rank: Rank) {
        if self.watching > 0 {
            self.complete_watchers(rank);
        }
    }

    #[cold]
    fn complete_watchers(&mut self, rank: Rank) {
        let mut next = mem::replace(&mut self.host(rank).watchers, NONE);
        while next != NONE {
            let watcher = next;
            next = mem::replace(&mut self.requests[watcher].link, NONE);
            self.watching -= 1;
            self.complete(watcher, Cause::Activity);
        }
    }
}
