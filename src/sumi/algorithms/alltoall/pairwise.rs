//! One exchange at a time, empty ones too. Cost: (p-1)(α + bβ).

use super::keep_own_block;
use crate::sumi::{Call, Data, Op, Team};

pub async fn pairwise(team: &Team, call: &Call, data: Data) -> Data {
    let mut all = keep_own_block(team, call, &data);
    let by_xor = call.op == Op::Alltoall && team.size().is_power_of_two();
    for step in 1..team.size() {
        let (to, from) = if by_xor {
            (team.rank() ^ step, team.rank() ^ step)
        } else {
            (team.after(step), team.before(step))
        };
        let block = team.send_recv(to, call.blocks.get(&data, to), from).await;
        team.place(&call.incoming, &mut all, from, &block);
    }
    all
}
