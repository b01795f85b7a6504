//! The trees that rooted collectives run on. A rank works out its own place, in logarithmic time.

use std::iter;

use smallvec::SmallVec;

use crate::sumi::Team;

/// A tree over the numbers `0..size`, with 0 at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tree {
    /// A parent clears the lowest set bit; the farthest child comes first.
    Binomial,
    /// A parent clears the lowest non-zero digit in this radix; the largest subtrees come first.
    Knomial(u32),
    /// MPICH's `knomial_1`: the full k-nomial tree numbered in preorder, then cut off.
    Preorder(u32),
    /// A binomial tree in which a parent clears the highest set bit; the nearest child comes first.
    Doubling,
    /// A binary tree filled level by level, with odd numbers on one side and even ones on the other.
    Binary,
    /// A binary tree whose subtrees are ranges, the nearer one no larger.
    RangeBinary,
    /// This many chains of consecutive numbers hang from the top, the longer ones first.
    Chains(u32),
}

/// One rank's neighbours in a tree.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub parent: Option<u32>,
    pub children: SmallVec<u32, 4>,
}

impl Place {
    pub fn renumbered(mut self, rank_of: impl Fn(u32) -> u32) -> Self {
        self.children.iter_mut().for_each(|child| *child = rank_of(*child));
        Self { parent: self.parent.map(&rank_of), ..self }
    }

    pub fn reversed(mut self) -> Self {
        self.children.reverse();
        self
    }
}

impl Tree {
    pub fn place(self, number: u32, size: u32) -> Place {
        let (number, size) = (u64::from(number), u64::from(size));
        match self {
            Self::Binomial => binomial(number, size),
            Self::Knomial(radix) => knomial(radix.into(), number, size),
            Self::Preorder(radix) => preorder(radix.into(), number, size),
            Self::Doubling => doubling(number, size),
            Self::Binary => binary(number, size),
            Self::RangeBinary => range_binary(number, size),
            Self::Chains(chains) => chain(chains.into(), number, size),
        }
    }

    /// This rank's place when ranks are numbered upward from `root`.
    pub fn rooted(self, team: &Team, root: u32) -> Place {
        let (place, size) = (self.place(team.before(root), team.size()), team.size());
        place.renumbered(|number| if number < size - root { number + root } else { number - (size - root) })
    }
}

fn place(parent: Option<u64>, children: impl IntoIterator<Item = u64>) -> Place {
    Place {
        parent: parent.map(|parent| parent as u32),
        children: children.into_iter().map(|child| child as u32).collect(),
    }
}

/// The least power of `radix` that is at least `size`.
fn full_size(radix: u64, size: u64) -> u64 {
    (size - 1).checked_ilog(radix).map_or(1, |digits| radix.pow(digits + 1))
}

/// The sizes of the full subtrees below a node that owns `span` numbers, each once, largest first.
fn subtree_sizes(radix: u64, span: u64) -> impl Iterator<Item = u64> {
    iter::successors(Some(span / radix), move |span| Some(span / radix)).take_while(|&span| span > 0)
}

fn binomial(number: u64, size: u64) -> Place {
    let levels = number.trailing_zeros().min((size - number).next_power_of_two().ilog2());
    place((number > 0).then(|| number & (number - 1)), (0..levels).rev().map(|level| number + (1 << level)))
}

fn knomial(radix: u64, number: u64, size: u64) -> Place {
    let mut span = 1;
    while span < size && number.is_multiple_of(span * radix) {
        span *= radix;
    }
    let children = subtree_sizes(radix, span).flat_map(|step| {
        (1..radix).map(move |digit| number + digit * step).take_while(|&child| child < size)
    });
    place((number > 0).then(|| number - number % (span * radix)), children)
}

fn preorder(radix: u64, number: u64, size: u64) -> Place {
    let (mut parent, mut node, mut first_child) = (None, 0, 1);
    let mut span = full_size(radix, size);
    while node != number {
        // The usual radix needs no division, which is slow.
        span = if radix.is_power_of_two() { span >> radix.trailing_zeros() } else { span / radix };
        let offset = number - first_child;
        if offset < (radix - 1) * span {
            let passed = if offset < span { 0 } else { offset - offset % span };
            (parent, node) = (Some(node), first_child + passed);
            first_child = node + 1;
        } else {
            first_child += (radix - 1) * span;
        }
    }
    let sizes = subtree_sizes(radix, span).flat_map(|span| iter::repeat_n(span, radix as usize - 1));
    let children = sizes.scan(number + 1, |next, span| Some(std::mem::replace(next, *next + span)));
    place(parent, children.take_while(|&child| child < size))
}

fn doubling(number: u64, size: u64) -> Place {
    let bit = (number + 1).next_power_of_two();
    let children = iter::successors(Some(bit), |bit| Some(bit * 2)).map(|bit| number + bit);
    place((number > 0).then(|| number - bit / 2), children.take_while(|&child| child < size))
}

fn binary(number: u64, size: u64) -> Place {
    let width = 1 << (number + 1).ilog2();
    let parent = (number > 0).then(|| width / 2 - 1 + (number + 1) % (width / 2));
    place(parent, [number + width, number + 2 * width].into_iter().filter(|&child| child < size))
}

fn range_binary(number: u64, size: u64) -> Place {
    let (mut parent, mut node, mut end) = (None, 0, size);
    loop {
        let far_child = end - (end - node) / 2;
        if node == number {
            let near_child = (node + 1 < far_child).then_some(node + 1);
            return place(parent, near_child.into_iter().chain((far_child < end).then_some(far_child)));
        }
        parent = Some(node);
        (node, end) = if number < far_child { (node + 1, far_child) } else { (far_child, end) };
    }
}

fn chain(chains: u64, number: u64, size: u64) -> Place {
    let chains = chains.min(size - 1);
    let Some(short) = (size - 1).checked_div(chains) else {
        return Place::default();
    };
    let long_chains = (size - 1) % chains;
    if number == 0 {
        return place(None, (0..chains).map(|chain| 1 + chain * short + chain.min(long_chains)));
    }
    let (len, depth) = match (number - 1).checked_sub(long_chains * (short + 1)) {
        Some(past_long_chains) => (short, past_long_chains % short),
        None => (short + 1, (number - 1) % (short + 1)),
    };
    place(Some(if depth == 0 { 0 } else { number - 1 }), (depth + 1 < len).then_some(number + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_but_the_top_is_a_child_of_its_parent_alone() {
        let with_radix =
            [2, 3, 4, 7, u32::MAX].map(|k| [Tree::Knomial(k), Tree::Preorder(k), Tree::Chains(k - 1)]);
        for tree in with_radix.into_iter().flatten().chain([
            Tree::Binomial,
            Tree::Doubling,
            Tree::Binary,
            Tree::RangeBinary,
        ]) {
            for size in 1..70 {
                let mut parents = vec![None; size as usize];
                for number in 0..size {
                    let place = tree.place(number, size);
                    assert_eq!(place.parent, parents[number as usize], "{tree:?}, {number} of {size}");
                    assert_eq!(place.parent.is_none(), number == 0);
                    for child in place.children {
                        assert_eq!(parents[child as usize].replace(number), None);
                    }
                }
            }
        }
    }

    #[test]
    fn the_preorder_tree_is_lopsided() {
        let children = |radix, number, size| Tree::Preorder(radix).place(number, size).children.to_vec();
        assert_eq!(children(3, 0, 10), [1]);
        assert_eq!(children(3, 1, 10), [2, 5, 8, 9]);
        assert_eq!(children(2, 0, 8), [1, 5, 7]);
    }
}
