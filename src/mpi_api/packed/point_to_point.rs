//! Sends, receives and probes.

use super::PackedComm;
use crate::sumi::transport::{Envelope, Key, Outgoing, Protocol, Received, Request};
use crate::sumi::{Data, Library, nccl};

/// As a source or a tag: match any.
pub const ANY_SOURCE: u32 = u32::MAX;
pub const ANY_TAG: u32 = u32::MAX;

/// Where a message came from, as a rank of its communicator, and how long it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub source: u32,
    pub tag: u32,
    pub bytes: u64,
}

/// What a finished request gives. Only a receive's status means anything.
pub struct Message {
    pub status: Status,
    pub data: Data,
}

impl PackedComm {
    /// Promises, before any send, that no rank of the job will probe or receive from any source.
    pub fn promise_named_sources(&self) {
        self.member.communicator.job.names_sources.set(true);
    }

    /// Posts a send within a call that the caller has entered.
    pub fn post_send(&self, to: u32, tag: u32, data: Data, protocol: Protocol) -> Request {
        if let Err(problem) = self.check_rank("destination", to) {
            return self.refuse(problem);
        }
        if tag == ANY_TAG {
            return self.refuse("a send cannot have a wildcard tag");
        }
        let outgoing =
            Outgoing::new(self.group().rank_at(to), self.member.communicator.context, tag.into(), data);
        let announced = !self.member.communicator.job.names_sources.get();
        let outgoing = Outgoing { protocol, announced, ..outgoing };
        if self.member.communicator.job.selector.library() == Library::Nccl {
            return self.port().send(nccl::launch_send(&self.member, outgoing));
        }
        self.port().send(outgoing)
    }

    /// Posts a receive, of any length, within a call that the caller has entered.
    pub fn post_receive(&self, from: u32, tag: u32) -> Request {
        match self.key(from, tag) {
            Ok(key) => self.port().receive(key),
            Err(problem) => self.refuse(problem),
        }
    }

    pub fn isend(&self, to: u32, tag: u32, data: Data) -> Request {
        self.call("MPI_Isend", || self.post_send(to, tag, data, Protocol::Standard))
    }

    pub fn issend(&self, to: u32, tag: u32, data: Data) -> Request {
        self.call("MPI_Issend", || self.post_send(to, tag, data, Protocol::Synchronous))
    }

    pub fn irecv(&self, from: u32, tag: u32) -> Request {
        self.call("MPI_Irecv", || self.post_receive(from, tag))
    }

    pub fn send(&self, to: u32, tag: u32, data: Data) -> impl Future<Output = Message> + '_ {
        self.port().enter("MPI_Send");
        self.complete_call(None, self.post_send(to, tag, data, Protocol::Standard))
    }

    pub fn ssend(&self, to: u32, tag: u32, data: Data) -> impl Future<Output = Message> + '_ {
        self.port().enter("MPI_Ssend");
        self.complete_call(None, self.post_send(to, tag, data, Protocol::Synchronous))
    }

    pub fn recv(&self, from: u32, tag: u32) -> impl Future<Output = Message> + '_ {
        self.port().enter("MPI_Recv");
        self.complete_call(None, self.post_receive(from, tag))
    }

    /// `to` and `from` are each a rank and a tag.
    pub fn sendrecv(
        &self,
        to: (u32, u32),
        data: Data,
        from: (u32, u32),
    ) -> impl Future<Output = Message> + '_ {
        self.port().enter("MPI_Sendrecv");
        let receive = self.post_receive(from.0, from.1);
        self.complete_call(Some(self.post_send(to.0, to.1, data, Protocol::Standard)), receive)
    }

    /// Waits for a message that a receive would match, and leaves it where it is.
    pub async fn probe(&self, from: u32, tag: u32) -> Status {
        self.port().enter("MPI_Probe");
        self.port().settle().await;
        loop {
            if let Some(status) = self.peek(from, tag) {
                self.return_from_call().await;
                return status;
            }
            self.port().wait(self.port().activity()).await;
        }
    }

    pub async fn iprobe(&self, from: u32, tag: u32) -> Option<Status> {
        self.poll("MPI_Iprobe", || self.peek(from, tag)).await
    }

    fn peek(&self, from: u32, tag: u32) -> Option<Status> {
        let key = self.key(from, tag).map_err(|problem| self.port().forget(self.refuse(problem))).ok()?;
        self.port().probe(key).map(|envelope| self.status(envelope))
    }

    #[inline(always)]
    fn key(&self, from: u32, tag: u32) -> Result<Key, String> {
        let source = match from {
            ANY_SOURCE => Key::ANY_SOURCE,
            _ => self.check_rank("source", from).map(|()| self.group().rank_at(from))?,
        };
        let tag = if tag == ANY_TAG { Key::ANY_TAG } else { tag.into() };
        Ok(Key { context: self.member.communicator.context, source, tag })
    }

    #[inline(always)]
    fn status(&self, Envelope { source, tag, bytes }: Envelope) -> Status {
        Status { source: self.group().position_of(source).unwrap_or(ANY_SOURCE), tag: tag as u32, bytes }
    }

    /// Puts the result of a request made on this communicator in its terms.
    pub fn message(&self, Received { source, tag, data }: Received) -> Message {
        Message { status: self.status(Envelope { source, tag, bytes: data.len() }), data }
    }
}
