//! The one transport: MPI's matched messages, one-sided transfers and control signals.
//!
//! Work on a rank's CPU or channel is booked rather than waited for. The worker's clock runs ahead,
//! and what the rank sends next leaves when the booked work ends. That costs no event.

mod charges;
mod mailbox;
mod message;
mod pending;
mod polling;
mod port;
mod progress;
mod request;
mod unmatched;

use std::cell::RefCell;
use std::mem;
use std::rc::Rc;
use std::sync::Arc;

pub use mailbox::Key;
pub use message::{Outgoing, Protocol};
pub use pending::Pending;
pub use port::{Envelope, Port, Received};
pub use request::Request;

use self::mailbox::{Entries, Queue};
use self::message::Message;
use self::pending::Finished;
use self::polling::Polling;
use self::progress::Deferred;
use self::request::Slot;
use super::observer::{Cause, Event, EventKind, Interests, SharedObserver};
use super::{Failure, Progress, Unmatched};
use crate::engine::{EventQueue, Executor, LocalFuture, Slab, Time};
use crate::input::InputError;
use crate::network::{HostCosts, Machine, Network, Notice, Rank};

/// In a field that holds an id: there is none.
const NONE: u32 = u32::MAX;

/// All that ranks share during one run.
pub struct Transport {
    machine: Arc<Machine>,
    executor: Rc<Executor>,
    state: RefCell<State>,
}

/// What a finished run leaves.
pub struct Totals {
    /// When each rank finished.
    pub finish: Vec<Time>,
    pub messages: u64,
    pub bytes: u64,
    /// Sends and receives that were posted, and that no rank matched or waited for.
    pub unmatched: Vec<Unmatched>,
}

struct State {
    now: Time,
    events: EventQueue<Due>,
    executor: Rc<Executor>,
    machine: Arc<Machine>,
    costs: HostCosts,
    progress: Progress,
    network: Network,
    notices: Vec<Notice>,
    in_network: u32,
    last_arrival: Time,
    hosts: Vec<Host>,
    /// When each worker's booked work ends, lane by lane.
    free_at: Vec<Time>,
    /// What each rank will do at its next MPI call. Empty until the first such thing.
    deferred: Vec<Vec<Deferred>>,
    polling: Polling,
    /// How many watchers there are on all ranks together.
    watching: u32,
    entries: Entries,
    messages: Slab<Message>,
    requests: Slab<Slot>,
    pending_sets: Slab<Finished>,
    totals: Totals,
    observer: Option<SharedObserver>,
    interests: Interests,
    failure: Option<Failure>,
}

struct Host {
    posted: Queue,
    unexpected: Queue,
    /// The MPI call that the rank is in, or made last.
    call: &'static str,
    /// The first of the requests that wait for anything at all to happen here.
    watchers: u32,
    background_tasks: u32,
    computing_tasks: u32,
    /// Whether the rank answers requests and advances its background tasks.
    attentive: bool,
    finished: bool,
}

/// An event, with the id of the message or request that it concerns.
#[derive(Clone, Copy)]
enum Due {
    Departure(u32),
    Envelope(u32),
    Reply(u32),
    Arrival(u32),
    Acknowledgement(u32),
    Timer(u32),
}

impl Transport {
    pub fn new(machine: Arc<Machine>, progress: Progress, observer: Option<SharedObserver>) -> Rc<Self> {
        let ranks = machine.ranks() as usize;
        let executor = Rc::new(Executor::default());
        let host = |_| Host {
            posted: Queue::default(),
            unexpected: Queue::default(),
            call: "MPI_Init",
            watchers: NONE,
            background_tasks: 0,
            computing_tasks: 0,
            attentive: true,
            finished: false,
        };
        let mut network = Network::new(machine.clone());
        let interests = observer.as_ref().map(|observer| observer.borrow().interests()).unwrap_or_default();
        if interests.include(EventKind::LinksUsed) {
            network.record_usage();
        }
        let state = State {
            now: Time::ZERO,
            events: EventQueue::default(),
            executor: executor.clone(),
            machine: machine.clone(),
            costs: *machine.host(),
            progress,
            network,
            notices: Vec::new(),
            in_network: 0,
            last_arrival: Time::ZERO,
            hosts: (0..ranks).map(host).collect(),
            free_at: vec![Time::ZERO; ranks],
            deferred: Vec::new(),
            polling: Polling::default(),
            watching: 0,
            entries: Entries::default(),
            messages: Slab::default(),
            requests: Slab::default(),
            pending_sets: Slab::default(),
            totals: Totals { finish: vec![Time::ZERO; ranks], messages: 0, bytes: 0, unmatched: Vec::new() },
            observer,
            interests,
            failure: None,
        };
        Rc::new(Self { machine, executor, state: RefCell::new(state) })
    }

    /// Starts the task that `main` gives each rank, and runs until nothing more can happen.
    pub fn run(
        self: &Rc<Self>,
        mut main: impl FnMut(Port) -> LocalFuture<'static>,
    ) -> Result<Totals, Failure> {
        let ranks = self.machine.ranks();
        // A task's id is its rank, until the rank finishes and the id is used again.
        (0..ranks)
            .for_each(|rank| assert_eq!(self.executor.spawn(main(Port::new(self.clone(), rank))), rank));
        self.run_tasks()
    }

    fn run_tasks(&self) -> Result<Totals, Failure> {
        while self.state.borrow_mut().run_until_a_task_wakes() {
            if let Some(ended) = self.executor.run_one() {
                let mut state = self.state.borrow_mut();
                if state.hosts.get(ended as usize).is_some_and(|host| !host.finished) {
                    state.finish(ended);
                }
            }
        }
        let result = self.state.borrow_mut().conclude();
        self.executor.clear();
        result
    }
}

impl State {
    /// Says whether there is a task to run.
    fn run_until_a_task_wakes(&mut self) -> bool {
        if self.failure.is_some() {
            return false;
        }
        while !self.executor.has_ready() {
            match self.events.pop_through(self.now) {
                Some((_, due)) => self.handle(due),
                None if self.advance_clock() => {}
                None => return false,
            }
        }
        true
    }

    fn handle(&mut self, due: Due) {
        match due {
            Due::Departure(message) => self.depart(message),
            Due::Envelope(message) => self.envelope_arrives(message),
            Due::Reply(message) => self.transmit(message),
            Due::Arrival(message) => self.data_arrives(message),
            Due::Acknowledgement(request) => self.complete(request, Cause::Acknowledged),
            Due::Timer(request) => self.complete(request, Cause::Timer),
        }
    }

    /// Moves to the next instant at which anything happens, and says whether there is one.
    #[inline(never)]
    fn advance_clock(&mut self) -> bool {
        let horizon = self.events.next_time();
        let Some(next) = self.network.advance(horizon.unwrap_or(Time::MAX), &mut self.notices).or(horizon)
        else {
            return false;
        };
        if next > Time::LIMIT {
            self.fail(past_the_time_limit());
            return false;
        }
        self.now = next;
        let mut notices = mem::take(&mut self.notices);
        for &notice in &notices {
            match notice {
                Notice::Left { id } => self.data_left(id),
                Notice::Arrives { id, at } => self.events.push(at + self.messages[id].lag, Due::Arrival(id)),
            }
        }
        notices.clear();
        self.notices = notices;
        true
    }

    fn conclude(&mut self) -> Result<Totals, Failure> {
        if let Some(failure) = self.failure.clone() {
            return Err(failure);
        }
        if self.hosts.iter().any(|host| !host.finished) {
            return Err(self.deadlock());
        }
        if self.interests.include(EventKind::LinksUsed) {
            let links = self.network.take_usage();
            self.tell(|state| (state.now, Event::LinksUsed { links: &links }));
        }
        Ok(Totals { finish: mem::take(&mut self.totals.finish), unmatched: self.unmatched(), ..self.totals })
    }

    /// Stops the run. The first failure is the cause; later ones are its consequences.
    #[cold]
    fn fail(&mut self, failure: Failure) {
        self.failure.get_or_insert(failure);
    }

    #[inline]
    fn host(&mut self, rank: Rank) -> &mut Host {
        &mut self.hosts[rank as usize]
    }

    /// The event is made only if someone listens.
    #[inline(always)]
    fn tell<'a>(&self, event: impl FnOnce(&Self) -> (Time, Event<'a>)) {
        if let Some(observer) = &self.observer {
            std::hint::cold_path();
            let (at, event) = event(self);
            if self.interests.include((&event).into()) {
                observer.borrow_mut().observe(at, self.executor.current(), &event);
            }
        }
    }
}

fn past_the_time_limit() -> Failure {
    let days = Time::LIMIT.0 / Time::secs(86_400).0;
    let problem = format!("the run lasts longer than the limit of {days} simulated days");
    InputError::new(problem, "check the units of sizes, rates and times").into()
}
