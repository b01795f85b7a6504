//! Fits an algorithm for powers of two to any team: the first ranks pair up, and one of each pair
//! hands its vector to the other and sits out.

use crate::sumi::{Call, Data, Team};

#[derive(Clone, Copy)]
pub struct Fold {
    /// The largest power of two that fits.
    pub size: u32,
    pairs: u32,
    /// The parity of the rank that stays.
    stays: u32,
}

impl Fold {
    pub fn onto_odd(team: &Team) -> Self {
        let size = 1 << team.size().ilog2();
        Self { size, pairs: team.size() - size, stays: 1 }
    }

    pub fn onto_even(team: &Team) -> Self {
        Self { stays: 0, ..Self::onto_odd(team) }
    }

    pub fn levels(self) -> u32 {
        self.size.ilog2()
    }

    /// The position, among those that stay, of `rank` or of its partner.
    pub fn position(self, rank: u32) -> u32 {
        if rank < 2 * self.pairs { rank / 2 } else { rank - self.pairs }
    }

    pub fn rank_at(self, position: u32) -> u32 {
        if position < self.pairs { 2 * position + self.stays } else { position + self.pairs }
    }

    /// The lowest rank that `position` stands for. One past the last position gives the team's size.
    pub fn first_rank_at(self, position: u32) -> u32 {
        position + position.min(self.pairs)
    }

    pub fn partner(self, rank: u32) -> Option<u32> {
        (rank < 2 * self.pairs).then_some(rank ^ 1)
    }

    pub fn sits_out(self, rank: u32) -> bool {
        rank < 2 * self.pairs && rank % 2 != self.stays
    }

    /// The pair's reduced vector, for the rank that stays.
    #[expect(clippy::manual_async_fn, reason = "an `async fn` holds its arguments twice, in every rank")]
    pub fn reduce_pair(self, team: &Team, call: &Call, data: Data) -> impl Future<Output = Data> {
        async move {
            match self.partner(team.rank()) {
                None => data,
                Some(partner) if self.sits_out(team.rank()) => team.send(partner, data).await,
                Some(partner) => {
                    let theirs = team.recv(partner).await;
                    combine(team, call, data, partner, theirs)
                }
            }
        }
    }

    /// Gives the rank that sat out its partner's result.
    #[expect(clippy::manual_async_fn, reason = "as for `reduce_pair`")]
    pub fn share_result(self, team: &Team, data: Data) -> impl Future<Output = Data> {
        async move {
            match self.partner(team.rank()) {
                Some(partner) if self.sits_out(team.rank()) => return team.recv(partner).await,
                Some(partner) => _ = team.send(partner, data.clone()).await,
                None => {}
            }
            data
        }
    }
}

/// Reduces this rank's data with `peer`'s, in rank order.
#[inline]
pub fn combine(team: &Team, call: &Call, own: Data, peer: u32, theirs: Data) -> Data {
    let (lower, higher) = if peer < team.rank() { (theirs, own) } else { (own, theirs) };
    team.reduce(call, &lower, higher)
}
