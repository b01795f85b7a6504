//! The two passes of ring algorithms. Each rank sends to the next.

use crate::sumi::{Call, Data, Team};

/// Passes blocks round until each rank has seen all. This rank starts with number `index`, and the
/// rank before it with the number before that. `keep` is given each block that arrives.
pub async fn circulate(team: &Team, mut index: u32, mut block: Data, mut keep: impl FnMut(u32, &Data)) {
    let (next, previous) = (team.after(1), team.before(1));
    for _ in 1..team.size() {
        block = team.send_recv(next, block, previous).await;
        index = index.checked_sub(1).unwrap_or(team.size() - 1);
        keep(index, &block);
    }
}

/// Passes partial sums round, and gives block `index + 1` fully reduced. This rank starts by sending
/// its part of block `index`, which `own` gives. The next receive is always posted ahead.
pub async fn accumulate(team: &Team, call: &Call, mut index: u32, own: impl Fn(u32) -> Data) -> Data {
    let (next, previous) = (team.after(1), team.before(1));
    let mut sum = own(index);
    let mut to_post = 1..team.size();
    let mut posted = to_post.next().map(|_| team.irecv(previous));
    while let Some(receive) = posted {
        team.send(next, sum).await;
        posted = to_post.next().map(|_| team.irecv(previous));
        index = index.checked_sub(1).unwrap_or(team.size() - 1);
        let partial = team.wait(receive).await;
        sum = team.reduce(call, &partial, own(index));
    }
    sum
}
