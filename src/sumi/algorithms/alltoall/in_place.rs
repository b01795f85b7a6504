//! What the libraries run under `MPI_IN_PLACE`. A block is copied aside before another takes its place.

use super::keep_own_block;
use crate::sumi::algorithms::parts::sending::send_recv_nonempty;
use crate::sumi::{Call, Data, Team};

pub async fn sendrecv_replace(team: &Team, call: &Call, data: Data) -> Data {
    let mut all = keep_own_block(team, call, &data);
    // MPICH's blocking form swaps a rank's own block too.
    for peer in (0..team.size()).filter(|&peer| peer != team.rank() || !call.nonblocking) {
        let block = call.blocks.get(&data, peer);
        team.copy(block.len());
        team.place(&call.incoming, &mut all, peer, &team.send_recv(peer, block, peer).await);
    }
    all
}

pub async fn swap_outward(team: &Team, call: &Call, data: Data) -> Data {
    let mut all = keep_own_block(team, call, &data);
    for distance in 1..=team.size() / 2 {
        let (ahead, behind) = (team.after(distance), team.before(distance));
        team.copy(call.blocks.len(ahead));
        for (to, from) in [(behind, ahead), (ahead, behind)].into_iter().skip(usize::from(ahead == behind)) {
            let block =
                send_recv_nonempty(team, to, call.blocks.get(&data, to), from, call.incoming.len(from)).await;
            team.place(&call.incoming, &mut all, from, &block);
        }
    }
    all
}
