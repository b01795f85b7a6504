//! Cost: ⌈log₂ p⌉ (α + nβ + nγ).

use crate::sumi::algorithms::binomial::Binomial;
use crate::sumi::{Call, Data, Team};

pub async fn binomial(team: &Team, call: &Call, mut data: Data) -> Data {
    // Only a tree from rank 0 reduces in rank order.
    let top = if call.reduction.is_commutative() { call.root } else { 0 };
    let tree = Binomial::new(team, top);
    team.copy_own(call, data.len());
    for subtree in tree.subtrees() {
        data = team.reduce(call, &data, team.recv(tree.rank_at(subtree.start)).await);
    }
    if let Some(next) = tree.parent().or((top != call.root).then_some(call.root)) {
        team.send(next, data.clone()).await;
    }
    if team.rank() == call.root && top != call.root {
        data = team.recv(top).await;
    }
    data
}
