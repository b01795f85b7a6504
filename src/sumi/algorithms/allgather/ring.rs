//! Cost: (p-1)(α + bβ).

use crate::sumi::{Call, Data, Team};

pub async fn ring(team: &Team, call: &Call, mut block: Data) -> Data {
    let mut all = Data::sized(call.blocks.total());
    team.copy_own(call, block.len());
    team.place(&call.blocks, &mut all, team.rank(), &block);
    for step in 1..team.size() {
        // Pass on the newest block: our own first, then the last to arrive.
        block = team.send_recv(team.after(1), block, team.before(1)).await;
        team.place(&call.blocks, &mut all, team.before(step), &block);
    }
    all
}
