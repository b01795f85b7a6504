//! Cost: ⌈log₂ p⌉ (α + nβ).

use crate::sumi::algorithms::binomial::Binomial;
use crate::sumi::{Call, Data, Team};

pub async fn binomial(team: &Team, call: &Call, mut data: Data) -> Data {
    let tree = Binomial::new(team, call.root);
    if let Some(parent) = tree.parent() {
        data = team.recv(parent).await;
    }
    for subtree in tree.subtrees().rev() {
        team.send(tree.rank_at(subtree.start), data.clone()).await;
    }
    data
}
