//! What each rank does for a script.

use std::rc::Rc;

use super::collective::Collective;
use super::pattern::Pattern;
use super::plan::{Action, Kind, Scope};
use super::{Script, payload};
use crate::engine::{LocalFuture, Time};
use crate::mpi_api::{Message, PackedComm};
use crate::sumi::transport::Request;
use crate::sumi::{Buffers, Call, Data};

/// Marks the keys of a script's communicators apart from those that algorithms derive.
const SCOPE_KEY: u64 = 0x5c << 56;

/// An [`Action`] with the calls and tables that all ranks of one run share.
struct Task {
    repeat: u32,
    work: Work,
}

enum Work {
    Compute(Time),
    Collective(usize, SharedCall),
    Pattern(usize, Pattern, u64),
    Sequence(Vec<Rc<Task>>),
    Overlap(Vec<Rc<Task>>),
}

struct SharedCall {
    collective: Collective,
    call: Rc<Call>,
}

/// A rank's communicator for each of the script's scopes, and then the world.
type Comms = Rc<[PackedComm]>;

impl Script {
    /// The function that gives each rank of one run its part.
    pub fn program(&self) -> impl Fn(PackedComm) -> LocalFuture<'static> + use<> {
        let (task, scopes) = (Task::new(&self.action), self.scopes.clone());
        move |world| {
            let comms = scopes.iter().zip(0..).map(|(&scope, number)| join(&world, scope, number));
            match &task.work {
                // The commonest step keeps nothing but its call, since there may be a million of it.
                Work::Collective(_, shared) => {
                    let comm = join(&world, scopes[0], 0);
                    let (call, repeat) = (shared.call_of(&comm), task.repeat);
                    Box::pin(async move {
                        for _ in 0..repeat {
                            let result = comm.collective(&call, input(&comm, &call)).await;
                            check(&comm, &call, &result);
                        }
                    })
                }
                _ => perform(task.clone(), comms.chain([world.clone()]).collect()),
            }
        }
    }
}

impl Task {
    fn new(action: &Action) -> Rc<Self> {
        let work = match &action.kind {
            Kind::Compute(time) => Work::Compute(*time),
            Kind::Collective(scope, collective) => Work::Collective(
                *scope,
                SharedCall { call: collective.shared_call(), collective: collective.clone() },
            ),
            Kind::Pattern(scope, pattern, size) => Work::Pattern(*scope, *pattern, *size),
            Kind::Sequence(actions) => Work::Sequence(actions.iter().map(Self::new).collect()),
            Kind::Overlap(actions) => Work::Overlap(actions.iter().map(Self::new).collect()),
        };
        Rc::new(Self { repeat: action.repeat, work })
    }
}

impl SharedCall {
    fn call_of(&self, comm: &PackedComm) -> Rc<Call> {
        self.collective.call_of(comm.rank(), &self.call, has_bytes(comm, &self.call))
    }
}

fn join(world: &PackedComm, scope: Scope, number: u64) -> PackedComm {
    let (size, stride) = match scope {
        Scope { groups: None, branch: 0 } => return world.clone(),
        Scope { groups: None, .. } => (world.size(), 1),
        Scope { groups: Some(groups), .. } => (groups.size.get(), groups.stride.get()),
    };
    let first = world.rank() - world.rank() / stride % size * stride;
    let members = || (0..size).map(|place| world.group().rank_at(first + place * stride)).collect();
    world.derive(SCOPE_KEY | number << 32 | u64::from(first), members).expect("a rank is in its own group")
}

fn perform(task: Rc<Task>, comms: Comms) -> LocalFuture<'static> {
    Box::pin(async move {
        let world = &comms[comms.len() - 1];
        for _ in 0..task.repeat {
            match &task.work {
                Work::Compute(time) => world.compute(*time).await,
                Work::Collective(scope, shared) => {
                    let (comm, call) = (&comms[*scope], shared.call_of(&comms[*scope]));
                    check(comm, &call, &comm.collective(&call, input(comm, &call)).await);
                }
                Work::Pattern(scope, pattern, size) => pattern.perform(&comms[*scope], *size).await,
                Work::Sequence(tasks) => {
                    for task in tasks {
                        perform(task.clone(), comms.clone()).await;
                    }
                }
                Work::Overlap(tasks) => overlap(tasks, &comms).await,
            }
        }
    })
}

/// A task begun in the background, and the call whose result it will give.
type Begun<'a> = (Request, Option<(&'a PackedComm, Rc<Call>)>);

async fn overlap(tasks: &[Rc<Task>], comms: &Comms) {
    let world = &comms[comms.len() - 1];
    let mut begun: Vec<Begun<'_>> = Vec::with_capacity(tasks.len());
    for (task, place) in tasks.iter().zip(1..) {
        match &task.work {
            Work::Collective(scope, shared) if task.repeat == 1 => {
                let (comm, call) = (&comms[*scope], shared.call_of(&comms[*scope]));
                begun.push((
                    comm.start_collective(Call::clone(&call), input(comm, &call)),
                    Some((comm, call)),
                ));
            }
            _ if place == tasks.len() => perform(task.clone(), comms.clone()).await,
            _ => begun.push((world.spawn(perform(task.clone(), comms.clone())), None)),
        }
    }
    let (requests, calls): (Vec<_>, Vec<_>) = begun.into_iter().unzip();
    let mut calls = calls.into_iter();
    let each = |message: Message| {
        if let Some((comm, call)) = calls.next().flatten() {
            check(comm, &call, &message.data);
        }
    };
    world.wait_all(requests, each).await;
}

fn has_bytes(comm: &PackedComm, call: &Call) -> bool {
    comm.moves_payload() && call.buffers == Buffers::Real
}

fn input(comm: &PackedComm, call: &Call) -> Data {
    if has_bytes(comm, call) { payload::input(call, comm.rank()) } else { call.sized_input(comm.rank()) }
}

fn check(comm: &PackedComm, call: &Call, result: &Data) {
    if has_bytes(comm, call) {
        payload::check_result(comm, call, result);
    }
}
