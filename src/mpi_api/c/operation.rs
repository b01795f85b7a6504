//! Sends, receives and collectives, described once and then run blocking, started, or kept for later.

use std::collections::VecDeque;
use std::rc::Rc;
use std::slice;

use smallvec::SmallVec;

use super::Process;
use super::abi::{Out, Status, Target};
use super::buffer::{Buffer, pack, unpack};
use super::comm::Comm;
use super::error::{Class, Result, require};
use super::handles::CommHandle;
use super::process::Awaited;
use crate::mpi_api::{Message, Neighbour, PackedComm};
use crate::sumi::transport::{Protocol, Request};
use crate::sumi::{Call, Data};

pub type Buffers = SmallVec<Buffer, 1>;

pub struct Operation {
    pub comm: Rc<Comm>,
    /// The handle that the program knew the communicator by.
    handle: CommHandle,
    pub kind: Kind,
}

pub enum Kind {
    Send(Transfer, Mode),
    Receive(Transfer),
    /// A send and a receive at once.
    Exchange(Box<[Transfer; 2]>),
    Collective(Box<Collective>),
    Neighbours(Box<Neighbours>),
    /// The messages by which ranks agree on a new communicator.
    Agreement,
}

/// One end of a message, in the terms of the packed communicator.
pub struct Transfer {
    pub buffer: Buffer,
    /// `None` for `MPI_PROC_NULL`.
    pub peer: Option<u32>,
    pub tag: u32,
}

#[derive(Clone, Copy)]
pub enum Mode {
    Standard,
    Synchronous,
    Buffered,
}

/// Buffers whose bytes do not move may be left out.
pub struct Collective {
    pub call: Call,
    pub input: Buffers,
    pub output: Buffers,
}

#[derive(Default)]
pub struct Neighbours {
    pub sends: Vec<(Neighbour, Buffer)>,
    pub sources: Vec<Neighbour>,
    pub output: Vec<Buffer>,
}

/// What `MPI_Buffer_attach` was given. Messages are held as packed data, so it is never written to.
pub struct SendBuffer {
    pub address: Target,
    pub size: i64,
    pub in_flight: VecDeque<Request>,
}

/// An operation under way. Its result is that of `main`.
pub struct Posted {
    pub main: Request,
    pub companion: Option<Request>,
}

/// How an operation ended.
pub struct Ending {
    pub status: Status,
    pub result: Result,
}

impl Ending {
    #[inline]
    pub fn well(status: Status) -> Self {
        Self { status, result: Ok(()) }
    }

    #[inline]
    pub fn report(self, status: Out<Status>) -> Result {
        status.report(self.status);
        self.result
    }
}

impl Collective {
    fn packed_input(&self, comm: &PackedComm) -> Data {
        if self.input.is_empty() { self.call.sized_input(comm.rank()) } else { pack(&self.input) }
    }

    /// For the rank's task to run, as soon as the rank has left its stack.
    #[expect(clippy::boxed_local, reason = "the box is freed before the wait")]
    pub fn perform(self: Box<Self>, rank: &Process, comm: &Comm) -> impl Future<Output = ()> {
        let (data, Self { call, output, .. }) = (self.packed_input(&comm.packed), *self);
        async move {
            let result = comm.packed.collective(&call, data).await;
            if !output.is_empty() {
                rank.enter();
                unpack(&result, &output);
            }
        }
    }
}

impl Operation {
    /// `comm` must be the communicator that the rank looked up last.
    #[inline]
    pub fn new(rank: &Process, comm: Rc<Comm>, kind: Kind) -> Self {
        Self { comm, handle: rank.blamed.get(), kind }
    }

    /// Runs it as a blocking call.
    pub fn perform(self, rank: &Process) -> Ending {
        if let Kind::Collective(collective) = self.kind {
            rank.suspend(Awaited::Collective(self.comm, collective));
            return Ending::well(Status::EMPTY);
        }
        let posted = rank.off_stack(|| {
            rank.world().port().enter(rank.call.get());
            self.post(rank)
        });
        match posted {
            Ok(posted) => self.deliver(rank, rank.end_blocking_call(posted)),
            Err(error) => {
                rank.end_blocking_call(None);
                Ending { status: Status::EMPTY, result: Err(error) }
            }
        }
    }

    /// Runs it as a non-blocking call. `None` means that it is already done.
    #[inline]
    pub fn start(&self, rank: &Process) -> Result<Option<Posted>> {
        match self.kind {
            // A collective enters its call by itself.
            Kind::Collective(_) => self.post(rank),
            _ => rank.world().call(rank.call.get(), || self.post(rank)),
        }
    }

    fn post(&self, rank: &Process) -> Result<Option<Posted>> {
        let packed = &self.comm.packed;
        let receive = |from: &Transfer| Some(packed.post_receive(from.peer?, from.tag));
        let send = |to: &Transfer, protocol| {
            Some(packed.post_send(to.peer?, to.tag, pack(slice::from_ref(&to.buffer)), protocol))
        };
        let (main, companion) = match &self.kind {
            Kind::Send(to, Mode::Standard) => (send(to, Protocol::Standard), None),
            Kind::Send(to, Mode::Synchronous) => (send(to, Protocol::Synchronous), None),
            Kind::Send(Transfer { peer: None, .. }, Mode::Buffered) => (None, None),
            Kind::Send(to, Mode::Buffered) => {
                rank.send_buffered(to.buffer.bytes(), || send(to, Protocol::Standard))?;
                (None, None)
            }
            Kind::Receive(from) => (receive(from), None),
            Kind::Exchange(ends) => match (receive(&ends[1]), send(&ends[0], Protocol::Standard)) {
                (None, sent) => (sent, None),
                both => both,
            },
            Kind::Collective(it) => {
                (Some(packed.start_collective(it.call.clone(), it.packed_input(packed))), None)
            }
            Kind::Agreement => (Some(packed.start_agreement(rank.call.get())), None),
            Kind::Neighbours(it) => {
                let sends = it.sends.iter().map(|(to, buffer)| (*to, pack(slice::from_ref(buffer))));
                let receives = it.sources.iter().copied().zip(it.output.iter().map(Buffer::bytes));
                (Some(self.comm.neighbourhood().post_neighbours(sends, receives)), None)
            }
        };
        Ok(main.map(|main| Posted { main, companion }))
    }

    /// Puts the result, which is in the world communicator's terms, in the program's memory.
    #[inline]
    pub fn deliver(&self, rank: &Process, message: Option<Message>) -> Ending {
        match (&self.kind, message) {
            (Kind::Receive(from), message) => return self.receive(rank, from, message),
            (Kind::Exchange(ends), message) => return self.receive(rank, &ends[1], message),
            (Kind::Collective(it), Some(message)) => unpack(&message.data, &it.output),
            (Kind::Neighbours(it), Some(message)) => unpack(&message.data, &it.output),
            _ => {}
        }
        Ending::well(Status::EMPTY)
    }

    fn receive(&self, rank: &Process, from: &Transfer, message: Option<Message>) -> Ending {
        let Some(Message { status, data }) = from.peer.and(message) else {
            return Ending::well(Status::FROM_NOBODY);
        };
        let world = rank.world().group();
        let sender = (status.source < world.size()).then(|| world.rank_at(status.source));
        let Some(sender) = sender.and_then(|sender| self.comm.packed.group().position_of(sender)) else {
            // Only a receive that was withdrawn ends with no sender.
            let mut status = Status::EMPTY;
            status.cancelled = 1;
            return Ending::well(status);
        };
        unpack(&data, slice::from_ref(&from.buffer));
        let (source, sent, room) = (self.comm.rank_of_peer(sender), status.bytes, from.buffer.bytes());
        let mut ending = Ending::well(Status::new(source, status.tag as i32, sent.min(room)));
        if sent > room {
            rank.blamed.set(self.handle);
            let problem = format!(
                "rank {source} sent {sent} B with tag {}, but there is room for {room} B",
                status.tag
            );
            ending.result = Err(Class::Truncate.because(problem));
        }
        ending
    }
}

impl Process {
    pub(super) fn end_blocking_call(&self, posted: Option<Posted>) -> Option<Message> {
        let Some(Posted { main, companion }) = posted else {
            self.block_on(self.world().return_from_call());
            return None;
        };
        Some(self.block_on(self.world().complete_call(companion, main)))
    }

    fn send_buffered(&self, bytes: u64, send: impl FnOnce() -> Option<Request>) -> Result {
        let (port, mut attached) = (self.world().port(), self.objects().send_buffer.borrow_mut());
        let Some(SendBuffer { size, in_flight, .. }) = &mut *attached else {
            return Err(Class::Buffer.because("no buffer has been attached"));
        };
        require!(bytes <= *size as u64, Buffer, "{bytes} B do not fit in the attached buffer of {size} B");
        while in_flight.front().is_some_and(|oldest| port.is_done(oldest)) {
            in_flight.pop_front().into_iter().for_each(|sent| port.forget(sent));
        }
        self.world().copy(bytes);
        in_flight.extend(send());
        Ok(())
    }
}
