//! Ordered sets of ranks.

use std::cell::OnceCell;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::network::Rank;

/// The ranks of the machine that make up a communicator or team: a range, or one table for all.
#[derive(Clone, Debug)]
pub struct Group(Members);

#[derive(Clone, Debug)]
enum Members {
    Strided { first: Rank, stride: u32, size: u32 },
    Listed(Rc<List>),
}

#[derive(Debug)]
struct List {
    ranks: Vec<Rank>,
    positions: OnceCell<FxHashMap<Rank, u32>>,
}

impl Group {
    /// `size` ranks from `first` on, `stride` (at least 1) apart.
    pub const fn strided(first: Rank, stride: u32, size: u32) -> Self {
        Self(Members::Strided { first, stride, size })
    }

    #[inline]
    pub fn size(&self) -> u32 {
        match &self.0 {
            Members::Strided { size, .. } => *size,
            Members::Listed(list) => list.ranks.len() as u32,
        }
    }

    /// The machine's rank at `position`.
    #[inline]
    pub fn rank_at(&self, position: u32) -> Rank {
        match &self.0 {
            Members::Strided { first, stride, .. } => first + position * stride,
            Members::Listed(list) => list.ranks[position as usize],
        }
    }

    #[inline]
    pub fn position_of(&self, rank: Rank) -> Option<u32> {
        match &self.0 {
            &Members::Strided { first, stride: 1, size } => rank.checked_sub(first).filter(|&at| at < size),
            &Members::Strided { first, stride, size } => {
                let distance = rank.checked_sub(first)?;
                (distance % stride == 0 && distance / stride < size).then_some(distance / stride)
            }
            Members::Listed(list) => list
                .positions
                .get_or_init(|| list.ranks.iter().copied().zip(0..).collect())
                .get(&rank)
                .copied(),
        }
    }

    /// Whether the two are the same range, or share one table.
    pub fn is(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Members::Listed(one), Members::Listed(other)) => Rc::ptr_eq(one, other),
            (Members::Strided { .. }, Members::Strided { .. }) => {
                self.size() == other.size() && self.ranks().take(2).eq(other.ranks().take(2))
            }
            _ => false,
        }
    }

    pub fn ranks(&self) -> impl ExactSizeIterator<Item = Rank> + '_ {
        (0..self.size()).map(|position| self.rank_at(position))
    }
}

impl FromIterator<Rank> for Group {
    fn from_iter<I: IntoIterator<Item = Rank>>(ranks: I) -> Self {
        let ranks: Vec<Rank> = ranks.into_iter().collect();
        match ranks.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).all_equal_value() {
            Ok(stride) if stride > 0 => Self::strided(ranks[0], stride, ranks.len() as u32),
            _ => Self(Members::Listed(Rc::new(List { ranks, positions: OnceCell::new() }))),
        }
    }
}
