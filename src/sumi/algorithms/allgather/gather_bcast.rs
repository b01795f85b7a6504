use crate::sumi::algorithms::parts::phases::vector_call;
use crate::sumi::{Call, Data, Op, Team};

pub async fn gather_bcast(team: &Team, call: &Call, block: Data) -> Data {
    let op = if call.op == Op::Allgather { Op::Gather } else { Op::Gatherv };
    let mut phase = Call { op, root: 0, ..call.clone() };
    let all = team.run(&phase, block).await;
    // Open MPI broadcasts all blocks as one element, which no algorithm then cuts.
    let total = call.blocks.total();
    phase =
        Call { element: total.clamp(1, u32::MAX.into()) as u32, ..vector_call(team, call, Op::Bcast, total) };
    team.run(&phase, if team.rank() == 0 { all } else { Data::sized(total) }).await
}
