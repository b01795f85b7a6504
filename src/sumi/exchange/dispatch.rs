//! KaMPIng's dispatch: the rank that sends most decides how all exchange.

use strum::{VariantArray, VariantNames};

use super::grid::{COUNT_BYTES, grid};
use crate::sumi::algorithms::Word;
use crate::sumi::{Call, Data, Op, Reduction, Team, elementwise};

#[derive(Clone, Copy, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum ReceiveCounts {
    Exchanged,
    Given,
}

impl Word for ReceiveCounts {}

pub async fn dispatch(team: &Team, call: &Call, data: Data, threshold: u64, counts: ReceiveCounts) -> Data {
    let reduction = Reduction::built_in(|left, right| elementwise(left, right, u64::max));
    let maximum = Call { element: 8, reduction, ..Call::uniform(Op::Allreduce, team.size(), 8) };
    let most = team.run(&maximum, data.len().to_ne_bytes().to_vec().into()).await;
    let is_small = most.bytes().map_or(0, bytemuck::pod_read_unaligned::<u64>) < threshold;
    if team.rank() == 0 {
        let taken = if is_small { "`grid`" } else { "the library's alltoallv" };
        team.communicator().job.annotate_use("dispatch", format!("`dispatch` chose {taken}"));
    }
    if is_small {
        return grid(team, call, data).await;
    }
    if counts == ReceiveCounts::Exchanged {
        let counts = Call::uniform(Op::Alltoall, team.size(), COUNT_BYTES);
        team.run(&counts, counts.sized_input(team.rank())).await;
    }
    team.run(call, data).await
}
