use crate::sumi::algorithms::parts::ring::circulate;
use crate::sumi::algorithms::parts::segments::Segments;
use crate::sumi::algorithms::parts::sending::{send_recv_nonempty, start_with_own};
use crate::sumi::{Call, Data, Team};

pub async fn ring(team: &Team, call: &Call, block: Data, segment: u64) -> Data {
    let mut all = start_with_own(team, call, &call.blocks, &block);
    if segment > 0 {
        return Box::pin(in_segments(team, call, all, segment)).await;
    }
    circulate(team, team.rank(), block, |rank, block| team.place(&call.blocks, &mut all, rank, block)).await;
    all
}

/// Each step sends the next segment and receives the next, so a long block does not hold up short ones.
async fn in_segments(team: &Team, call: &Call, mut all: Data, segment: u64) -> Data {
    let element = u64::from(call.element);
    let mut segment = (segment / element).max(1) * element;
    if call.nonblocking {
        // MPICH's iallgatherv cuts no finer than the shortest block.
        segment = segment.max((0..team.size()).map(|rank| call.blocks.len(rank)).min().unwrap_or(0));
    }
    let segments_from = |first: u32| {
        (first..first + team.size() - 1).map(|step| team.before(step)).flat_map(move |rank| {
            Segments::new(call.blocks.len(rank), segment).map(move |range| (rank, range))
        })
    };
    let (mut outgoing, mut incoming) = (segments_from(0), segments_from(1));
    loop {
        let (out, into) = (outgoing.next(), incoming.next());
        if out.is_none() && into.is_none() {
            return all;
        }
        let ((out_block, out), (into_block, into)) = (out.unwrap_or_default(), into.unwrap_or_default());
        let start = if all.has_bytes() { call.blocks.offset(out_block) } else { 0 };
        let sent = all.slice(start + out.start..start + out.end);
        let got = send_recv_nonempty(team, team.after(1), sent, team.before(1), into.end - into.start).await;
        team.expect_len(into_block, &got, into.end - into.start);
        if got.has_bytes() {
            all.write(call.blocks.offset(into_block) + into.start, &got);
        }
    }
}
