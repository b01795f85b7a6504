use crate::sumi::algorithms::parts::doubling::exchange;
use crate::sumi::algorithms::parts::fold::combine;
use crate::sumi::algorithms::parts::sending::join;
use crate::sumi::{Call, Data, Team};

pub async fn recursive_doubling(team: &Team, call: &Call, mut data: Data) -> Data {
    team.copy(data.len());
    for distance in (0..team.size().next_power_of_two().ilog2()).map(|level| 1 << level) {
        // Where the blocks of the subcube that holds `rank` start and end.
        let subcube = |rank: u32| {
            let first = rank & !(distance - 1);
            [first, first + distance].map(|rank| call.blocks.offset(rank.min(team.size())))
        };
        let all_but =
            |data: &Data, [start, end]: [u64; 2]| join(data.slice(0..start), data.slice(end..data.len()));
        let Some(theirs) = exchange(team, 0, distance, all_but(&data, subcube(team.rank()))).await else {
            continue;
        };
        let peer = team.rank() ^ distance;
        let [start, end] = subcube(peer);
        let sum = combine(team, call, all_but(&data, [start, end]), peer, theirs);
        data.write(0, &sum.slice(0..start));
        data.write(end, &sum.slice(start.min(sum.len())..sum.len()));
    }
    let block = call.blocks.get(&data, team.rank());
    team.copy(block.len());
    block
}
