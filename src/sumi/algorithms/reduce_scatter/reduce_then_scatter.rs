use crate::sumi::algorithms::parts::phases::vector_call;
use crate::sumi::{Call, Data, Op, Team};

pub async fn reduce_then_scatter(team: &Team, call: &Call, data: Data) -> Data {
    let mut phase = vector_call(team, call, Op::Reduce, data.len());
    let sum = team.run(&phase, data).await;
    phase.op = if call.op == Op::ReduceScatter { Op::Scatterv } else { Op::Scatter };
    phase.blocks = call.blocks.clone();
    team.run(&phase, if team.rank() == 0 { sum } else { Data::EMPTY }).await
}
