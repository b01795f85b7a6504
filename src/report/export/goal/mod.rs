//! `--goal`: the schedule that ran, as LogGOPSim's sends, receives and computations.
//!
//! Each operation depends on the one that its task issued before, and on all that the task has
//! waited for since. Every message gets a tag of its own, so it matches as it did in the run.

mod schedule;

use std::io::Write;
use std::mem;
use std::path::Path;

use rustc_hash::FxHashMap;

use self::schedule::{Cpu, Envelope, Need, Operation, Schedule};
use crate::engine::{TaskId, Time};
use crate::input::{InputError, OutputFile};
use crate::network::{Endpoint, Rank};
use crate::simulation::{Case, Recorder, Results, Simulation, StepResult};
use crate::sumi::observer::{Cause, Event, MessageInfo, Observer, Work};
use crate::sumi::transport::Protocol;

pub struct GoalExport {
    file: OutputFile,
    case_start: Time,
    ranks: Vec<Schedule>,
    tasks: FxHashMap<TaskId, Task>,
    /// What waiting for each request means.
    requests: FxHashMap<u32, Awaitable>,
    in_flight: FxHashMap<u32, Flight>,
    eager_limit: u64,
    /// A copy that is a message to oneself if that is sent next, and else the task's own work.
    copy: Option<(Rank, u16, TaskId, (Time, Time))>,
    /// How many transfers were one-sided or control messages, which GOAL has no word for.
    approximated: u64,
}

struct Task {
    lane: u16,
    needs: Vec<Need>,
    /// Its computations that it has not waited for, with their ends.
    computations: Vec<(u32, Time)>,
    /// Likewise its last copy or reduction.
    booked: Option<(u32, Time)>,
}

enum Awaitable {
    Node(u32),
    Task(Vec<Need>),
    Timer(Time),
}

#[derive(Clone, Copy)]
struct Flight {
    send: u32,
    receiver: Rank,
    receive: Envelope,
    protocol: Protocol,
}

impl GoalExport {
    pub fn create(path: &Path) -> Result<Self, InputError> {
        let (ranks, tasks, requests, in_flight, eager_limit, copy, approximated) = Default::default();
        Ok(Self {
            file: OutputFile::create(path)?,
            case_start: Time::ZERO,
            ranks,
            tasks,
            requests,
            in_flight,
            eager_limit,
            copy,
            approximated,
        })
    }

    fn task(&mut self, rank: Rank, task: TaskId) -> (&mut Task, &mut Schedule) {
        let schedule = &mut self.ranks[rank as usize];
        let new =
            || Task { lane: 0, needs: schedule.step_needs.clone(), computations: Vec::new(), booked: None };
        (self.tasks.entry(task).or_insert_with(new), schedule)
    }

    /// Adds a task's next operation.
    fn issue(&mut self, (rank, lane, task): (Rank, u16, TaskId), operation: Operation) -> u32 {
        let (task, schedule) = self.task(rank, task);
        let node = schedule.add(operation, lane, &task.needs);
        task.needs.clear();
        task.needs.push(Need::Start(node));
        node
    }

    /// A receive that is posted from the start, so that its message never waits for it.
    fn post_early(&mut self, rank: Rank, lane: u16, envelope: Envelope) -> u32 {
        let schedule = &mut self.ranks[rank as usize];
        schedule.add(Operation::Recv(envelope), lane, &schedule.step_needs.clone())
    }

    fn send(&mut self, task: TaskId, message: u32, request: u32, info: MessageInfo) {
        let MessageInfo { key, destination, lane, bytes, protocol, .. } = info;
        let tags = &mut self.ranks[destination as usize].tags;
        let tag = mem::replace(tags, *tags + 1);
        let [to, from] = [destination, key.source].map(|peer| Envelope { peer, tag, bytes });
        let awaited = match protocol {
            Protocol::Get => {
                let source = &mut self.ranks[key.source as usize];
                source.add(Operation::Send(to), lane, &source.step_needs.clone());
                self.issue((destination, lane, task), Operation::Recv(from))
            }
            _ if matches!(info.ends, (Endpoint::SwitchOf(_), _) | (_, Endpoint::SwitchOf(_))) => {
                self.issue((key.source, lane, task), Operation::Calc(Time::ZERO))
            }
            _ => self.issue((key.source, lane, task), Operation::Send(to)),
        };
        if protocol == Protocol::Put {
            self.post_early(destination, lane, from);
        }
        self.approximated += u64::from(!is_two_sided(protocol));
        self.requests.insert(request, Awaitable::Node(awaited));
        self.in_flight
            .insert(message, Flight { send: awaited, receiver: destination, receive: from, protocol });
    }

    fn pair(&mut self, Flight { send, receiver: rank, receive, protocol }: Flight, request: u32) {
        let awaited = match self.requests.get(&request) {
            Some(&Awaitable::Node(posted)) if is_two_sided(protocol) || protocol == Protocol::Signal => {
                let node = &mut self.ranks[rank as usize].nodes[posted as usize];
                match node.cpu {
                    // A replay would make it a rendezvous.
                    Cpu::Lane(lane) if protocol == Protocol::Eager && receive.bytes > self.eager_limit => {
                        self.post_early(rank, lane, receive)
                    }
                    _ => {
                        node.operation = Operation::Recv(receive);
                        posted
                    }
                }
            }
            _ => send,
        };
        self.requests.insert(request, Awaitable::Node(awaited));
    }

    fn wait(&mut self, rank: Rank, task: TaskId, request: u32) {
        let awaited = self.requests.remove(&request);
        let (Task { needs, computations, booked, .. }, _) = self.task(rank, task);
        let mut require = |node| match needs.first_mut() {
            Some(first) if *first == Need::Start(node) => *first = Need::End(node),
            _ => needs.push(Need::End(node)),
        };
        match awaited {
            Some(Awaitable::Node(node)) => require(node),
            Some(Awaitable::Timer(at)) => {
                computations.extend(booked.take_if(|&mut (_, end)| end <= at));
                computations.extract_if(.., |&mut (_, end)| end <= at).for_each(|(node, _)| require(node));
            }
            Some(Awaitable::Task(more)) => needs.extend(more),
            None => {}
        }
    }

    /// A task does not wait for its copies and reductions: their cpu keeps what follows in order.
    fn book(&mut self, (rank, lane, task): (Rank, u16, TaskId), (start, end): (Time, Time)) {
        let node = self.issue((rank, lane, task), Operation::Calc(end - start));
        let (task, schedule) = self.task(rank, task);
        task.booked = Some((node, end));
        schedule.booked = task.booked.filter(|_| lane == 0).or(schedule.booked);
    }

    /// A replay puts messages before work, so one issued after another task's work must say so.
    fn follow_booked(&mut self, rank: Rank, task: TaskId, at: Time) {
        let (task, schedule) = self.task(rank, task);
        let busy =
            schedule.booked.filter(|&(node, end)| at <= end && task.booked.is_none_or(|own| own.0 != node));
        task.needs.extend(busy.map(|(node, _)| Need::Start(node)));
    }

    fn compute(&mut self, (rank, lane, task): (Rank, u16, TaskId), at: Time, end: Time) {
        // It began only once the CPU had dealt with that send.
        let (Task { needs, .. }, schedule) = self.task(rank, task);
        let held_by =
            schedule.sent.take().filter(|&(_, sender, paid)| sender != task && lane == 0 && at <= paid);
        needs.extend(held_by.map(|(node, ..)| Need::Start(node)));
        let node = self.issue((rank, lane, task), Operation::Calc(end - at));
        let (task, schedule) = self.task(rank, task);
        task.computations.push((node, end));
        if lane == 0 {
            schedule.computing = Some((node, end));
        }
    }
}

fn is_two_sided(protocol: Protocol) -> bool {
    matches!(protocol, Protocol::Standard | Protocol::Eager | Protocol::Rendezvous | Protocol::Synchronous)
}

impl Observer for GoalExport {
    fn observe(&mut self, at: Time, task: TaskId, event: &Event<'_>) {
        if let Some((rank, lane, author, span)) = self.copy.take()
            && !matches!(event, Event::Sent { info, .. } if !info.counted && is_two_sided(info.protocol) && info.bytes > 0)
        {
            self.book((rank, lane, author), span);
        }
        match *event {
            Event::Worked { rank, lane, work, end } => {
                if lane == 0 {
                    self.ranks[rank as usize].use_cpu(at);
                    self.ranks[rank as usize].stay_busy(at, end);
                }
                match work {
                    Work::Compute => self.compute((rank, lane, task), at, end),
                    Work::Copy => self.copy = Some((rank, lane, task, (at, end))),
                    Work::Reduce => self.book((rank, lane, task), (at, end)),
                    // The machine that runs the schedule charges its own.
                    Work::Overhead => {}
                }
            }
            Event::Sent { message, request, info } => {
                if info.lane == 0 {
                    self.ranks[info.key.source as usize].use_cpu(at);
                    if is_two_sided(info.protocol) {
                        self.follow_booked(info.key.source, task, at);
                        let schedule = &mut self.ranks[info.key.source as usize];
                        schedule.sent = Some((schedule.nodes.len() as u32, task, at));
                    }
                }
                self.send(task, message, request, info);
            }
            Event::ReceivePosted { rank, request, .. } => {
                self.follow_booked(rank, task, at);
                // It becomes a receive when a message matches it.
                let lane = self.task(rank, task).0.lane;
                let node = self.issue((rank, lane, task), Operation::Calc(Time::ZERO));
                self.requests.insert(request, Awaitable::Node(node));
            }
            Event::Matched { message, request } => {
                if let Some(flight) = self.in_flight.remove(&message) {
                    self.pair(flight, request);
                }
            }
            Event::Spawned { rank, lane, child, .. } => {
                let needs = self.task(rank, task).0.needs.clone();
                self.tasks.insert(child, Task { lane, needs, computations: Vec::new(), booked: None });
            }
            Event::Completed { request, cause, .. } => match cause {
                Cause::Task(_) => {
                    let needs = self.tasks.remove(&task).map(|task| task.needs).unwrap_or_default();
                    self.requests.insert(request, Awaitable::Task(needs));
                }
                Cause::Timer => _ = self.requests.insert(request, Awaitable::Timer(at)),
                Cause::Rank(_) | Cause::Activity => _ = self.requests.remove(&request),
                _ => {}
            },
            Event::Waited { rank, request, .. } => self.wait(rank, task, request),
            Event::Finished { rank } => {
                self.tasks.remove(&task);
                self.ranks[rank as usize].finish = self.case_start + at;
            }
            _ => {}
        }
    }
}

impl Recorder for GoalExport {
    fn begin(&mut self, case: &Case, start: Time) -> Result<(), InputError> {
        let machine = &case.setup.machine;
        self.ranks.resize_with(self.ranks.len().max(machine.ranks() as usize), Schedule::default);
        if start > Time::ZERO {
            self.ranks.iter_mut().for_each(|schedule| schedule.end_step(start));
        }
        (self.eager_limit, self.case_start) = (machine.host().eager_limit, start);
        self.tasks.clear();
        self.requests.clear();
        Ok(())
    }

    fn end(&mut self, _: &Case, result: &mut StepResult) -> Result<(), InputError> {
        if let count @ 1.. = mem::take(&mut self.approximated) {
            result
                .notes
                .push(format!("--goal: {count} one-sided or control transfers have no exact form in GOAL"));
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: &Simulation, _: &Results) -> Result<String, InputError> {
        let Self { file, ranks, .. } = &mut *self;
        let mut write = || {
            writeln!(file, "num_ranks {}", ranks.len())?;
            for (rank, schedule) in ranks.iter().enumerate() {
                writeln!(file, "\nrank {rank} {{")?;
                schedule.write(file)?;
                writeln!(file, "}}")?;
            }
            Ok(())
        };
        write().map_err(|error| file.failure(&error))?;
        self.file.commit().map(|()| String::new())
    }
}
