//! The sending end of a link: its virtual channels, their credits, and whose turn it is.

use std::ops::{Index, IndexMut};

use smallvec::{SmallVec, smallvec};

use super::stage::Stage;
use super::{NONE, PacketConfig, PacketId};
use crate::engine::{Rate, Time};
use crate::network::{Link, LinkId, Machine};

pub type PortId = u32;

/// One virtual channel of one link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChannelId {
    pub port: PortId,
    pub number: u32,
}

pub struct Port {
    pub bandwidth: Rate,
    /// How long a credit takes to come back.
    pub cable_latency: Time,
    /// From a byte leaving this port until it can leave the next.
    pub hop_latency: Time,
    pub free_at: Time,
    /// When the port next looks for a packet to send.
    pub wakes_at: Option<Time>,
    /// Bytes that wait for this port, in all the inputs of its switch.
    pub backlog: u64,
    /// How many of those inputs have a packet for it.
    pub contenders: u32,
    /// The size of each channel's buffer at the far end.
    pub buffer: u32,
    /// The channel that sent last.
    pub turn: u32,
    pub stage: Stage,
    pub channels: SmallVec<[Channel; 1]>,
}

#[derive(Clone)]
pub struct Channel {
    /// Bytes sent whose credits have not come back.
    pub owed: u32,
    /// Credits that reach the port at `returning_at`. They are collected when next needed, which
    /// saves most credits an event.
    returning: u32,
    returning_at: Time,
    /// The line for this channel: one packet from each input that has any, linked by `next`.
    pub first: PacketId,
    pub last: PacketId,
    /// At the far end: the ports that its packets wait for, each with the newest such packet.
    pub queues: SmallVec<[(PortId, PacketId); 2]>,
}

impl Default for Channel {
    fn default() -> Self {
        Self {
            owed: 0,
            returning: 0,
            returning_at: Time::ZERO,
            first: NONE,
            last: NONE,
            queues: SmallVec::new(),
        }
    }
}

impl Channel {
    #[inline]
    pub fn owed_at(&self, now: Time) -> u32 {
        self.owed - if self.returning_at <= now { self.returning } else { 0 }
    }

    #[inline]
    fn collect_credits(&mut self, now: Time) {
        if self.returning_at <= now {
            self.owed -= self.returning;
            self.returning = 0;
        }
    }

    /// Notes credits that come back `at`, unless others that come earlier are still on the wire.
    #[inline]
    pub fn expect_credits(&mut self, now: Time, at: Time, bytes: u32) -> bool {
        self.collect_credits(now);
        let has_room = self.returning == 0 || self.returning_at == at;
        if has_room {
            self.returning += bytes;
            self.returning_at = at;
        }
        has_room
    }

    /// When the expected credits come back.
    pub fn credits_due(&self) -> Option<Time> {
        (self.returning > 0).then_some(self.returning_at)
    }
}

impl Port {
    fn new(link: &Link, config: &PacketConfig) -> Self {
        Self {
            bandwidth: link.bandwidth,
            cable_latency: link.latency,
            hop_latency: link.latency + link.switch_latency,
            free_at: Time::ZERO,
            wakes_at: None,
            backlog: 0,
            contenders: 0,
            buffer: config.buffer_of(link),
            turn: 0,
            stage: Stage::of(link),
            channels: smallvec![Channel::default()],
        }
    }

    #[inline]
    pub fn open_channel(&mut self, number: u32) {
        if self.channels.len() <= number as usize {
            self.channels.resize(number as usize + 1, Channel::default());
        }
    }

    #[inline]
    pub fn has_credits(&mut self, number: u32, bytes: u32, now: Time) -> bool {
        let channel = &mut self.channels[number as usize];
        channel.collect_credits(now);
        channel.owed + bytes <= self.buffer
    }
}

/// The ports that traffic has reached. Others take no memory.
pub struct Ports {
    config: PacketConfig,
    /// By link: one more than its port's id, so that the table starts as untouched zero pages.
    by_link: Vec<u32>,
    ports: Vec<Port>,
}

impl Ports {
    pub fn new(machine: &Machine) -> Self {
        Self {
            config: machine.spec().packet,
            by_link: vec![0; machine.link_count() as usize],
            ports: Vec::new(),
        }
    }

    #[inline]
    fn find(&self, link: LinkId) -> Option<PortId> {
        self.by_link[link as usize].checked_sub(1)
    }

    #[inline]
    pub fn open(&mut self, machine: &Machine, link: LinkId) -> PortId {
        self.find(link).unwrap_or_else(|| self.add(machine, link))
    }

    /// The bytes that wait for `link`, or have been sent over it and not yet credited.
    #[inline]
    pub fn depth(&self, link: LinkId, now: Time) -> u64 {
        self.find(link).map_or(0, |id| {
            let owed = self[id].channels.iter().map(|channel| u64::from(channel.owed_at(now)));
            self[id].backlog + owed.sum::<u64>()
        })
    }

    #[cold]
    fn add(&mut self, machine: &Machine, link: LinkId) -> PortId {
        self.ports.push(Port::new(&machine.link(link), &self.config));
        self.by_link[link as usize] = self.ports.len() as u32;
        self.ports.len() as u32 - 1
    }

    #[cfg(test)]
    pub fn all(&self) -> &[Port] {
        &self.ports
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

impl Index<ChannelId> for Ports {
    type Output = Channel;

    #[inline]
    fn index(&self, id: ChannelId) -> &Channel {
        &self[id.port].channels[id.number as usize]
    }
}

impl IndexMut<ChannelId> for Ports {
    #[inline]
    fn index_mut(&mut self, id: ChannelId) -> &mut Channel {
        &mut self[id.port].channels[id.number as usize]
    }
}
