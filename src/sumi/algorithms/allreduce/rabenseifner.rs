use crate::sumi::algorithms::parts::fold::Fold;
use crate::sumi::algorithms::parts::halving::{Cut, reduce_to_pieces, side_by_side};
use crate::sumi::{Call, Data, Team};

pub async fn rabenseifner(team: &Team, call: &Call, data: Data, cut: Cut) -> Data {
    let fold = if cut == Cut::Pieces { Fold::onto_odd(team) } else { Fold::onto_even(team) };
    let mut data = reduce_to_pieces(team, call, data, fold, cut).await;
    if !fold.sits_out(team.rank()) {
        for level in (0..fold.levels()).rev() {
            let peer = fold.rank_at(fold.position(team.rank()) ^ (1 << level));
            let theirs = team.send_recv(peer, data.clone(), peer).await;
            data = side_by_side(team.rank() < peer, data, theirs);
        }
    }
    fold.share_result(team, data).await
}
