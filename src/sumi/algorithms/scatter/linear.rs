use crate::sumi::algorithms::parts::sending::{Pace, send_each};
use crate::sumi::{Call, Data, Team};

/// A scatterv sends no empty blocks.
pub async fn linear(team: &Team, call: &Call, data: Data, pace: Pace) -> Data {
    let (own_len, is_sent) = (call.blocks.len(team.rank()), |len| len > 0 || !call.op.has_counts());
    if team.rank() != call.root {
        let block = if is_sent(own_len) { team.recv(call.root).await } else { Data::EMPTY };
        team.expect_len(call.root, &block, own_len);
        return block;
    }
    team.copy_own(call, own_len);
    let receivers = (0..team.size()).filter(|&rank| rank != call.root && is_sent(call.blocks.len(rank)));
    send_each(team, receivers.map(|rank| (rank, call.blocks.get(&data, rank))), pace).await;
    call.blocks.get(&data, call.root)
}
