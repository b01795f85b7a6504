//! One hop: a packet waits for its turn and for credits, crosses the link, and frees its old buffer.
//!
//! While a port is sending and others wait for it, an [`Event::Free`] is always planned.

use super::port::{Channel, PortId};
use super::{Event, NONE, PacketId, PacketModel};
use crate::engine::Time;

impl PacketModel {
    /// Sends a packet over its next link, or makes it wait for that.
    #[inline(always)]
    pub(super) fn forward(&mut self, now: Time, id: PacketId) {
        let out = self.next_channel(now, id);
        let port = &self.ports[out.port];
        if port.is_idle(now) && self.ports.has_credits(out, self.packets[id].credits()) {
            return self.transmit(now, id, out);
        }
        let (free_at, is_first) = (port.free_at, port.first == NONE);
        let is_new_in_line = self.enqueue(id, out);
        if is_first && free_at > now {
            self.events.push(free_at, Event::Free(out.port));
        } else if !is_first && is_new_in_line && self.ports[out.port].owed.len() > 1 {
            // Those ahead may all be short of credits on other virtual channels.
            self.serve(now, out.port);
        }
    }

    #[inline(always)]
    fn next_channel(&mut self, now: Time, id: PacketId) -> Channel {
        let packet = &mut self.packets[id];
        let port = self.routes.next_port(&self.machine, &mut self.ports, &self.messages, now, packet);
        if let Some(tally) = &mut self.tally {
            tally.reach(now, self.ports.link(port), packet);
        }
        self.ports.channel_after(packet.held_in, port)
    }

    /// Sends the next packet in line, if the port is free and there are credits for one.
    pub(super) fn serve(&mut self, now: Time, id: PortId) {
        if self.ports[id].free_at <= now
            && let Some((packet, out)) = self.dequeue(id)
        {
            let others_wait = self.ports[id].first != NONE;
            self.transmit(now, packet, out);
            if others_wait {
                self.events.push(self.ports[id].free_at, Event::Free(id));
            }
        }
    }

    #[inline(always)]
    fn transmit(&mut self, now: Time, id: PacketId, out: Channel) {
        let packet = &mut self.packets[id];
        let (port, kind) = self.ports.with_kind(out.port);
        let (free_at, latency) = (now + kind.time_of(packet.offset, packet.bytes), kind.hop_latency);
        port.free_at = free_at;
        port.owed[usize::from(out.number)] += packet.credits();
        if let Some(tally) = &mut self.tally {
            tally.cross(now..free_at, self.ports.link(out.port), packet);
        }
        packet.tail = packet.tail.max(free_at);
        let sent = *packet;
        (packet.tail, packet.hops, packet.held_in) = (sent.tail + latency, sent.hops + 1, out);
        if sent.is_on_last_link {
            self.packets.release(id);
        } else {
            self.events.push(now + latency, Event::Head(id));
        }
        match sent.held_in.port {
            NONE => self.follow_packet(now, &sent, out),
            _ if sent.is_in_memory => {}
            _ => self.return_credit(now, sent.held_in, sent.bytes),
        }
        if sent.is_on_last_link {
            self.deliver(now, &sent, sent.tail + latency);
        }
    }

    /// A packet's credits start back as its head leaves the buffer: the rest of it then drains
    /// ahead of whatever they let in.
    #[inline(always)]
    fn return_credit(&mut self, now: Time, Channel { port, number }: Channel, bytes: u32) {
        let (sender, kind) = self.ports.with_kind(port);
        let owed = &mut sender.owed[usize::from(number)];
        if *owed <= kind.slack {
            // They cannot be missed before they arrive, so they need no event.
            *owed -= bytes;
        } else {
            self.events.push(now + kind.cable_latency, Event::Credit { port, number, bytes });
        }
    }

    #[inline]
    pub(super) fn receive_credit(&mut self, now: Time, to: Channel, bytes: u32) {
        let port = &mut self.ports[to.port];
        port.owed[usize::from(to.number)] -= bytes;
        if port.first != NONE {
            self.serve(now, to.port);
        }
    }
}
