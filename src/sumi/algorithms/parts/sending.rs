//! Ways to send, receive and put together blocks.

use smallvec::SmallVec;

use crate::sumi::{Blocks, Call, Data, Team};

/// How a rank works through several sends or receives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Each is complete before the next is posted.
    OneByOne,
    /// All are posted, and then waited for.
    Together,
}

impl Pace {
    fn at_once(self) -> usize {
        if self == Self::Together { usize::MAX } else { 1 }
    }
}

/// Waits for the last send first: the others are then done, and wake nobody.
pub fn send_each(
    team: &Team,
    mut messages: impl Iterator<Item = (u32, Data)>,
    pace: Pace,
) -> impl Future<Output = ()> {
    let mut sends = SmallVec::<_, 4>::new();
    async move {
        loop {
            if sends.is_empty() {
                sends.extend(messages.by_ref().take(pace.at_once()).map(|(to, data)| team.isend(to, data)));
            }
            let Some(send) = sends.pop() else { return };
            team.wait(send).await;
        }
    }
}

/// Hands `keep` each of the sources' messages, in order.
pub fn recv_each(
    team: &Team,
    mut sources: impl Iterator<Item = u32>,
    pace: Pace,
    mut keep: impl FnMut(u32, Data),
) -> impl Future<Output = ()> {
    let mut receives = SmallVec::<_, 2>::new();
    async move {
        loop {
            if receives.is_empty() {
                receives.extend(sources.by_ref().take(pace.at_once()).map(|from| (from, team.irecv(from))));
                receives.reverse();
            }
            let Some((from, receive)) = receives.pop() else { return };
            keep(from, team.wait(receive).await);
        }
    }
}

/// As [`Team::send_recv`], but an empty message is neither sent nor expected.
pub async fn send_recv_nonempty(team: &Team, to: u32, data: Data, from: u32, expected: u64) -> Data {
    let receive = (expected > 0).then(|| team.irecv(from));
    let send = (!data.is_empty()).then(|| team.isend(to, data));
    match (send, receive) {
        (send, Some(receive)) => team.port().wait_then(send, receive, |received| received.data).await,
        (Some(send), None) => team.wait(send).await,
        (None, None) => Data::EMPTY,
    }
}

/// `first`, then `second`. No bytes are copied if there is only the second.
pub fn join(mut first: Data, second: Data) -> Data {
    if first.is_empty() {
        return second;
    }
    first.append(&second);
    first
}

/// Gives rank `to` the data of rank `from`. All others keep their own.
pub async fn hand_over(team: &Team, from: u32, to: u32, data: Data) -> Data {
    if from != to && team.rank() == to {
        return team.recv(from).await;
    }
    if from != to && team.rank() == from {
        team.send(to, data.clone()).await;
    }
    data
}

/// A result laid out as `blocks`, with this rank's own block copied into it.
pub fn start_with_own(team: &Team, call: &Call, blocks: &Blocks, own: &Data) -> Data {
    let mut all = Data::sized(blocks.total());
    team.copy_own(call, own.len());
    team.place(blocks, &mut all, team.rank(), own);
    all
}
