//! SST's alltoallv. Send i goes to rank + i and receive i comes from rank - i; each waits for the
//! one `window` before it in its own direction.

use crate::sumi::transport::Pending;
use crate::sumi::{Call, Data, Team};

#[derive(Clone, Copy)]
enum Direction {
    Out,
    In,
}

pub async fn direct(team: &Team, call: &Call, data: Data, window: u32) -> Data {
    let (mut all, mut pending) = (Data::sized(call.incoming.total()), Pending::new(team.port()));
    let post = |direction, step| match direction {
        Direction::Out => team.isend(team.after(step), call.blocks.get(&data, team.after(step))),
        Direction::In => team.irecv(team.before(step)),
    };
    for step in 0..window.min(team.size()) {
        for direction in [Direction::In, Direction::Out] {
            pending.add(post(direction, step), (direction, step));
        }
    }
    while let Some(((direction, step), done)) = pending.next_done().await {
        if let Direction::In = direction {
            team.place(&call.incoming, &mut all, team.before(step), &done.data);
        }
        if let Some(next) = step.checked_add(window).filter(|&next| next < team.size()) {
            pending.add(post(direction, next), (direction, next));
        }
    }
    all
}
