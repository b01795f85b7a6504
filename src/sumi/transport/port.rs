//! A worker's handle on the transport.

use std::cell::RefMut;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use futures_util::FutureExt;

use super::{Key, NONE, Outgoing, Request, State, Transport};
use crate::engine::Time;
use crate::network::{Machine, Rank};
use crate::sumi::observer::{Cause, Event};
use crate::sumi::{Data, Failure};

/// One worker of one rank: lane 0 is its CPU, and any other lane is a GPU channel.
#[derive(Clone)]
pub struct Port {
    transport: Rc<Transport>,
    rank: Rank,
    lane: u16,
}

/// What a finished request gives: a receive's message or a task's result. Empty for the others.
pub struct Received {
    pub source: Rank,
    pub tag: u64,
    pub data: Data,
}

/// What a probe sees of a message.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    pub source: Rank,
    pub tag: u64,
    pub bytes: u64,
}

impl Port {
    pub fn new(transport: Rc<Transport>, rank: Rank) -> Self {
        Self { transport, rank, lane: 0 }
    }

    /// Another worker of the same rank, whose messages flow independently of this one's.
    pub fn on_lane(&self, lane: u16) -> Self {
        self.state().open_lane(lane);
        Self { lane, ..self.clone() }
    }

    #[inline]
    pub fn rank(&self) -> Rank {
        self.rank
    }

    #[inline]
    pub fn lane(&self) -> u16 {
        self.lane
    }

    #[inline]
    pub fn machine(&self) -> &Machine {
        &self.transport.machine
    }

    /// The run's time, which this worker's clock may be ahead of.
    pub fn now(&self) -> Time {
        self.state().now
    }

    /// This worker's time, counting the work booked on it.
    #[inline]
    pub fn clock(&self) -> Time {
        self.state().clock(self.rank, self.lane)
    }

    #[inline]
    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.transport.state.borrow_mut()
    }

    /// Sends a message that a receive will match.
    pub fn send(&self, outgoing: Outgoing) -> Request {
        debug_assert!(outgoing.protocol.is_matched());
        Request(self.state().send(self.rank, self.lane, outgoing).1)
    }

    /// Starts a put, a get, or a leg to or from the switch. The first request completes when the
    /// last byte has left, and the second, with the data, when it has arrived.
    pub fn transfer(&self, outgoing: Outgoing) -> (Request, Request) {
        debug_assert!(!outgoing.protocol.is_matched());
        let mut state = self.state();
        let (message, left) = state.send(self.rank, self.lane, outgoing);
        let arrived = state.new_request(self.rank);
        state.pair(message, arrived);
        (Request(left), Request(arrived))
    }

    pub fn receive(&self, key: Key) -> Request {
        Request(self.state().receive(self.rank, self.lane, key))
    }

    /// The message that a receive with `key` would match now.
    pub fn probe(&self, key: Key) -> Option<Envelope> {
        let state = self.state();
        let entry = state.hosts[self.rank as usize].unexpected.find(&state.entries, &key)?;
        let message = &state.messages[state.entries.all[entry].id];
        Some(Envelope { source: message.key.source, tag: message.key.tag, bytes: message.data.len() })
    }

    /// Withdraws a receive that is still unmatched, which completes it. Says whether it did.
    pub fn cancel(&self, request: &Request) -> bool {
        let state = &mut *self.state();
        let posted = &mut state.hosts[self.rank as usize].posted;
        let Some(entry) = posted.iter(&state.entries).find(|&entry| state.entries.all[entry].id == request.0)
        else {
            return false;
        };
        posted.remove(&mut state.entries, entry);
        state.complete(request.0, Cause::Cancelled);
        true
    }

    /// Completes at `at`; if that is past, once every task that can run now has run.
    pub fn timer(&self, at: Time) -> Request {
        Request(self.state().timer(self.rank, at))
    }

    /// Completes when an announced envelope next arrives here, or any request but a timer completes.
    pub fn activity(&self) -> Request {
        Request(self.state().watch(self.rank))
    }

    /// A request that completes when any rank calls [`Port::release`] with its id.
    pub fn hold(&self) -> Request {
        Request(self.state().new_request(self.rank))
    }

    pub fn release(&self, held: u32) {
        self.state().complete(held, Cause::Rank(self.rank));
    }

    /// Runs `task` beside the rank's other tasks. It advances only while the rank makes progress.
    pub fn spawn(&self, task: impl Future<Output = Data> + 'static) -> Request {
        let (port, &Self { rank, lane, .. }) = (self.clone(), self);
        let request = self.state().new_request(rank);
        self.state().host(rank).background_tasks += 1;
        let child = self.transport.executor.spawn(Box::pin(task.then(async move |result| {
            // Lane 0 shares its clock with whoever waits for the task; a channel does not.
            if lane != 0 {
                port.settle().await;
            }
            let mut state = port.state();
            state.host(rank).background_tasks -= 1;
            state.attend(rank);
            state.hold_result(request, result);
            state.complete(request, Cause::Task(lane));
        })));
        self.tell(|| Event::Spawned { rank, lane, child, request });
        Request(request)
    }

    #[inline]
    pub fn is_done(&self, request: &Request) -> bool {
        self.state().requests[request.0].done
    }

    #[inline]
    pub fn wait(&self, request: Request) -> impl Future<Output = Received> + '_ {
        self.wait_then(None, request, |received| received)
    }

    /// Waits for `request` and its `companion`, and gives what `finish` makes of the former's result.
    /// Written without `async` to keep the future of every waiting rank small.
    #[inline]
    pub fn wait_then<'a, T>(
        &'a self,
        companion: Option<Request>,
        request: Request,
        finish: impl Fn(Received) -> T + 'a,
    ) -> impl Future<Output = T> + 'a {
        let (companion, request) = (companion.map_or(NONE, |companion| companion.0), request.0);
        poll_fn(move |_| {
            let mut state = self.state();
            if !state.is_done_or_awaited(request)
                || (companion != NONE && !state.is_done_or_awaited(companion))
            {
                return Poll::Pending;
            }
            drop(state);
            Poll::Ready(finish(self.take_with(companion, request)))
        })
    }

    #[inline(never)]
    fn take_with(&self, companion: u32, request: u32) -> Received {
        let mut state = self.state();
        if companion != NONE {
            self.take_from(&mut state, companion);
        }
        self.take_from(&mut state, request)
    }

    /// The position of the first of `requests` that is done, once one is. There must be some.
    pub fn first_done<'a>(
        &'a self,
        requests: impl IntoIterator<Item = &'a Request> + Clone + 'a,
    ) -> impl Future<Output = usize> + 'a {
        poll_fn(move |_| {
            let (mut state, task) = (self.state(), self.transport.executor.current());
            let done = requests.clone().into_iter().position(|request| state.requests[request.0].done);
            let waiter = if done.is_some() { NONE } else { task };
            requests.clone().into_iter().for_each(|request| state.requests[request.0].waiter = waiter);
            done.map_or(Poll::Pending, Poll::Ready)
        })
    }

    /// Uses up a request that is done.
    pub fn take(&self, request: Request) -> Received {
        self.take_with(NONE, request.0)
    }

    #[inline(always)]
    fn take_from(&self, state: &mut State, request: u32) -> Received {
        debug_assert!(state.requests[request].done);
        let &Self { rank, lane, .. } = self;
        state.tell(|state| (state.clock(rank, lane), Event::Waited { rank, lane, request }));
        state.requests.release(request);
        match state.requests[request].link {
            NONE => Received { source: Key::ANY_SOURCE, tag: Key::ANY_TAG, data: Data::EMPTY },
            message => {
                let (Key { source, tag, .. }, data) = state.take_message(message);
                Received { source, tag, data }
            }
        }
    }

    /// Lets an operation finish with nobody waiting for it.
    pub fn forget(&self, request: Request) {
        self.state().forget(request.0);
    }

    /// Stops the run as soon as the calling task next waits.
    pub fn fail(&self, failure: Failure) {
        self.state().fail(failure);
    }

    #[inline]
    pub fn has_failed(&self) -> bool {
        self.state().failure.is_some()
    }

    /// Tells the observer, if there is one, of an event at this worker's time.
    #[inline]
    pub fn tell<'a>(&self, event: impl FnOnce() -> Event<'a>) {
        self.state().tell(|state| (state.clock(self.rank, self.lane), event()));
    }
}
