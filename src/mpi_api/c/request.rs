//! The life of an `MPI_Request`.

use std::mem;
use std::rc::Rc;

use super::Process;
use super::abi::{Out, Status};
use super::error::{Result, require};
use super::handles::{Handle, RequestHandle};
use super::operation::{Ending, Kind, Operation, Posted};
use crate::mpi_api::Message;
use crate::sumi::transport::{self, Port};

pub struct Request {
    operation: Operation,
    is_persistent: bool,
    state: State,
}

enum State {
    Inactive,
    Running(Posted),
    /// Done, but not yet in the program's memory.
    Arrived(Option<Message>),
    Delivered(Status),
}

impl From<Option<Posted>> for State {
    fn from(posted: Option<Posted>) -> Self {
        posted.map_or(Self::Arrived(None), Self::Running)
    }
}

impl Request {
    /// For an operation that was posted by other means.
    pub fn running(operation: Operation, main: Option<transport::Request>) -> Self {
        Self {
            operation,
            is_persistent: false,
            state: main.map(|main| Posted { main, companion: None }).into(),
        }
    }

    pub fn is_active(&self) -> bool {
        !matches!(self.state, State::Inactive)
    }

    /// What it still waits for, if anything.
    pub fn awaited(&self, port: &Port) -> Option<&transport::Request> {
        let State::Running(Posted { main, companion }) = &self.state else {
            return None;
        };
        companion.iter().chain([main]).find(|request| !port.is_done(request))
    }

    /// Hands over what is under way, for the caller to wait for and then pass to [`Request::arrive`].
    #[inline]
    pub fn take_posted(&mut self) -> Option<Posted> {
        match mem::replace(&mut self.state, State::Arrived(None)) {
            State::Running(posted) => return Some(posted),
            other => self.state = other,
        }
        None
    }

    #[inline]
    pub fn arrive(&mut self, message: Option<Message>) {
        self.state = State::Arrived(message);
    }

    /// It must be done or inactive.
    pub fn deliver(&mut self, rank: &Process) -> Ending {
        if let Some(Posted { main, companion }) = self.take_posted() {
            companion.into_iter().for_each(|companion| drop(rank.world().take(companion)));
            self.arrive(Some(rank.world().take(main)));
        }
        let ending = match &mut self.state {
            State::Arrived(message) => self.operation.deliver(rank, message.take()),
            State::Delivered(status) => Ending::well(*status),
            _ => return Ending::well(Status::EMPTY),
        };
        self.state = State::Delivered(ending.status);
        ending
    }

    /// Only a receive can be withdrawn. Anything else goes on, as MPI allows.
    pub fn cancel(&self, port: &Port) {
        if let (Kind::Receive(_), State::Running(posted)) = (&self.operation.kind, &self.state) {
            port.cancel(&posted.main);
        }
    }
}

impl Process {
    pub(super) fn start(&self, operation: Operation) -> Result<RequestHandle> {
        let state = operation.start(self)?.into();
        Ok(self.requests.insert(Request { operation, is_persistent: false, state }))
    }

    pub(super) fn prepare(&self, mut operation: Operation) -> RequestHandle {
        // Persistent collectives match in the order in which they were made, and may start in any.
        if matches!(operation.kind, Kind::Collective(_) | Kind::Neighbours(_)) {
            operation.comm = Rc::new(operation.comm.twin());
        }
        self.requests.insert(Request { operation, is_persistent: true, state: State::Inactive })
    }

    pub(super) fn restart(&self, handle: RequestHandle) -> Result {
        let mut request = self.requests.get_mut(handle)?;
        require!(request.is_persistent, Request, "the request is not persistent");
        require!(!request.is_active(), Request, "the request is already active");
        request.state = request.operation.start(self)?.into();
        Ok(())
    }

    /// Ends a request that is done, inactive or null, as a successful wait does.
    pub(super) fn finish(&self, place: Out<RequestHandle>) -> Result<Ending> {
        let handle = place.get()?;
        if handle == RequestHandle::NULL {
            return Ok(Ending::well(Status::EMPTY));
        }
        let mut request = self.requests.get_mut(handle)?;
        let ending = request.deliver(self);
        request.state = State::Inactive;
        if !request.is_persistent {
            drop(request);
            self.requests.remove(handle)?;
            place.set(RequestHandle::NULL)?;
        }
        Ok(ending)
    }

    /// The operation goes on without its handle.
    pub(super) fn abandon(&self, handle: RequestHandle) -> Result {
        let mut request = self.requests.remove(handle)?;
        if !matches!(request.operation.kind, Kind::Send(..)) {
            self.orphans.borrow_mut().push(request);
        } else if let Some(posted) = request.take_posted() {
            self.world().port().forget(posted.main);
        }
        Ok(())
    }

    /// A program can learn that such a receive is done only through a later call, so each call
    /// ends with this. There is nobody to tell of an error.
    #[cold]
    pub(super) fn deliver_orphans(&self) {
        let is_done = |request: &mut Request| request.awaited(self.world().port()).is_none();
        for mut request in self.orphans.borrow_mut().extract_if(.., is_done) {
            request.deliver(self);
        }
    }
}
