//! Cost: ⌈log₂ p⌉ α + (p-1) bβ.

use crate::sumi::algorithms::binomial::Binomial;
use crate::sumi::{Call, Data, Team};

pub async fn binomial(team: &Team, call: &Call, mut data: Data) -> Data {
    let tree = Binomial::new(team, call.root);
    if let Some(parent) = tree.parent() {
        data = team.recv(parent).await;
    } else if call.root != 0 {
        team.copy(data.len());
        data.rotate_left(call.blocks.offset(call.root));
    }
    // The farthest child's blocks lie last.
    let mut end = data.len();
    for subtree in tree.subtrees().rev() {
        let child = tree.rank_at(subtree.start);
        let start = end - call.blocks.wrapping_span(child, subtree.len() as u32);
        team.send(child, data.slice(start..end)).await;
        end = start;
    }
    if tree.subtrees().next().is_some() || tree.parent().is_none() {
        team.copy_own(call, end);
    }
    data.slice(0..end)
}
