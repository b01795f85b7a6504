use strum::{VariantArray, VariantNames};

use super::keep_own_block;
use crate::sumi::algorithms::{Parameter, Word};
use crate::sumi::{Call, Data, Op, Team};

#[derive(Clone, Copy, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Peers {
    Xor,
    Shift,
}

impl Word for Peers {}

pub const PEERS: Parameter = Parameter::word::<Peers>(
    "peers",
    "rank xor step, for alltoall on a power of two (MPICH); or always rank + step (Open MPI)",
)
.default(Peers::Xor as u64);

pub async fn pairwise(team: &Team, call: &Call, data: Data, peers: Peers) -> Data {
    let mut all = keep_own_block(team, call, &data);
    let by_xor = peers == Peers::Xor && call.op == Op::Alltoall && team.size().is_power_of_two();
    for step in 1..team.size() {
        let (to, from) = if by_xor {
            (team.rank() ^ step, team.rank() ^ step)
        } else {
            (team.after(step), team.before(step))
        };
        let block = team.send_recv(to, call.blocks.get(&data, to), from).await;
        team.place(&call.incoming, &mut all, from, &block);
    }
    all
}
