//! The vector goes down a tree, whole or in segments.

use strum::{VariantArray, VariantNames};

use crate::sumi::algorithms::parts::segments::Segments;
use crate::sumi::algorithms::parts::sending::{Pace, join, send_each};
use crate::sumi::algorithms::{Parameter, Word};
use crate::sumi::shape::{Place, Tree};
use crate::sumi::{Call, Data, Team};

#[derive(Clone, Copy, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Parent {
    LowBit,
    HighBit,
}

impl Word for Parent {}

pub const PARENT: Parameter = Parameter::word::<Parent>(
    "parent",
    "the bit that a parent clears: the lowest, sending one by one (MPICH), or the highest (Open MPI)",
)
.default(Parent::LowBit as u64);

#[derive(Clone, Copy, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Numbering {
    Preorder,
    Digits,
}

impl Word for Numbering {}

pub const NUMBERING: Parameter = Parameter::word::<Numbering>(
    "numbering",
    "the full tree in preorder, cut off (MPICH); or a parent clears the lowest digit (Open MPI)",
)
.default(Numbering::Preorder as u64);

pub fn binomial<'a>(
    team: &'a Team,
    call: &Call,
    data: Data,
    parent: Parent,
    segment: u64,
) -> impl Future<Output = Data> + 'a {
    let (tree, pace) = match parent {
        Parent::LowBit if !call.nonblocking => (Tree::Binomial, Pace::OneByOne),
        Parent::LowBit => (Tree::Binomial, Pace::Together),
        Parent::HighBit => (Tree::Doubling, Pace::Together),
    };
    let segments = Segments::of_elements(data.len(), call.element, segment);
    relay(team, tree.rooted(team, call.root), data, segments, pace)
}

pub fn knomial<'a>(
    team: &'a Team,
    call: &Call,
    data: Data,
    radix: u32,
    numbering: Numbering,
    segment: u64,
) -> impl Future<Output = Data> + 'a {
    let tree = match numbering {
        Numbering::Preorder => Tree::Preorder(radix),
        Numbering::Digits => Tree::Knomial(radix),
    };
    pipelined(team, call, data, tree, segment)
}

pub fn pipelined<'a>(
    team: &'a Team,
    call: &Call,
    data: Data,
    tree: Tree,
    segment: u64,
) -> impl Future<Output = Data> + use<'a> {
    let segments = Segments::of_elements(data.len(), call.element, segment);
    relay(team, tree.rooted(team, call.root), data, segments, Pace::Together)
}

pub async fn linear(team: &Team, call: &Call, data: Data) -> Data {
    if team.rank() != call.root {
        return team.recv(call.root).await;
    }
    let others = (0..team.size()).filter(|&rank| rank != call.root);
    send_each(team, others.map(|rank| (rank, data.clone())), Pace::Together).await;
    data
}

/// Passes each segment from the parent to the children, with the next receive posted ahead.
pub fn relay(
    team: &Team,
    place: Place,
    data: Data,
    mut segments: Segments,
    pace: Pace,
) -> impl Future<Output = Data> {
    let mut posted = place.parent.map(|parent| team.irecv(parent));
    let mut data = if posted.is_some() { Data::EMPTY } else { data };
    async move {
        loop {
            let Some(range) = segments.next() else { return data };
            let segment = match posted.take() {
                None => data.slice(range),
                Some(receive) => {
                    posted =
                        place.parent.filter(|_| !segments.is_finished()).map(|parent| team.irecv(parent));
                    let segment = team.wait(receive).await;
                    data = join(data, segment.clone());
                    segment
                }
            };
            send_each(team, place.children.iter().map(move |&child| (child, segment.clone())), pace).await;
        }
    }
}
