use crate::sumi::algorithms::parts::fold::combine;
use crate::sumi::{Call, Data, Op, Team};

pub async fn recursive_doubling(team: &Team, call: &Call, mut subcube: Data) -> Data {
    team.copy(subcube.len());
    let mut prefix = (call.op == Op::Scan).then(|| subcube.clone());
    let peers = (0..team.size().next_power_of_two().ilog2()).map(|level| team.rank() ^ (1 << level));
    for peer in peers.filter(|&peer| peer < team.size()) {
        let theirs = team.send_recv(peer, subcube.clone(), peer).await;
        if peer < team.rank() {
            prefix = Some(prefix.map_or(theirs.clone(), |prefix| team.reduce(call, &theirs, prefix)));
        }
        subcube = combine(team, call, subcube, peer, theirs);
    }
    prefix.unwrap_or_default()
}
