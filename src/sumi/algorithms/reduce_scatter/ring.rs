use crate::sumi::algorithms::parts::ring::accumulate;
use crate::sumi::{Call, Data, Team};

pub async fn ring(team: &Team, call: &Call, data: Data) -> Data {
    team.copy(data.len());
    let block = accumulate(team, call, team.before(1), |index| call.blocks.get(&data, index)).await;
    team.copy(block.len());
    block
}
