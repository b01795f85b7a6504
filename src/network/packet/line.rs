//! Whose turn it is. Each input buffer keeps a queue for each output, and the queues stand in line
//! for their output: one packet goes, and its queue moves to the back.

use std::mem;

use smallvec::SmallVec;

use super::port::{Channel, PortId};
use super::{NONE, Packet, PacketId, PacketModel};

pub type QueueId = u32;

/// The packets in one buffer that want one port. At its sender, each message has a queue to itself.
#[derive(Clone, Copy)]
pub struct Queue {
    pub first: PacketId,
    last: PacketId,
    port: PortId,
    /// The virtual channels by which its packets came, and by which they leave.
    from: u16,
    to: u16,
    /// The next in line for the port.
    next: QueueId,
    /// Another queue of the same input.
    sibling: QueueId,
}

impl PacketModel {
    /// Makes a packet wait for a channel. Says whether that has put another queue in line.
    #[inline]
    pub(super) fn enqueue(&mut self, id: PacketId, out: Channel) -> bool {
        let Packet { held_in, bytes, .. } = self.packets[id];
        self.ports[out.port].backlog += u64::from(bytes);
        let sibling = if held_in.port == NONE { NONE } else { self.ports[held_in.port].far_queue };
        let mut known = sibling;
        while known != NONE {
            let queue = &mut self.queues[known];
            if queue.port == out.port && queue.from == held_in.number {
                self.packets[mem::replace(&mut queue.last, id)].behind = id;
                return false;
            }
            known = queue.sibling;
        }
        let (port, from, to) = (out.port, held_in.number, out.number);
        let new = self.queues.insert(Queue { first: id, last: id, port, from, to, next: NONE, sibling });
        if held_in.port != NONE {
            self.ports[held_in.port].far_queue = new;
        }
        self.join_line(new, port);
        true
    }

    #[inline]
    fn join_line(&mut self, id: QueueId, port: PortId) {
        let port = &mut self.ports[port];
        match mem::replace(&mut port.last, id) {
            NONE => port.first = id,
            last => self.queues[last].next = id,
        }
    }

    /// Takes the first packet in line that has room at the far end. A queue that lacks credits keeps
    /// its place, and only other virtual channels pass it.
    #[inline]
    pub(super) fn dequeue(&mut self, port: PortId) -> Option<(PacketId, Channel)> {
        let mut blocked = SmallVec::<u16, 8>::new();
        let (mut ahead, mut id) = (NONE, self.ports[port].first);
        while id != NONE {
            let queue = self.queues[id];
            let out = Channel { port, number: queue.to };
            if !blocked.contains(&out.number) {
                if self.ports.has_credits(out, self.packets[queue.first].credits()) {
                    self.leave_line(ahead, id);
                    self.pop(id);
                    return Some((queue.first, out));
                }
                if blocked.len() + 1 == self.ports[port].owed.len() {
                    break;
                }
                blocked.push(out.number);
            }
            (ahead, id) = (id, queue.next);
        }
        None
    }

    #[inline]
    fn leave_line(&mut self, ahead: QueueId, id: QueueId) {
        let next = mem::replace(&mut self.queues[id].next, NONE);
        let port = &mut self.ports[self.queues[id].port];
        match ahead {
            NONE => port.first = next,
            _ => self.queues[ahead].next = next,
        }
        if next == NONE {
            port.last = ahead;
        }
    }

    /// Removes the first packet of a queue that has left its line. If there are more, it rejoins.
    #[inline]
    fn pop(&mut self, id: QueueId) {
        let Queue { first, last, port, sibling, .. } = self.queues[id];
        let Packet { bytes, behind, held_in, .. } = self.packets[first];
        self.ports[port].backlog -= u64::from(bytes);
        if first != last {
            self.queues[id].first = behind;
            return self.join_line(id, port);
        }
        self.queues.release(id);
        if held_in.port != NONE {
            let mut link = &mut self.ports[held_in.port].far_queue;
            while *link != id {
                let other = *link;
                link = &mut self.queues[other].sibling;
            }
            *link = sibling;
        }
    }
}
