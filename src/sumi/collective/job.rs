//! The library's state for one set of ranks that run one program.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use super::{Communicator, Fallback, Op};
use crate::sumi::{Choice, Failure, NullBuffers, Selector};

pub struct Job {
    pub selector: Arc<Selector>,
    pub null_buffers: NullBuffers,
    /// Whether real buffers' bytes travel.
    pub payload: bool,
    /// Whether no rank will probe or receive from any source, which saves an event for each message.
    pub names_sources: Cell<bool>,
    pub(crate) kernels: crate::sumi::nccl::Queues,
    next_context: Cell<u32>,
    communicators: RefCell<Vec<Weak<Communicator>>>,
    abandoned: RefCell<Option<Failure>>,
    usage: RefCell<Vec<Usage>>,
}

/// One way in which a run's collectives were served.
#[derive(Clone)]
pub struct Usage {
    pub op: Op,
    pub choice: Choice,
    /// Set if null buffers made it run as another op.
    pub fallback: Option<Fallback>,
    /// Each collective counts once, however many ranks it has.
    pub calls: u64,
}

impl Job {
    pub fn new(selector: Arc<Selector>, null_buffers: NullBuffers, payload: bool) -> Rc<Self> {
        Rc::new(Self {
            selector,
            null_buffers,
            payload,
            names_sources: Cell::new(false),
            kernels: Default::default(),
            next_context: Cell::new(0),
            communicators: RefCell::default(),
            abandoned: RefCell::default(),
            usage: RefCell::default(),
        })
    }

    /// Each communicator has two contexts: one for the program's messages, one for its collectives'.
    pub(super) fn new_contexts(&self) -> u32 {
        self.next_context.replace(self.next_context.get().wrapping_add(2))
    }

    pub(super) fn register(&self, communicator: &Rc<Communicator>) {
        let mut communicators = self.communicators.borrow_mut();
        if communicators.len() == communicators.capacity() {
            communicators.retain(|communicator| communicator.strong_count() > 0);
        }
        communicators.push(Rc::downgrade(communicator));
    }

    pub(super) fn note_abandoned(&self, failure: Failure) {
        self.abandoned.borrow_mut().get_or_insert(failure);
    }

    pub(super) fn count_use(&self, op: Op, choice: &Choice, fallback: Option<Fallback>) {
        let mut usage = self.usage.borrow_mut();
        match usage
            .iter_mut()
            .find(|used| used.op == op && used.fallback == fallback && used.choice.is_same_as(choice))
        {
            Some(used) => used.calls += 1,
            None => usage.push(Usage { op, choice: choice.clone(), fallback, calls: 1 }),
        }
    }

    /// Gives one call that the algorithm `name` is serving a note for the results.
    pub(crate) fn annotate_use(&self, name: &str, note: String) {
        let mut usage = self.usage.borrow_mut();
        let is_plain = |used: &&mut Usage| used.choice.name() == name && used.choice.fallback().is_none();
        let Some(used) = usage.iter_mut().find(is_plain) else {
            return;
        };
        used.calls -= 1;
        let Usage { op, choice, fallback, .. } = used.clone();
        usage.retain(|used| used.calls > 0);
        drop(usage);
        self.count_use(op, &choice.as_fallback(note), fallback);
    }

    /// The algorithms used, in order of first use; or a collective that only some ranks called.
    pub fn conclude(&self) -> Result<Vec<Usage>, Failure> {
        let communicators = self.communicators.take();
        let mut living = communicators.iter().filter_map(Weak::upgrade);
        match self
            .abandoned
            .take()
            .or_else(|| living.find_map(|communicator| communicator.abandoned_collective()))
        {
            Some(failure) => Err(failure),
            None => Ok(self.usage.take()),
        }
    }
}
