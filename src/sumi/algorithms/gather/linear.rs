//! Cost: α + (p-1) bβ. Empty blocks are not sent.

use crate::sumi::{Call, Data, Team};

pub async fn linear(team: &Team, call: &Call, data: Data) -> Data {
    if team.rank() != call.root {
        return if data.is_empty() { data } else { team.send(call.root, data).await };
    }
    let senders = (0..team.size()).filter(|&rank| rank != call.root && call.blocks.len(rank) > 0);
    let receives: Vec<_> = senders.map(|rank| (rank, team.irecv(rank))).collect();
    let mut all = Data::sized(call.blocks.total());
    team.copy_own(call, data.len());
    team.place(&call.blocks, &mut all, call.root, &data);
    for (rank, receive) in receives {
        team.place(&call.blocks, &mut all, rank, &team.wait(receive).await);
    }
    all
}
