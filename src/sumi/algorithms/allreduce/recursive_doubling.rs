use crate::sumi::algorithms::parts::fold::{Fold, combine};
use crate::sumi::{Call, Data, Team};

pub async fn recursive_doubling(team: &Team, call: &Call, mut data: Data) -> Data {
    team.copy_own(call, data.len());
    let fold = Fold::onto_odd(team);
    data = fold.reduce_pair(team, call, data).await;
    for level in 0..if fold.sits_out(team.rank()) { 0 } else { fold.levels() } {
        let peer = fold.rank_at(fold.position(team.rank()) ^ (1 << level));
        let theirs = team.send_recv(peer, data.clone(), peer).await;
        data = combine(team, call, data, peer, theirs);
    }
    fold.share_result(team, data).await
}
