//! The communicator that Rust skeletons hold: point-to-point calls, time and new communicators.

use bytemuck::Pod;

use super::typed::{Delivery, narrow};
use super::{ANY_SOURCE, ANY_TAG, Buffer, PackedComm, Request, Status};
use crate::engine::Time;
use crate::sumi::{Buffers, Data};

/// One rank's handle on a communicator.
///
/// A call that breaks MPI's rules stops the run with the rank and the reason, so none returns an
/// error. A receive gives whatever was sent: nothing, if that was a [`Buffer::null`]. Where a call
/// takes a source or a tag, `None` is the wildcard.
#[derive(Clone)]
pub struct Comm(PackedComm);

impl From<PackedComm> for Comm {
    fn from(packed: PackedComm) -> Self {
        Self(packed)
    }
}

impl Comm {
    pub(super) fn packed(&self) -> &PackedComm {
        &self.0
    }

    pub fn rank(&self) -> usize {
        self.0.rank() as usize
    }

    pub fn size(&self) -> usize {
        self.0.size() as usize
    }

    /// The index of the node that this rank runs on.
    pub fn node(&self) -> usize {
        self.0.port().machine().node_of(self.0.port().rank()) as usize
    }

    /// False under `payload: false`, where every value that a rank receives is zero.
    pub fn moves_payload(&self) -> bool {
        self.0.moves_payload()
    }

    /// `MPI_Wtime`: this rank's time since the run began.
    pub fn now(&self) -> Time {
        self.0.now()
    }

    /// Spends `duration` outside MPI. Nothing else that a skeleton computes takes simulated time.
    pub async fn compute(&self, duration: Time) {
        self.0.compute(duration).await;
    }

    /// `MPI_Abort`: stops the run, which reports this rank and `reason`.
    pub async fn abort<T: 'static>(&self, reason: impl std::fmt::Display) -> T {
        self.0.abort(reason).await
    }

    /// `MPI_Comm_split`. A rank with no `colour` gets no communicator.
    pub async fn split(&self, colour: Option<usize>, key: i64) -> Option<Self> {
        self.0.split(colour.map(narrow), key).await.map(Self)
    }

    /// `MPI_Comm_dup`.
    pub async fn dup(&self) -> Self {
        Self(self.0.dup().await)
    }

    pub async fn send<'v, T: Pod>(&self, values: impl Into<Buffer<'v, T>>, to: usize, tag: u32) {
        self.0.send(narrow(to), tag, self.pack(values)).await;
    }

    /// `MPI_Ssend`: returns only once the message has been received.
    pub async fn ssend<'v, T: Pod>(&self, values: impl Into<Buffer<'v, T>>, to: usize, tag: u32) {
        self.0.ssend(narrow(to), tag, self.pack(values)).await;
    }

    pub async fn recv<T: Pod>(
        &self,
        from: impl Into<Option<usize>>,
        tag: impl Into<Option<u32>>,
    ) -> (Vec<T>, Status) {
        let message = self.0.recv(source(from), tag.into().unwrap_or(ANY_TAG)).await;
        (self.delivery().values(&message.data), message.status)
    }

    /// `MPI_Sendrecv`, with one tag for both.
    pub async fn sendrecv<'v, T: Pod>(
        &self,
        values: impl Into<Buffer<'v, T>>,
        to: usize,
        from: usize,
        tag: u32,
    ) -> Vec<T> {
        let message = self.0.sendrecv((narrow(to), tag), self.pack(values), (narrow(from), tag)).await;
        self.delivery().values(&message.data)
    }

    pub fn isend<'v, T: Pod>(&self, values: impl Into<Buffer<'v, T>>, to: usize, tag: u32) -> Request<T> {
        Request::new(&self.0, self.0.isend(narrow(to), tag, self.pack(values)), self.delivery())
    }

    pub fn issend<'v, T: Pod>(&self, values: impl Into<Buffer<'v, T>>, to: usize, tag: u32) -> Request<T> {
        Request::new(&self.0, self.0.issend(narrow(to), tag, self.pack(values)), self.delivery())
    }

    pub fn irecv<T: Pod>(&self, from: impl Into<Option<usize>>, tag: impl Into<Option<u32>>) -> Request<T> {
        Request::new(&self.0, self.0.irecv(source(from), tag.into().unwrap_or(ANY_TAG)), self.delivery())
    }

    /// `MPI_Probe`: waits for a message, and leaves it to be received.
    pub async fn probe(&self, from: impl Into<Option<usize>>, tag: impl Into<Option<u32>>) -> Status {
        self.0.probe(source(from), tag.into().unwrap_or(ANY_TAG)).await
    }

    /// `MPI_Iprobe`. A loop of them moves time on.
    pub async fn iprobe(
        &self,
        from: impl Into<Option<usize>>,
        tag: impl Into<Option<u32>>,
    ) -> Option<Status> {
        self.0.iprobe(source(from), tag.into().unwrap_or(ANY_TAG)).await
    }

    fn pack<'v, T: Pod>(&self, values: impl Into<Buffer<'v, T>>) -> Data {
        values.into().pack(self.0.moves_payload())
    }

    /// With payload off, a receiver cannot tell real buffers from null ones, and gets zeros for both.
    fn delivery(&self) -> Delivery {
        Delivery::plain(if self.0.moves_payload() { Buffers::Null } else { Buffers::Real })
    }
}

fn source(from: impl Into<Option<usize>>) -> u32 {
    from.into().map_or(ANY_SOURCE, narrow)
}
