//! Runs stackless tasks one at a time, in the order in which they are woken.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::pin::Pin;
use std::task::{Context, Waker};

use super::Slab;

/// A boxed future that stays on its thread.
pub type LocalFuture<'a, T = ()> = Pin<Box<dyn Future<Output = T> + 'a>>;

pub type TaskId = u32;

/// Tasks are woken by id rather than through a `Waker`, which saves an allocation for each task and
/// an atomic operation for each wait. They must tolerate being polled early.
#[derive(Default)]
pub struct Executor {
    tasks: RefCell<Slab<Option<LocalFuture<'static>>>>,
    ready: RefCell<VecDeque<TaskId>>,
    current: Cell<TaskId>,
}

impl Executor {
    pub fn spawn(&self, task: LocalFuture<'static>) -> TaskId {
        let id = self.tasks.borrow_mut().insert(Some(task));
        self.wake(id);
        id
    }

    #[inline(always)]
    pub fn wake(&self, task: TaskId) {
        self.ready.borrow_mut().push_back(task);
    }

    /// The task that is being polled.
    #[inline]
    pub fn current(&self) -> TaskId {
        self.current.get()
    }

    #[inline]
    pub fn has_ready(&self) -> bool {
        !self.ready.borrow().is_empty()
    }

    /// Polls the task that was woken first, and gives its id if that was its end.
    #[inline]
    pub fn run_one(&self) -> Option<TaskId> {
        let id = self.ready.borrow_mut().pop_front()?;
        // The task leaves its slot while it runs, so that it can spawn others.
        let mut task = self.tasks.borrow_mut()[id].take()?;
        self.current.set(id);
        if task.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {
            self.tasks.borrow_mut()[id] = Some(task);
            return None;
        }
        self.tasks.borrow_mut().release(id);
        Some(id)
    }

    /// Drops every unfinished task. Tasks refer to their executor, so they would otherwise leak.
    pub fn clear(&self) {
        drop(self.tasks.take());
        self.ready.take();
    }
}
