//! The two ends of a message. The sender makes one packet at a time, and the receiver counts them.

use std::mem;

use super::kind::time_of_part;
use super::port::Channel;
use super::routes::RouteId;
use super::{Event, NONE, Packet, PacketId, PacketModel};
use crate::engine::{Rate, Time};
use crate::network::model::record_of;
use crate::network::{Endpoint, FabricKind, Link, Machine, Notice, Transfer};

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
    /// Its next packet, while its buffer in shared memory is full.
    held_back: PacketId,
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
            held_back: NONE,
            rate_cap: Rate::UNLIMITED,
            paced: Time::ZERO,
            arrival: Time::ZERO,
        }
    }
}

/// Shared memory has no queues for messages to block each other in. Each has the buffer that the
/// node's longest link would have at a rank's bandwidth.
pub fn memory_window(machine: &Machine) -> Option<u32> {
    machine.fabric().filter(|&kind| kind == FabricKind::SharedMemory)?;
    let (config, first) = (machine.spec().packet, machine.first_node_link);
    let latency = (first..first + machine.node.links()).map(|link| machine.link(link).latency).max()?;
    Some(config.buffer_of(&Link { latency, ..machine.link(first) }) / config.size.0 as u32)
}

impl PacketModel {
    pub(super) fn start_message(&mut self, now: Time, transfer: &Transfer) {
        let Transfer { id, from, to, bytes, rate_cap, .. } = *transfer;
        let route = self.routes.for_message(&self.machine, &mut self.ports, transfer);
        let leaves_node = self.machine.node_of(from.rank()) != self.machine.node_of(to.rank());
        let header = if leaves_node { self.config.header.0 as u32 } else { 0 };
        *record_of(&mut self.messages, id) =
            Message { from, to, route, unpacked: bytes, header, rate_cap, paced: now, ..Message::default() };
        if let Some(tally) = &mut self.tally {
            tally.begin(id);
        }
        let packet = self.make_packet(Packet {
            tail: now,
            offset: 0,
            bytes: 0,
            message: id,
            route,
            behind: NONE,
            held_in: Channel { port: NONE, number: 0 },
            hops: 0,
            is_on_last_link: false,
            is_in_memory: !leaves_node && self.memory_window.is_some(),
        });
        self.events.push(now, Event::Head(packet));
    }

    /// Fills `empty` with the next bytes of its message.
    #[inline]
    fn make_packet(&mut self, empty: Packet) -> PacketId {
        let message = &mut self.messages[empty.message as usize];
        let payload = self.config.size.0.min(message.unpacked);
        message.unpacked -= payload;
        if message.rate_cap < Rate::UNLIMITED {
            message.paced += time_of_part(message.rate_cap, message.unpacked, payload);
        }
        message.unfinished += 1;
        self.packets.insert(Packet { tail: message.paced, bytes: payload as u32 + message.header, ..empty })
    }

    /// `packet` has started out of its sender, by the channel that the next one takes too.
    #[inline]
    pub(super) fn follow_packet(&mut self, now: Time, packet: &Packet, out: Channel) {
        let message = &mut self.messages[packet.message as usize];
        if message.unpacked == 0 || packet.tail > Time::LIMIT {
            return self.events.push(packet.tail, Event::Left(packet.message));
        }
        // A capped message may catch up one packet's delay, or it would lose rate to every wait.
        message.paced = message.paced.max(now);
        let must_wait = packet.is_in_memory && Some(message.unfinished) > self.memory_window;
        let (paced, port) = (message.paced, &self.ports[out.port]);
        let (free_at, others_wait) = (port.free_at, port.first != NONE);
        let next =
            self.make_packet(Packet { offset: packet.offset.saturating_add(packet.bytes.into()), ..*packet });
        if must_wait {
            self.messages[packet.message as usize].held_back = next;
        } else if others_wait && paced <= free_at {
            if let Some(tally) = &mut self.tally {
                tally.reach(now, self.ports.link(out.port), &self.packets[next]);
            }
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
    pub(super) fn deliver(&mut self, now: Time, packet: &Packet, at: Time) {
        let message = &mut self.messages[packet.message as usize];
        if message.held_back != NONE {
            self.events.push(now, Event::Head(mem::replace(&mut message.held_back, NONE)));
        }
        if packet.route != message.route && packet.route != NONE {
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
