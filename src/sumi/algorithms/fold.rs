//! Fits an algorithm for powers of two to any team: among the first ranks, each even one hands its
//! vector to the next and sits out.

use crate::sumi::{Call, Data, Team};

#[derive(Clone, Copy)]
pub struct Fold {
    /// The largest power of two that fits.
    pub size: u32,
    pairs: u32,
}

impl Fold {
    pub fn new(team: &Team) -> Self {
        let size = 1 << team.size().ilog2();
        Self { size, pairs: team.size() - size }
    }

    /// The position of `rank` among those that stay.
    pub fn position(self, rank: u32) -> Option<u32> {
        if rank < 2 * self.pairs { (rank % 2 == 1).then_some(rank / 2) } else { Some(rank - self.pairs) }
    }

    pub fn rank_at(self, position: u32) -> u32 {
        if position < self.pairs { 2 * position + 1 } else { position + self.pairs }
    }

    pub fn is_paired(self, team: &Team) -> bool {
        team.rank() < 2 * self.pairs
    }

    /// For a rank that sits out: hands over its vector and gets the result.
    pub async fn sit_out(team: &Team, data: Data) -> Data {
        team.send(team.rank() + 1, data).await;
        team.recv(team.rank() + 1).await
    }

    /// For a paired rank that stays: takes in its partner's vector.
    pub async fn absorb(team: &Team, call: &Call, data: Data) -> Data {
        team.reduce(call, &team.recv(team.rank() - 1).await, data)
    }
}

/// Reduces this rank's data with `peer`'s, in rank order.
pub fn combine(team: &Team, call: &Call, own: Data, peer: u32, theirs: Data) -> Data {
    if peer < team.rank() { team.reduce(call, &theirs, own) } else { team.reduce(call, &own, theirs) }
}
