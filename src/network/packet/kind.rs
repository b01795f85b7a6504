//! What links that are alike have in common. Kept apart, so that a port fits in one cache line.

use super::PacketConfig;
use super::config::bytes_sent_in;
use super::stage::Stage;
use crate::engine::{Rate, Time};
use crate::network::Link;

pub struct Kind {
    bandwidth: Rate,
    /// 0 unless a byte takes a whole number of picoseconds, as it does at the usual rates.
    byte_time: Time,
    /// How long a credit takes to come back.
    pub cable_latency: Time,
    /// From a byte leaving this port until it can leave the next.
    pub hop_latency: Time,
    /// Of each virtual channel, at the far end.
    pub buffer: u32,
    /// A channel that is owed no more than this cannot run out while a credit comes back.
    pub slack: u32,
    pub stage: Stage,
}

impl Kind {
    pub fn new(link: &Link, stage: Stage, config: &PacketConfig) -> Self {
        let buffer = config.buffer_of(link);
        let sent_meanwhile = bytes_sent_in(link.latency, link).saturating_add(config.full_packet());
        let byte_time = link.bandwidth.time_for(1);
        let is_whole = link.bandwidth.time_for(1 << 40) == byte_time * (1 << 40) && byte_time.0 < 1 << 23;
        Self {
            bandwidth: link.bandwidth,
            byte_time: if is_whole { byte_time } else { Time::ZERO },
            cable_latency: link.latency,
            hop_latency: link.latency + link.switch_latency,
            buffer,
            slack: u64::from(buffer).saturating_sub(sent_meanwhile) as u32,
            stage,
        }
    }

    /// As [`time_of_part`], at this bandwidth.
    #[inline]
    pub fn time_of(&self, offset: u64, bytes: u32) -> Time {
        match self.byte_time {
            Time::ZERO => time_of_part(self.bandwidth, offset, bytes.into()),
            Time(picos) => Time(picos * u64::from(bytes)),
        }
    }
}

/// The time of `bytes` that follow `offset` others. The parts of a message add up to the time of
/// the whole, however each is rounded.
#[inline]
pub fn time_of_part(rate: Rate, offset: u64, bytes: u64) -> Time {
    let end = rate.time_for(offset.saturating_add(bytes));
    // Past the end of time, the difference would be none.
    if end == Time::MAX { end } else { end - rate.time_for(offset) }
}
