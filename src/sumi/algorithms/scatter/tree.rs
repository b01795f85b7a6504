//! Blocks go down a tree whose subtrees are ranges of distances from the root.

use crate::sumi::algorithms::parts::sending::{Pace, send_each};
use crate::sumi::shape::Tree;
use crate::sumi::{Call, Data, Team};

pub async fn tree(team: &Team, call: &Call, mut data: Data, tree: Tree, pace: Pace) -> Data {
    let place = tree.rooted(team, call.root);
    if let Some(parent) = place.parent {
        data = team.recv(parent).await;
    } else if call.root != 0 {
        team.copy(data.len());
        data.rotate_left(call.blocks.offset(call.root));
    }
    let start = |&child: &u32| {
        let distance =
            if child > team.rank() { child - team.rank() } else { child + team.size() - team.rank() };
        call.blocks.wrapping_span(team.rank(), distance)
    };
    // A subtree ends where that of the next farther child starts.
    let shares = place.children.iter().enumerate().map(|(index, child)| {
        let farther = if tree == Tree::Binomial { index.wrapping_sub(1) } else { index + 1 };
        (*child, data.slice(start(child)..place.children.get(farther).map_or(data.len(), start)))
    });
    send_each(team, shares, pace).await;
    let own = data.slice(0..call.blocks.len(team.rank()));
    match place.parent {
        None => team.copy_own(call, own.len()),
        Some(_) if place.children.is_empty() => {}
        Some(_) => team.copy(own.len()),
    }
    own
}
