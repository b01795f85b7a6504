use crate::sumi::algorithms::parts::fold::Fold;
use crate::sumi::algorithms::parts::halving::{Cut, reduce_to_pieces, side_by_side};
use crate::sumi::algorithms::parts::sending::hand_over;
use crate::sumi::{Call, Data, Team};

pub async fn rabenseifner(team: &Team, call: &Call, data: Data, cut: Cut) -> Data {
    let fold = Fold::onto_even(team);
    let mut data = reduce_to_pieces(team, call, data, fold, cut).await;
    // A root that sat out takes the place of rank 0.
    let first = if fold.sits_out(call.root) { call.root } else { 0 };
    data = hand_over(team, 0, first, data).await;
    let rank_at = |position| if position == 0 { first } else { fold.rank_at(position) };
    let position_of = |rank| if rank == first { 0 } else { fold.position(rank) };
    let (position, root) = (position_of(team.rank()), position_of(call.root));
    if rank_at(position) != team.rank() {
        return Data::EMPTY;
    }
    for distance in (0..fold.levels()).rev().map(|level| 1 << level) {
        let peer = rank_at(position ^ distance);
        if (position ^ root) & distance != 0 {
            return team.send(peer, data).await;
        }
        let theirs = team.recv(peer).await;
        data = side_by_side(position & distance == 0, data, theirs);
    }
    data
}
