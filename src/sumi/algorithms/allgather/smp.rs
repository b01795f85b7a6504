use itertools::Itertools;

use crate::sumi::algorithms::parts::phases::Levels;
use crate::sumi::{Blocks, Call, Data, Op, Team};

pub async fn smp(team: &Team, call: &Call, mut data: Data) -> Data {
    let levels = Levels::new(team, call);
    let (op, seats) =
        (if call.op == Op::Allgather { Op::Gather } else { Op::Gatherv }, levels.neighbours.size());
    let blocks = match levels.leaders {
        Some(_) if op == Op::Gatherv => {
            Blocks::table((0..seats).map(|seat| call.blocks.len(team.rank() + seat)))
        }
        _ => Blocks::uniform(seats, data.len()),
    };
    let mut phase = Call { op, root: 0, blocks, ..call.clone() };
    data = levels.neighbours.run_across(Some(1), &phase, data).await;
    match &levels.leaders {
        Some(leaders) => {
            let blocks = Blocks::clone(&team.shared(0, || node_blocks(call, &levels)));
            let op = if blocks.uniform_len().is_some() { call.op } else { Op::Allgatherv };
            phase = Call { op, blocks, in_place: true, ..phase };
            data = leaders.run_across(Some(leaders.size()), &phase, data).await;
        }
        None => data = Data::sized(call.blocks.total()),
    }
    levels.within_node(Op::Bcast, 0, data).await
}

/// A block for each node, made of its ranks'.
fn node_blocks(call: &Call, levels: &Levels) -> Blocks {
    let nodes = levels.nodes.leaders.size();
    let lengths = (0..nodes).scan(0, |first, node| {
        let start = *first;
        *first += levels.nodes.members(node).size();
        Some(call.blocks.span(start..*first))
    });
    lengths
        .clone()
        .all_equal_value()
        .map_or_else(|_| Blocks::table(lengths), |len| Blocks::uniform(nodes, len))
}
