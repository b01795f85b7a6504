use crate::sumi::algorithms::parts::phases::Levels;
use crate::sumi::algorithms::parts::sending::hand_over;
use crate::sumi::{Call, Data, Op, Team};

pub async fn smp(team: &Team, call: &Call, mut data: Data) -> Data {
    let levels = Levels::new(team, call);
    let (root_node, root_seat) = levels.root();
    if levels.node != root_node {
        data = levels.within_node(Op::Reduce, 0, data).await;
    }
    data = levels.among_leaders(Op::Reduce, root_node, data).await;
    if levels.node == root_node { levels.within_node(Op::Reduce, root_seat, data).await } else { data }
}

pub async fn via_first(team: &Team, call: &Call, mut data: Data) -> Data {
    let levels = Levels::new(team, call);
    data = levels.within_node(Op::Reduce, 0, data).await;
    data = levels.among_leaders(Op::Reduce, 0, data).await;
    hand_over(team, 0, call.root, data).await
}
