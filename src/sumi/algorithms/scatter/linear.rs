//! Cost: α + (p-1) bβ. Empty blocks are not sent.

use crate::sumi::{Call, Data, Team};

pub async fn linear(team: &Team, call: &Call, data: Data) -> Data {
    let own_len = call.blocks.len(team.rank());
    if team.rank() != call.root {
        let block = if own_len == 0 { Data::EMPTY } else { team.recv(call.root).await };
        team.expect_len(call.root, &block, own_len);
        return block;
    }
    let receivers = (0..team.size()).filter(|&rank| rank != call.root && call.blocks.len(rank) > 0);
    let sends: Vec<_> = receivers.map(|rank| team.isend(rank, call.blocks.get(&data, rank))).collect();
    team.copy_own(call, own_len);
    team.wait_all(sends).await;
    call.blocks.get(&data, call.root)
}
