//! The `logp` model: a message queues for the link out of its sender and for the link into its
//! receiver, and meets nothing in between.

use std::sync::Arc;

use super::model::{Model, record_of};
use super::routing::Router;
use super::usage::UsageRecorder;
use super::{LinkId, LinkUsage, Machine, Notice, Path, Transfer};
use crate::engine::{EventQueue, Rate, Time};

#[derive(Clone, Copy, Default)]
struct Message {
    last_link: LinkId,
    /// How long it occupies that link.
    receiving: Time,
    /// From its first byte leaving to its last.
    duration: Time,
    latency: Time,
    arrival: Time,
}

#[derive(Clone, Copy)]
enum Event {
    Starts(u32),
    Leaves(u32),
}

pub(super) struct LogpModel {
    machine: Arc<Machine>,
    router: Router,
    usage: Option<UsageRecorder>,
    /// When each link is next free, in picoseconds on the senders' clock. Plain numbers start as
    /// untouched zero pages, so links between switches cost no memory.
    free_at: Vec<u64>,
    messages: Vec<Message>,
    events: EventQueue<Event>,
}

impl LogpModel {
    pub fn new(machine: Arc<Machine>) -> Self {
        Self {
            router: Router::new(&machine),
            usage: None,
            free_at: vec![0; machine.link_count() as usize],
            messages: Vec::new(),
            events: EventQueue::default(),
            machine,
        }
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
    #[inline]
    fn begin(&mut self, now: Time, id: u32) {
        let message = self.messages[id as usize];
        let left = now + message.duration;
        let received = self.reserve(message.last_link, now, message.receiving) + message.receiving;
        self.messages[id as usize].arrival = left.max(received) + message.latency;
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
        let duration = rate.time_for(bytes);
        let time_at = |bandwidth: Rate| {
            if bandwidth == rate { duration } else { bandwidth.time_for(bytes) }
        };
        let start = self.reserve(first.0, now, time_at(first.1));
        let message = record_of(&mut self.messages, id);
        if first.0 == last.0 {
            // A direct link is both ends, and is queued for once.
            message.arrival = start + duration + latency;
            self.events.push(start + duration, Event::Leaves(id));
            return;
        }
        *message =
            Message { last_link: last.0, receiving: time_at(last.1), duration, latency, arrival: Time::ZERO };
        if start == now {
            self.begin(now, id);
        } else {
            self.events.push(start, Event::Starts(id));
        }
    }

    fn advance(&mut self, horizon: Time, notices: &mut Vec<Notice>) -> Option<Time> {
        let mut noticed = None;
        while let Some((now, event)) = self.events.pop_through(noticed.unwrap_or(horizon)) {
            match event {
                Event::Starts(id) => self.begin(now, id),
                Event::Leaves(id) => {
                    let at = self.messages[id as usize].arrival;
                    if let Some(usage) = &mut self.usage {
                        usage.left(now, id);
                    }
                    notices.extend([Notice::Left { id }, Notice::Arrives { id, at }]);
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
