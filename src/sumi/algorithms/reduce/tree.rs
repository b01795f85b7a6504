//! Partial results go up a tree, whole or in segments.

use crate::sumi::algorithms::Parameter;
use crate::sumi::algorithms::parts::fold::combine;
use crate::sumi::algorithms::parts::segments::Segments;
use crate::sumi::algorithms::parts::sending::{hand_over, join};
use crate::sumi::shape::{Place, Tree};
use crate::sumi::{Call, Data, Team};

pub const RECEIVES: Parameter = Parameter::count(
    "receives",
    1,
    2,
    "posted at a time: 1, into a copy of the input (MPICH), or 2 (Open MPI)",
)
.default(1)
.tries(&[1, 2]);

struct Route {
    place: Place,
    top: u32,
    /// Whether the next receive is posted before the last is waited for.
    posts_ahead: bool,
}

impl Route {
    fn new(team: &Team, call: &Call, tree: Tree, posts_ahead: bool) -> Self {
        // Only a tree from rank 0 reduces in rank order.
        let top = if call.reduction.is_commutative() { call.root } else { 0 };
        Self { place: tree.rooted(team, top), top, posts_ahead }
    }
}

pub fn binomial<'a>(
    team: &'a Team,
    call: &'a Call,
    data: Data,
    receives: u32,
    segment: u64,
) -> impl Future<Output = Data> + 'a {
    let mut route = Route::new(team, call, Tree::Binomial, receives > 1);
    route.place.children.reverse();
    if !route.posts_ahead {
        team.copy_own(call, data.len());
    }
    climb(team, call, data, route, segment)
}

pub fn knomial<'a>(
    team: &'a Team,
    call: &'a Call,
    data: Data,
    radix: u32,
    segment: u64,
) -> impl Future<Output = Data> + 'a {
    let route = Route::new(team, call, Tree::Preorder(radix), false);
    if !route.place.children.is_empty() {
        team.copy_own(call, data.len());
    }
    climb(team, call, data, route, segment)
}

pub fn pipelined<'a>(
    team: &'a Team,
    call: &'a Call,
    data: Data,
    tree: Tree,
    segment: u64,
) -> impl Future<Output = Data> + 'a {
    climb(team, call, data, Route::new(team, call, tree, true), segment)
}

pub fn in_order_binary<'a>(
    team: &'a Team,
    call: &'a Call,
    data: Data,
    segment: u64,
) -> impl Future<Output = Data> + 'a {
    let top = team.size() - 1;
    let place = Tree::RangeBinary.place(top - team.rank(), team.size()).renumbered(|number| top - number);
    climb(team, call, data, Route { place, top, posts_ahead: true }, segment)
}

fn climb<'a>(
    team: &'a Team,
    call: &'a Call,
    data: Data,
    route: Route,
    segment: u64,
) -> impl Future<Output = Data> + 'a {
    let mut segments = Segments::of_elements(data.len(), call.element, segment);
    let Route { place: Place { parent, children }, top, posts_ahead } = route;
    async move {
        let (mut result, mut posted) = (Data::EMPTY, None);
        while let Some(mut sum) = segments.next().map(|range| data.slice(range)) {
            for index in 0..children.len() {
                let receive = posted.unwrap_or_else(|| team.irecv(children[index]));
                let next = children.get(index + 1).or(children.first().filter(|_| !segments.is_finished()));
                posted = next.filter(|_| posts_ahead).map(|&next| team.irecv(next));
                let theirs = team.wait(receive).await;
                sum = combine(team, call, sum, children[index], theirs);
            }
            match parent {
                Some(parent) => _ = team.send(parent, sum).await,
                None => result = join(result, sum),
            }
        }
        hand_over(team, top, call.root, result).await
    }
}
