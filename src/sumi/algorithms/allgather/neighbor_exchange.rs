use crate::sumi::algorithms::parts::halving::side_by_side;
use crate::sumi::algorithms::parts::sending::start_with_own;
use crate::sumi::{Call, Data, Team};

pub async fn neighbor_exchange(team: &Team, call: &Call, block: Data) -> Data {
    let mut all = start_with_own(team, call, &call.blocks, &block);
    let (partner, is_even) = (team.rank() ^ 1, team.rank().is_multiple_of(2));
    let theirs = team.send_recv(partner, block.clone(), partner).await;
    team.place(&call.blocks, &mut all, partner, &theirs);
    // From here on the blocks of a pair travel together, and each rank passes on the last it got.
    let mut pair = side_by_side(is_even, block, theirs);
    for step in 1..team.size() / 2 {
        let distance = 2 * step.div_ceil(2);
        let (peer, origin) = if (step % 2 == 1) == is_even {
            (team.before(1), team.before(distance))
        } else {
            (team.after(1), team.after(distance))
        };
        pair = team.send_recv(peer, pair, peer).await;
        call.blocks.set(&mut all, origin & !1, &pair);
    }
    all
}
