//! The two ends of a message. The sender makes one packet at a time, and the receiver counts them.

use super::port::ChannelId;
use super::routes::RouteId;
use super::{Event, NONE, Packet, PacketModel, time_of_part};
use crate::engine::{Rate, Time};
use crate::network::model::record_of;
use crate::network::{Endpoint, Notice, Transfer};

pub struct Message {
    pub from: Endpoint,
    pub to: Endpoint,
    /// Of the packets that choose no route of their own.
    pub route: RouteId,
    /// Its packets under way, and one more until its last byte has left.
    unfinished: u32,
    bytes: u64,
    /// How many of them have been put into packets.
    packed: u64,
    rate_cap: Rate,
    /// When the rate cap lets the last of those leave.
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
            bytes: 0,
            packed: 0,
            rate_cap: Rate::UNLIMITED,
            paced: Time::ZERO,
            arrival: Time::ZERO,
        }
    }
}

impl PacketModel {
    pub(super) fn start_message(&mut self, now: Time, transfer: &Transfer) {
        let Transfer { id, from, to, bytes, rate_cap, .. } = *transfer;
        let route = self.routes.for_message(&self.machine, transfer);
        *record_of(&mut self.messages, id) =
            Message { from, to, route, bytes, rate_cap, paced: now, ..Message::default() };
        self.make_packet(now, id, 0);
    }

    /// Makes a message's next packet, which asks for its first link at `ready`.
    #[inline]
    fn make_packet(&mut self, ready: Time, id: u32, offset: u64) {
        let message = &mut self.messages[id as usize];
        let payload = self.config.size.0.min(message.bytes - message.packed);
        if message.rate_cap < Rate::UNLIMITED {
            message.paced += time_of_part(message.rate_cap, message.packed, payload);
        }
        message.packed += payload;
        message.unfinished += 1;
        let packet = self.packets.insert(Packet {
            tail: message.paced,
            offset,
            bytes: (payload + self.config.header.0) as u32,
            message: id,
            route: message.route,
            hops: 0,
            held_in: ChannelId { port: NONE, number: 0 },
            next: NONE,
            behind: NONE,
            is_on_last_link: false,
        });
        self.events.push(ready, Event::Head(packet));
    }

    /// `packet` has started out of its NIC, and holds the link until `free_at`.
    #[inline]
    pub(super) fn follow_packet(&mut self, now: Time, packet: &Packet, free_at: Time) {
        let message = &mut self.messages[packet.message as usize];
        if message.packed == message.bytes {
            return self.events.push(packet.tail, Event::Left(packet.message));
        }
        // A capped message may catch up one packet's delay, or it would lose rate to every wait.
        message.paced = message.paced.max(now);
        let ready = free_at.max(message.paced);
        self.make_packet(ready, packet.message, packet.offset.saturating_add(packet.bytes.into()));
    }

    pub(super) fn leave(&mut self, now: Time, id: u32) {
        self.notices.push(Notice::Left { id });
        self.finish_part(id, now);
    }

    /// The last byte of `packet` reaches its receiver `at`.
    #[inline]
    pub(super) fn deliver(&mut self, packet: &Packet, at: Time) {
        if packet.route != self.messages[packet.message as usize].route {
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
