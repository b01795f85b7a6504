//! A rank's time: the work booked on its workers, compute, and what waits for its next MPI call.

use std::mem;

use super::{Port, State};
use crate::engine::{Rate, TaskId, Time};
use crate::network::Rank;
use crate::sumi::Progress;
use crate::sumi::observer::{Event, Work};

pub(super) enum Deferred {
    Message(u32),
    Task(TaskId),
}

impl State {
    #[inline]
    fn worker(&self, rank: Rank, lane: u16) -> usize {
        usize::from(lane) * self.hosts.len() + rank as usize
    }

    pub(super) fn open_lane(&mut self, lane: u16) {
        let workers = (usize::from(lane) + 1) * self.hosts.len();
        self.free_at.resize(workers.max(self.free_at.len()), Time::ZERO);
    }

    /// When the worker can next act.
    #[inline]
    pub(super) fn clock(&self, rank: Rank, lane: u16) -> Time {
        self.free_at[self.worker(rank, lane)].max(self.now)
    }

    /// When the worker's booked work ends, unless that is past. Work that ends right now counts,
    /// since a message behind it may not have left yet and must not be overtaken.
    #[inline]
    pub(super) fn booked_until(&self, rank: Rank, lane: u16) -> Option<Time> {
        Some(self.free_at[self.worker(rank, lane)]).filter(|&end| end >= self.now && end > Time::ZERO)
    }

    #[inline(always)]
    pub(super) fn work(&mut self, rank: Rank, lane: u16, work: Work, duration: Time) {
        if duration > Time::ZERO {
            let (worker, start) = (self.worker(rank, lane), self.clock(rank, lane));
            let end = self.machine.work_ends(rank, start, duration);
            self.free_at[worker] = end;
            self.tell(|_| (start, Event::Worked { rank, lane, work, end }));
        }
    }

    #[cold]
    pub(super) fn defer(&mut self, rank: Rank, deferred: Deferred) {
        self.deferred.resize_with(self.hosts.len(), Vec::new);
        self.deferred[rank as usize].push(deferred);
    }

    /// The rank is back in the library, unless another of its tasks still computes.
    #[inline(always)]
    pub(super) fn attend(&mut self, rank: Rank) {
        let host = self.host(rank);
        if !host.attentive && host.computing_tasks == 0 {
            host.attentive = true;
            self.catch_up(rank);
        }
    }

    #[inline(never)]
    fn catch_up(&mut self, rank: Rank) {
        let Some(mut deferred) = self.deferred.get_mut(rank as usize).map(mem::take) else {
            return;
        };
        for deferred in deferred.drain(..) {
            match deferred {
                Deferred::Message(id) => self.attend_to(id),
                Deferred::Task(task) => self.executor.wake(task),
            }
        }
        self.deferred[rank as usize] = deferred;
    }

    /// Ends the rank, which goes on answering others as it would in `MPI_Finalize`.
    pub(super) fn finish(&mut self, rank: Rank) {
        self.attend(rank);
        let end = self.clock(rank, 0);
        self.host(rank).finished = true;
        self.totals.finish[rank as usize] = end;
        self.tell(|_| (end, Event::Finished { rank }));
        if end > Time::LIMIT {
            self.fail(super::past_the_time_limit());
        }
    }
}

impl Port {
    /// Marks the start of the MPI call `name`, in which the rank makes progress.
    #[inline(always)]
    pub fn enter(&self, name: &'static str) {
        let (mut state, rank) = (self.state(), self.rank());
        state.host(rank).call = name;
        state.tell(|state| (state.clock(rank, 0), Event::CallBegan { rank, name }));
        state.attend(rank);
    }

    /// The MPI call that the rank is in.
    pub fn call(&self) -> &'static str {
        self.state().host(self.rank()).call
    }

    #[inline]
    pub fn leave(&self) {
        self.tell(|| Event::CallEnded { rank: self.rank() });
    }

    /// Books `duration` on this worker.
    #[inline]
    pub fn work(&self, work: Work, duration: Time) {
        self.state().work(self.rank(), self.lane(), work, duration);
    }

    /// Books the time to pass over `bytes` at `rate`.
    #[inline]
    pub fn process(&self, work: Work, bytes: u64, rate: Rate) {
        if rate != Rate::UNLIMITED {
            self.work(work, rate.time_for(bytes));
        }
    }

    /// Waits until this worker has done all its booked work.
    pub async fn settle(&self) {
        while let Some(end) = self.busy_until() {
            self.wait(self.timer(end)).await;
        }
    }

    /// As [`Port::settle`], once the rank's background tasks have done all that they can do now.
    pub async fn catch_up(&self) {
        if self.state().host(self.rank()).background_tasks > 0 {
            self.wait(self.timer(Time::ZERO)).await;
        }
        self.settle().await;
    }

    #[inline]
    fn busy_until(&self) -> Option<Time> {
        let state = self.state();
        Some(state.clock(self.rank(), self.lane())).filter(|&end| end > state.now)
    }

    /// Spends `duration` outside the library.
    pub async fn compute(&self, duration: Time) {
        self.catch_up().await;
        let end = self.begin_compute(duration);
        self.wait(self.timer(end)).await;
        self.state().host(self.rank()).computing_tasks -= 1;
    }

    fn begin_compute(&self, duration: Time) -> Time {
        let (mut state, rank, lane) = (self.state(), self.rank(), self.lane());
        let end = state.machine.work_ends(rank, state.now, duration);
        state.tell(|state| (state.now, Event::Worked { rank, lane, work: Work::Compute, end }));
        state.polling.note_compute(end);
        let attentive = state.progress == Progress::Async;
        let host = state.host(rank);
        host.attentive = attentive;
        host.computing_tasks += 1;
        end
    }
}
