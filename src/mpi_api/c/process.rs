//! One rank of a C program: its stack, its objects, and how its calls wait.
//!
//! A call that must wait hands its future to the rank's task, which polls it from the simulator's
//! stack. So however many messages a call takes, the rank's stack and globals are needed only once.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ffi::c_int;
use std::fmt::Display;
use std::io::{self, Write};
use std::rc::{Rc, Weak};
use std::{mem, ptr};

use corosensei::stack::Stack;
use corosensei::{Coroutine, Yielder};
use futures_util::FutureExt;

use super::calls::{Hints, Keyval};
use super::clock::Clock;
use super::comm::{Comm, Handler};
use super::datatype::Datatype;
use super::error::{Error, Result};
use super::handles::{
    CommHandle, GroupHandle, HandlerHandle, InfoHandle, MessageHandle, OpHandle, RequestHandle, Table,
    TypeHandle,
};
use super::operation::{Collective, SendBuffer};
use super::operators::UserOperator;
use super::request::Request;
use super::{Exit, Job};
use crate::engine::LocalFuture;
use crate::mpi_api::PackedComm;
use crate::sumi::{Group, transport};

/// What a rank is beyond MPI: its code and its globals.
pub trait Host {
    /// Puts the rank's globals in place. Any of its code may follow.
    fn enter(&self);
    /// Runs the program, and ends with [`Process::exit`].
    fn main(&self) -> !;
    /// The rank has left its stack for now.
    fn leave(&self);
}

thread_local! {
    /// The rank whose code runs. C calls carry no context, so they find it here.
    static CURRENT: Cell<*const Process> = const { Cell::new(ptr::null()) };
}

/// Why a rank leaves its stack.
pub(super) enum Awaited {
    Future(LocalFuture<'static>),
    /// A collective wakes its rank often, so the task holds its future itself.
    Collective(Rc<Comm>, Box<Collective>),
    /// The rank will never run again.
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Started,
    Initialized,
    Finalized,
}

pub struct Process {
    host: Box<dyn Host>,
    pub(super) itself: Weak<Self>,
    pub(super) job: Rc<Job>,
    /// Null unless the rank is running on its own stack.
    yielder: Cell<*const Yielder<(), Awaited>>,
    pub(super) stage: Cell<Stage>,
    /// The MPI call that the rank is in, and the communicator that answers for its errors.
    pub(super) call: Cell<&'static str>,
    pub(super) blamed: Cell<CommHandle>,
    pub(super) clock: Clock,
    pub(super) world_comm: Rc<Comm>,
    pub(super) requests: Table<RequestHandle, Request>,
    /// Receives that the program freed while they were under way.
    pub(super) orphans: RefCell<Vec<Request>>,
    objects: OnceCell<Box<Objects>>,
}

/// What many programs never make.
#[derive(Default)]
pub(super) struct Objects {
    pub self_comm: OnceCell<Rc<Comm>>,
    pub comms: Table<CommHandle, Rc<Comm>>,
    pub groups: Table<GroupHandle, Group>,
    pub datatypes: Table<TypeHandle, Rc<Datatype>>,
    /// New names for predefined datatypes, which all ranks share.
    pub type_names: RefCell<BTreeMap<usize, String>>,
    pub operators: Table<OpHandle, UserOperator>,
    pub messages: Table<MessageHandle, (Rc<Comm>, transport::Request)>,
    pub infos: Table<InfoHandle, Hints>,
    pub handlers: Table<HandlerHandle, Handler>,
    pub keyvals: RefCell<Vec<Keyval>>,
    pub send_buffer: RefCell<Option<SendBuffer>>,
    pub thread_level: Cell<c_int>,
}

/// C frames cannot be unwound, so a stack that is still in use is just given up.
struct Thread<S: Stack>(Coroutine<(), Awaited, (), S>);

impl<S: Stack> Drop for Thread<S> {
    fn drop(&mut self) {
        // SAFETY: nothing refers to the stack any more. What it owns is leaked.
        unsafe { self.0.force_reset() };
    }
}

impl Process {
    /// The task of one rank.
    pub async fn run(job: Rc<Job>, world: PackedComm, host: Box<dyn Host>, stack: impl Stack + 'static) {
        let process = Rc::new_cyclic(|itself| Self {
            host,
            itself: itself.clone(),
            job,
            yielder: Cell::new(ptr::null()),
            stage: Cell::new(Stage::Started),
            call: Cell::new(""),
            blamed: Cell::new(CommHandle::WORLD),
            clock: Clock::default(),
            world_comm: Rc::new(Comm::new(world)),
            requests: Table::default(),
            orphans: RefCell::default(),
            objects: OnceCell::new(),
        });
        let mut thread = Thread(Coroutine::with_stack(stack, |yielder, ()| {
            Self::with_current(|process| {
                process.resumed(yielder, 0);
                process.host.main()
            })
        }));
        loop {
            process.enter();
            let step = thread.0.resume(());
            process.host.leave();
            match step.as_yield() {
                Some(Awaited::Future(future)) => future.await,
                Some(Awaited::Collective(comm, collective)) => collective.perform(&process, &comm).await,
                Some(Awaited::End) | None => return,
            }
        }
    }

    /// Makes this the rank whose code runs.
    #[inline]
    pub(super) fn enter(&self) {
        CURRENT.set(self);
        self.host.enter();
    }

    /// For functions that a program calls.
    #[inline]
    pub fn with_current<T>(action: impl FnOnce(&Self) -> T) -> T {
        // SAFETY: a process does not move, and clears the pointer when it is dropped.
        action(unsafe { CURRENT.get().as_ref() }.expect("only a rank's own thread may call collsim"))
    }

    #[inline]
    pub(super) fn world(&self) -> &PackedComm {
        &self.world_comm.packed
    }

    /// False until the rank first needs its [`Objects`].
    pub(super) fn has_objects(&self) -> bool {
        self.objects.get().is_some()
    }

    pub(super) fn objects(&self) -> &Objects {
        self.objects.get_or_init(Box::default)
    }

    /// False within a reduction operator, which runs on the simulator's stack.
    #[inline]
    pub(super) fn can_wait(&self) -> bool {
        !self.yielder.get().is_null()
    }

    /// Other ranks run meanwhile, so `future` must not touch the program's memory.
    #[inline]
    pub(super) fn block_on<T>(&self, future: impl Future<Output = T>) -> T {
        let mut output = None;
        // On the heap, ranks' futures lie close together. On their stacks, each wake-up would miss the TLB.
        let future: LocalFuture<'_> = Box::pin(future.map(|value| output = Some(value)));
        // SAFETY: what the future borrows stays on this stack until the task has dropped it.
        self.suspend(Awaited::Future(unsafe {
            mem::transmute::<LocalFuture<'_>, LocalFuture<'static>>(future)
        }));
        output.expect("a rank is resumed when its future is ready")
    }

    /// Runs `work`, which must not wait, on the simulator's stack. That is always in the cache,
    /// where thousands of ranks' stacks cannot be.
    #[inline]
    pub(super) fn off_stack<T>(&self, work: impl FnOnce() -> T) -> T {
        struct SameThread<F>(F);
        // SAFETY: both stacks belong to one thread.
        unsafe impl<F> Send for SameThread<F> {}
        let work = SameThread(work);
        // SAFETY: as in `suspend`.
        match unsafe { self.yielder.get().as_ref() } {
            Some(yielder) => yielder.on_parent_stack(move || ({ work }.0)()),
            None => (work.0)(),
        }
    }

    pub(super) fn suspend(&self, awaited: Awaited) {
        // SAFETY: the pointer is set only while the rank is on the stack that holds the yielder.
        let Some(yielder) = (unsafe { self.yielder.replace(ptr::null()).as_ref() }) else {
            self.give_up("it waited or exited within a reduction operator")
        };
        // SAFETY: every thread has an `errno`.
        let errno = unsafe { *libc::__errno_location() };
        yielder.suspend(awaited);
        self.resumed(yielder, errno);
    }

    fn resumed(&self, yielder: &Yielder<(), Awaited>, errno: c_int) {
        self.yielder.set(yielder);
        self.start_stopwatch();
        // SAFETY: every thread has an `errno`.
        unsafe { *libc::__errno_location() = errno };
    }

    #[inline]
    pub(super) fn begin_call(&self, name: &'static str) {
        self.pay_for_time();
        self.call.set(name);
        self.blamed.set(CommHandle::WORLD);
    }

    /// Gives what the C function returns.
    #[inline]
    pub(super) fn end_call(&self, result: Result) -> c_int {
        if !self.orphans.borrow().is_empty() {
            self.deliver_orphans();
        }
        let code = result.map_or_else(|error| self.raise(&error), |()| 0);
        self.start_stopwatch();
        code
    }

    #[cold]
    pub(super) fn raise(&self, error: &Error) -> c_int {
        let (mut handle, mut code) = (self.blamed.get(), error.code());
        match self.comm(handle).unwrap_or_else(|_| self.world_comm.clone()).handler.get() {
            Handler::Fatal => self.stop(format_args!("{}: {error}", self.call.get())),
            Handler::Return => {}
            // SAFETY: the program registered this function for these arguments.
            Handler::User(function) => unsafe { function(&mut handle, &mut code) },
        }
        error.code()
    }

    /// Ends this rank; the others go on.
    pub fn exit(&self, status: c_int) -> ! {
        self.pay_for_time();
        self.note_exit(status & 0xff, false);
        self.end()
    }

    pub(super) fn note_exit(&self, status: c_int, has_aborted: bool) {
        let has_finalized = self.stage.get() == Stage::Finalized;
        self.job.note(Exit { rank: self.world().rank(), status, has_finalized, has_aborted });
    }

    /// Fails the whole run.
    pub fn stop(&self, problem: impl Display) -> ! {
        if !self.can_wait() {
            self.give_up(problem);
        }
        self.world().fail(problem);
        self.end()
    }

    fn end(&self) -> ! {
        self.suspend(Awaited::End);
        unreachable!("a rank that has ended is not resumed")
    }

    /// There is no way back to the simulator from C code on the simulator's own stack.
    fn give_up(&self, problem: impl Display) -> ! {
        _ = writeln!(io::stderr(), "error: rank {}: {problem}", self.world().rank());
        std::process::exit(3)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if ptr::eq(CURRENT.get(), self) {
            CURRENT.set(ptr::null());
        }
    }
}
