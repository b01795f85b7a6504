//! Halving in rank order. It leaves each position the blocks of its mirror image.

use super::recursive_halving::halve_blocks;
use crate::sumi::algorithms::parts::fold::Fold;
use crate::sumi::algorithms::parts::halving::Order;
use crate::sumi::{Call, Data, Op, Team};

/// The position with its bits reversed.
fn mirror(fold: Fold, position: u32) -> u32 {
    position.reverse_bits().checked_shr(u32::BITS - fold.levels()).unwrap_or(0)
}

/// Mirrors the blocks first.
pub async fn noncommutative(team: &Team, call: &Call, data: Data) -> Data {
    let (fold, mut mirrored) = (Fold::onto_odd(team), Data::sized(data.len()));
    if data.has_bytes() {
        (0..team.size()).for_each(|rank| {
            call.blocks.set(&mut mirrored, mirror(fold, rank), &call.blocks.get(&data, rank))
        });
    }
    let block = halve_blocks(team, call, mirrored, fold, Order::NearestFirst).await;
    team.copy(block.len());
    block
}

/// Swaps with the mirror image last, unless the blocks can simply be mirrored first.
pub async fn butterfly(team: &Team, call: &Call, data: Data) -> Data {
    if call.op == Op::ReduceScatterBlock && team.size().is_power_of_two() {
        return noncommutative(team, call, data).await;
    }
    let fold = Fold::onto_odd(team);
    let mut blocks = halve_blocks(team, call, data, fold, Order::NearestFirst).await;
    let peer = fold.rank_at(mirror(fold, fold.position(team.rank())));
    if fold.sits_out(team.rank()) {
        return team.recv(peer).await;
    }
    if let Some(partner) = fold.partner(peer) {
        let len = call.blocks.len(partner).min(blocks.len());
        team.send(partner, blocks.slice(0..len)).await;
        blocks = blocks.slice(len..blocks.len());
    }
    if peer != team.rank() {
        return team.send_recv(peer, blocks, peer).await;
    }
    team.copy(blocks.len());
    blocks
}
