//! The root scatters the vector in pieces, and all gather them.

use strum::{VariantArray, VariantNames};

use crate::sumi::algorithms::parts::halving::side_by_side;
use crate::sumi::algorithms::parts::{doubling, ring};
use crate::sumi::algorithms::{Parameter, Word};
use crate::sumi::shape::Tree;
use crate::sumi::{Call, Data, Team};

#[derive(Clone, Copy, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Unit {
    Bytes,
    Elements,
}

impl Word for Unit {}

pub const UNIT: Parameter =
    Parameter::word::<Unit>("unit", "pieces are whole bytes (MPICH) or whole elements (Open MPI)")
        .default(Unit::Bytes as u64);

/// A piece for each distance from the root. The last ones are short or empty.
#[derive(Clone, Copy)]
struct Pieces {
    total: u64,
    len: u64,
}

impl Pieces {
    fn new(team: &Team, call: &Call, unit: Unit) -> Self {
        let (total, unit) = (call.size(), if unit == Unit::Bytes { 1 } else { u64::from(call.element) });
        Self { total, len: total.div_ceil(unit * u64::from(team.size())) * unit }
    }

    fn offset(self, piece: u32) -> u64 {
        self.total.min(self.len * u64::from(piece))
    }
}

pub async fn doubling(team: &Team, call: &Call, data: Data, unit: Unit) -> Data {
    let mut held = scatter(team, call, data, Pieces::new(team, call, unit)).await;
    for distance in (0..team.size().next_power_of_two().ilog2()).map(|level| 1 << level) {
        if let Some(theirs) = doubling::exchange(team, call.root, distance, held.clone()).await {
            held = side_by_side(team.before(call.root) & distance == 0, held, theirs);
        }
    }
    held
}

pub async fn ring(team: &Team, call: &Call, data: Data, unit: Unit) -> Data {
    let (pieces, number) = (Pieces::new(team, call, unit), team.before(call.root));
    let own = scatter(team, call, data, pieces).await;
    let mut all = Data::sized(pieces.total);
    all.write(pieces.offset(number), &own);
    ring::circulate(team, number, own, |index, piece| all.write(pieces.offset(index), piece)).await;
    all
}

/// Down a binomial tree, which leaves out the ranks whose pieces are empty.
async fn scatter(team: &Team, call: &Call, mut data: Data, pieces: Pieces) -> Data {
    let root = call.root;
    let (place, number) = (Tree::Binomial.rooted(team, root), team.before(root));
    let start = pieces.offset(number);
    match place.parent {
        Some(_) if start == pieces.total => return Data::EMPTY,
        Some(parent) => data = team.recv(parent).await,
        None => {}
    }
    if call.nonblocking {
        // MPICH's ibcast passes on all the room it has, up to the end of the vector, not just what came.
        data.append(&Data::sized(pieces.total - start - data.len()));
    }
    let mut end = data.len();
    for &child in &place.children {
        let theirs = pieces.offset((child + team.size() - root) % team.size()) - start..end;
        if !theirs.is_empty() {
            end = theirs.start;
            team.send(child, data.slice(theirs)).await;
        }
    }
    data.slice(0..pieces.offset(number + 1) - start)
}
