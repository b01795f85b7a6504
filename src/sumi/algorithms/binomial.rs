//! The binomial tree in which a rank's parent clears the lowest set bit of its distance from the root.

use std::ops::Range;

use crate::sumi::Team;

/// One rank's place in the tree. Every subtree is a range of distances from the root.
pub struct Binomial {
    root: u32,
    size: u32,
    distance: u32,
}

impl Binomial {
    pub fn new(team: &Team, root: u32) -> Self {
        Self { root, size: team.size(), distance: team.before(root) }
    }

    pub fn rank_at(&self, distance: u32) -> u32 {
        (distance + self.root) % self.size
    }

    pub fn parent(&self) -> Option<u32> {
        (self.distance > 0).then(|| self.rank_at(self.distance & (self.distance - 1)))
    }

    /// Each child's subtree, the nearest first.
    pub fn subtrees(&self) -> impl DoubleEndedIterator<Item = Range<u32>> + use<> {
        let &Self { size, distance, .. } = self;
        let levels = distance.trailing_zeros().min((size - distance).next_power_of_two().ilog2());
        (0..levels).map(move |level| distance + (1 << level)..size.min(distance + (2 << level)))
    }
}
