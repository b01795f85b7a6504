//! Runs one async function on every rank of an idle machine.

use std::sync::Arc;

use super::PackedComm;
use crate::engine::{LocalFuture, Time};
use crate::input::InputError;
use crate::network::Machine;
use crate::sumi::observer::SharedObserver;
use crate::sumi::transport::{Port, Transport};
use crate::sumi::{
    Communicator, Failure, Group, Job, Member, MpiConfig, NullBuffers, Progress, Selector, Unmatched, Usage,
};

/// A machine and its library. Cheap to clone, and shared by runs on any thread.
#[derive(Clone)]
pub struct Setup {
    pub machine: Arc<Machine>,
    pub selector: Arc<Selector>,
    pub null_buffers: NullBuffers,
    pub progress: Progress,
    /// Whether real buffers' bytes travel.
    pub payload: bool,
}

impl Setup {
    pub fn new(machine: Arc<Machine>, mpi: &MpiConfig, payload: bool) -> Result<Self, InputError> {
        let selector = Arc::new(Selector::new(mpi)?);
        Ok(Self { machine, selector, null_buffers: mpi.null_buffers, progress: mpi.progress(), payload })
    }
}

/// What a run measured.
pub struct Outcome {
    /// When each rank finished.
    pub finish: Vec<Time>,
    /// Messages between different ranks, empty ones too, but no control messages.
    pub messages: u64,
    pub bytes: u64,
    /// The algorithms that ran, in order of first use.
    pub usage: Vec<Usage>,
    /// Sends and receives that ranks left behind.
    pub unmatched: Vec<Unmatched>,
}

impl Outcome {
    pub fn slowest(&self) -> Time {
        self.finish.iter().copied().max().unwrap_or_default()
    }

    /// Rounded to the nearest picosecond.
    pub fn mean(&self) -> Time {
        let (sum, ranks): (u128, _) =
            (self.finish.iter().map(|time| u128::from(time.0)).sum(), self.finish.len() as u128);
        Time(((sum + ranks / 2) / ranks) as u64)
    }
}

/// Gives each rank its world communicator, and runs what `program` makes of it until all have ended.
pub fn run(
    setup: &Setup,
    observer: Option<SharedObserver>,
    mut program: impl FnMut(PackedComm) -> LocalFuture<'static>,
) -> Result<Outcome, Failure> {
    let transport = Transport::new(setup.machine.clone(), setup.progress, observer);
    let job = Job::new(setup.selector.clone(), setup.null_buffers, setup.payload);
    let ranks = setup.machine.ranks();
    let world = Communicator::new(job.clone(), Group::strided(0, 1, ranks), &Port::new(transport.clone(), 0));
    let totals = transport
        .run(|port| program(Member { rank: port.rank(), port, communicator: world.clone() }.into()))?;
    let (usage, unmatched) = (job.conclude()?, totals.unmatched);
    Ok(Outcome { finish: totals.finish, messages: totals.messages, bytes: totals.bytes, usage, unmatched })
}
