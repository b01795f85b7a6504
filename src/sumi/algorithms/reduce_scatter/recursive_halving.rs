use crate::sumi::algorithms::parts::fold::Fold;
use crate::sumi::algorithms::parts::halving::{Order, halve};
use crate::sumi::algorithms::parts::sending::send_recv_nonempty;
use crate::sumi::{Call, Data, Team};

pub async fn recursive_halving(team: &Team, call: &Call, data: Data) -> Data {
    let (fold, rank) = (Fold::onto_odd(team), team.rank());
    let blocks = halve_blocks(team, call, data, fold, Order::FarthestFirst).await;
    let own_len = call.blocks.len(rank);
    if fold.sits_out(rank) {
        return send_recv_nonempty(team, rank + 1, Data::EMPTY, rank + 1, own_len).await;
    }
    team.copy(own_len);
    let own_start = fold.partner(rank).map_or(0, |partner| call.blocks.len(partner));
    if own_start > 0 {
        team.send(rank - 1, blocks.slice(0..own_start)).await;
    }
    blocks.slice(own_start..own_start + own_len)
}

/// Leaves each rank that stays with the reduced blocks of one position: a rank's, or a pair's.
pub async fn halve_blocks(team: &Team, call: &Call, data: Data, fold: Fold, order: Order) -> Data {
    team.copy(data.len());
    let data = fold.reduce_pair(team, call, data).await;
    if fold.sits_out(team.rank()) {
        return Data::EMPTY;
    }
    halve(team, call, data, fold, order, |len, half| {
        len.min(call.blocks.span(fold.first_rank_at(half.start)..fold.first_rank_at(half.end)))
    })
    .await
}
