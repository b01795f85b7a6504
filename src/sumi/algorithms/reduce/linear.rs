use crate::sumi::{Call, Data, Team};

pub async fn linear(team: &Team, call: &Call, data: Data) -> Data {
    if team.rank() != call.root {
        return team.send(call.root, data).await;
    }
    let mut sum = None;
    for rank in (0..team.size()).rev() {
        let part = if rank == call.root { data.clone() } else { team.recv(rank).await };
        sum = Some(match sum {
            Some(higher) => team.reduce(call, &part, higher),
            None => part,
        });
    }
    sum.unwrap_or_default()
}
