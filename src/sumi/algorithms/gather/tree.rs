//! Blocks go up a tree whose subtrees are ranges of distances from the root.

use crate::sumi::algorithms::parts::sending::{Pace, recv_each};
use crate::sumi::shape::{Place, Tree};
use crate::sumi::{Call, Data, Team};

pub fn binomial<'a>(team: &'a Team, call: &'a Call, data: Data) -> impl Future<Output = Data> + 'a {
    collect(team, call, data, Tree::Binomial.rooted(team, call.root).reversed(), Pace::OneByOne)
}

pub fn knomial<'a>(
    team: &'a Team,
    call: &'a Call,
    data: Data,
    radix: u32,
) -> impl Future<Output = Data> + 'a {
    collect(team, call, data, Tree::Preorder(radix).rooted(team, call.root), Pace::Together)
}

/// The children come nearest first.
fn collect<'a>(
    team: &'a Team,
    call: &'a Call,
    mut data: Data,
    place: Place,
    pace: Pace,
) -> impl Future<Output = Data> + 'a {
    // Only rank 0 as the root gathers straight into its output, where an in-place block already is.
    match place.parent {
        None if call.root == 0 => team.copy_own(call, data.len()),
        Some(_) if place.children.is_empty() => {}
        _ => team.copy(data.len()),
    }
    async move {
        recv_each(team, place.children.iter().copied(), pace, |_, blocks| data.append(&blocks)).await;
        if let Some(parent) = place.parent {
            return team.send(parent, data).await;
        }
        if call.root != 0 {
            let from_root_on = call.blocks.span(call.root..team.size());
            team.copy(from_root_on);
            team.copy(call.blocks.offset(call.root));
            data.rotate_left(from_root_on);
        }
        data
    }
}
