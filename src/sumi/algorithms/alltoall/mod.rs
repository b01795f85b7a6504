//! Algorithms for alltoall.

mod linear;
mod pairwise;

pub use linear::linear;
pub use pairwise::pairwise;

use crate::sumi::{Call, Data, Team};

/// The result, holding so far the block that this rank sends itself.
fn keep_own_block(team: &Team, call: &Call, data: &Data) -> Data {
    let (mut all, own) = (Data::sized(call.incoming.total()), call.blocks.get(data, team.rank()));
    team.copy_own(call, own.len());
    team.place(&call.incoming, &mut all, team.rank(), &own);
    all
}
