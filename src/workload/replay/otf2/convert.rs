//! From one rank's events to its steps.

use std::mem;

use rustc_hash::FxHashMap;

use super::archive::Definitions;
use super::sizes;
use super::spool::{Kind, SpoolWriter, Step};
use crate::engine::Time;
use crate::input::InputError;
use crate::network::Rank;
use crate::sumi::Op;
use crate::sumi::transport::Protocol;
use crate::workload::replay::form::{CommId, MAX_TAG, SCRATCH_REQUEST, place_in, protocol_of};
use crate::workload::replay::libotf2::{Event, Message, Parameter, Summary};
use crate::workload::replay::shortfalls::{Lack, Shortfalls, is_unsupported};
use crate::workload::replay::window::misfit;

/// An MPI function.
pub struct Region {
    pub name: String,
    /// What a call lacks if it holds no event.
    pub if_bare: Option<Lack>,
    sends_as: Kind,
}

impl Region {
    pub fn named(name: &str) -> Option<Self> {
        let function = name.strip_prefix("MPI_")?.to_lowercase();
        let is_any = |parts: &[&str]| parts.iter().any(|part| function.ends_with(part));
        let if_bare = if is_unsupported(name) {
            Some(Lack::Support)
        } else if is_any(&["send", "recv", "replace", "probe"]) && function != "iprobe"
            || function.starts_with("start")
        {
            Some(Lack::Arguments)
        } else if is_any(&[
            "comm_dup",
            "comm_split",
            "split_type",
            "comm_create",
            "cart_create",
            "cart_sub",
            "graph_create",
        ]) {
            Some(Lack::Parent)
        } else {
            Op::of_mpi_name(name).map(|_| Lack::Arguments)
        };
        let sends_as = match protocol_of(name) {
            Protocol::Synchronous => Kind::SynchronousSend,
            _ if function.ends_with("bsend") => Kind::BufferedSend,
            _ => Kind::Send,
        };
        Some(Self { name: name.escape_default().to_string(), if_bare, sends_as })
    }
}

/// What all ranks add to.
pub struct Progress<'a> {
    pub spool: SpoolWriter<'a>,
    pub shortfalls: Shortfalls,
    /// For each communicator, the table of totals of each collective that needs one.
    tables: FxHashMap<CommId, Vec<u64>>,
}

impl<'a> Progress<'a> {
    pub fn new(spool: SpoolWriter<'a>) -> Self {
        Self { spool, shortfalls: Shortfalls::default(), tables: FxHashMap::default() }
    }
}

/// An MPI call that has been entered.
struct Call<'a> {
    region: &'a Region,
    is_bare: bool,
    awaits_several: bool,
}

/// The rank in a communicator.
#[derive(Clone, Copy)]
struct Seat {
    ranks: u32,
    place: Rank,
    tables_used: usize,
}

pub struct Converter<'a, 'b> {
    rank: Rank,
    definitions: &'a Definitions,
    progress: &'a mut Progress<'b>,
    calls: Vec<Call<'a>>,
    event: u32,
    /// Ticks outside MPI since the last step, as of `last_time`.
    computed: u64,
    last_time: Option<u64>,
    is_paused: bool,
    /// The steps of requests that say what they are only when they end, and where they lie.
    unresolved: FxHashMap<u64, (u64, Step, &'a str)>,
    seats: FxHashMap<CommId, Seat>,
    /// What parameters have said of the next collective.
    described: Step,
    counts: Vec<u64>,
}

impl<'a, 'b> Converter<'a, 'b> {
    pub fn new(rank: Rank, definitions: &'a Definitions, progress: &'a mut Progress<'b>) -> Self {
        let (calls, event, computed, last_time, is_paused, unresolved, seats, described, counts) =
            Default::default();
        Self {
            rank,
            definitions,
            progress,
            calls,
            event,
            computed,
            last_time,
            is_paused,
            unresolved,
            seats,
            described,
            counts,
        }
    }

    pub fn take(&mut self, position: u64, time: u64, event: Event) -> Result<(), InputError> {
        let since = self.last_time.replace(time).unwrap_or(time);
        if self.calls.is_empty() && !self.is_paused {
            self.computed = self.computed.saturating_add(time.saturating_sub(since));
        }
        self.event = position as u32;
        match event {
            Event::Enter(region) => {
                let region = self.definitions.regions.get(&region);
                self.calls.extend(region.map(|region| Call { region, is_bare: true, awaits_several: false }));
            }
            Event::Leave(region) if self.definitions.regions.contains_key(&region) => self.leave()?,
            Event::Leave(_) | Event::CollectiveBegin => {}
            Event::Recording(is_on) => {
                if mem::replace(&mut self.is_paused, !is_on) && is_on {
                    self.progress.shortfalls.add("pauses", Lack::Recording);
                }
            }
            Event::Parameter { id, value } => match self.definitions.parameters.get(&id) {
                Some(Parameter::Element) => self.described.element = value as u32,
                Some(Parameter::InPlace) => self.described.flags |= Step::IN_PLACE,
                Some(Parameter::NullBuffers) => self.described.flags |= Step::NULL_BUFFERS,
                Some(Parameter::Count) => self.counts.push(value),
                None => {}
            },
            _ => self.communicate(event)?,
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<(), InputError> {
        for (.., call) in self.unresolved.values() {
            self.progress.shortfalls.add(call, Lack::Completion);
        }
        self.push(Step::default()).map(drop)
    }

    fn leave(&mut self) -> Result<(), InputError> {
        let Some(Call { region, is_bare, awaits_several }) = self.calls.pop() else { return Ok(()) };
        match region.name.as_str() {
            "MPI_Init" | "MPI_Init_thread" => self.computed = 0,
            "MPI_Finalize" => self.is_paused = true,
            _ if awaits_several => _ = self.push(Step { kind: Kind::WaitAll, ..Step::default() })?,
            name => region
                .if_bare
                .filter(|_| is_bare)
                .into_iter()
                .for_each(|lack| self.progress.shortfalls.add(name, lack)),
        }
        Ok(())
    }

    fn communicate(&mut self, event: Event) -> Result<(), InputError> {
        let region = self.calls.last_mut().map(|call| {
            call.is_bare = false;
            call.region
        });
        let sends_as = region.map_or(Kind::Send, |region| region.sends_as);
        let started = |step: Step, request| Step { flags: step.flags | Step::NONBLOCKING, request, ..step };
        let step = match event {
            Event::Send(message) if self.call().starts_with("MPI_Sendrecv") => {
                let send = started(self.message(sends_as, message), SCRATCH_REQUEST);
                self.push(send)?;
                self.wait_at_leave(SCRATCH_REQUEST)
            }
            Event::Send(message) => self.message(sends_as, message),
            Event::Isend(message, request) => started(self.message(sends_as, message), request),
            Event::Recv(message) => self.message(Kind::Receive, message),
            Event::CollectiveEnd(summary) => self.collective(summary)?,
            Event::IrecvRequest(request) | Event::CollectiveRequest(request) => {
                let (offset, step) = self.push(Step::default())?;
                self.unresolved.insert(request, (offset, step, self.call()));
                return Ok(());
            }
            Event::Irecv(message, request) => {
                let receive = started(self.message(Kind::Receive, message), request);
                self.resolve(receive)?
            }
            Event::CollectiveComplete(summary, request) => {
                let collective = started(self.collective(summary)?, request);
                self.resolve(collective)?
            }
            Event::IsendComplete(_) if self.call() == "MPI_Request_free" => return Ok(()),
            Event::IsendComplete(request) => self.wait(request),
            Event::RequestTest(request) => Step { kind: Kind::Test, request, ..Step::default() },
            Event::RequestCancelled(request) => {
                self.unresolved.remove(&request);
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.push(step).map(drop)
    }

    fn call(&self) -> &'a str {
        self.calls.last().map_or("events outside calls", |call| &call.region.name)
    }

    /// Gives where the step lies, and the step with its time and position.
    fn push(&mut self, step: Step) -> Result<(u64, Step), InputError> {
        let picos = u128::from(mem::take(&mut self.computed)) * u128::from(Time::secs(1).0);
        let gap =
            Time((picos / u128::from(self.definitions.ticks_per_second)).try_into().unwrap_or(u64::MAX));
        let (offset, step) = (self.progress.spool.end(), Step { gap, event: self.event, ..step });
        self.progress.spool.push(&step).map(|()| (offset, step))
    }

    /// Puts `step` where its request began, and gives the wait for it. One that began while nothing
    /// was recorded begins here.
    fn resolve(&mut self, step: Step) -> Result<Step, InputError> {
        match self.unresolved.remove(&step.request) {
            Some((offset, Step { gap, event, .. }, _)) => {
                self.progress.spool.replace(offset, &Step { gap, event, ..step })?
            }
            None => _ = self.push(step)?,
        }
        Ok(self.wait(step.request))
    }

    fn wait(&mut self, request: u64) -> Step {
        match self.call() {
            "MPI_Waitall" => self.wait_at_leave(request),
            _ => Step { kind: Kind::Wait, request, ..Step::default() },
        }
    }

    fn wait_at_leave(&mut self, request: u64) -> Step {
        self.calls.last_mut().into_iter().for_each(|call| call.awaits_several = true);
        Step { kind: Kind::Awaited, request, ..Step::default() }
    }

    fn comm(&mut self, comm: u32) -> Option<CommId> {
        let known = self.definitions.comms.get(&comm).copied();
        if known.is_none() {
            self.progress.shortfalls.add(self.call(), Lack::Communicator);
        }
        known
    }

    fn message(&mut self, kind: Kind, Message { peer, comm, tag, bytes }: Message) -> Step {
        let step = |comm| Step { kind, comm, peer, tag: tag.min(MAX_TAG), bytes, ..Step::default() };
        self.comm(comm).map(step).unwrap_or_default()
    }

    fn collective(&mut self, summary: Summary) -> Result<Step, InputError> {
        let Summary { code, comm, root, sent, received } = summary;
        let (described, counts) = (mem::take(&mut self.described), mem::take(&mut self.counts));
        let Some(comm) = self.comm(comm) else { return Ok(Step::default()) };
        let Some(&op) = Summary::OPS.get(usize::from(code)) else {
            // The other codes free handles, which real libraries do without waiting, or are of windows.
            let kind = if code == Summary::CREATE_HANDLE { Kind::Split } else { Kind::Nothing };
            return Ok(Step { kind, comm, ..Step::default() });
        };
        let Seat { ranks, place, tables_used } = self.seat(comm)?;
        let peer = if op.has_root() { root } else { 0 };
        let mut step =
            Step { kind: Kind::Collective, comm, peer, tag: code.into(), ranks, place, ..described };
        let (spool, is_exchange) = (&mut self.progress.spool, matches!(op, Op::Alltoallv | Op::Alltoallw));
        if is_exchange && counts.len() == 2 * ranks as usize {
            (step.bytes, step.flags) = (spool.new_table(ranks), step.flags | Step::OWN_COUNTS);
            spool.fill_table(step.bytes, 0, &counts)?;
        } else if op.has_counts() {
            let tables = self.progress.tables.entry(comm).or_default();
            if tables_used == tables.len() {
                tables.push(spool.new_table(ranks));
            }
            spool.fill_table(tables[tables_used], place, &[sent, received])?;
            step.bytes = match op {
                Op::Gatherv if place != root => sent,
                Op::Scatterv if place != root => received,
                _ => tables[tables_used],
            };
            self.seats.insert(comm, Seat { ranks, place, tables_used: tables_used + 1 });
            if is_exchange {
                self.progress.shortfalls.add(op.mpi_name(false), Lack::Counts);
            }
        } else {
            step.bytes = sizes::count(op, ranks, sent, received);
        }
        Ok(step)
    }

    fn seat(&mut self, comm: CommId) -> Result<Seat, InputError> {
        if let Some(&seat) = self.seats.get(&comm) {
            return Ok(seat);
        }
        let own = [self.rank];
        let members = self.definitions.members.get(&comm).map_or(&own[..], |members| members);
        let place = place_in(members, self.rank);
        let place =
            place.ok_or_else(|| misfit(format!("rank {} is not in this call's communicator", self.rank)))?;
        // Each rank's own communicator has the same id, and must not share tables.
        let tables_used =
            if members.len() == 1 { self.progress.tables.get(&comm).map_or(0, Vec::len) } else { 0 };
        Ok(*self.seats.entry(comm).or_insert(Seat { ranks: members.len() as u32, place, tables_used }))
    }
}
