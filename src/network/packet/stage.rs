//! Which virtual channel a packet takes: one rule that keeps any routes on any graph from deadlock.
//!
//! Vertices are ordered, so each link rises or falls. While a packet stays in one virtual channel
//! it crosses rising links, then falling links, then at most one global link; a step that breaks
//! this order moves it to the next channel. So a packet only ever waits for a buffer that comes
//! later in one fixed order of all buffers, and waits cannot form a cycle.
//!
//! Parts of the machine that every route visits in the same order cannot form a cycle with each
//! other, so each starts again at channel 0. A fat-tree or a mesh thus uses one channel, a torus
//! two, and a dragonfly one more for each global link crossed.

use crate::network::topology::Topology;
use crate::network::{Link, Machine, Vertex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stage {
    part: Part,
    slope: Slope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Part {
    InsideNode,
    OutOfNic,
    /// The dimension, on a torus that keeps to dimension order; otherwise 0.
    BetweenSwitches(u16),
    IntoNic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Slope {
    Rising,
    Falling,
    Global,
}

impl Stage {
    pub fn of(machine: &Machine, link: &Link) -> Self {
        let part = match (link.from, link.to) {
            (Vertex::Switch(_), Vertex::Switch(_)) => {
                Part::BetweenSwitches(dimension(machine, link).unwrap_or(0))
            }
            (_, Vertex::Switch(_)) => Part::OutOfNic,
            (Vertex::Switch(_), _) => Part::IntoNic,
            _ => Part::InsideNode,
        };
        let slope = match machine.interconnect.topology {
            Topology::Dragonfly(_) if link.class == "global" => Slope::Global,
            _ if link.from < link.to => Slope::Rising,
            _ => Slope::Falling,
        };
        Self { part, slope }
    }

    /// The virtual channel in which a packet goes on from channel `number` here to a link of stage `next`.
    #[inline]
    pub fn next_channel(self, number: u16, next: Self) -> u16 {
        if next.part != self.part {
            return 0;
        }
        number + u16::from(next.slope < self.slope || self.slope == Slope::Global)
    }

    #[inline]
    pub fn leaves_nic(self) -> bool {
        self.part == Part::OutOfNic
    }

    #[inline]
    pub fn enters_nic(self) -> bool {
        self.part == Part::IntoNic
    }
}

/// Ways round dead links take the dimensions in any order.
fn dimension(machine: &Machine, link: &Link) -> Option<u16> {
    let is_in_order =
        matches!(machine.interconnect.topology, Topology::Torus(_)) && !machine.link_faults.any_down();
    link.class.strip_prefix("dimension-").filter(|_| is_in_order)?.parse().ok()
}
