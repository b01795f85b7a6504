//! The form that every reader decodes into and the replayer runs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::graph::Graph;
use super::shortfalls::{Lack, Shortfalls};
use crate::engine::Time;
use crate::input::InputError;
use crate::network::Rank;
use crate::sumi::transport::Protocol;
use crate::sumi::{Group, Op};

/// The most in one message, or in one block of a collective.
pub const MAX_BYTES: u64 = 1 << 40;
/// The next value is the wildcard.
pub const MAX_TAG: u32 = u32::MAX - 1;

/// A communicator, as one rank of the trace names it.
pub type CommId = u32;
pub const WORLD: CommId = 0;
pub const SELF: CommId = 1;
pub const FIRST_USER_COMM: CommId = 2;

/// A request, as one rank names it. Requests that share a name are served oldest first.
pub type RequestId = u64;
/// For a request that a reader opens and closes within one call of the trace.
pub const SCRATCH_REQUEST: RequestId = u64::MAX;

/// Something that takes time. Peers and roots are ranks of the communicator.
#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Compute(Time),
    Send { comm: CommId, to: Rank, tag: u32, bytes: u64, protocol: Protocol },
    Receive(Pattern),
    Collective(Box<Collective>),
}

impl Operation {
    pub const NOTHING: Self = Self::Compute(Time::ZERO);

    pub const fn send(comm: CommId, to: Rank, tag: u32, bytes: u64) -> Self {
        Self::Send { comm, to, tag, bytes, protocol: Protocol::Standard }
    }
}

/// How the MPI call `name` sends.
pub fn protocol_of(name: &str) -> Protocol {
    if matches!(name, "MPI_Ssend" | "MPI_Issend" | "MPI_Ssend_init") {
        Protocol::Synchronous
    } else {
        Protocol::Standard
    }
}

/// The messages that a receive accepts; `None` is a wildcard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pattern {
    pub comm: CommId,
    pub from: Option<Rank>,
    pub tag: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Collective {
    pub op: Op,
    pub comm: CommId,
    pub root: Rank,
    /// Bytes in one element, which a reduction never splits.
    pub element: u64,
    pub sizes: Sizes,
    pub in_place: bool,
    pub null_buffers: bool,
}

impl Collective {
    pub fn new(op: Op, comm: CommId, root: Rank, element: u64, sizes: Sizes) -> Self {
        Self { op, comm, root, element, sizes, in_place: false, null_buffers: false }
    }
}

impl From<Collective> for Operation {
    fn from(collective: Collective) -> Self {
        Self::Collective(Box::new(collective))
    }
}

/// The bytes of a collective, as far as one rank knows them.
#[derive(Clone, Debug, PartialEq)]
pub enum Sizes {
    /// The call's count; away from the root of a gatherv or scatterv, the rank's own block.
    Count(u64),
    PerRank(Vec<u64>),
    Exchange {
        send: Vec<u64>,
        receive: Vec<u64>,
    },
}

/// One step of a sequential trace.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Run(Operation),
    Start(Operation, RequestId),
    /// Does nothing if no such request is open, as do the others that name one.
    Wait(RequestId),
    WaitEach(Vec<RequestId>),
    WaitAny,
    WaitAll,
    Test(RequestId),
    /// Lets the request finish unobserved.
    Forget(RequestId),
    Cancel(RequestId),
    Probe(Pattern),
    /// Any call that makes communicators out of `parent`.
    Split {
        call: &'static str,
        parent: CommId,
        colour: Option<u32>,
        key: i32,
        new: Option<CommId>,
    },
    Free(CommId),
    Lacks {
        call: &'static str,
        lack: Lack,
    },
}

impl Action {
    /// A buffered send, which nothing waits for.
    pub const fn detached(send: Operation) -> [Self; 2] {
        [Self::Start(send, SCRATCH_REQUEST), Self::Forget(SCRATCH_REQUEST)]
    }
}

/// The communicators that a rank holds at this point of its replay.
pub trait Communicators {
    /// The rank's own place in `comm`, and all its members.
    fn place(&self, comm: CommId) -> Option<(Rank, &Group)>;
}

/// One rank's calls, decoded as the replay asks for them.
pub trait Stream {
    /// Appends the next call's actions, which may be none. False if the trace has ended with them.
    fn read(&mut self, held: &dyn Communicators, out: &mut Vec<Action>) -> Result<bool, InputError>;
    /// Points `error` at the call last read.
    fn locate(&self, error: InputError) -> InputError;
}

/// What one rank does.
pub enum Program {
    Sequence(Box<dyn Stream>),
    Graph(Graph),
}

/// A trace, ready for one replay.
#[derive(Default)]
pub struct Programs {
    pub ranks: Vec<Program>,
    /// The members of communicators that the trace defines rather than builds with calls.
    pub communicators: BTreeMap<CommId, Arc<[Rank]>>,
    pub shortfalls: Shortfalls,
    /// Whether it is known that no rank probes or receives from any source.
    pub names_all_sources: bool,
}

impl FromIterator<Program> for Programs {
    fn from_iter<I: IntoIterator<Item = Program>>(ranks: I) -> Self {
        Self { ranks: ranks.into_iter().collect(), ..Self::default() }
    }
}

/// Where `rank` is among `members`, which are most often all ranks in order.
pub fn place_in(members: &[Rank], rank: Rank) -> Option<Rank> {
    match members.get(rank as usize) {
        Some(&member) if member == rank => Some(rank),
        _ => members.iter().position(|&member| member == rank).map(|place| place as Rank),
    }
}

/// The widest of the usual elements, up to `widest`, that `bytes` could be made of.
pub fn likely_element(bytes: u64, widest: u64) -> u64 {
    1 << (bytes | widest).trailing_zeros()
}
