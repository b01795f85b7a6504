//! Allreduce from other collectives.

use crate::sumi::algorithms::parts::phases::{Levels, vector_call};
use crate::sumi::algorithms::{bcast, reduce};
use crate::sumi::{Call, Data, Op, Team};

pub async fn linear(team: &Team, call: &Call, data: Data) -> Data {
    let call = &vector_call(team, call, Op::Reduce, data.len());
    let sum = reduce::linear(team, call, data).await;
    bcast::linear(team, call, sum).await
}

pub async fn reduce_bcast(team: &Team, call: &Call, data: Data) -> Data {
    let mut phase = vector_call(team, call, Op::Reduce, data.len());
    let sum = team.run(&phase, data).await;
    phase.op = Op::Bcast;
    team.run(&phase, if team.rank() == 0 { sum } else { Data::sized(call.size()) }).await
}

pub async fn smp(team: &Team, call: &Call, data: Data) -> Data {
    let levels = Levels::new(team, call);
    let sum = levels.within_node(Op::Reduce, 0, data).await;
    let sum = if levels.leaders.is_some() { sum } else { Data::sized(call.size()) };
    let sum = levels.among_leaders(Op::Allreduce, 0, sum).await;
    levels.within_node(Op::Bcast, 0, sum).await
}
