//! Runs each of a rank's operations as soon as those that it depends on allow.

use std::collections::VecDeque;

use super::{Player, on_lane};
use crate::engine::Time;
use crate::input::InputError;
use crate::sumi::observer::{Event, Work};
use crate::sumi::transport::{Pending, Port, Request};
use crate::workload::replay::form::Operation;
use crate::workload::replay::graph::{Graph, Milestone, Worker};

pub async fn play(player: Player, graph: Graph) {
    let (mut ready, port) = (Ready::default(), player.world.port().clone());
    graph.roots().for_each(|(node, operation)| ready.push(node, operation));
    let open = Open { only: None, several: Pending::new(&port), unawaited: VecDeque::new() };
    let mut rank = Schedule { player, graph, ready, open, aside: Default::default() };
    loop {
        if let Err(error) = rank.start_ready() {
            return rank.player.fail(error);
        }
        if rank.open.only.is_none() && rank.open.several.is_empty() {
            break;
        }
        port.enter("MPI_Waitany");
        let done = match rank.open.only.take() {
            Some((request, awaited)) => Some(port.wait_then(None, request, |_| awaited).await),
            None => rank.open.several.next_done().await.map(|(awaited, _)| awaited),
        };
        port.leave();
        done.into_iter().for_each(|awaited| rank.finish(awaited));
    }
    if !rank.open.unawaited.is_empty() {
        rank.player.world.wait_all(rank.open.unawaited, drop).await;
    }
}

/// Requests in flight. Most schedules wait for one thing at a time, which needs no set.
struct Open {
    only: Option<(Request, Awaited)>,
    several: Pending<Awaited>,
    /// Sends whose end no node waits for, so that it need not wake the rank.
    unawaited: VecDeque<Request>,
}

impl Open {
    #[inline]
    fn add(&mut self, request: Request, awaited: Awaited) {
        if let Some((first, its)) = self.only.take() {
            self.several.add(first, its);
        }
        match self.several.is_empty() {
            true => self.only = Some((request, awaited)),
            false => self.several.add(request, awaited),
        }
    }

    #[inline]
    fn add_unawaited(&mut self, request: Request, port: &Port) {
        while self.unawaited.front().is_some_and(|oldest| port.is_done(oldest)) {
            self.unawaited.pop_front().into_iter().for_each(|oldest| port.forget(oldest));
        }
        self.unawaited.push_back(request);
    }
}

struct Schedule {
    player: Player,
    graph: Graph,
    ready: Ready,
    open: Open,
    /// What the device and the host have to compute; the first of each is under way.
    aside: [VecDeque<u32>; 2],
}

#[derive(Clone, Copy)]
struct Awaited {
    node: u32,
    /// Whether its worker may still be paying for it when its request completes.
    has_cost_to_come: bool,
}

/// Of the nodes that become ready together, messages go before computations, as in LogGOPSim.
#[derive(Default)]
struct Ready {
    prompt: VecDeque<u32>,
    computations: VecDeque<u32>,
}

impl Ready {
    #[inline]
    fn push(&mut self, node: u32, operation: &Operation) {
        match operation {
            Operation::Compute(Time(1..)) => self.computations.push_back(node),
            _ => self.prompt.push_back(node),
        }
    }
}

impl Schedule {
    #[inline]
    fn start_ready(&mut self) -> Result<(), InputError> {
        // A lone worker's clock keeps its work in order, so only several must wait for each other's costs.
        let shares_work = self.graph.has_several_workers();
        while let Some(node) = self.ready.prompt.pop_front().or_else(|| self.ready.computations.pop_front()) {
            let operation = &self.graph.nodes[node as usize].operation;
            match (operation, self.graph.worker(node)) {
                (Operation::Compute(Time::ZERO), worker) if !shares_work || worker.is_aside() => {
                    self.reach(node, Milestone::Start);
                    self.reach(node, Milestone::End);
                }
                (Operation::Send { .. }, Worker::Lane(lane)) if !self.graph.is_end_awaited(node) => {
                    let request = self.player.start(operation, lane.into())?;
                    self.open.add_unawaited(request, self.player.world.port());
                    self.reach(node, Milestone::Start);
                }
                (_, Worker::Lane(lane)) => {
                    let receives = matches!(operation, Operation::Receive(_) | Operation::Collective(_));
                    let awaited = Awaited { node, has_cost_to_come: shares_work && receives };
                    self.open.add(self.player.start(operation, lane.into())?, awaited);
                    self.reach(node, Milestone::Start);
                }
                (_, worker) => {
                    self.queue(worker).push_back(node);
                    if self.queue(worker).len() == 1 {
                        self.compute_aside(worker);
                    }
                }
            }
        }
        Ok(())
    }

    fn queue(&mut self, worker: Worker) -> &mut VecDeque<u32> {
        &mut self.aside[usize::from(worker == Worker::Host)]
    }

    /// Starts the worker's next computation, if it has one.
    fn compute_aside(&mut self, worker: Worker) {
        let Some(&node) = self.queue(worker).front() else { return };
        let Operation::Compute(time) = self.graph.nodes[node as usize].operation else { return };
        let (port, time) = (self.player.world.port(), self.player.scaled(time));
        let (rank, end) = (port.rank(), port.machine().work_ends(port.rank(), port.clock(), time));
        port.tell(|| Event::Worked { rank, lane: 0, work: Work::Compute, end });
        self.open.add(port.timer(end), Awaited { node, has_cost_to_come: false });
        self.reach(node, Milestone::Start);
    }

    #[inline]
    fn finish(&mut self, Awaited { node, has_cost_to_come }: Awaited) {
        match self.graph.worker(node) {
            Worker::Lane(lane) if has_cost_to_come => {
                let comm = on_lane(&self.player.world, lane.into());
                self.open.add(comm.port().timer(comm.now()), Awaited { node, has_cost_to_come: false });
            }
            Worker::Lane(_) => self.reach(node, Milestone::End),
            worker => {
                self.reach(node, Milestone::End);
                self.queue(worker).pop_front();
                self.compute_aside(worker);
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, node: u32, milestone: Milestone) {
        self.graph.reach(node, milestone, |next, operation| self.ready.push(next, operation));
    }
}
