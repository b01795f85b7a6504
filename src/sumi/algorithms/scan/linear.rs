use crate::sumi::{Call, Data, Op, Team};

pub async fn linear(team: &Team, call: &Call, mut sum: Data) -> Data {
    let (is_scan, is_last) = (call.op == Op::Scan, team.rank() + 1 == team.size());
    let mut before = Data::EMPTY;
    team.copy_own(call, sum.len());
    if team.rank() > 0 {
        before = team.recv(team.rank() - 1).await;
        if is_scan || !is_last {
            sum = team.reduce(call, &before, sum);
        }
    }
    if !is_last {
        team.send(team.rank() + 1, sum.clone()).await;
    }
    if is_scan { sum } else { before }
}
