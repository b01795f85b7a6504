//! Recursive halving: at each step a rank gives half of its vector to a peer, and reduces the rest.

use std::ops::Range;

use strum::{VariantArray, VariantNames};

use super::fold::{Fold, combine};
use super::sending::{join, send_recv_nonempty};
use crate::sumi::algorithms::{Parameter, Word};
use crate::sumi::{Blocks, Call, Data, Team};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Reduces in rank order, and leaves a rank the piece whose number is its own, bits reversed.
    NearestFirst,
    /// Leaves a rank its own piece. Empty halves are not sent.
    FarthestFirst,
}

/// Leaves one of `fold.size` pieces. `first_half` gives the length of the first half of what is
/// left, from that length and the pieces in that half.
pub async fn halve(
    team: &Team,
    call: &Call,
    mut data: Data,
    fold: Fold,
    order: Order,
    first_half: impl Fn(u64, Range<u32>) -> u64,
) -> Data {
    let mut first = 0;
    for level in 0..fold.levels() {
        let half = fold.size >> (level + 1);
        let distance = if order == Order::NearestFirst { 1 << level } else { half };
        let peer = fold.rank_at(fold.position(team.rank()) ^ distance);
        let middle = first_half(data.len(), first..first + half);
        let mut given = data.slice(middle..data.len());
        data = data.slice(0..middle);
        if peer < team.rank() {
            (data, given, first) = (given, data, first + half);
        }
        let theirs = match order {
            Order::NearestFirst => team.send_recv(peer, given, peer).await,
            Order::FarthestFirst => send_recv_nonempty(team, peer, given, peer, data.len()).await,
        };
        data = combine(team, call, data, peer, theirs);
    }
    data
}

/// This rank's data and a peer's, as one.
#[inline]
pub fn side_by_side(is_first: bool, own: Data, theirs: Data) -> Data {
    if is_first { join(own, theirs) } else { join(theirs, own) }
}

/// How Rabenseifner's algorithm cuts the vector, and pairs ranks beyond a power of two.
#[derive(Clone, Copy, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Cut {
    Pieces,
    Halves,
}

impl Word for Cut {}

pub const CUT: Parameter = Parameter::word::<Cut>(
    "cut",
    "into even pieces, and a pair passes the whole (MPICH); or in halves, which a pair swaps (Open MPI)",
)
.default(Cut::Pieces as u64);

/// The first half of Rabenseifner's algorithm. A rank that sits out gets nothing.
pub async fn reduce_to_pieces(team: &Team, call: &Call, mut data: Data, fold: Fold, cut: Cut) -> Data {
    team.copy_own(call, data.len());
    let element = u64::from(call.element);
    let pieces = Blocks::split(data.len(), call.element, fold.size);
    let first_half = |len, range: Range<u32>| match cut {
        Cut::Halves => len / element / 2 * element,
        // MPICH's non-blocking calls give the whole remainder to the last piece.
        Cut::Pieces if call.nonblocking => pieces.len(fold.size - 1) * range.len() as u64,
        Cut::Pieces => pieces.span(range),
    };
    data = match fold.partner(team.rank()) {
        Some(partner) if cut == Cut::Halves => {
            let middle = first_half(data.len(), 0..0);
            reduce_pair_by_halves(team, call, data, partner, middle).await
        }
        _ => fold.reduce_pair(team, call, data).await,
    };
    if fold.sits_out(team.rank()) {
        Data::EMPTY
    } else {
        halve(team, call, data, fold, Order::NearestFirst, first_half).await
    }
}

/// Each of a pair reduces a half, and the even rank collects both.
async fn reduce_pair_by_halves(team: &Team, call: &Call, data: Data, partner: u32, middle: u64) -> Data {
    let (first, second) = (data.slice(0..middle), data.slice(middle..data.len()));
    let (kept, given) = if team.rank() < partner { (first, second) } else { (second, first) };
    let theirs = team.send_recv(partner, given, partner).await;
    let half = combine(team, call, kept, partner, theirs);
    if team.rank() < partner { join(half, team.recv(partner).await) } else { team.send(partner, half).await }
}
