//! What a run tells those who watch it.

use std::cell::RefCell;
use std::rc::Rc;

use super::transport::{Key, Protocol};
use super::{Call, Choice, Group};
use crate::engine::{Rate, TaskId, Time};
use crate::network::{Endpoint, LinkUsage, Path, Rank};

/// Hears of everything that happens in a run, and can change none of it.
pub trait Observer {
    /// Events come in causal order. A rank's own events bear its worker's clock, which is ahead of
    /// the others' while it has work queued, so `at` rises for each worker but not overall.
    /// `task` is the task that ran last, and so the author of any event that a task causes.
    fn observe(&mut self, at: Time, task: TaskId, event: &Event<'_>);

    /// The events that it needs; it may hear of others too. The network keeps statistics only for those
    /// who need `LinksUsed`.
    fn interests(&self) -> Interests {
        Interests(!Interests::of(&[EventKind::Routed, EventKind::LinksUsed]).0)
    }
}

/// A set of kinds of event.
#[derive(Clone, Copy, Default)]
pub struct Interests(u32);

impl Interests {
    pub fn of(kinds: &[EventKind]) -> Self {
        Self(kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as u32))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn include(self, kind: EventKind) -> bool {
        self.0 & 1 << kind as u32 != 0
    }
}

/// The caller keeps a handle, to read what was gathered once the run is over.
pub type SharedObserver = Rc<RefCell<dyn Observer>>;

/// Ids of messages and requests are small, and are reused once their owners are finished.
#[derive(strum::EnumDiscriminants)]
#[strum_discriminants(name(EventKind))]
pub enum Event<'a> {
    /// `rank` entered the MPI call `name`, such as `MPI_Allreduce`.
    CallBegan {
        rank: Rank,
        name: &'static str,
    },
    CallEnded {
        rank: Rank,
    },
    CommunicatorMade {
        context: u32,
        group: &'a Group,
    },
    /// `sequence` counts the communicator's collectives. `choice` says how this one runs.
    CollectiveBegan {
        rank: Rank,
        context: u32,
        sequence: u32,
        call: &'a Call,
        choice: &'a Choice,
    },
    CollectiveEnded {
        rank: Rank,
        context: u32,
        sequence: u32,
    },
    /// A worker is busy from `at` until `end`.
    Worked {
        rank: Rank,
        lane: u16,
        work: Work,
        end: Time,
    },
    /// A message is ready to leave, its overhead paid. `request` completes when its send does.
    Sent {
        message: u32,
        request: u32,
        info: MessageInfo,
    },
    ReceivePosted {
        rank: Rank,
        request: u32,
        key: Key,
    },
    Matched {
        message: u32,
        request: u32,
    },
    /// The request to send has reached the receiver.
    Asked {
        message: u32,
    },
    /// Its envelope has reached a rank that waits for anything to happen, as in a probe.
    Noticed {
        message: u32,
    },
    /// The receiver's reply sets out.
    Answered {
        message: u32,
    },
    /// The data is handed to the network, under the same id.
    Started {
        message: u32,
    },
    /// Its data took a path other than the standard one. Comes just before `Left`.
    Routed {
        message: u32,
        path: Path,
    },
    Left {
        message: u32,
    },
    Arrived {
        message: u32,
    },
    /// The task `child` began in the background; `request` completes when it ends.
    Spawned {
        rank: Rank,
        lane: u16,
        child: TaskId,
        request: u32,
    },
    Completed {
        rank: Rank,
        request: u32,
        cause: Cause,
    },
    /// A task has seen `request` complete, so all that it does next depends on that.
    Waited {
        rank: Rank,
        lane: u16,
        request: u32,
    },
    Finished {
        rank: Rank,
    },
    /// The run has ended, and this is what each link carried.
    LinksUsed {
        links: &'a [LinkUsage],
    },
}

#[derive(Clone, Copy, Debug)]
pub struct MessageInfo {
    /// `key.source` is the sending rank.
    pub key: Key,
    pub destination: Rank,
    pub ends: (Endpoint, Endpoint),
    pub lane: u16,
    pub bytes: u64,
    pub wire_bytes: u64,
    pub rate_cap: Rate,
    /// From its last byte arriving to its receiver seeing that.
    pub lag: Time,
    pub protocol: Protocol,
    /// Whether it counts in results: it crosses the network and is no control message.
    pub counted: bool,
    /// How many like messages it counts as, which share its bytes.
    pub copies: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Compute,
    Overhead,
    Copy,
    Reduce,
}

/// What completed a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// This message's last byte left.
    Left(u32),
    /// This message arrived, and a receive had matched it.
    Delivered(u32),
    /// The receiver of a synchronous send acknowledged it, one latency ago.
    Acknowledged,
    Timer,
    /// A background task on this lane ended.
    Task(u16),
    /// This rank decided how a collective runs.
    Rank(Rank),
    /// Something else arrived or completed at the rank.
    Activity,
    Cancelled,
}
