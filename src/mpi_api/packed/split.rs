//! New communicators from old ones.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;

use super::PackedComm;
use crate::sumi::algorithms::bruck_allgather;
use crate::sumi::transport::Request;
use crate::sumi::{Call, Communicator, Data, Group, Member, Op};

/// A colour and a key, 4 bytes each.
const WISH_BYTES: u64 = 8;

/// A split is worked out once, by the first rank to hear from all the others.
#[derive(Default)]
struct Split {
    /// Colour, key and rank in the parent.
    wishes: Vec<(u32, i64, u32)>,
    children: Vec<(u32, Rc<Communicator>)>,
}

impl PackedComm {
    /// Ranks of one `colour` form a communicator, in order of `key`. Costs a Bruck allgather.
    pub async fn split(&self, colour: Option<u32>, key: i64) -> Option<Self> {
        self.split_as("MPI_Comm_split", colour, key).await
    }

    /// The same ranks, with messages and collectives of their own. Costs as much as a split.
    pub async fn dup(&self) -> Self {
        self.split_as("MPI_Comm_dup", Some(0), 0).await.expect("a rank with a colour gets a communicator")
    }

    /// Spends what a split costs, without blocking.
    pub fn start_agreement(&self, name: &'static str) -> Request {
        let call = Call::uniform(Op::Allgather, self.size(), WISH_BYTES);
        let team = self.member.enter_internal(name, &call);
        self.spawn(async move {
            bruck_allgather(&team, &call, Data::sized(WISH_BYTES)).await;
            team.leave_internal();
        })
    }

    /// A split that makes up the MPI call `name`.
    pub async fn split_as(&self, name: &'static str, colour: Option<u32>, key: i64) -> Option<Self> {
        self.port().enter(name);
        let call = Call::uniform(Op::Allgather, self.size(), WISH_BYTES);
        let team = self.member.enter_internal(name, &call);
        let split = team.shared(0, RefCell::<Split>::default);
        split.borrow_mut().wishes.extend(colour.map(|colour| (colour, key, self.rank())));
        bruck_allgather(&team, &call, Data::sized(WISH_BYTES)).await;
        team.leave_internal();
        let child = colour.and_then(|colour| self.child(&mut split.borrow_mut(), colour));
        self.return_from_call().await;
        child
    }

    fn child(&self, split: &mut Split, colour: u32) -> Option<Self> {
        let by_colour = split.wishes.drain(..).sorted_unstable().chunk_by(|&(colour, ..)| colour);
        for (colour, wishes) in &by_colour {
            let group = wishes.map(|(.., rank)| self.group().rank_at(rank)).collect();
            split
                .children
                .push((colour, Communicator::new(self.member.communicator.job.clone(), group, self.port())));
        }
        let at = split.children.binary_search_by_key(&colour, |&(colour, _)| colour).ok()?;
        Member::of(split.children[at].1.clone(), self.port().clone()).map(Self::from)
    }

    /// A communicator that costs nothing, made by its own members alone. Each calls this once with the
    /// same `key`; only the first one's `group`, of world ranks, is asked for. `None` outside it.
    pub fn derive(&self, key: u64, group: impl FnOnce() -> Group) -> Option<Self> {
        self.member.derive(key, group).map(Self::from)
    }
}
