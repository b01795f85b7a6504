//! Follows a run, and keeps for each worker and message the longest chain of causes that leads to it.
//!
//! A worker acts either because its booked work has ended or because something has just woken its
//! rank, so the later of those two histories is the cause of whatever it does.

use rustc_hash::FxHashMap;

use super::history::{Cargo, History, Leg, Legs};
use crate::engine::Time;
use crate::network::{Path, Rank};
use crate::sumi::observer::{Cause, Event, EventKind, MessageInfo, Work};
use crate::sumi::transport::Protocol;

/// The legs that are kept before sampling starts: this many, or a few for each rank if that is more.
const LEG_BUDGET: usize = 1 << 18;
const LEGS_PER_RANK: usize = 4;

pub struct Tracer {
    /// By rank: what woke it last. Never ends in the future.
    woken: Vec<History>,
    /// By lane, then rank: up to the end of the worker's booked work.
    workers: Vec<History>,
    /// By message id.
    flights: Vec<Flight>,
    /// By the rank and the time at which its computation ends.
    computing: FxHashMap<(Rank, Time), History>,
    /// By the send request that a receipt is on its way to.
    receipts: FxHashMap<u32, History>,
    legs: Legs,
    last_rank: Rank,
    longest: History,
    last_arrival: Time,
}

#[derive(Clone, Copy)]
struct Flight {
    history: History,
    cargo: Cargo,
    destination: Rank,
    request: u32,
    protocol: Protocol,
    is_data: bool,
}

/// The chain that ends when the last rank does.
pub struct Chain {
    pub history: History,
    pub last_rank: Rank,
    /// Each with the time that it stands for.
    pub legs: Vec<(Leg, Time)>,
    pub is_sampled: bool,
    /// Whether data that no rank waited for was still on its way at the end.
    pub is_outlived: bool,
}

impl Tracer {
    /// The page's timeline needs no others.
    pub const FOLLOWS: [EventKind; 10] = {
        use EventKind::{
            Answered, Arrived, Asked, Completed, Finished, Noticed, Routed, Sent, Started, Worked,
        };
        [Worked, Sent, Asked, Noticed, Answered, Started, Routed, Arrived, Completed, Finished]
    };

    pub fn new(ranks: u32) -> Self {
        let ranks = ranks as usize;
        Self {
            woken: vec![History::default(); ranks],
            workers: vec![History::default(); ranks],
            flights: Vec::new(),
            computing: FxHashMap::default(),
            receipts: FxHashMap::default(),
            legs: Legs::new(LEG_BUDGET.max(LEGS_PER_RANK * ranks)),
            last_rank: 0,
            longest: History::default(),
            last_arrival: Time::ZERO,
        }
    }

    pub fn finish(self) -> Chain {
        let weighed = |leg: Leg| (leg, self.legs.weight(leg.start, leg.end));
        Chain {
            history: self.longest,
            last_rank: self.last_rank,
            legs: self.legs.of(&self.longest).into_iter().map(weighed).collect(),
            is_sampled: self.legs.is_sampled(),
            is_outlived: self.last_arrival > self.longest.end,
        }
    }

    #[inline]
    pub fn observe(&mut self, at: Time, event: &Event<'_>) {
        match *event {
            Event::Worked { rank, lane, work, end } => self.work(rank, lane, work, at, end),
            Event::Sent { message, request, ref info } => self.send(at, message, request, info),
            Event::Asked { message } | Event::Noticed { message } => {
                let flight = &self.flights[message as usize];
                let (rank, mut history) = (flight.destination, flight.history);
                history.signal_until(at);
                self.wake(rank, history);
            }
            Event::Answered { message } => {
                self.flights[message as usize].history =
                    self.cause(self.flights[message as usize].destination, 0, at);
            }
            Event::Started { message } => self.flights[message as usize].history.signal_until(at),
            Event::Routed { message, path } => self.flights[message as usize].cargo.path = path,
            Event::Arrived { message } => self.arrive(at, message),
            Event::Completed { rank, request, cause } => self.complete(at, rank, request, cause),
            Event::Finished { rank } if at > self.longest.end => {
                (self.last_rank, self.longest) = (rank, self.cause(rank, 0, at));
            }
            _ => {}
        }
    }

    #[inline]
    fn work(&mut self, rank: Rank, lane: u16, work: Work, start: Time, end: Time) {
        let mut history = self.cause(rank, lane, start);
        history.work_until(work, end);
        if work == Work::Compute {
            self.computing.insert((rank, end), history);
            return;
        }
        let worker = self.worker(rank, lane);
        if worker >= self.workers.len() {
            self.workers.resize(self.worker(0, lane) + self.woken.len(), History::default());
        }
        self.workers[worker] = history;
    }

    #[inline]
    fn send(&mut self, at: Time, message: u32, request: u32, info: &MessageInfo) {
        let &MessageInfo { ends: (from, to), destination, protocol, rate_cap, lag, .. } = info;
        let origin = if protocol == Protocol::Get { destination } else { info.key.source };
        let cargo = Cargo { from, to, path: Path::Standard, bytes: info.wire_bytes, rate_cap, lag };
        let history = self.cause(origin, info.lane, at);
        let flight = Flight { history, cargo, destination, request, protocol, is_data: info.counted };
        if message as usize >= self.flights.len() {
            self.flights.resize(message as usize + 1, flight);
        }
        self.flights[message as usize] = flight;
    }

    #[inline]
    fn arrive(&mut self, at: Time, message: u32) {
        let flight = &mut self.flights[message as usize];
        if !flight.is_data {
            return flight.history.signal_until(at);
        }
        flight.history = self.legs.extend(&flight.history, &flight.cargo, at, true);
        self.last_arrival = at;
        if self.legs.is_due_for_collection() {
            self.collect();
        }
    }

    #[inline]
    fn complete(&mut self, at: Time, rank: Rank, request: u32, cause: Cause) {
        let is_news = self.woken[rank as usize].end < at;
        match cause {
            Cause::Left(message) => {
                let flight = &self.flights[message as usize];
                if is_news && flight.is_data {
                    self.woken[rank as usize] = self.legs.extend(&flight.history, &flight.cargo, at, false);
                }
            }
            Cause::Delivered(message) => {
                let Flight { history, protocol, request: send, .. } = self.flights[message as usize];
                self.wake(rank, history);
                if protocol == Protocol::Synchronous {
                    let booked = self.workers[rank as usize].end;
                    self.receipts.insert(send, self.cause(rank, 0, at.max(booked)));
                }
            }
            Cause::Acknowledged => {
                if let Some(mut history) = self.receipts.remove(&request).filter(|receipt| receipt.end <= at)
                {
                    history.signal_until(at);
                    self.wake(rank, history);
                }
            }
            Cause::Timer => {
                if let Some(history) = self.computing.remove(&(rank, at)) {
                    self.wake(rank, history);
                }
            }
            Cause::Task(lane) if is_news => self.wake(rank, self.cause(rank, lane, at)),
            Cause::Rank(other) if is_news => self.wake(rank, self.cause(other, 0, at)),
            _ => {}
        }
    }

    #[inline]
    fn wake(&mut self, rank: Rank, history: History) {
        let woken = &mut self.woken[rank as usize];
        if history.end > woken.end {
            *woken = history;
        }
    }

    #[inline]
    fn worker(&self, rank: Rank, lane: u16) -> usize {
        usize::from(lane) * self.woken.len() + rank as usize
    }

    /// What led a worker to act at `at`.
    #[inline]
    fn cause(&self, rank: Rank, lane: u16, at: Time) -> History {
        match (self.workers.get(self.worker(rank, lane)), &self.woken[rank as usize]) {
            (Some(worker), _) if worker.end == at => *worker,
            (_, woken) if woken.end == at => *woken,
            _ => self.indirect_cause(rank, at),
        }
    }

    /// Another of the rank's workers has finished, or the rank has paused: before its job began,
    /// which counts as compute, or between polls, which counts as overhead.
    #[cold]
    fn indirect_cause(&self, rank: Rank, at: Time) -> History {
        let workers = self.workers.iter().skip(rank as usize).step_by(self.woken.len());
        let earlier = workers.chain([&self.woken[rank as usize]]).filter(|history| history.end <= at);
        let mut history = earlier.max_by_key(|history| history.end).copied().unwrap_or_default();
        history.work_until(if history.end == Time::ZERO { Work::Compute } else { Work::Overhead }, at);
        history
    }

    #[cold]
    fn collect(&mut self) {
        let flights = self.flights.iter_mut().map(|flight| &mut flight.history);
        let tables = self.woken.iter_mut().chain(&mut self.workers).chain(flights);
        let others = self.computing.values_mut().chain(self.receipts.values_mut()).chain([&mut self.longest]);
        self.legs.collect(tables.chain(others));
    }
}
