//! Ranks report to rank 0, and it releases them.

use crate::sumi::algorithms::parts::sending::{Pace, recv_each, send_each};
use crate::sumi::shape::{Place, Tree};
use crate::sumi::{Call, Data, Team};

pub fn linear<'a>(team: &'a Team, _: &Call, _: Data) -> impl Future<Output = Data> + 'a {
    up_and_down(team, Tree::Chains(u32::MAX).rooted(team, 0), Pace::Together)
}

pub fn tree<'a>(team: &'a Team, _: &Call, _: Data) -> impl Future<Output = Data> + 'a {
    up_and_down(team, Tree::Binomial.rooted(team, 0), Pace::OneByOne)
}

async fn up_and_down(team: &Team, place: Place, receiving: Pace) -> Data {
    recv_each(team, place.children.iter().rev().copied(), receiving, |_, _| {}).await;
    if let Some(parent) = place.parent {
        team.send(parent, Data::EMPTY).await;
        team.recv(parent).await;
    }
    send_each(team, place.children.iter().map(|&child| (child, Data::EMPTY)), Pace::OneByOne).await;
    Data::EMPTY
}
