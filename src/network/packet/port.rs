//! The sending end of a link, and the credits of its virtual channels.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::NONE;
use super::kind::Kind;
use super::line::QueueId;
use super::stage::Stage;
use crate::engine::Time;
use crate::network::{LinkId, Machine};

pub type PortId = u32;

/// One virtual channel of one link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    pub port: PortId,
    pub number: u16,
}

#[repr(align(64))]
pub struct Port {
    pub free_at: Time,
    /// Bytes that wait for this port, in all the inputs of its switch.
    pub backlog: u64,
    /// For each virtual channel: the bytes sent whose credits have not come back.
    pub owed: SmallVec<u32, 4>,
    kind: u32,
    /// The ends of the line of queues that wait for this port.
    pub first: QueueId,
    pub last: QueueId,
    /// One of the queues in the buffers at the far end. It leads to the others.
    pub far_queue: QueueId,
}

const _: () = assert!(size_of::<Port>() == 64);

impl Port {
    #[cold]
    fn open_channel(&mut self, number: u16) {
        self.owed.resize(usize::from(number) + 1, 0);
    }

    /// Whether it is not sending, and nothing waits for it.
    #[inline]
    pub fn is_idle(&self, now: Time) -> bool {
        self.first == NONE && self.free_at <= now
    }

    /// The bytes that wait for it, or have been sent and not yet credited.
    #[inline]
    pub fn depth(&self) -> u64 {
        self.backlog + self.owed.iter().map(|&bytes| u64::from(bytes)).sum::<u64>()
    }
}

/// The ports that traffic has reached. Others take no memory.
pub struct Ports {
    /// By link: one more than its port's id, so that the table starts as untouched zero pages.
    by_link: Vec<u32>,
    ports: Vec<Port>,
    /// By port.
    links: Vec<LinkId>,
    kinds: Vec<Kind>,
    /// By the bits of the bandwidth, the two latencies and the stage.
    known_kinds: FxHashMap<(u64, Time, Time, Stage), u32>,
}

impl Ports {
    pub fn new(machine: &Machine) -> Self {
        Self {
            by_link: vec![0; machine.link_count() as usize],
            ports: Vec::new(),
            links: Vec::new(),
            kinds: Vec::new(),
            known_kinds: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn open(&mut self, machine: &Machine, link: LinkId) -> PortId {
        self.by_link[link as usize].checked_sub(1).unwrap_or_else(|| self.add(machine, link))
    }

    #[cold]
    fn add(&mut self, machine: &Machine, id: LinkId) -> PortId {
        let link = machine.link(id);
        let stage = Stage::of(machine, &link);
        let key = (link.bandwidth.as_bytes_per_sec().to_bits(), link.latency, link.switch_latency, stage);
        let kind = *self.known_kinds.entry(key).or_insert_with(|| {
            self.kinds.push(Kind::new(&link, stage, &machine.spec().packet));
            self.kinds.len() as u32 - 1
        });
        let (free_at, owed) = (Time::ZERO, SmallVec::from([0]));
        self.ports.push(Port { free_at, backlog: 0, owed, kind, first: NONE, last: NONE, far_queue: NONE });
        self.links.push(id);
        self.by_link[id as usize] = self.ports.len() as u32;
        self.ports.len() as u32 - 1
    }

    #[inline]
    pub fn all(&self) -> &[Port] {
        &self.ports
    }

    #[inline]
    pub fn link(&self, id: PortId) -> LinkId {
        self.links[id as usize]
    }

    #[inline]
    pub fn kind(&self, id: PortId) -> &Kind {
        &self.kinds[self[id].kind as usize]
    }

    #[inline]
    pub fn with_kind(&mut self, id: PortId) -> (&mut Port, &Kind) {
        let port = &mut self.ports[id as usize];
        let kind = &self.kinds[port.kind as usize];
        (port, kind)
    }

    /// The channel of `port` that a packet takes out of the buffer of `from`.
    #[inline(always)]
    pub fn channel_after(&mut self, from: Channel, port: PortId) -> Channel {
        let number = match from.port {
            NONE => 0,
            _ => self.kind(from.port).stage.next_channel(from.number, self.kind(port).stage),
        };
        if number > 0 && self[port].owed.len() <= number.into() {
            self[port].open_channel(number);
        }
        Channel { port, number }
    }

    #[inline]
    pub fn has_credits(&self, channel: Channel, bytes: u32) -> bool {
        self[channel.port].owed[usize::from(channel.number)] + bytes <= self.kind(channel.port).buffer
    }
}

impl Index<PortId> for Ports {
    type Output = Port;

    #[inline]
    fn index(&self, id: PortId) -> &Port {
        &self.ports[id as usize]
    }
}

impl IndexMut<PortId> for Ports {
    #[inline]
    fn index_mut(&mut self, id: PortId) -> &mut Port {
        &mut self.ports[id as usize]
    }
}
