//! One hop. Each input keeps a queue for each output, and an output serves its virtual channels in
//! turn, and within a channel the inputs in turn.

use std::mem;

use super::port::{ChannelId, PortId};
use super::{Event, NONE, PacketId, PacketModel};
use crate::engine::Time;

impl PacketModel {
    /// Sends a packet over its next link, or makes it wait for that.
    #[inline]
    pub(super) fn forward(&mut self, now: Time, id: PacketId) {
        let out = self.next_channel(now, id);
        let port = &mut self.ports[out.port];
        let is_free = port.contenders == 0 && port.free_at <= now;
        if is_free && port.has_credits(out.number, self.packets[id].credits(), now) {
            self.transmit(now, id, out);
        } else {
            self.hold(now, id, out);
        }
    }

    #[inline]
    fn next_channel(&mut self, now: Time, id: PacketId) -> ChannelId {
        let packet = &mut self.packets[id];
        let message = &self.messages[packet.message as usize];
        let link = self.routes.next_link(&self.machine, &self.ports, now, message, packet);
        let port = self.ports.open(&self.machine, link);
        if packet.hops == 0 {
            return ChannelId { port, number: 0 };
        }
        let changes = self.ports[packet.held_in.port].stage.changes_channel(self.ports[port].stage);
        let number = packet.held_in.number + u32::from(changes);
        self.ports[port].open_channel(number);
        ChannelId { port, number }
    }

    fn hold(&mut self, now: Time, id: PacketId, out: ChannelId) {
        let packet = self.packets[id];
        self.ports[out.port].backlog += u64::from(packet.bytes);
        if packet.hops > 0 {
            let queues = &mut self.ports[packet.held_in].queues;
            if let Some((_, newest)) = queues.iter_mut().find(|(port, _)| *port == out.port) {
                self.packets[mem::replace(newest, id)].behind = id;
                return;
            }
            queues.push((out.port, id));
        }
        self.ports[out.port].contenders += 1;
        if self.ports[out].first == NONE {
            self.wake(now, out.port);
        }
        self.join_line(id, out);
    }

    #[inline]
    fn join_line(&mut self, id: PacketId, out: ChannelId) {
        let channel = &mut self.ports[out];
        let last = mem::replace(&mut channel.last, id);
        if channel.first == NONE {
            channel.first = id;
        } else {
            self.packets[last].next = id;
        }
    }

    /// Has the port look for a packet to send once it is free, but not before `earliest`.
    #[inline]
    fn wake(&mut self, earliest: Time, id: PortId) {
        let port = &mut self.ports[id];
        let at = earliest.max(port.free_at);
        if port.wakes_at.is_none_or(|planned| at < planned) {
            port.wakes_at = Some(at);
            self.events.push(at, Event::Wake(id));
        }
    }

    pub(super) fn serve(&mut self, now: Time, port: PortId) {
        // An earlier waking may have taken this one's place.
        if self.ports[port].wakes_at.take_if(|&mut planned| planned == now).is_none() {
            return;
        }
        let Some(number) = self.arbitrate(now, port) else {
            let waiting = self.ports[port].channels.iter().filter(|channel| channel.first != NONE);
            if let Some(at) = waiting.filter_map(|channel| channel.credits_due()).min() {
                self.wake(at, port);
            }
            return;
        };
        let out = ChannelId { port, number };
        let id = self.take_first(out);
        self.transmit(now, id, out);
        if self.ports[port].contenders > 0 {
            self.wake(now, port);
        }
    }

    /// The next channel in turn whose first packet has room at the far end.
    #[inline]
    fn arbitrate(&mut self, now: Time, id: PortId) -> Option<u32> {
        let port = &mut self.ports[id];
        let mut in_turn = (port.turn + 1..port.channels.len() as u32).chain(0..port.turn + 1);
        port.turn = in_turn.find(|&number| {
            let first = port.channels[number as usize].first;
            first != NONE && port.has_credits(number, self.packets[first].credits(), now)
        })?;
        Some(port.turn)
    }

    /// Takes the first packet of a line. The next one from its input joins the back.
    #[inline]
    fn take_first(&mut self, out: ChannelId) -> PacketId {
        let id = self.ports[out].first;
        let packet = self.packets[id];
        (self.packets[id].next, self.packets[id].behind) = (NONE, NONE);
        self.ports[out].first = packet.next;
        self.ports[out.port].backlog -= u64::from(packet.bytes);
        if packet.behind != NONE {
            self.join_line(packet.behind, out);
            return id;
        }
        self.ports[out.port].contenders -= 1;
        if packet.hops > 0 {
            self.ports[packet.held_in].queues.retain(|&mut (port, _)| port != out.port);
        }
        id
    }

    #[inline(always)]
    fn transmit(&mut self, now: Time, id: PacketId, out: ChannelId) {
        let mut packet = self.packets[id];
        let port = &mut self.ports[out.port];
        let free_at = now + packet.duration_at(port.bandwidth);
        let latency = port.hop_latency;
        port.free_at = free_at;
        port.channels[out.number as usize].owed += packet.credits();
        packet.tail = packet.tail.max(free_at);
        if packet.hops == 0 {
            self.follow_packet(now, &packet, free_at);
        } else {
            self.return_credit(now, packet.held_in, packet.bytes);
        }
        if packet.is_on_last_link {
            self.packets.release(id);
            return self.deliver(&packet, packet.tail + latency);
        }
        let moved = &mut self.packets[id];
        (moved.tail, moved.hops, moved.held_in) = (packet.tail + latency, packet.hops + 1, out);
        self.events.push(now + latency, Event::Head(id));
    }

    /// A packet's credits start back as its head leaves the buffer: the rest of it then drains
    /// ahead of whatever they let in.
    #[inline]
    fn return_credit(&mut self, now: Time, to: ChannelId, bytes: u32) {
        let at = now + self.ports[to.port].cable_latency;
        let channel = &mut self.ports[to];
        if !channel.expect_credits(now, at, bytes) {
            self.events.push(at, Event::Credit(self.credits.insert((to, bytes))));
        } else if channel.first != NONE {
            self.wake(at, to.port);
        }
    }

    pub(super) fn receive_credit(&mut self, now: Time, credit: u32) {
        let (to, bytes) = self.credits[credit];
        self.credits.release(credit);
        self.ports[to].owed -= bytes;
        if self.ports[to].first != NONE {
            self.wake(now, to.port);
        }
    }
}
