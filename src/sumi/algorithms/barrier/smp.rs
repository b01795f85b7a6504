use crate::sumi::algorithms::parts::phases::Levels;
use crate::sumi::{Call, Data, Op, Team};

pub async fn smp(team: &Team, call: &Call, _: Data) -> Data {
    let levels = Levels::new(team, call);
    levels.within_node(Op::Barrier, 0, Data::EMPTY).await;
    levels.among_leaders(Op::Barrier, 0, Data::EMPTY).await;
    levels.within_node(Op::Bcast, 0, Data::sized(1)).await;
    Data::EMPTY
}
