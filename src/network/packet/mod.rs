//! The `packet` model: packets cross each link cut-through, into finite buffers guarded by credits.
//!
//! Events follow a packet's head, and its tail is a time that it carries along. A hop over a free
//! link is then one event, and an idle path takes exactly its latency plus the time of its slowest
//! link.

mod config;
mod hop;
mod kind;
mod line;
mod nic;
mod port;
mod prefetch;
mod routes;
mod stage;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::model::Model;
use super::{LinkUsage, Machine, Notice, Path, Transfer};
use crate::engine::{EventQueue, Slab, Time};
pub use config::PacketConfig;
use line::Queue;
use nic::Message;
use port::{Channel, PortId, Ports};
use routes::{RouteId, Routes};
use tally::Tally;

type PacketId = u32;

/// In a field that holds an id: there is none.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Packet {
    /// When its last byte can leave the place where its head is.
    tail: Time,
    /// The wire bytes of its message that come before it.
    offset: u64,
    /// With its header.
    bytes: u32,
    message: u32,
    /// None once adaptive routing has led it off its message's route.
    route: RouteId,
    /// The packet after it in its queue.
    behind: PacketId,
    /// The buffer that holds it. That has no port while it is with its sender.
    held_in: Channel,
    /// How many links it has entered.
    hops: u32,
    is_on_last_link: bool,
    /// Whether it goes through shared memory, where its message has a buffer of its own.
    is_in_memory: bool,
}

impl Packet {
    /// The room that it needs at the far end of its next link. A receiver never runs out.
    #[inline]
    fn credits(&self) -> u32 {
        if self.is_on_last_link | self.is_in_memory { 0 } else { self.bytes }
    }
}

#[derive(Clone, Copy)]
enum Event {
    /// A packet's head is ready for its next link.
    Head(PacketId),
    /// A port that packets wait for has finished sending.
    Free(PortId),
    /// Credits for a virtual channel reach its port.
    Credit { port: PortId, number: u16, bytes: u32 },
    /// The last byte of this message leaves its sender.
    Left(u32),
}

pub(super) struct PacketModel {
    machine: Arc<Machine>,
    config: PacketConfig,
    /// How many packets a message may have under way in shared memory, if nodes have that.
    memory_window: Option<u32>,
    events: EventQueue<Event>,
    ports: Ports,
    routes: Routes,
    /// By transfer id.
    messages: Vec<Message>,
    packets: Slab<Packet>,
    queues: Slab<Queue>,
    notices: Vec<Notice>,
    tally: Option<Tally>,
}

impl PacketModel {
    pub fn new(machine: Arc<Machine>) -> Self {
        Self {
            config: machine.spec().packet,
            memory_window: nic::memory_window(&machine),
            events: EventQueue::default(),
            ports: Ports::new(&machine),
            routes: Routes::new(&machine),
            messages: Vec::new(),
            packets: Slab::default(),
            queues: Slab::default(),
            notices: Vec::new(),
            tally: None,
            machine,
        }
    }
}

impl Model for PacketModel {
    fn start(&mut self, now: Time, transfer: &Transfer) {
        self.start_message(now, transfer);
    }

    fn advance(&mut self, mut horizon: Time, notices: &mut Vec<Notice>) -> Option<Time> {
        let mut prefetched = 0;
        while let Some((now, event)) = self.events.pop_through(horizon) {
            prefetched = if prefetched == 0 { self.prefetch() } else { prefetched - 1 };
            match event {
                Event::Head(packet) => self.forward(now, packet),
                Event::Free(port) => self.serve(now, port),
                Event::Credit { port, number, bytes } => {
                    self.receive_credit(now, Channel { port, number }, bytes)
                }
                Event::Left(id) => self.leave(now, id),
            }
            if !self.notices.is_empty() {
                horizon = now;
            }
        }
        let has_notices = !self.notices.is_empty();
        notices.append(&mut self.notices);
        has_notices.then_some(horizon)
    }

    fn record_usage(&mut self) {
        self.tally = Some(Tally::new(&self.machine));
    }

    fn path_of(&mut self, transfer: &Transfer) -> Path {
        self.routes.path_of(&self.machine, transfer)
    }

    fn take_usage(&mut self) -> Vec<LinkUsage> {
        self.tally.take().map_or_else(Vec::new, |tally| tally.links)
    }
}
