use crate::sumi::algorithms::parts::phases::Levels;
use crate::sumi::algorithms::parts::sending::hand_over;
use crate::sumi::{Call, Data, Op, Team};

pub async fn smp(team: &Team, call: &Call, mut data: Data) -> Data {
    let levels = Levels::new(team, call);
    let (root_node, root_seat) = levels.root();
    if levels.node == root_node {
        data = hand_over(&levels.neighbours, root_seat, 0, data).await;
    }
    data = levels.among_leaders(Op::Bcast, root_node, data).await;
    levels.within_node(Op::Bcast, 0, data).await
}

pub async fn root_first(team: &Team, call: &Call, mut data: Data) -> Data {
    let levels = Levels::new(team, call);
    let (root_node, root_seat) = levels.root();
    // A root that leads its node serves the other leaders first.
    let goes_first = levels.node == root_node && root_seat > 0;
    if goes_first {
        data = levels.within_node(Op::Bcast, root_seat, data).await;
    }
    data = levels.among_leaders(Op::Bcast, root_node, data).await;
    if goes_first { data } else { levels.within_node(Op::Bcast, 0, data).await }
}
