use crate::sumi::algorithms::parts::ring::{accumulate, circulate};
use crate::sumi::algorithms::parts::segments::in_whole_elements;
use crate::sumi::algorithms::parts::sending::join;
use crate::sumi::{Blocks, Call, Data, Team};

pub async fn ring(team: &Team, call: &Call, mut data: Data, segment: u64) -> Data {
    team.copy_own(call, data.len());
    let (blocks, laps) = (Blocks::split(data.len(), call.element, team.size()), laps(team, call, segment));
    let mut sum = Data::EMPTY;
    for lap in 0..laps {
        let own = |index| match blocks.get(&data, index) {
            block if laps == 1 => block,
            block => Blocks::split(block.len(), call.element, laps).get(&block, lap),
        };
        sum = join(sum, accumulate(team, call, team.rank(), own).await);
    }
    blocks.set(&mut data, team.after(1), &sum);
    circulate(team, team.after(1), sum, |index, block| blocks.set(&mut data, index, block)).await;
    data
}

/// As Open MPI counts them: a remainder of over half a lap, with an element for each rank, makes one more.
fn laps(team: &Team, call: &Call, segment: u64) -> u32 {
    let lap = in_whole_elements(segment, call.element).saturating_mul(team.size().into());
    if lap == 0 || call.size() < lap {
        return 1;
    }
    let rest = call.size() % lap;
    let one_more = rest > lap / 2 && rest / u64::from(call.element) >= team.size().into();
    (call.size() / lap + u64::from(one_more)).try_into().unwrap_or(u32::MAX)
}
