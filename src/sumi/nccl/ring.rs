//! NCCL's ring, for all five of its collectives. Each channel goes round in its own order.

use std::ops::Range;
use std::rc::Rc;

use strum::{VariantArray, VariantNames};

use super::connection::Terms;
use super::kernel::{Bundle, Kernel, even_edges, piece, pieces};
use super::protocol::STEPS;
use super::worker::{Peers, Worker};
use super::{Protocol, early_ring};
use crate::engine::Time;
use crate::sumi::algorithms::{Arguments, Word};
use crate::sumi::transport::Port;
use crate::sumi::{Call, Data, Op, Team};

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
pub enum Release {
    /// NCCL 2.3, for reduce-scatter.
    #[strum(serialize = "early")]
    Early,
    #[strum(serialize = "current")]
    Current,
}

impl Word for Release {}

/// How a ring runs.
#[derive(Clone, Copy)]
pub struct Ring {
    pub release: Release,
    pub protocol: Protocol,
    pub channels: u32,
    /// Of one connection and of one of its slots, flags included, if they are not NCCL's own.
    pub buffer: Option<u64>,
    pub slot: Option<u64>,
}

impl Ring {
    pub fn new(
        release: Option<Release>,
        protocol: Protocol,
        channels: u32,
        buffer: Option<u64>,
        slot: Option<u64>,
    ) -> Self {
        Self { release: release.unwrap_or(Release::Current), protocol, channels, buffer, slot }
    }

    pub fn of(settled: &Arguments) -> Self {
        let size = |name| settled.get(name);
        Self::new(
            settled.get("release"),
            settled.get("protocol"),
            settled.get("channels"),
            size("buffer"),
            size("slot"),
        )
    }

    /// A chunk is what goes round as one. Simple's fills half the buffer, unless the ring is a chain.
    fn has_long_chunks(self, op: Op) -> bool {
        self.protocol == Protocol::Simple && !op.has_root()
    }

    /// How many slots a buffer has, and the payload of each.
    pub fn slots(self, op: Op) -> (u64, u64) {
        let usual = if self.release == Release::Early {
            early_ring::buffer(self.protocol)
        } else {
            self.protocol.buffer()
        };
        let buffer = self.buffer.unwrap_or(usual);
        let slot =
            self.slot.unwrap_or(buffer / u64::from(STEPS) * if self.has_long_chunks(op) { 2 } else { 1 });
        (buffer / slot, self.protocol.payload(slot))
    }
}

pub async fn ring(team: &Team, call: &Call, data: Data, ring: Ring) -> Data {
    let kernel = Kernel::new(team, call, data);
    if team.size() == 1 {
        return kernel.alone();
    }
    let longest = || (0..team.size()).map(|block| call.blocks.len(block)).max().unwrap_or(0);
    let bytes = call.blocks.uniform_len().unwrap_or_else(longest);
    let (bundles, share) = match ring.release {
        Release::Early => ((0..ring.channels).map(Bundle::alone).collect(), bytes),
        Release::Current => kernel.share(bytes, ring.channels, |channel| kernel.wiring.ring_number(channel)),
    };
    let start =
        |index: usize, port| Some(Channel::new(&kernel, port, ring, bundles[index], share).run(bytes));
    kernel.run(Time::ZERO, bundles.len(), start).await
}

/// One rank's worker on one ring.
struct Channel {
    worker: Worker,
    ring: Ring,
    bundle: Bundle,
    terms: Terms,
    place: u32,
    /// The payload of a slot, and how many slots a chunk has.
    slot: u64,
    slices: u32,
    grain: u64,
}

impl Channel {
    fn new(kernel: &Rc<Kernel>, port: Port, ring: Ring, bundle: Bundle, share: u64) -> Self {
        let (team, op, order) = (&kernel.team, kernel.call.op, kernel.wiring.ring(bundle.channel));
        let (size, place) = (team.size(), order.places[team.rank() as usize]);
        let (slots, slot) = ring.slots(op);
        let slices = if ring.has_long_chunks(op) { slots / 2 } else { 1 };
        let slot = bundle.scale(slot, kernel.grain());
        let chunks = (share * u64::from(bundle.width)).div_ceil(slot * slices);
        let terms = Terms {
            number: bundle.channel,
            slots: slots as u32,
            most_slots: chunks * slices * if op.has_root() { 1 } else { 2 * u64::from(size) },
            handshake: ring.release == Release::Early && ring.protocol == Protocol::Simple,
        };
        let [previous, next] =
            [size - 1, 1].map(|distance| order.ranks[((place + distance) % size) as usize]);
        let peers = Peers { sources: &[previous], destinations: &[next] };
        let worker = Worker::new(kernel, port, peers, terms, ring.protocol, bundle.width);
        let grain = kernel.grain() * u64::from(bundle.width);
        Self { worker, ring, bundle, terms, place, slot, slices: slices as u32, grain }
    }

    async fn run(mut self, bytes: u64) {
        let kernel = self.worker.kernel.clone();
        let (part, chunk) = (self.bundle.part(), self.slot * u64::from(self.slices));
        if kernel.call.op.has_root() {
            return self.relay(&kernel, part).await;
        }
        let laps: Box<dyn Iterator<Item = Range<u64>>> = match (self.ring.release, kernel.call.op) {
            (Release::Early, _) => Box::new(early_ring::chunks(
                self.ring,
                kernel.team.size(),
                self.bundle.channel,
                bytes,
                chunk,
                self.grain,
            )),
            (_, Op::Allreduce) => Box::new(pieces(part, chunk * u64::from(kernel.team.size()))),
            _ => Box::new(pieces(part, chunk)),
        };
        let mut laps = laps.peekable();
        while let Some(range) = laps.next() {
            self.circle(&kernel, range, laps.peek().is_none()).await;
        }
        if self.terms.handshake {
            self.worker.drain(self.terms.slots).await;
        }
    }

    /// Takes one chunk for each rank round the ring: `range` of every block, or of the vector.
    async fn circle(&mut self, kernel: &Kernel, range: Range<u64>, is_last: bool) {
        let (call, size, order) = (&kernel.call, kernel.team.size(), kernel.wiring.ring(self.bundle.channel));
        let own = if call.op.has_blocks() { call.blocks.offset(kernel.team.rank()) } else { 0 };
        // A chunk is whole after `reducing` hops, and at rest after `last`.
        let (reducing, last, input_start, output_start) = match call.op {
            Op::Allreduce => (size - 1, 2 * (size - 1), 0, 0),
            op if op.reduces() => (size - 1, size - 1, 0, own),
            _ => (0, size - 1, own, 0),
        };
        let edge = even_edges(range.end - range.start, self.grain, size);
        let before = |place: u32| place.checked_sub(1).unwrap_or(size - 1);
        let mut owner = if reducing > 0 { before(self.place) } else { self.place };
        for hop in 0..=last {
            let chunk = if call.op == Op::Allreduce {
                range.start + edge(owner)..range.start + edge(owner + 1)
            } else {
                let block = order.ranks[owner as usize];
                let (start, len) = (call.blocks.offset(block), call.blocks.len(block));
                start + range.start.min(len)..start + range.end.min(len)
            };
            let slice_size = self.slice_size(chunk.end - chunk.start);
            for index in 0..self.slices {
                let slice = piece(&chunk, slice_size, index);
                if slice.is_empty() && self.ring.release == Release::Current {
                    break;
                }
                let own = (hop <= reducing)
                    .then(|| kernel.input.slice(slice.start - input_start..slice.end - input_start));
                let data = if hop == 0 { own.unwrap_or_default() } else { self.worker.receive(own).await };
                if hop >= reducing {
                    kernel.write(slice.start - output_start, &data);
                }
                if hop < last {
                    self.worker.forward(data).await;
                } else if is_last {
                    self.worker.keep(data.len());
                } else {
                    self.worker.keep_before(data.len(), last * self.slices);
                }
            }
            owner = before(owner);
        }
    }

    /// NCCL now cuts a short chunk evenly, down to a thirty-second of a slot.
    #[inline]
    fn slice_size(&self, chunk: u64) -> u64 {
        if self.ring.release == Release::Early || self.slices == 1 {
            return self.slot;
        }
        chunk.div_ceil(self.slices.into()).max(self.slot / 32).next_multiple_of(self.grain)
    }

    /// A bcast starts at its root and a reduce ends there, so the ring is a chain.
    async fn relay(&mut self, kernel: &Kernel, part: Range<u64>) {
        let (size, reduces) = (kernel.team.size(), kernel.call.op.reduces());
        let root = kernel.wiring.ring(self.bundle.channel).places[kernel.call.root as usize];
        let hop = (self.place + size - root + if reduces { size - 1 } else { 0 }) % size;
        for slice in pieces(part, self.slot) {
            let own = (hop == 0 || reduces).then(|| kernel.input.slice(slice.clone()));
            let data = if hop == 0 { own.unwrap_or_default() } else { self.worker.receive(own).await };
            kernel.write(slice.start, &data);
            if hop == size - 1 {
                self.worker.keep(data.len());
            } else {
                self.worker.forward(data).await;
            }
        }
    }
}
