//! Cables: the pairs of links that run in opposite directions.

use itertools::Itertools;

use super::{LinkId, Machine, Vertex};

#[derive(Clone, Copy, Debug)]
pub(super) struct Cable {
    /// The lower first.
    pub ends: [Vertex; 2],
    /// From the lower end, and back.
    pub links: [LinkId; 2],
}

impl Machine {
    /// Sorted by their ends. Ports that no node fills have none, and nor do the buses within a hub.
    pub(super) fn cables(&self) -> Vec<Cable> {
        let is_filled =
            |end| !matches!(end, Vertex::Nic(port) if self.interconnect.nic_at(port).0 >= self.nodes());
        let (mut upward, mut downward) = (Vec::new(), Vec::new());
        for id in 0..self.link_count() {
            let link = self.link(id);
            let ends = [link.from.min(link.to), link.from.max(link.to)];
            if link.from != link.to && is_filled(ends[0]) {
                (if link.from < link.to { &mut upward } else { &mut downward }).push((ends, id));
            }
        }
        let pairs = upward.into_iter().sorted_unstable().zip(downward.into_iter().sorted_unstable());
        pairs.map(|((ends, up), (_, down))| Cable { ends, links: [up, down] }).collect()
    }
}
