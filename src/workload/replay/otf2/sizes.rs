//! Between a collective's counts and the two totals that Score-P records of it.

use crate::network::Rank;
use crate::sumi::{Call, Op};
use crate::workload::replay::form::Sizes;

/// OTF2 records no datatype, and most reductions are of doubles.
pub const WIDEST_ELEMENT: u64 = 8;

/// The bytes that rank `place` sends and receives, counting those that it keeps.
pub fn totals(call: &Call, place: Rank) -> (u64, u64) {
    let (ranks, me) = (u64::from(call.blocks.count()), u64::from(place));
    let (own, all) = (call.blocks.len(place), call.blocks.total());
    let at_root = if place == call.root { all } else { 0 };
    match call.op {
        Op::Bcast | Op::Scatter | Op::Scatterv => (at_root, own),
        Op::Reduce | Op::Gather | Op::Gatherv => (own, at_root),
        Op::Alltoall | Op::Alltoallv | Op::Alltoallw => (all, call.incoming.total()),
        Op::ReduceScatter | Op::ReduceScatterBlock => (all, own * ranks),
        Op::Scan => (own * (ranks - me), own * (me + 1)),
        Op::Exscan => (own * (ranks - me - 1), own * me),
        Op::Barrier | Op::Allreduce | Op::Allgather | Op::Allgatherv => (own * ranks, all),
    }
}

/// The count of an op with one count. With `MPI_IN_PLACE`, totals leave out the rank's own block.
pub fn count(op: Op, ranks: u32, sent: u64, received: u64) -> u64 {
    let (ranks, both) = (u64::from(ranks), sent.saturating_add(received));
    let others = ranks.saturating_sub(1).max(1);
    match op {
        Op::Bcast | Op::Scatter if received > 0 => received,
        Op::Reduce | Op::Gather if sent > 0 => sent,
        Op::Scan if both % (ranks + 1) == 0 => both / (ranks + 1),
        Op::Bcast | Op::Scatter | Op::Reduce | Op::Gather | Op::Scan | Op::Exscan => both / others,
        _ if received.is_multiple_of(ranks) => received / ranks,
        _ => received / others,
    }
}

/// The counts of an op that has one for each rank, from every rank's two totals.
pub fn counts(op: Op, place: Rank, table: &[u64]) -> Sizes {
    let ranks = table.len() as u64 / 2;
    let column = |first: usize| table[first..].iter().step_by(2).copied();
    let shares = |first: usize| {
        let copies = if column(first).all(|total| total % ranks == 0) { ranks } else { ranks - 1 };
        Sizes::PerRank(column(first).map(|total| total / copies).collect())
    };
    match op {
        Op::Gatherv => Sizes::PerRank(column(0).collect()),
        Op::Scatterv => Sizes::PerRank(column(1).collect()),
        Op::Allgatherv => shares(0),
        Op::ReduceScatter => shares(1),
        // Each sender's bytes are shared out in proportion to what the receivers got.
        _ => {
            let all = column(1).map(u128::from).sum::<u128>().max(1);
            let part = |sent: u64, received: u64| (u128::from(sent) * u128::from(received) / all) as u64;
            let (sent, received) = (table[2 * place as usize], table[2 * place as usize + 1]);
            Sizes::Exchange {
                send: column(1).map(|theirs| part(sent, theirs)).collect(),
                receive: column(0).map(|theirs| part(theirs, received)).collect(),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_with_and_without_the_own_block_give_the_count() {
        // Four bytes on ten ranks, by the rules in Score-P's scorep_mpi_coll.c.
        assert_eq!(count(Op::Allreduce, 10, 40, 40), 4);
        assert_eq!(count(Op::Allreduce, 10, 36, 36), 4);
        assert_eq!(count(Op::Bcast, 10, 40, 4), 4);
        assert_eq!(count(Op::Gather, 10, 0, 36), 4);
        assert_eq!(count(Op::Scan, 10, 28, 16), 4);
        assert_eq!(count(Op::Scan, 10, 24, 12), 4);
    }

    #[test]
    fn an_estimated_exchange_keeps_each_rank_s_totals() {
        // Ranks send 30 and 60 B, and receive 60 and 30 B: two thirds of each go to rank 0.
        let table = [30, 60, 60, 30];
        assert_eq!(
            counts(Op::Alltoallv, 0, &table),
            Sizes::Exchange { send: vec![20, 10], receive: vec![20, 40] }
        );
        assert_eq!(
            counts(Op::Alltoallv, 1, &table),
            Sizes::Exchange { send: vec![40, 20], receive: vec![10, 20] }
        );
    }
}
