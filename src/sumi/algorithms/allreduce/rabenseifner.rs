//! Recursive halving, then recursive doubling. Cost: 2 log₂ p α + (p-1)/p n (2β + γ).

use crate::sumi::algorithms::fold::{Fold, combine};
use crate::sumi::{Blocks, Call, Data, Team};

pub async fn rabenseifner(team: &Team, call: &Call, mut data: Data) -> Data {
    team.copy_own(call, data.len());
    let fold = Fold::new(team);
    let Some(position) = fold.position(team.rank()) else {
        return Fold::sit_out(team, data).await;
    };
    if fold.is_paired(team) {
        data = Fold::absorb(team, call, data).await;
    }
    let pieces = Blocks::split(data.len(), call.element, fold.size);
    let (levels, mut first) = (fold.size.ilog2(), 0);
    for level in 0..levels {
        let (peer, half) = (fold.rank_at(position ^ (1 << level)), fold.size >> (level + 1));
        let middle = pieces.span(first..first + half);
        let (mut kept, mut given) = (data.slice(0..middle), data.slice(middle..data.len()));
        if peer < team.rank() {
            (kept, given, first) = (given, kept, first + half);
        }
        data = combine(team, call, kept, peer, team.send_recv(peer, given, peer).await);
    }
    for level in (0..levels).rev() {
        let peer = fold.rank_at(position ^ (1 << level));
        let mut other = team.send_recv(peer, data.clone(), peer).await;
        if peer < team.rank() {
            (data, other) = (other, data);
        }
        data.append(&other);
    }
    if fold.is_paired(team) {
        team.send(team.rank() - 1, data.clone()).await;
    }
    data
}
