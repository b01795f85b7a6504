use crate::sumi::{Call, Data, Team};

pub async fn bruck(team: &Team, call: &Call, mut data: Data) -> Data {
    team.copy(data.len());
    // `data` holds the blocks of this rank and of the next `held - 1`.
    let mut held = 1;
    while held < team.size() {
        let sent = data.slice(0..call.blocks.wrapping_span(team.rank(), held.min(team.size() - held)));
        data.append(&team.send_recv(team.before(held), sent, team.after(held)).await);
        held *= 2;
    }
    team.copy(data.len());
    data.rotate_left(call.blocks.span(team.rank()..team.size()));
    data
}
