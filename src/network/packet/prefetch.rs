//! On a large machine nearly every record that an event needs is a cache miss, and each leads to
//! the next. Reading them for a batch of events, one step at a time, lets those misses overlap.

use std::hint::black_box;

use super::{Event, NONE, PacketModel};
use crate::engine::Time;

/// Fewer ports and packets than this stay in the processor's cache.
const LEAST_RECORDS: usize = 1 << 14;
const LEAST_BATCH: usize = 4;
const BATCH: usize = 64;

impl PacketModel {
    /// Reads ahead for some of the events that are due now, and says for how many.
    #[inline]
    pub(super) fn prefetch(&self) -> usize {
        let due = self.events.due();
        if due.len() < LEAST_BATCH || self.ports.all().len() + self.packets.len() < LEAST_RECORDS {
            return 0;
        }
        let batch = &due[..due.len().min(BATCH)];
        self.read_ahead(batch);
        batch.len() - 1
    }

    #[inline(never)]
    fn read_ahead(&self, batch: &[(Time, Event)]) {
        let (mut packets, mut ports, mut messages) = (Ids::new(), Ids::new(), Ids::new());
        for &(_, event) in batch {
            match event {
                Event::Head(packet) => packets.push(packet),
                Event::Free(port) | Event::Credit { port, .. } => ports.push(port),
                Event::Left(message) => messages.push(message),
            }
        }
        let arriving = packets.len;
        let queues = ports.map(|port| self.ports[port].first);
        queues.all().iter().for_each(|&queue| packets.push(self.queues[queue].first));
        let inputs = packets.map(|packet| self.packets[packet].held_in.port);
        let mut outputs = Ids::new();
        for (place, &packet) in packets.all().iter().enumerate() {
            let packet = &self.packets[packet];
            let ahead = if place < arriving { self.routes.ahead(packet.route, packet) } else { &[] };
            let is_at_an_end = (packet.hops == 0) | packet.is_on_last_link | (ahead.len() == 1);
            outputs.push(ahead.first().copied().unwrap_or(NONE));
            messages.push(if is_at_an_end { packet.message } else { NONE });
        }
        let siblings = inputs.map(|port| self.ports[port].far_queue);
        let lasts = outputs.map(|port| self.ports[port].last);
        black_box(messages.map(|message| self.messages[message as usize].unfinished).len);
        black_box(siblings.map(|queue| self.queues[queue].first).len);
        black_box(lasts.map(|queue| self.queues[queue].first).len);
    }
}

/// At most one id for each event of a batch.
struct Ids {
    ids: [u32; BATCH],
    len: usize,
}

impl Ids {
    #[inline(always)]
    fn new() -> Self {
        Self { ids: [0; BATCH], len: 0 }
    }

    /// Drops `NONE` without a branch, which would wait for the read that gave it.
    #[inline(always)]
    fn push(&mut self, id: u32) {
        self.ids[self.len % BATCH] = id;
        self.len += usize::from(id != NONE);
    }

    #[inline(always)]
    fn all(&self) -> &[u32] {
        &self.ids[..self.len]
    }

    #[inline(always)]
    fn map(&self, read: impl Fn(u32) -> u32) -> Self {
        let mut found = Self::new();
        self.all().iter().for_each(|&id| found.push(read(id)));
        found
    }
}
