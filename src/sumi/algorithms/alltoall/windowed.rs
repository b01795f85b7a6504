use super::batched::{Order, linear};
use super::{is_sent, keep_own_block};
use crate::sumi::transport::Pending;
use crate::sumi::{Call, Data, Team};

pub async fn windowed(team: &Team, call: &Call, data: Data, window: u32) -> Data {
    if window == 0 || window >= team.size() - 1 {
        return linear(team, call, data, Order::Rotated).await;
    }
    let mut all = keep_own_block(team, call, &data);
    let steps = || 1..team.size();
    let mut receives = (steps().map(|step| team.after(step)))
        .filter(|&from| is_sent(call, call.incoming.len(from)))
        .map(|from| (team.irecv(from), Some(from)));
    let mut sends = (steps().map(|step| team.before(step)))
        .filter(|&to| is_sent(call, call.blocks.len(to)))
        .map(|to| (team.isend(to, call.blocks.get(&data, to)), None));
    let mut pending = Pending::new(team.port());
    for (request, from) in receives.by_ref().take(window as usize).chain(sends.by_ref().take(window as usize))
    {
        pending.add(request, from);
    }
    while let Some((from, received)) = pending.next_done().await {
        if let Some(from) = from {
            team.place(&call.incoming, &mut all, from, &received.data);
        }
        if let Some((request, from)) = if from.is_some() { receives.next() } else { sends.next() } {
            pending.add(request, from);
        }
    }
    all
}
