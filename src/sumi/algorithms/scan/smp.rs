use crate::sumi::algorithms::parts::phases::Levels;
use crate::sumi::algorithms::parts::sending::hand_over;
use crate::sumi::{Call, Data, Op, Team};

/// MPICH's blocking scan tells each node with one `int` whether any node comes before it.
const FLAG_BYTES: u64 = 4;

pub async fn smp(team: &Team, call: &Call, data: Data) -> Data {
    let levels = Levels::new(team, call);
    let prefix = levels.within_node(Op::Scan, 0, data).await;
    let node_sum = hand_over(&levels.neighbours, levels.neighbours.size() - 1, 0, prefix.clone()).await;
    let mut earlier = levels.among_leaders(Op::Scan, 0, node_sum).await;
    if let Some(leaders) = &levels.leaders {
        if levels.node + 1 < leaders.size() {
            leaders.send(levels.node + 1, earlier.clone()).await;
        }
        if levels.node > 0 {
            earlier = leaders.recv(levels.node - 1).await;
        }
    }
    if !call.nonblocking {
        levels.within_node(Op::Bcast, 0, Data::sized(FLAG_BYTES)).await;
    }
    if levels.node == 0 {
        return prefix;
    }
    earlier = levels.within_node(Op::Bcast, 0, earlier).await;
    team.reduce(call, &earlier, prefix)
}
