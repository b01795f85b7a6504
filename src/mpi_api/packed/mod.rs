//! MPI's semantics, on packed data.
//!
//! A call that breaks MPI's rules fails the run, and never returns or completes.

mod collective;
mod completion;
mod neighbours;
mod point_to_point;
mod split;

use std::future::pending;

pub use neighbours::Neighbour;
pub use point_to_point::{ANY_SOURCE, ANY_TAG, Message, Status};

use crate::engine::Time;
use crate::sumi::observer::Work;
use crate::sumi::transport::{Port, Request};
use crate::sumi::{Data, Failure, Group, Member};

/// One rank's handle on a communicator.
#[derive(Clone)]
pub struct PackedComm {
    member: Member,
}

impl From<Member> for PackedComm {
    fn from(member: Member) -> Self {
        Self { member }
    }
}

impl PackedComm {
    #[inline]
    pub fn rank(&self) -> u32 {
        self.member.rank
    }

    #[inline]
    pub fn size(&self) -> u32 {
        self.member.size()
    }

    pub fn group(&self) -> &Group {
        &self.member.communicator.group
    }

    #[inline]
    pub fn port(&self) -> &Port {
        &self.member.port
    }

    /// The same communicator, for another of the rank's workers.
    pub fn on_lane(&self, lane: u16) -> Self {
        Member { port: self.port().on_lane(lane), ..self.member.clone() }.into()
    }

    /// Whether the bytes of real buffers should be packed and sent.
    pub fn moves_payload(&self) -> bool {
        self.member.communicator.job.payload
    }

    /// This rank's time since the run began.
    pub fn now(&self) -> Time {
        self.port().clock()
    }

    /// Spends `duration` outside MPI.
    pub fn compute(&self, duration: Time) -> impl Future<Output = ()> + '_ {
        self.port().compute(duration)
    }

    /// Books the time of a copy that the library makes.
    pub(super) fn copy(&self, bytes: u64) {
        self.port().process(Work::Copy, bytes, self.port().machine().host().copy);
    }

    /// Runs `task` beside this rank's other work, as a non-blocking call would. Its collectives need
    /// a communicator of their own, or ranks could start them in different orders.
    pub fn spawn(&self, task: impl Future<Output = ()> + 'static) -> Request {
        self.port().spawn(async {
            task.await;
            Data::EMPTY
        })
    }

    /// Fails the run, naming this rank. It stops as soon as the rank next waits.
    pub fn fail(&self, problem: impl std::fmt::Display) {
        self.port().fail(Failure::Program(format!("rank {}: {problem}", self.port().rank())));
    }

    /// Fails the run and never returns.
    pub fn abort<T>(&self, problem: impl std::fmt::Display) -> impl Future<Output = T> + 'static
    where
        T: 'static,
    {
        self.fail(problem);
        pending()
    }

    /// Fails the run for a bad argument to the present call, and gives a request that never completes.
    #[cold]
    #[inline(never)]
    fn refuse(&self, problem: impl std::fmt::Display) -> Request {
        self.fail(format_args!("{}: {problem}", self.port().call()));
        self.port().hold()
    }

    /// Runs `body` as the MPI call `name`.
    #[inline]
    pub(super) fn call<T>(&self, name: &'static str, body: impl FnOnce() -> T) -> T {
        self.port().enter(name);
        let result = body();
        self.port().leave();
        result
    }

    /// Ends a blocking call, once the work that it booked is done.
    pub(super) async fn return_from_call(&self) {
        self.port().settle().await;
        self.port().leave();
    }

    #[inline(always)]
    fn check_rank(&self, role: &str, rank: u32) -> Result<(), String> {
        if rank < self.size() { Ok(()) } else { Err(self.not_a_member(role, rank)) }
    }

    #[cold]
    #[inline(never)]
    fn not_a_member(&self, role: &str, rank: u32) -> String {
        format!("{role} {rank} is not among the communicator's {} ranks", self.size())
    }
}
