//! Cost: ⌈log₂ p⌉ α + (p-1) bβ.

use crate::sumi::algorithms::binomial::Binomial;
use crate::sumi::{Call, Data, Team};

pub async fn binomial(team: &Team, call: &Call, mut data: Data) -> Data {
    let tree = Binomial::new(team, call.root);
    if tree.subtrees().next().is_some() || tree.parent().is_none() {
        team.copy_own(call, data.len());
    }
    for subtree in tree.subtrees() {
        data.append(&team.recv(tree.rank_at(subtree.start)).await);
    }
    if let Some(parent) = tree.parent() {
        return team.send(parent, data).await;
    }
    if call.root != 0 {
        team.copy(data.len());
        data.rotate_left(call.blocks.span(call.root..team.size()));
    }
    data
}
