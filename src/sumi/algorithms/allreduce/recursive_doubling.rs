//! Cost: log₂ p (α + nβ + nγ), and two more messages if p is no power of two.

use crate::sumi::algorithms::fold::{Fold, combine};
use crate::sumi::{Call, Data, Team};

pub async fn recursive_doubling(team: &Team, call: &Call, mut data: Data) -> Data {
    team.copy_own(call, data.len());
    let fold = Fold::new(team);
    let Some(position) = fold.position(team.rank()) else {
        return Fold::sit_out(team, data).await;
    };
    if fold.is_paired(team) {
        data = Fold::absorb(team, call, data).await;
    }
    for level in 0..fold.size.ilog2() {
        let peer = fold.rank_at(position ^ (1 << level));
        let theirs = team.send_recv(peer, data.clone(), peer).await;
        data = combine(team, call, data, peer, theirs);
    }
    if fold.is_paired(team) {
        team.send(team.rank() - 1, data.clone()).await;
    }
    data
}
