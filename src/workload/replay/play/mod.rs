//! The replayer: it makes a trace's operations into calls of the mock MPI.

mod graph;
mod sequence;

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::form::{
    Collective, CommId, Communicators, MAX_BYTES, Operation, Pattern, Program, Programs, SELF, Sizes, WORLD,
};
use super::shortfalls::Shortfalls;
use super::window::misfit;
use crate::engine::{LocalFuture, Time};
use crate::input::{Bytes, InputError};
use crate::mpi_api::{self, ANY_SOURCE, ANY_TAG, PackedComm, Setup};
use crate::network::Rank;
use crate::sumi::observer::{SharedObserver, Work};
use crate::sumi::transport::{Protocol, Request};
use crate::sumi::{Blocks, Buffers, Call, Data, Failure, Group};
use crate::workload::{Cast, Run};

/// Keeps the keys of ranks' own communicators apart from those of defined ones.
const SELF_KEY: u64 = 1 << 32;

pub fn run(
    programs: Programs,
    compute_scale: f64,
    setup: &Setup,
    observer: Option<SharedObserver>,
) -> Result<Run, Failure> {
    let names_all_sources = programs.names_all_sources;
    let Cast { mut rank, conclude } = cast(programs, compute_scale);
    let outcome = mpi_api::run(setup, observer, |world| {
        if names_all_sources {
            world.promise_named_sources();
        }
        rank(world)
    })?;
    Ok(Run { notes: conclude(None)?, ..outcome.into() })
}

pub fn cast(
    Programs { ranks, communicators, shortfalls, .. }: Programs,
    compute_scale: f64,
) -> Cast<'static> {
    let shared = Rc::new(Shared { communicators, shortfalls: RefCell::new(shortfalls), compute_scale });
    let (mut programs, ended) = (ranks.into_iter(), shared.clone());
    let rank = move |world| -> LocalFuture<'static> {
        let player = Player { world, others: FxHashMap::default(), shared: shared.clone() };
        match programs.next().expect("the world has as many ranks as the trace") {
            Program::Sequence(stream) => Box::pin(sequence::play(player, stream)),
            Program::Graph(graph) => Box::pin(graph::play(player, graph)),
        }
    };
    Cast { rank: Box::new(rank), conclude: Box::new(move |_| Ok(ended.shortfalls.borrow().notes())) }
}

struct Shared {
    communicators: BTreeMap<CommId, Arc<[Rank]>>,
    shortfalls: RefCell<Shortfalls>,
    compute_scale: f64,
}

/// One rank, and the communicators that it holds.
struct Player {
    world: PackedComm,
    others: FxHashMap<CommId, PackedComm>,
    shared: Rc<Shared>,
}

impl Player {
    #[inline(always)]
    fn comm(&mut self, id: CommId) -> Result<&PackedComm, InputError> {
        if id == WORLD { Ok(&self.world) } else { self.other_comm(id) }
    }

    /// A rank joins a communicator that the trace defines when it first uses it.
    #[inline(never)]
    fn other_comm(&mut self, id: CommId) -> Result<&PackedComm, InputError> {
        let new = match self.others.entry(id) {
            Entry::Occupied(held) => return Ok(held.into_mut()),
            Entry::Vacant(new) => new,
        };
        let (me, world) = (self.world.rank(), &self.world);
        let join = |key, members: &[Rank]| {
            world.derive(key, || members.iter().map(|&member| world.group().rank_at(member)).collect())
        };
        let joined = match id {
            SELF => join(SELF_KEY | u64::from(me), &[me]),
            _ => self.shared.communicators.get(&id).and_then(|members| join(id.into(), members)),
        };
        Ok(new.insert(joined.ok_or_else(|| misfit(format!("rank {me} is not in this call's communicator")))?))
    }

    fn scaled(&self, time: Time) -> Time {
        match self.shared.compute_scale {
            1.0 => time,
            scale => Time::from_picos_f64(time.0 as f64 * scale),
        }
    }

    /// Starts `operation` on one of the rank's workers, and does not wait for it.
    #[inline]
    fn start(&mut self, operation: &Operation, lane: u16) -> Result<Request, InputError> {
        Ok(match *operation {
            Operation::Compute(time) => {
                let comm = on_lane(&self.world, lane);
                comm.port().work(Work::Compute, self.scaled(time));
                comm.port().timer(comm.now())
            }
            Operation::Send { comm, to, tag, bytes, protocol } => {
                let (comm, data) = self.sender(comm, to, bytes)?;
                comm.port().enter(if protocol == Protocol::Synchronous { "MPI_Issend" } else { "MPI_Isend" });
                let request = on_lane(comm, lane).post_send(to, tag, data, protocol);
                comm.port().leave();
                request
            }
            Operation::Receive(ref pattern) => {
                let (comm, from, tag) = self.receiver(pattern)?;
                on_lane(comm, lane).irecv(from, tag)
            }
            Operation::Collective(ref collective) => {
                let (comm, call, data) = self.call(collective)?;
                comm.start_collective(call, data)
            }
        })
    }

    #[inline(always)]
    fn sender(&mut self, comm: CommId, to: Rank, bytes: u64) -> Result<(&PackedComm, Data), InputError> {
        let comm = self.comm(comm)?;
        check_rank(comm, to)?;
        check_size(bytes).map(|()| (comm, Data::sized(bytes)))
    }

    /// The communicator, source and tag of a receive.
    #[inline(always)]
    fn receiver(&mut self, pattern: &Pattern) -> Result<(&PackedComm, Rank, u32), InputError> {
        let comm = self.comm(pattern.comm)?;
        pattern.from.map_or(Ok(()), |from| check_rank(comm, from))?;
        Ok((comm, pattern.from.unwrap_or(ANY_SOURCE), pattern.tag.unwrap_or(ANY_TAG)))
    }

    fn call(&mut self, collective: &Collective) -> Result<(&PackedComm, Call, Data), InputError> {
        let &Collective { op, comm, root, element, ref sizes, in_place, null_buffers } = collective;
        let comm = self.comm(comm)?;
        check_rank(comm, root)?;
        let table = |counts: &[u64]| {
            if counts.len() != comm.size() as usize {
                return Err(misfit(format!("there are {} counts for {} ranks", counts.len(), comm.size())));
            }
            counts.iter().try_for_each(|&bytes| check_size(bytes))?;
            Ok(Blocks::table(counts.iter().copied()))
        };
        let call = match sizes {
            &Sizes::Count(bytes) => check_size(bytes).map(|()| Call::uniform(op, comm.size(), bytes))?,
            Sizes::PerRank(counts) => Call::new(op, table(counts)?),
            Sizes::Exchange { send, receive } => {
                Call { incoming: table(receive)?, ..Call::new(op, table(send)?) }
            }
        };
        let is_whole = |&element: &u32| call.blocks.total().checked_rem(element.into()) == Some(0);
        let element = u32::try_from(element).ok().filter(is_whole);
        let buffers = if null_buffers { Buffers::Null } else { Buffers::Real };
        let call = Call { root, element: element.unwrap_or(1), buffers, in_place, ..call };
        let data = call.sized_input(comm.rank());
        Ok((comm, call, data))
    }

    fn fail(&self, error: InputError) {
        self.world.port().fail(error.into());
    }
}

impl Communicators for Player {
    fn place(&self, comm: CommId) -> Option<(Rank, &Group)> {
        let comm = if comm == WORLD { &self.world } else { self.others.get(&comm)? };
        Some((comm.rank(), comm.group()))
    }
}

#[inline]
fn on_lane(comm: &PackedComm, lane: u16) -> Cow<'_, PackedComm> {
    if lane == 0 { Cow::Borrowed(comm) } else { Cow::Owned(comm.on_lane(lane)) }
}

#[inline(always)]
fn check_rank(comm: &PackedComm, rank: Rank) -> Result<(), InputError> {
    if rank < comm.size() { Ok(()) } else { Err(not_among(rank, comm.size())) }
}

#[cold]
#[inline(never)]
fn not_among(rank: Rank, size: u32) -> InputError {
    misfit(format!("rank {rank} is not among the {size} ranks of this call"))
}

#[inline(always)]
fn check_size(bytes: u64) -> Result<(), InputError> {
    if bytes <= MAX_BYTES { Ok(()) } else { Err(too_large(bytes)) }
}

#[cold]
#[inline(never)]
fn too_large(bytes: u64) -> InputError {
    let problem = format!("{bytes} bytes are more than the limit of {}", Bytes(MAX_BYTES));
    InputError::new(problem, "check the count and its datatype")
}
