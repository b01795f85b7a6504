//! What the members of one communicator share.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Job;
use super::ledger::Ledger;
use crate::sumi::observer::Event;
use crate::sumi::transport::Port;
use crate::sumi::{Failure, Group};

pub struct Communicator {
    pub job: Rc<Job>,
    pub group: Group,
    /// The context of the program's messages; the next one is that of the collectives'.
    pub context: u32,
    pub(super) ledger: RefCell<Ledger>,
    /// Children that some of their members have yet to ask for, and how many those are.
    derived: RefCell<FxHashMap<u64, (Rc<Communicator>, u32)>>,
    cache: RefCell<FxHashMap<(TypeId, u64), Rc<dyn Any>>>,
}

impl Communicator {
    /// `port` is that of whichever member gets here first.
    pub fn new(job: Rc<Job>, group: Group, port: &Port) -> Rc<Self> {
        let context = job.new_contexts();
        port.tell(|| Event::CommunicatorMade { context, group: &group });
        let ledger = RefCell::new(Ledger::new(group.size()));
        let (derived, cache) = Default::default();
        let communicator = Rc::new(Self { job, group, context, ledger, derived, cache });
        communicator.job.register(&communicator);
        communicator
    }

    /// The one child known by `key`, for each of its members to ask for once.
    pub(super) fn derive(&self, key: u64, group: impl FnOnce() -> Group, port: &Port) -> Rc<Self> {
        let mut derived = self.derived.borrow_mut();
        let (child, asked) =
            derived.entry(key).or_insert_with(|| (Self::new(self.job.clone(), group(), port), 0));
        let child = child.clone();
        *asked += 1;
        if *asked == child.group.size() {
            derived.remove(&key);
        }
        child
    }

    /// A value that is worked out once for all members and calls, known by its type and `key`.
    pub fn cached<T: 'static>(&self, key: u64, make: impl FnOnce() -> T) -> Rc<T> {
        let key = (TypeId::of::<T>(), key);
        let found = self.cache.borrow().get(&key).and_then(|value| value.clone().downcast().ok());
        found.unwrap_or_else(|| {
            let value = Rc::new(make());
            self.cache.borrow_mut().insert(key, value.clone());
            value
        })
    }

    pub(super) fn abandoned_collective(&self) -> Option<Failure> {
        self.ledger.borrow().abandoned(&self.group)
    }
}

impl Drop for Communicator {
    fn drop(&mut self) {
        if let Some(failure) = self.abandoned_collective() {
            self.job.note_abandoned(failure);
        }
    }
}
