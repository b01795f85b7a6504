use crate::sumi::{Call, Data, Team};

pub async fn double_ring(team: &Team, _: &Call, _: Data) -> Data {
    if team.size() == 1 {
        return Data::EMPTY;
    }
    for send in [Team::isend, Team::issend] {
        if team.rank() > 0 {
            team.recv(team.before(1)).await;
        }
        team.wait(send(team, team.after(1), Data::EMPTY)).await;
        if team.rank() == 0 {
            team.recv(team.before(1)).await;
        }
    }
    Data::EMPTY
}
