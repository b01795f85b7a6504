use crate::sumi::algorithms::parts::halving::side_by_side;
use crate::sumi::{Call, Data, Team};

pub async fn recursive_doubling(team: &Team, call: &Call, mut data: Data) -> Data {
    team.copy_own(call, data.len());
    for distance in (0..team.size().ilog2()).map(|level| 1 << level) {
        let peer = team.rank() ^ distance;
        let theirs = team.send_recv(peer, data.clone(), peer).await;
        let first = peer & !(distance - 1);
        team.expect_len(peer, &theirs, call.blocks.span(first..first + distance));
        data = side_by_side(team.rank() < peer, data, theirs);
    }
    data
}
