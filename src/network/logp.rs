//! The `logp` model: a message queues for the link out of its sender and for the link into its
//! receiver, and meets nothing in between.

use std::sync::Arc;

use super::model::{Model, record_of};
use super::routing::Router;
use super::usage::UsageRecorder;
use super::{LinkId, LinkUsage, Machine, Notice, Path, Transfer};
use crate::engine::{EventQueue, Rate, Slab, Time};

#[derive(Clone, Copy)]
struct Message {
    id: u32,
    last_link: LinkId,
    /// How long it occupies that link.
    receiving: Time,
    /// From its first byte leaving to its last.
    duration: Time,
    latency: Time,
}

#[derive(Clone, Copy)]
enum Event {
    /// The message at this place in `queued`.
    Starts(u32),
    /// The transfer with this id.
    Leaves(u32),
}

pub(super) struct LogpModel {
    machine: Arc<Machine>,
    router: Router,
    usage: Option<UsageRecorder>,
    /// When each link is next free, in picoseconds on the senders' clock. Plain numbers start as
    /// untouched zero pages, so links between switches cost no memory.
    free_at: Vec<u64>,
    queued: Slab<Message>,
    /// By transfer id.
    arrivals: Vec<Time>,
    /// The last answer of [`Self::time_for`], and its question.
    recent: (Time, (Rate, u64)),
    events: EventQueue<Event>,
}

impl LogpModel {
    pub fn new(machine: Arc<Machine>) -> Self {
        Self {
            router: Router::new(&machine),
            usage: None,
            free_at: vec![0; machine.link_count() as usize],
            queued: Slab::default(),
            arrivals: Vec::new(),
            recent: (Time::ZERO, (Rate::UNLIMITED, 0)),
            events: EventQueue::default(),
            machine,
        }
    }

    #[inline(always)]
    fn time_for(&mut self, rate: Rate, bytes: u64) -> Time {
        if self.recent.1 != (rate, bytes) {
            self.recent = (rate.time_for(bytes), (rate, bytes));
        }
        self.recent.0
    }

    /// Takes the link for `duration` as soon as it is free, and returns when that is.
    #[inline]
    fn reserve(&mut self, link: LinkId, earliest: Time, duration: Time) -> Time {
        let free_at = &mut self.free_at[link as usize];
        let start = earliest.max(Time(*free_at));
        *free_at = (start + duration).0;
        start
    }

    /// The receiver serves messages in the order in which their first bytes leave.
    #[inline(always)]
    fn begin(&mut self, now: Time, message: Message) {
        let left = now + message.duration;
        let received = self.reserve(message.last_link, now, message.receiving) + message.receiving;
        self.schedule(message.id, left, left.max(received) + message.latency);
    }

    #[inline(always)]
    fn schedule(&mut self, id: u32, left: Time, arrival: Time) {
        *record_of(&mut self.arrivals, id) = arrival;
        self.events.push(left, Event::Leaves(id));
    }
}

impl Model for LogpModel {
    fn start(&mut self, now: Time, transfer: &Transfer) {
        let Transfer { id, from, to, bytes, .. } = *transfer;
        let path = self.router.choose(&self.machine, transfer, |_| 0);
        if let Some(usage) = &mut self.usage {
            usage.started(&self.machine, now, transfer, path);
        }
        let (mut latency, mut rate) = (Time::ZERO, transfer.rate_cap);
        let mut first = None;
        let mut last = (0, Rate::UNLIMITED);
        self.machine.walk(
            from,
            to,
            path,
            #[inline(always)]
            |hop| {
                latency += hop.latency;
                rate = rate.min(hop.bandwidth);
                last = (hop.link, hop.bandwidth);
                // A message that is relayed to another NIC queues there.
                if first.is_none() || hop.leaves_nic {
                    first = Some(last);
                }
            },
        );
        let first = first.unwrap_or(last);
        let (duration, sending) = (self.time_for(rate, bytes), self.time_for(first.1, bytes));
        let start = self.reserve(first.0, now, sending);
        if first.0 == last.0 {
            // A direct link is both ends, and is queued for once.
            return self.schedule(id, start + duration, start + duration + latency);
        }
        let message =
            Message { id, last_link: last.0, receiving: self.time_for(last.1, bytes), duration, latency };
        if start == now {
            self.begin(now, message);
        } else {
            self.events.push(start, Event::Starts(self.queued.insert(message)));
        }
    }

    fn advance(&mut self, horizon: Time, notices: &mut Vec<Notice>) -> Option<Time> {
        let mut noticed = None;
        while let Some((now, event)) = self.events.pop_through(noticed.unwrap_or(horizon)) {
            match event {
                Event::Starts(place) => {
                    self.queued.release(place);
                    self.begin(now, self.queued[place]);
                }
                Event::Leaves(id) => {
                    let at = self.arrivals[id as usize];
                    if let Some(usage) = &mut self.usage {
                        usage.left(now, id);
                    }
                    notices.extend_from_slice(&[Notice::Left { id }, Notice::Arrives { id, at }]);
                    noticed = Some(now);
                }
            }
        }
        noticed
    }

    fn record_usage(&mut self) {
        self.usage = Some(UsageRecorder::new(&self.machine));
    }

    fn path_of(&mut self, transfer: &Transfer) -> Path {
        self.usage.as_ref().map_or(Path::Standard, |usage| usage.path_of(transfer.id))
    }

    fn take_usage(&mut self) -> Vec<LinkUsage> {
        self.usage.take().map_or_else(Vec::new, |usage| usage.links)
    }
}
