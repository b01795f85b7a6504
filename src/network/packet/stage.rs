//! Which virtual channel a packet takes: one rule that keeps any routes on any graph from deadlock.
//!
//! Vertices are ordered, so each link rises or falls. While a packet stays in one virtual channel
//! it crosses rising links, then falling links, then at most one global link; a step that breaks
//! this order moves it to the next channel. So a packet only ever waits for a buffer that comes
//! later in one fixed order of all buffers, and waits cannot form a cycle.
//!
//! A fat-tree thus uses one channel, and a dragonfly one more for each global link crossed.

use crate::network::Link;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Rising,
    Falling,
    Global,
}

impl Stage {
    pub fn of(link: &Link) -> Self {
        if link.class == "global" {
            Self::Global
        } else if link.from < link.to {
            Self::Rising
        } else {
            Self::Falling
        }
    }

    /// Whether a packet moves to the next virtual channel to go on to a link of stage `next`.
    #[inline]
    pub fn changes_channel(self, next: Self) -> bool {
        next < self || self == Self::Global
    }
}
