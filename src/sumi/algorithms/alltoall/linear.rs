//! Every receive and send at once; empty ones are skipped. Cost: α + (p-1) bβ.

use super::keep_own_block;
use crate::sumi::{Call, Data, Team};

pub async fn linear(team: &Team, call: &Call, data: Data) -> Data {
    let mut all = keep_own_block(team, call, &data);
    let sources = (1..team.size()).map(|step| team.after(step)).filter(|&from| call.incoming.len(from) > 0);
    let receives: Vec<_> = sources.map(|from| (from, team.irecv(from))).collect();
    let blocks = (1..team.size()).map(|step| team.before(step)).map(|to| (to, call.blocks.get(&data, to)));
    let sends: Vec<_> =
        blocks.filter(|(_, block)| !block.is_empty()).map(|(to, block)| team.isend(to, block)).collect();
    for (from, receive) in receives {
        team.place(&call.incoming, &mut all, from, &team.wait(receive).await);
    }
    team.wait_all(sends).await;
    all
}
