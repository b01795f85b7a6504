//! One step of recursive doubling on any number of ranks, without a fold.

use crate::sumi::{Data, Team};

/// Swaps `data` with the rank `distance` away, counting from `root`, and gives what the other half
/// of the subcube sent. Where that half is short, ranks with a peer pass it on to those without;
/// where it is missing there is nothing.
pub async fn exchange(team: &Team, root: u32, distance: u32, data: Data) -> Option<Data> {
    let (number, size) = (team.before(root), team.size());
    let rank_of =
        |other: u32| team.after(if other >= number { other - number } else { size - (number - other) });
    let mut theirs = None;
    if number ^ distance < size {
        let peer = rank_of(number ^ distance);
        theirs = Some(team.send_recv(peer, data, peer).await);
    }
    // How many of the lower half have a peer.
    let served = size.saturating_sub((number | distance) & !(distance - 1));
    if number & distance != 0 || served == 0 || served >= distance {
        return theirs;
    }
    for bit in (0..distance.ilog2()).rev().map(|level| 1 << level) {
        let lower = number & (bit - 1);
        if lower >= served || lower + bit < served {
            continue;
        }
        if number & bit == 0 {
            team.send(rank_of(number ^ bit), theirs.clone().unwrap_or_default()).await;
        } else {
            theirs = Some(team.recv(rank_of(number ^ bit)).await);
        }
    }
    theirs
}
