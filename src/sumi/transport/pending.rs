//! Many requests, served in the order in which they finish, each in constant time.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::mem;
use std::task::Poll;

use rustc_hash::FxHashMap;

use super::request::Fate;
use super::{NONE, Port, Received, Request};
use crate::engine::TaskId;

/// Requests in flight, each with a token that tells its owner which it was.
pub struct Pending<T> {
    port: Port,
    id: u32,
    tokens: FxHashMap<u32, T>,
}

/// The transport's side of a [`Pending`].
pub(super) struct Finished {
    requests: VecDeque<u32>,
    waiter: TaskId,
}

impl Finished {
    /// Gives the task to wake.
    #[inline(never)]
    pub fn add(&mut self, request: u32) -> TaskId {
        self.requests.push_back(request);
        mem::replace(&mut self.waiter, NONE)
    }
}

impl<T> Pending<T> {
    pub fn new(port: &Port) -> Self {
        let id = port.state().pending_sets.insert(Finished { requests: VecDeque::new(), waiter: NONE });
        Self { port: port.clone(), id, tokens: FxHashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    pub fn add(&mut self, request: Request, token: T) {
        let mut state = self.port.state();
        let slot = &mut state.requests[request.0];
        (slot.fate, slot.waiter) = (Fate::InSet, self.id);
        if slot.done {
            state.pending_sets[self.id].add(request.0);
        }
        self.tokens.insert(request.0, token);
    }

    /// The next request to finish, or `None` if none is left.
    pub fn next_done(&mut self) -> impl Future<Output = Option<(T, Received)>> + '_ {
        poll_fn(|_| {
            let mut state = self.port.state();
            if let Some(request) = state.pending_sets[self.id].requests.pop_front() {
                drop(state);
                return Poll::Ready(self.tokens.remove(&request).zip(Some(self.port.take(Request(request)))));
            }
            if self.tokens.is_empty() {
                return Poll::Ready(None);
            }
            state.pending_sets[self.id].waiter = state.executor.current();
            Poll::Pending
        })
    }
}

impl<T> Drop for Pending<T> {
    fn drop(&mut self) {
        let mut state = self.port.state();
        let mut unfinished: Vec<u32> = self.tokens.keys().copied().collect();
        unfinished.sort_unstable();
        unfinished.into_iter().for_each(|request| state.forget(request));
        state.pending_sets.release(self.id);
    }
}
