use crate::sumi::{Call, Data, Team};

pub async fn recursive_doubling(team: &Team, _: &Call, _: Data) -> Data {
    let levels = team.size().ilog2();
    let partner = team.rank() ^ (1 << levels);
    if partner < team.rank() {
        return team.send_recv(partner, Data::EMPTY, partner).await;
    }
    if partner < team.size() {
        team.recv(partner).await;
    }
    for peer in (0..levels).map(|level| team.rank() ^ (1 << level)) {
        team.send_recv(peer, Data::EMPTY, peer).await;
    }
    if partner < team.size() {
        team.wait(team.issend(partner, Data::EMPTY)).await;
    }
    Data::EMPTY
}
