use crate::sumi::{Call, Data, Team};

pub async fn pairwise(team: &Team, call: &Call, data: Data) -> Data {
    let mut lower = call.blocks.get(&data, team.rank());
    team.copy_own(call, lower.len());
    // Blocks come from ever lower ranks and then from the top down. Two partial results keep rank order.
    let mut higher: Option<Data> = None;
    for step in 1..team.size() {
        let (to, from) = (team.after(step), team.before(step));
        let block = team.send_recv(to, call.blocks.get(&data, to), from).await;
        if from < team.rank() {
            lower = team.reduce(call, &block, lower);
        } else {
            higher = Some(higher.map_or(block.clone(), |higher| team.reduce(call, &block, higher)));
        }
    }
    higher.map_or(lower.clone(), |higher| team.reduce(call, &lower, higher))
}
