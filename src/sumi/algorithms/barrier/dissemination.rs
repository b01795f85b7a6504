use crate::sumi::{Call, Data, Team};

pub async fn dissemination(team: &Team, _: &Call, _: Data) -> Data {
    let mut distance = 1;
    while distance < team.size() {
        team.send_recv(team.after(distance), Data::EMPTY, team.before(distance)).await;
        distance *= 2;
    }
    Data::EMPTY
}
