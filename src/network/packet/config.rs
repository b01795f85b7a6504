//! The `packet:` section.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::Time;
use crate::input::{Bytes, InputError};
use crate::network::Link;

const LARGEST_PACKET: u64 = 1 << 24;
const LARGEST_BUFFER: u64 = 1 << 30;
/// The least that a buffer holds unless its size is given.
const DEFAULT_BUFFER_PACKETS: u64 = 8;
/// What it then holds beyond the credit round trip.
const SPARE_BUFFER_PACKETS: u64 = 4;

/// Options of `model: packet`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PacketConfig {
    /// The most payload that a packet carries. 4 KiB by default.
    pub size: Bytes,
    /// What each packet between nodes adds on the wire and in buffers. 0 by default.
    pub header: Bytes,
    /// Of each virtual channel of each switch input. By default eight packets, or more where a
    /// link needs more to run at its full rate.
    pub buffer: Option<Bytes>,
}

impl Default for PacketConfig {
    fn default() -> Self {
        Self { size: Bytes(4 << 10), header: Bytes(0), buffer: None }
    }
}

impl PacketConfig {
    pub(in crate::network) fn check(&self) -> Result<(), InputError> {
        check_within("packet.size", self.size, 1, LARGEST_PACKET)?;
        check_within("packet.header", self.header, 0, LARGEST_PACKET)?;
        let packet = self.full_packet();
        match self.buffer {
            Some(buffer) if buffer.0 < packet => {
                let problem = format!("{buffer} cannot hold a packet of {packet} bytes with its header");
                let remedy = format!("write at least `{packet} B`, or lower `packet.size`");
                Err(InputError::new(problem, remedy).at_key("packet.buffer"))
            }
            Some(buffer) => check_within("packet.buffer", buffer, packet, LARGEST_BUFFER),
            None => Ok(()),
        }
    }

    /// In bytes on the wire.
    pub(super) fn full_packet(&self) -> u64 {
        self.size.0 + self.header.0
    }

    /// The bytes that one virtual channel of `link` holds at its far end.
    pub(super) fn buffer_of(&self, link: &Link) -> u32 {
        let packet = self.full_packet();
        let by_default = || {
            bytes_sent_in(link.latency * 2 + link.switch_latency, link)
                .saturating_add(SPARE_BUFFER_PACKETS * packet)
                .clamp(DEFAULT_BUFFER_PACKETS * packet, LARGEST_BUFFER)
        };
        self.buffer.map_or_else(by_default, |buffer| buffer.0) as u32
    }
}

/// Rounded up.
pub(super) fn bytes_sent_in(time: Time, link: &Link) -> u64 {
    (time.as_secs_f64() * link.bandwidth.as_bytes_per_sec()).ceil() as u64
}

fn check_within(key: &str, value: Bytes, least: u64, most: u64) -> Result<(), InputError> {
    if (least..=most).contains(&value.0) {
        return Ok(());
    }
    let remedy = format!("write a size from {} to {}", Bytes(least), Bytes(most));
    Err(InputError::new(format!("{value} is out of range"), remedy).at_key(key))
}
