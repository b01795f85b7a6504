//! `--otf2`: MPI calls, messages, collectives and communicators, as Score-P would record them.
//!
//! A location is one thread, so what a rank's background tasks do appears as non-blocking calls.

mod archive;
mod timeline;

use std::path::Path;

use rustc_hash::FxHashMap;

use self::archive::{Draft, Names};
use self::timeline::{Described, Timeline};
use crate::engine::{TaskId, Time};
use crate::input::InputError;
use crate::network::Rank;
use crate::simulation::{Case, Recorder, Results, Simulation, StepResult};
use crate::sumi::observer::{Cause, Event, MessageInfo, Observer};
use crate::sumi::transport::Protocol;
use crate::sumi::{Call, Group, Op};
use crate::workload::replay::libotf2::{Event as Record, Message, Summary};

const BLOCKING_CALLS: [&str; 7] =
    ["MPI_Send", "MPI_Ssend", "MPI_Rsend", "MPI_Bsend", "MPI_Recv", "MPI_Sendrecv", "MPI_Sendrecv_replace"];

pub struct Otf2Export {
    draft: Draft,
    names: Names,
    case_start: Time,
    ranks: Vec<Timeline>,
    /// By context: the id and members of each communicator.
    comms: FxHashMap<u32, (u32, Group)>,
    /// For each background task, its request and the non-blocking collective that it is in.
    background: FxHashMap<TaskId, Background>,
    requests: FxHashMap<u32, Open>,
    /// Programs' own messages that are not yet matched, as their receivers see them.
    unmatched: FxHashMap<u32, Message>,
    one_sided: u64,
}

#[derive(Default)]
struct Background {
    /// The request that a non-blocking call gave for it, which ends its collective when waited for.
    awaited_as: Option<u32>,
    collective: Option<u64>,
    described: Option<Described>,
}

/// A request, with its id in the trace unless its call is a blocking one.
enum Open {
    Send(u64),
    Receive(Option<u64>, Option<Message>),
    Collective(u64, Described),
}

impl Otf2Export {
    pub fn create(folder: &Path) -> Result<Self, InputError> {
        let (names, case_start, ranks, comms, background, requests, unmatched, one_sided) =
            Default::default();
        Ok(Self {
            draft: Draft::create(folder)?,
            names,
            case_start,
            ranks,
            comms,
            background,
            requests,
            unmatched,
            one_sided,
        })
    }

    /// The id and members of a context's communicator, and the place of `rank` in it.
    fn comm(&self, context: u32, rank: Rank) -> Option<(u32, &Group, Rank)> {
        let (id, members) = self.comms.get(&(context & !1))?;
        Some((*id, members, members.position_of(rank)?))
    }

    /// The call in which `task` acts, if it is the rank's own thread.
    fn call(&self, rank: Rank, task: TaskId) -> Option<&'static str> {
        self.ranks[rank as usize].call().filter(|_| !self.background.contains_key(&task))
    }

    /// Adds records within the task's call, or else within an instant call of `name`.
    fn record(
        &mut self,
        (rank, task, now): Author,
        name: &'static str,
        records: impl IntoIterator<Item = Record>,
    ) {
        let region = self.call(rank, task).is_none().then(|| self.names.region(name));
        let records = region.map(Record::Enter).into_iter().chain(records).chain(region.map(Record::Leave));
        records.for_each(|record| self.ranks[rank as usize].push(now, record));
    }

    fn is_blocking(&self, rank: Rank, task: TaskId) -> bool {
        self.call(rank, task).is_some_and(|name| BLOCKING_CALLS.contains(&name))
    }

    fn send(
        &mut self,
        author @ (rank, task, now): Author,
        message: u32,
        request: u32,
        info: MessageInfo,
    ) -> Option<()> {
        let (comm, members, place) = self.comm(info.key.context, rank)?;
        if info.key.is_collective() {
            // The calls that make communicators run a schedule, but announce no collective.
            if self.call(rank, task).is_some() && self.ranks[rank as usize].collective.is_none() {
                self.ranks[rank as usize].begin_collective(now, Described::split(comm));
            }
            return None;
        }
        if !matches!(info.protocol, Protocol::Eager | Protocol::Rendezvous | Protocol::Synchronous) {
            self.one_sided += u64::from(info.counted);
            return None;
        }
        let peer = members.position_of(info.destination)?;
        let sent = Message { peer, comm, tag: info.key.tag as u32, bytes: info.bytes };
        self.unmatched.insert(message, Message { peer: place, ..sent });
        if self.is_blocking(rank, task) {
            self.record(author, "MPI_Send", [Record::Send(sent)]);
        } else {
            let id = self.ranks[rank as usize].new_request();
            self.requests.insert(request, Open::Send(id));
            self.record(author, "MPI_Isend", [Record::Isend(sent, id)]);
        }
        Some(())
    }

    fn post(&mut self, author @ (rank, task, _): Author, request: u32) {
        let id = (!self.is_blocking(rank, task)).then(|| self.ranks[rank as usize].new_request());
        self.requests.insert(request, Open::Receive(id, None));
        self.record(author, "MPI_Irecv", id.map(Record::IrecvRequest));
    }

    fn spawn(&mut self, author @ (rank, task, _): Author, child: TaskId, request: u32) {
        let mut background = Background::default();
        if let Some(name) =
            self.call(rank, task).filter(|&name| matches!(Op::of_mpi_name(name), Some((_, true))))
        {
            let id = self.ranks[rank as usize].new_request();
            self.record(author, name, [Record::CollectiveRequest(id)]);
            (background.awaited_as, background.collective) = (Some(request), Some(id));
        }
        self.background.insert(child, background);
    }

    fn begin_collective(
        &mut self,
        author @ (rank, task, now): Author,
        context: u32,
        call: &Call,
    ) -> Option<()> {
        let (comm, _, place) = self.comm(context, rank)?;
        let (described, timeline) = (Described::new(call, comm, place), &mut self.ranks[rank as usize]);
        match self.background.get_mut(&task) {
            None => timeline.begin_collective(now, described),
            Some(&mut Background { awaited_as: Some(request), collective: Some(id), .. }) => {
                self.requests.insert(request, Open::Collective(id, described));
            }
            Some(background) => {
                let id = timeline.new_request();
                (background.collective, background.described) = (Some(id), Some(described));
                self.record(author, call.op.mpi_name(true), [Record::CollectiveRequest(id)]);
            }
        }
        Some(())
    }

    fn complete(&mut self, author: Author, open: Open) {
        let last = match open {
            Open::Send(id) => Record::IsendComplete(id),
            Open::Receive(None, Some(message)) => Record::Recv(message),
            Open::Receive(Some(id), Some(message)) => Record::Irecv(message, id),
            Open::Receive(Some(id), None) => Record::RequestCancelled(id),
            Open::Receive(None, None) => return,
            Open::Collective(id, described) => {
                let ending = |summary: Summary| Record::CollectiveComplete(summary, id);
                return self.record(author, "MPI_Wait", described.records(ending));
            }
        };
        self.record(author, "MPI_Wait", [last]);
    }
}

/// A rank, its task, and the time since the first step began.
type Author = (Rank, TaskId, Time);

impl Observer for Otf2Export {
    fn observe(&mut self, at: Time, task: TaskId, event: &Event<'_>) {
        let (now, is_background) = (self.case_start + at, self.background.contains_key(&task));
        match *event {
            Event::CallBegan { rank, name } if !is_background => {
                self.ranks[rank as usize].enter(now, name, self.names.region(name));
            }
            Event::CallEnded { rank } if !is_background => self.ranks[rank as usize].leave(now),
            Event::CommunicatorMade { context, group } => {
                self.comms.insert(context, (self.names.comm(context, group), group.clone()));
            }
            Event::CollectiveBegan { rank, context, call, .. } => {
                _ = self.begin_collective((rank, task, now), context, call)
            }
            Event::CollectiveEnded { rank, .. } => {
                let open =
                    self.background.get_mut(&task).and_then(|it| it.collective.zip(it.described.take()));
                open.into_iter()
                    .for_each(|(id, it)| self.complete((rank, task, now), Open::Collective(id, it)));
            }
            Event::Sent { message, request, info } => {
                self.requests.remove(&request);
                self.unmatched.remove(&message);
                self.send((info.key.source, task, now), message, request, info);
            }
            Event::ReceivePosted { rank, request, key } if !key.is_collective() => {
                self.post((rank, task, now), request)
            }
            Event::ReceivePosted { request, .. }
            | Event::Completed { request, cause: Cause::Timer | Cause::Rank(_) | Cause::Activity, .. } => {
                self.requests.remove(&request);
            }
            Event::Matched { message, request } => {
                if let Some(Open::Receive(_, matched)) = self.requests.get_mut(&request) {
                    *matched = self.unmatched.remove(&message);
                }
            }
            Event::Spawned { rank, child, request, .. } => {
                self.requests.remove(&request);
                self.spawn((rank, task, now), child, request);
            }
            Event::Completed { cause: Cause::Task(_), .. } => _ = self.background.remove(&task),
            Event::Waited { rank, request, .. } => {
                self.requests
                    .remove(&request)
                    .into_iter()
                    .for_each(|open| self.complete((rank, task, now), open));
            }
            Event::Finished { rank } => self.ranks[rank as usize].finish(now),
            _ => {}
        }
    }
}

impl Recorder for Otf2Export {
    fn begin(&mut self, case: &Case, start: Time) -> Result<(), InputError> {
        let machine = &case.setup.machine;
        let init = self.names.region("MPI_Init");
        let new = (self.ranks.len() as Rank..machine.ranks())
            .map(|rank| Timeline::new(machine.node_of(rank), init));
        self.ranks.extend(new);
        self.case_start = start;
        self.comms.clear();
        self.background.clear();
        self.requests.clear();
        Ok(())
    }

    fn end(&mut self, _: &Case, result: &mut StepResult) -> Result<(), InputError> {
        if let count @ 1.. = std::mem::take(&mut self.one_sided) {
            result.notes.push(format!("--otf2: {count} one-sided transfers appear only as calls"));
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: &Simulation, _: &Results) -> Result<String, InputError> {
        let finalize = self.names.region("MPI_Finalize");
        self.ranks.iter_mut().for_each(|timeline| timeline.instant_call(finalize));
        self.draft.commit(&self.names, &self.ranks).map(|()| String::new())
    }
}
