//! The records of an archive that collsim reads and writes.

use strum::{EnumIter, EnumString, IntoStaticStr};

use crate::sumi::Op;

/// Names are the ids of strings.
#[derive(Clone, Copy, Debug)]
pub enum Definition<'a> {
    Clock {
        ticks_per_second: u64,
        length: u64,
    },
    String {
        id: u32,
        text: &'a str,
    },
    Region {
        id: u32,
        name: u32,
        role: u8,
    },
    Parameter {
        id: u32,
        name: u32,
    },
    SystemNode {
        id: u32,
        name: u32,
        class: u32,
        parent: Option<u32>,
    },
    Process {
        id: u32,
        name: u32,
        node: u32,
    },
    Location {
        id: u64,
        name: u32,
        events: u64,
        process: u32,
    },
    /// The location of each MPI rank.
    Ranks {
        id: u32,
        locations: &'a [u64],
    },
    Group {
        id: u32,
        ranks: &'a [u64],
    },
    SelfGroup {
        id: u32,
    },
    Comm {
        id: u32,
        name: u32,
        group: u32,
    },
}

/// The `u64` beside a message or a summary is a request's id.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Enter(u32),
    Leave(u32),
    Send(Message),
    Isend(Message, u64),
    IsendComplete(u64),
    Recv(Message),
    IrecvRequest(u64),
    Irecv(Message, u64),
    RequestTest(u64),
    RequestCancelled(u64),
    CollectiveBegin,
    CollectiveEnd(Summary),
    CollectiveRequest(u64),
    CollectiveComplete(Summary, u64),
    Parameter { id: u32, value: u64 },
    Recording(bool),
}

#[derive(Clone, Copy, Debug)]
pub struct Message {
    /// A rank of `comm`.
    pub peer: u32,
    pub comm: u32,
    pub tag: u32,
    pub bytes: u64,
}

/// One rank's part in a collective. Its totals count every peer, and the rank itself.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub code: u8,
    pub comm: u32,
    pub root: u32,
    pub sent: u64,
    pub received: u64,
}

impl Summary {
    pub const NO_ROOT: u32 = u32::MAX;
    /// The code of a call that makes communicators.
    pub const CREATE_HANDLE: u8 = 17;
    /// By code.
    #[rustfmt::skip]
    pub const OPS: [Op; 17] = [
        Op::Barrier, Op::Bcast, Op::Gather, Op::Gatherv, Op::Scatter, Op::Scatterv, Op::Allgather,
        Op::Allgatherv, Op::Alltoall, Op::Alltoallv, Op::Alltoallw, Op::Allreduce, Op::Reduce,
        Op::ReduceScatter, Op::Scan, Op::Exscan, Op::ReduceScatterBlock,
    ];
}

/// What OTF2's summary of a collective leaves out. Our exports put these just before it.
#[derive(Clone, Copy, Debug, PartialEq, EnumIter, EnumString, IntoStaticStr)]
pub enum Parameter {
    #[strum(serialize = "collsim: bytes in an element")]
    Element,
    #[strum(serialize = "collsim: in place")]
    InPlace,
    #[strum(serialize = "collsim: null buffers")]
    NullBuffers,
    /// Once for each rank, and then once more for each: the bytes sent to it, then those received.
    #[strum(serialize = "collsim: count")]
    Count,
}
