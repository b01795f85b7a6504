//! Alltoall, gather and scatter, which NCCL runs as one group of sends and receives.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::connection::{Inlet, Outlet, Terms, Wire, is_network, widen};
use super::kernel::{Kernel, piece};
use super::pairs::{BATCH, Passage, Rounds};
use super::protocol::STEPS;
use crate::engine::{Rate, Time};
use crate::network::ChannelCosts;
use crate::sumi::observer::Work;
use crate::sumi::transport::{Port, Request};
use crate::sumi::{Call, Data, Op, Team};

type Batch<T> = SmallVec<T, { BATCH as usize }>;

/// How many bytes this rank sends to `peer`, or receives from it.
fn bytes(call: &Call, rank: u32, peer: u32, sends: bool) -> u64 {
    let (from, to) = if sends { (rank, peer) } else { (peer, rank) };
    match call.op {
        Op::Gather | Op::Gatherv if to == call.root => call.blocks.len(from),
        Op::Scatter | Op::Scatterv if from == call.root => call.blocks.len(to),
        Op::Gather | Op::Gatherv | Op::Scatter | Op::Scatterv => 0,
        _ if sends => call.blocks.len(to),
        _ => call.incoming.len(from),
    }
}

pub async fn group(team: &Team, call: &Call, data: Data) -> Data {
    let kernel = Kernel::new(team, call, data);
    let is_posted = |&peer: &u32| {
        peer != team.rank() && [true, false].iter().any(|&sends| bytes(call, team.rank(), peer, sends) > 0)
    };
    let (gpu, peers) = (kernel.gpu(), (0..team.size()).filter(is_posted));
    let posting = peers.fold(Time::ZERO, |sum, peer| sum + gpu.post_to(is_network(team, peer)));
    let start = |index: usize, port| {
        let half = Half { kernel: kernel.clone(), port, sends: index % 2 == 1 };
        Some(half.run(index as u32 / 2))
    };
    kernel.run(posting, 2 * kernel.wiring.rounds().streams() as usize, start).await
}

/// The threads of some channels that send, or those that receive.
struct Half {
    kernel: Rc<Kernel>,
    port: Port,
    sends: bool,
}

/// A message to or from one peer.
struct Errand {
    peer: u32,
    bytes: u64,
    passage: Passage,
    costs: ChannelCosts,
    rate: Rate,
    is_network: bool,
}

impl Errand {
    fn slots(&self) -> u64 {
        self.bytes.div_ceil(self.passage.chunk)
    }

    fn terms(&self) -> Terms {
        Terms { number: 0, slots: STEPS, most_slots: self.slots(), handshake: false }
    }

    fn slot(&self, turn: u32) -> Range<u64> {
        piece(&(0..self.bytes), self.passage.chunk, turn)
    }

    /// The threads' time for a slot.
    fn handling(&self, turn: u32) -> Time {
        let Range { start, end } = self.slot(turn);
        self.rate.time_for(end - start)
    }
}

impl Half {
    fn rounds(&self) -> &Rounds {
        self.kernel.wiring.rounds()
    }

    async fn run(self, stream: u32) {
        let (seated, rank) = (&self.kernel.wiring.seated, self.kernel.team.rank());
        let peer = |round| {
            seated.ranks
                [self.rounds().peers(seated.places[rank as usize], round)[usize::from(!self.sends)] as usize]
        };
        let mut rounds = self.rounds().rounds_of(stream).peekable();
        while rounds.peek().is_some() {
            let mut errands: Vec<_> =
                rounds.by_ref().take(BATCH as usize).filter_map(|round| self.errand(peer(round))).collect();
            if let Some(own) = errands.iter().position(|errand| errand.peer == rank) {
                self.copy_own(&errands.remove(own));
            }
            if self.sends { self.send(&errands).await } else { self.receive(&errands).await }
        }
    }

    fn errand(&self, peer: u32) -> Option<Errand> {
        let Kernel { team, call, .. } = &*self.kernel;
        let bytes = Some(bytes(call, team.rank(), peer, self.sends)).filter(|&bytes| bytes > 0)?;
        let is_network = is_network(team, peer);
        let passage = self.rounds().passage(bytes, is_network, None);
        let costs = passage.costs(self.kernel.gpu());
        // Messages so large that they take the same channels share those channels' threads.
        let width = f64::from(passage.parts)
            .min(f64::from(self.rounds().channels) / f64::from(self.rounds().streams()));
        Some(Errand { peer, bytes, passage, costs, rate: widen(costs.rate, width), is_network })
    }

    fn block_for(&self, peer: u32) -> Data {
        let Kernel { call, input, .. } = &*self.kernel;
        if matches!(call.op, Op::Gather | Op::Gatherv) { input.clone() } else { call.blocks.get(input, peer) }
    }

    fn place(&self, from: u32, offset: u64, data: &Data) {
        let call = &self.kernel.call;
        if data.has_bytes() {
            let start = match call.op {
                Op::Scatter | Op::Scatterv => 0,
                Op::Gather | Op::Gatherv => call.blocks.offset(from),
                _ => call.incoming.offset(from),
            };
            self.kernel.write(start + offset, data);
        }
    }

    /// Both halves share the copy.
    fn copy_own(&self, errand: &Errand) {
        if !self.kernel.call.in_place {
            self.port.process(Work::Copy, errand.bytes / 2, errand.rate);
        }
        if self.sends {
            self.place(errand.peer, 0, &self.block_for(errand.peer));
        }
    }

    /// Books a turn's overhead, and gives the time that its slots take the threads.
    fn begin(&self, errands: &[Errand], turn: u32) -> Time {
        let active = errands.iter().filter(|errand| !errand.slot(turn).is_empty());
        self.port.work(
            Work::Overhead,
            active.clone().map(|errand| errand.costs.overhead).max().unwrap_or_default(),
        );
        active.fold(Time::ZERO, |sum, errand| sum + errand.handling(turn))
    }

    async fn send(&self, errands: &[Errand]) {
        let (team, gpu, port) = (&self.kernel.team, self.kernel.gpu(), &self.port);
        let open = |errand: &Errand| {
            let wire = Wire::new(
                gpu,
                &self.kernel.wiring,
                errand.passage.protocol,
                &errand.costs,
                errand.passage.parts,
                errand.is_network,
            );
            (Outlet::open(team, errand.peer, errand.terms(), wire), self.block_for(errand.peer))
        };
        let mut outlets = errands.iter().map(open).collect_vec();
        for turn in 0..turns(errands) {
            let is_active = |errand: &Errand| !errand.slot(turn).is_empty();
            for (_, (outlet, _)) in errands.iter().zip(&mut outlets).filter(|(errand, _)| is_active(errand)) {
                if let Some(credit) = outlet.claim(port) {
                    port.wait(credit).await;
                }
            }
            let writing = self.begin(errands, turn);
            let mut writes = Batch::<Request>::new();
            let active = errands.iter().zip(&outlets).filter(|(errand, _)| is_active(errand));
            for (errand, (outlet, block)) in active.clone().filter(|(errand, _)| !errand.is_network) {
                writes.push(port.send(outlet.outgoing(block.slice(errand.slot(turn)), writing)));
            }
            port.work(Work::Copy, writing);
            for (errand, (outlet, block)) in active.filter(|(errand, _)| errand.is_network) {
                port.forget(port.send(outlet.outgoing(block.slice(errand.slot(turn)), Time::ZERO)));
            }
            for write in writes {
                port.wait(write).await;
            }
        }
    }

    async fn receive(&self, errands: &[Errand]) {
        let (team, port) = (&self.kernel.team, &self.port);
        let inlets =
            errands.iter().map(|errand| Inlet::open(team, port, errand.peer, errand.terms())).collect_vec();
        for turn in 0..turns(errands) {
            let active = errands.iter().zip(&inlets).filter(|(errand, _)| !errand.slot(turn).is_empty());
            let slots: Batch<_> =
                active.clone().map(|(errand, inlet)| (errand, port.receive(inlet.key))).collect();
            for (errand, slot) in slots {
                let (data, Range { start, end }) = (port.wait(slot).await.data, errand.slot(turn));
                team.expect_len(errand.peer, &data, end - start);
                self.place(errand.peer, start, &data);
            }
            port.work(Work::Copy, self.begin(errands, turn));
            active.for_each(|(_, inlet)| inlet.release(port));
        }
    }
}

fn turns(errands: &[Errand]) -> u32 {
    errands.iter().map(|errand| errand.slots()).max().unwrap_or(0) as u32
}
