//! The two ends of a message. The sender makes one packet at a time, and the receiver counts them.

use super::kind::time_of_part;
use super::port::{Channel, PortId};
use super::routes::RouteId;
use super::{Event, NONE, Packet, PacketId, PacketModel};
use crate::engine::{Rate, Time};
use crate::network::model::record_of;
use crate::network::{Endpoint, Notice, Transfer};

#[repr(align(64))]
pub struct Message {
    pub from: Endpoint,
    pub to: Endpoint,
    /// Of the packets that choose no route of their own.
    pub route: RouteId,
    /// Its packets under way, and one more until its last byte has left.
    pub unfinished: u32,
    /// The bytes that are in no packet yet.
    unpacked: u64,
    header: u32,
    rate_cap: Rate,
    /// When the rate cap lets the last packed byte leave.
    paced: Time,
    arrival: Time,
}

impl Default for Message {
    fn default() -> Self {
        Self {
            from: Endpoint::Rank(0),
            to: Endpoint::Rank(0),
            route: NONE,
            unfinished: 1,
            unpacked: 0,
            header: 0,
            rate_cap: Rate::UNLIMITED,
            paced: Time::ZERO,
            arrival: Time::ZERO,
        }
    }
}

impl PacketModel {
    pub(super) fn start_message(&mut self, now: Time, transfer: &Transfer) {
        let Transfer { id, from, to, bytes, rate_cap, .. } = *transfer;
        let route = self.routes.for_message(&self.machine, &mut self.ports, transfer);
        let header = match self.config.header.0 {
            0 => 0,
            _ if self.machine.node_of(from.rank()) == self.machine.node_of(to.rank()) => 0,
            header => header as u32,
        };
        *record_of(&mut self.messages, id) =
            Message { from, to, route, unpacked: bytes, header, rate_cap, paced: now, ..Message::default() };
        if let Some(tally) = &mut self.tally {
            tally.begin(id);
        }
        let packet = self.make_packet(id, 0);
        self.events.push(now, Event::Head(packet));
    }

    #[inline]
    fn make_packet(&mut self, id: u32, offset: u64) -> PacketId {
        let message = &mut self.messages[id as usize];
        let payload = self.config.size.0.min(message.unpacked);
        message.unpacked -= payload;
        if message.rate_cap < Rate::UNLIMITED {
            message.paced += time_of_part(message.rate_cap, message.unpacked, payload);
        }
        message.unfinished += 1;
        self.packets.insert(Packet {
            tail: message.paced,
            offset,
            bytes: payload as u32 + message.header,
            message: id,
            route: message.route,
            behind: NONE,
            held_in: Channel { port: NONE, number: 0 },
            hops: 0,
            is_on_last_link: false,
        })
    }

    /// `packet` has started out of its sender's port.
    #[inline]
    pub(super) fn follow_packet(&mut self, now: Time, packet: &Packet, port: PortId) {
        let message = &mut self.messages[packet.message as usize];
        if message.unpacked == 0 || packet.tail > Time::LIMIT {
            return self.events.push(packet.tail, Event::Left(packet.message));
        }
        // A capped message may catch up one packet's delay, or it would lose rate to every wait.
        message.paced = message.paced.max(now);
        let (paced, port) = (message.paced, &self.ports[port]);
        let (free_at, others_wait) = (port.free_at, port.first != NONE);
        let next = self.make_packet(packet.message, packet.offset.saturating_add(packet.bytes.into()));
        if others_wait && paced <= free_at {
            let out = self.next_channel(now, next);
            self.enqueue(next, out);
        } else {
            self.events.push(free_at.max(paced), Event::Head(next));
        }
    }

    pub(super) fn leave(&mut self, now: Time, id: u32) {
        self.notices.push(Notice::Left { id });
        self.finish_part(id, now);
    }

    /// The last byte of `packet` reaches its receiver `at`.
    #[inline]
    pub(super) fn deliver(&mut self, packet: &Packet, at: Time) {
        if packet.route != self.messages[packet.message as usize].route && packet.route != NONE {
            self.routes.release(packet.route);
        }
        self.finish_part(packet.message, at);
    }

    #[inline]
    fn finish_part(&mut self, id: u32, at: Time) {
        let message = &mut self.messages[id as usize];
        message.arrival = message.arrival.max(at);
        message.unfinished -= 1;
        if message.unfinished == 0 {
            self.routes.release(message.route);
            self.notices.push(Notice::Arrives { id, at: message.arrival });
        }
    }
}
