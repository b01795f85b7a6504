//! NCCL's three ways to tell a receiver that data has come, and the buffers that each has.

use strum::{Display, VariantArray, VariantNames};

use crate::network::{ChannelCosts, Gpu, ProxyCosts};
use crate::sumi::algorithms::Word;

/// A connection's buffer is cut into this many steps.
pub const STEPS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, VariantNames)]
pub enum Protocol {
    /// Every 4 bytes of payload travel with a flag of 4.
    #[strum(serialize = "LL")]
    Ll,
    /// Every 120 bytes travel with a flag of 8.
    #[strum(serialize = "LL128")]
    Ll128,
    /// A slot is written, fenced and then announced.
    Simple,
}

impl Word for Protocol {}

impl Protocol {
    /// Of one connection, flags included.
    pub fn buffer(self) -> u64 {
        [512 << 10, 4_915_200, 4 << 20][self as usize]
    }

    /// What fits in so many bytes of buffer.
    pub fn payload(self, bytes: u64) -> u64 {
        (bytes as f64 / self.inflation()).round() as u64
    }

    /// The payload of one step.
    pub fn step(self) -> u64 {
        self.payload(self.buffer() / u64::from(STEPS))
    }

    /// Bytes written for each byte of payload.
    pub fn inflation(self) -> f64 {
        [2.0, 128.0 / 120.0, 1.0][self as usize]
    }

    /// The payload that a channel's threads take at once. With flags, a receiver can pass that much
    /// on while the rest of the slot is still coming.
    pub fn pass(self) -> Option<u64> {
        [Some(512 * 8), Some(640 * 60), None][self as usize]
    }

    pub fn channel_costs(self, gpu: &Gpu) -> ChannelCosts {
        [gpu.ll, gpu.ll128, gpu.simple][self as usize]
    }

    pub fn proxy_costs(self, gpu: &Gpu) -> ProxyCosts {
        [gpu.network.ll, gpu.network.ll128, gpu.network.simple][self as usize]
    }
}
