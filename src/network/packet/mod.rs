//! The `packet` model: packets cross each link cut-through, into finite buffers guarded by credits.
//!
//! Events follow a packet's head, and its tail is a time that it carries along. A hop over a free
//! link is then one event, and an idle path takes exactly its latency plus the time of its slowest
//! link.

mod config;
mod nic;
mod port;
mod routes;
mod stage;
mod switch;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::model::Model;
use super::{Machine, Notice, Transfer};
use crate::engine::{EventQueue, Rate, Slab, Time};
pub use config::PacketConfig;
use nic::Message;
use port::{ChannelId, PortId, Ports};
use routes::{RouteId, Routes};

type PacketId = u32;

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
    route: RouteId,
    /// How many links it has entered.
    hops: u32,
    /// The buffer that holds it; meaningless while it is in its NIC.
    held_in: ChannelId,
    /// The packet after it in the line for a channel.
    next: PacketId,
    /// The packet after it that came over the same channel and wants the same port.
    behind: PacketId,
    is_on_last_link: bool,
}

impl Packet {
    /// The room that it needs at the far end of its next link. A receiver never runs out.
    #[inline]
    fn credits(&self) -> u32 {
        if self.is_on_last_link { 0 } else { self.bytes }
    }

    #[inline]
    fn duration_at(&self, rate: Rate) -> Time {
        time_of_part(rate, self.offset, self.bytes.into())
    }
}

/// The time of `bytes` that follow `offset` others. The parts of a message add up to the time of
/// the whole, however each is rounded.
#[inline]
fn time_of_part(rate: Rate, offset: u64, bytes: u64) -> Time {
    rate.time_for(offset.saturating_add(bytes)) - rate.time_for(offset)
}

#[derive(Clone, Copy)]
enum Event {
    /// A packet's head is ready for its next link.
    Head(PacketId),
    /// A port may be able to send.
    Wake(PortId),
    /// An entry of `PacketModel::credits` reaches its port.
    Credit(u32),
    /// The last byte of this message leaves its NIC.
    Left(u32),
}

pub(super) struct PacketModel {
    machine: Arc<Machine>,
    config: PacketConfig,
    events: EventQueue<Event>,
    ports: Ports,
    routes: Routes,
    /// By transfer id.
    messages: Vec<Message>,
    packets: Slab<Packet>,
    /// Credits on a wire behind others, with their bytes.
    credits: Slab<(ChannelId, u32)>,
    notices: Vec<Notice>,
}

impl PacketModel {
    pub fn new(machine: Arc<Machine>) -> Self {
        Self {
            config: machine.spec().packet,
            events: EventQueue::default(),
            ports: Ports::new(&machine),
            routes: Routes::new(&machine),
            messages: Vec::new(),
            packets: Slab::default(),
            credits: Slab::default(),
            notices: Vec::new(),
            machine,
        }
    }
}

impl Model for PacketModel {
    fn start(&mut self, now: Time, transfer: &Transfer) {
        self.start_message(now, transfer);
    }

    fn advance(&mut self, mut horizon: Time, notices: &mut Vec<Notice>) -> Option<Time> {
        while let Some((now, event)) = self.events.pop_through(horizon) {
            match event {
                Event::Head(packet) => self.forward(now, packet),
                Event::Wake(port) => self.serve(now, port),
                Event::Credit(credit) => self.receive_credit(now, credit),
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
}
