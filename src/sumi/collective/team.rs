//! What an algorithm talks through. It shows no clock and no network.

use std::future::pending;
use std::rc::Rc;

use super::ledger::Entry;
use super::{Call, Communicator, Member};
use crate::sumi::observer::Work;
use crate::sumi::transport::{Key, Outgoing, Port, Protocol, Request};
use crate::sumi::{Blocks, Data, Failure, Group};

/// One rank's view of the ranks in one collective, or in one phase of it.
///
/// Messages between two ranks on one stream match in order, so algorithms need no tags.
#[derive(Clone)]
pub struct Team {
    port: Port,
    communicator: Rc<Communicator>,
    group: Group,
    rank: u32,
    size: u32,
    sequence: u32,
    stream: u32,
}

impl Team {
    pub(super) fn new(member: &Member, sequence: u32) -> Self {
        let Member { port, communicator, rank } = member.clone();
        Self {
            port,
            group: communicator.group.clone(),
            communicator,
            rank,
            size: member.size(),
            sequence,
            stream: 0,
        }
    }

    #[inline]
    pub fn rank(&self) -> u32 {
        self.rank
    }

    #[inline]
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The rank `distance` (at most the size) further round the ring.
    #[inline]
    pub fn after(&self, distance: u32) -> u32 {
        let rank = self.rank + distance;
        if rank >= self.size { rank - self.size } else { rank }
    }

    #[inline]
    pub fn before(&self, distance: u32) -> u32 {
        self.after(self.size - distance)
    }

    pub fn group(&self) -> &Group {
        &self.group
    }

    pub fn communicator(&self) -> &Communicator {
        &self.communicator
    }

    #[inline]
    pub fn port(&self) -> &Port {
        &self.port
    }

    pub(crate) fn sequence(&self) -> u32 {
        self.sequence
    }

    /// A team of some of the communicator's ranks, if this one is among them.
    pub fn subteam(&self, group: Group) -> Option<Self> {
        group.position_of(self.port.rank()).map(|rank| Self {
            rank,
            size: group.size(),
            group,
            ..self.clone()
        })
    }

    /// The same team, with messages that match only those on the same `stream`.
    pub fn on_stream(&self, stream: u32) -> Self {
        Self { stream, ..self.clone() }
    }

    /// The same team, on another worker of each rank.
    pub fn on_lane(&self, lane: u16) -> Self {
        Self { port: self.port.on_lane(lane), ..self.clone() }
    }

    /// A standard send to `peer`, for the caller to adjust and post through [`Team::port`].
    #[inline]
    pub fn outgoing(&self, peer: u32, data: Data) -> Outgoing {
        Outgoing::new(self.group.rank_at(peer), self.communicator.context + 1, self.tag(), data)
    }

    /// What matches messages from `peer`.
    #[inline]
    pub fn key(&self, peer: u32) -> Key {
        Key { context: self.communicator.context + 1, source: self.group.rank_at(peer), tag: self.tag() }
    }

    #[inline]
    fn tag(&self) -> u64 {
        u64::from(self.stream) << 32 | u64::from(self.sequence)
    }

    pub fn isend(&self, to: u32, data: Data) -> Request {
        self.port.send(self.outgoing(to, data))
    }

    /// A send that completes only once it has been received.
    pub fn issend(&self, to: u32, data: Data) -> Request {
        self.port.send(Outgoing { protocol: Protocol::Synchronous, ..self.outgoing(to, data) })
    }

    pub fn irecv(&self, from: u32) -> Request {
        self.port.receive(self.key(from))
    }

    /// What a receive got, or a task gave.
    #[inline]
    pub fn wait(&self, request: Request) -> impl Future<Output = Data> + '_ {
        self.port.wait_then(None, request, |received| received.data)
    }

    pub async fn wait_all(&self, requests: impl IntoIterator<Item = Request>) {
        for request in requests {
            self.wait(request).await;
        }
    }

    #[inline]
    pub fn send(&self, to: u32, data: Data) -> impl Future<Output = Data> + '_ {
        self.wait(self.isend(to, data))
    }

    #[inline]
    pub fn recv(&self, from: u32) -> impl Future<Output = Data> + '_ {
        self.wait(self.irecv(from))
    }

    /// Sends and receives at once.
    #[inline]
    pub fn send_recv(&self, to: u32, data: Data, from: u32) -> impl Future<Output = Data> + '_ {
        let receive = self.irecv(from);
        self.port.wait_then(Some(self.isend(to, data)), receive, |received| received.data)
    }

    /// Spends the time of a local copy.
    #[inline]
    pub fn copy(&self, bytes: u64) {
        self.port.process(Work::Copy, bytes, self.port.machine().host().copy);
    }

    /// Spends the time to copy `bytes` that lie in `blocks` separate places.
    #[inline]
    pub fn copy_blocks(&self, blocks: u32, bytes: u64) {
        self.port.work(Work::Copy, self.port.machine().host().block_overhead * blocks.into());
        self.copy(bytes);
    }

    /// Spends the time to copy a rank's own input into its output, which an in-place call saves.
    #[inline]
    pub fn copy_own(&self, call: &Call, bytes: u64) {
        if !call.in_place {
            self.copy(bytes);
        }
    }

    /// `lower ∘ higher`, at the cost of a reduction. `lower` comes from the lower ranks.
    #[inline]
    pub fn reduce(&self, call: &Call, lower: &Data, higher: Data) -> Data {
        self.port.process(Work::Reduce, higher.len(), self.port.machine().host().reduce);
        call.reduction.apply(lower, higher)
    }

    /// Puts rank `from`'s block into `all`. A length that this rank does not expect fails the run.
    #[inline]
    pub fn place(&self, blocks: &Blocks, all: &mut Data, from: u32, block: &Data) {
        self.expect_len(from, block, blocks.len(from));
        blocks.set(all, from, block);
    }

    #[inline]
    pub fn expect_len(&self, from: u32, data: &Data, expected: u64) {
        if data.len() != expected {
            self.report_counts(from, data.len(), expected);
        }
    }

    #[cold]
    fn report_counts(&self, from: u32, got: u64, expected: u64) {
        let (rank, from, call) = (self.port.rank(), self.group.rank_at(from), self.port.call());
        let problem =
            format!("in {call}, rank {rank} expects {expected} B from rank {from}, which sends {got} B");
        self.port.fail(Failure::Program(problem));
    }

    /// Runs a collective within this one, on this team, by the algorithm that the library picks for it.
    pub async fn run(&self, call: &Call, data: Data) -> Data {
        self.run_across(None, call, data).await
    }

    /// As [`Team::run`]. A caller that knows how many `nodes` the team lies on saves their counting.
    pub(crate) async fn run_across(&self, nodes: Option<u32>, call: &Call, data: Data) -> Data {
        match self.communicator.job.selector.choose_nested(self, call, nodes) {
            Ok(choice) => choice.run(self, call, data).await,
            Err(failure) => {
                self.port.fail(failure);
                pending().await
            }
        }
    }

    /// A value made once for all ranks of this collective, known by its type and `key`.
    pub fn shared<T: 'static>(&self, key: u32, make: impl FnOnce() -> T) -> Rc<T> {
        let found = self.with_entry(|entry| {
            entry
                .shared
                .iter()
                .filter(|(other, _)| *other == key)
                .find_map(|(_, value)| value.clone().downcast().ok())
        });
        found.unwrap_or_else(|| {
            let value = Rc::new(make());
            self.with_entry(|entry| entry.shared.push((key, value.clone())));
            value
        })
    }

    pub(super) fn with_entry<T>(&self, visit: impl FnOnce(&mut Entry) -> T) -> T {
        visit(self.communicator.ledger.borrow_mut().entry(self.sequence))
    }
}
