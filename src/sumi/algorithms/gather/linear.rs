//! Each rank sends to the root.

use crate::sumi::algorithms::parts::segments::Segments;
use crate::sumi::algorithms::parts::sending::{Pace, join, recv_each, start_with_own};
use crate::sumi::{Call, Data, Team};

/// A gatherv sends no empty blocks.
pub async fn linear(team: &Team, call: &Call, data: Data, pace: Pace, ssend_from: Option<u32>) -> Data {
    let is_sent = |len| len > 0 || !call.op.has_counts();
    if team.rank() != call.root {
        let send =
            if ssend_from.is_some_and(|ranks| team.size() >= ranks) { Team::issend } else { Team::isend };
        return if is_sent(data.len()) { team.wait(send(team, call.root, data)).await } else { data };
    }
    let mut all = start_with_own(team, call, &call.blocks, &data);
    let senders = (0..team.size()).filter(|&rank| rank != call.root && is_sent(call.blocks.len(rank)));
    recv_each(team, senders, pace, |rank, block| team.place(&call.blocks, &mut all, rank, &block)).await;
    all
}

pub async fn synchronized(team: &Team, call: &Call, data: Data, segment: u64) -> Data {
    if team.rank() != call.root {
        let first = Segments::of_elements(data.len(), call.element, segment).next().unwrap_or_default();
        team.recv(call.root).await;
        team.send(call.root, data.slice(first.clone())).await;
        return team.send(call.root, data.slice(first.end..data.len())).await;
    }
    let mut started = Vec::new();
    for rank in (0..team.size()).filter(|&rank| rank != call.root) {
        let first = team.irecv(rank);
        team.send(rank, Data::EMPTY).await;
        let rest = team.irecv(rank);
        started.push((rank, team.wait(first).await, rest));
    }
    let mut all = start_with_own(team, call, &call.blocks, &data);
    for (rank, first, rest) in started {
        team.place(&call.blocks, &mut all, rank, &join(first, team.wait(rest).await));
    }
    all
}
