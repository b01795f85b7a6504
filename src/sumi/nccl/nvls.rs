//! NVLS: the NVSwitch reduces and multicasts. Between nodes, a double binary tree joins the heads.
//!
//! Each GPU stages a lap of its input. Each head then pulls the sum of its chunk from the switch,
//! and later multicasts the result, which every GPU copies out. So a GPU's links carry the whole
//! lap once in each direction, and its own chunk once more.

use std::cell::RefCell;
use std::mem;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Protocol;
use super::connection::{Inlet, Outlet, Terms, Wire, pace, widen};
use super::kernel::{Bundle, Kernel, piece, pieces};
use super::protocol::STEPS;
use super::tree::{BinaryTree, Family};
use super::wiring::Wiring;
use crate::engine::Time;
use crate::sumi::observer::Work;
use crate::sumi::transport::{self, Outgoing, Port};
use crate::sumi::{Call, Data, Op, Team};

/// Chunks shrink until there are enough of them for all heads and channels.
fn chunk_size(wiring: &Wiring, bytes: u64, channels: u32) -> u64 {
    let at_once = u64::from(channels * wiring.graph.hardware.heads);
    let (longest, halvings): (u64, &[(u64, u64)]) = match wiring.nodes() {
        1 => (128 << 10, &[(64, 64 << 10), (8, 32 << 10), (2, 16 << 10)]),
        nodes => (if nodes < 4 { 128 << 10 } else { 64 << 10 }, &[(4, 64 << 10), (1, 32 << 10)]),
    };
    halvings.iter().fold(
        longest,
        |chunk, &(wanted, shorter)| if bytes < wanted * at_once * chunk { chunk.min(shorter) } else { chunk },
    )
}

pub async fn nvls(team: &Team, call: &Call, data: Data, channels: u32) -> Data {
    let kernel = Kernel::new(team, call, data);
    let (wiring, bytes) = (&*kernel.wiring, call.size());
    let is_second = |channel: u32| wiring.nodes() > 1 && channel % 2 == 1;
    let (bundles, _) = kernel.share(bytes, channels, is_second);
    let chunk = chunk_size(wiring, if call.op.has_blocks() { call.blocks.total() } else { bytes }, channels);
    let chunks_in_a_lap = if call.op.has_blocks() { 1 } else { u64::from(wiring.graph.hardware.heads) };
    let node = wiring.node_of(team.rank());
    let start = |index: usize, port| {
        let bundle = bundles[index / 2];
        let family = BinaryTree { nodes: wiring.nodes(), is_second: is_second(bundle.channel) }.family(node);
        let (pulls, multicasts) = match (index.is_multiple_of(2), family.parent) {
            (true, None) => (call.op.reduces(), !call.op.reduces() || call.op == Op::Allreduce),
            (false, None) => return None,
            (is_upward, Some(_)) => (is_upward, !is_upward),
        };
        let laps = pieces(bundle.part(), bundle.scale(chunk, kernel.grain()) * chunks_in_a_lap);
        let terms = Terms {
            number: bundle.channel,
            slots: STEPS,
            most_slots: laps.clone().count() as u64,
            handshake: false,
        };
        Some(Head::new(&kernel, port, bundle, family, terms, (pulls, multicasts)).run(laps))
    };
    kernel.run(Time::ZERO, 2 * bundles.len(), start).await
}

/// Where the GPUs of one node wait for each other, and leave the payload that the switch would see.
#[derive(Default)]
struct Meeting {
    waiting: Vec<u32>,
    /// A chunk for each head, if there is payload.
    gathering: Vec<Data>,
    gathered: Rc<Vec<Data>>,
}

/// By node and channel: one to pull and one to multicast.
type Meetings = RefCell<FxHashMap<(u32, u32), Rc<[RefCell<Meeting>; 2]>>>;

/// One GPU's threads that pull, multicast, or do both at once. A GPU that is no head has no chunk.
struct Head {
    kernel: Rc<Kernel>,
    port: Port,
    width: u32,
    node: u32,
    head: Option<u32>,
    pulls: bool,
    multicasts: bool,
    meetings: Rc<[RefCell<Meeting>; 2]>,
    inlets: Vec<Inlet>,
    outlets: Vec<Outlet>,
}

impl Head {
    fn new(
        kernel: &Rc<Kernel>,
        port: Port,
        bundle: Bundle,
        family: Family,
        terms: Terms,
        (pulls, multicasts): (bool, bool),
    ) -> Self {
        let (team, wiring, gpu) = (&kernel.team, &kernel.wiring, kernel.gpu());
        let node = wiring.node_of(team.rank());
        let head = wiring.heads[node as usize].iter().position(|&head| head == team.rank());
        let peers = |are_children: bool| {
            let nodes = if are_children { &family.children[..] } else { family.parent.as_slice() };
            nodes.iter().filter_map(move |&node| Some(wiring.heads[node as usize][head?]))
        };
        let wire = Wire::new(gpu, wiring, Protocol::Simple, &gpu.simple, bundle.width, true);
        Self {
            meetings: team
                .shared(0, Meetings::default)
                .borrow_mut()
                .entry((node, bundle.channel))
                .or_default()
                .clone(),
            inlets: peers(pulls).map(|peer| Inlet::open(team, &port, peer, terms)).collect(),
            outlets: peers(multicasts).map(|peer| Outlet::open(team, peer, terms, wire)).collect(),
            kernel: kernel.clone(),
            width: bundle.width,
            head: head.map(|head| head as u32),
            port,
            node,
            pulls,
            multicasts,
        }
    }

    async fn run(mut self, laps: impl Iterator<Item = Range<u64>>) {
        let kernel = self.kernel.clone();
        let costs = &kernel.gpu().nvls;
        let (copy, blocks) = (
            widen(costs.copy, self.width.into()),
            if kernel.call.op.has_blocks() { kernel.team.size() } else { 1 },
        );
        // Other threads stage the input and copy out the result, each at their own pace.
        let (mut staged, mut copied_out) = (self.port.clock(), Time::ZERO);
        for lap in laps {
            let whole = (lap.end - lap.start) * u64::from(blocks);
            let own = self.head.map_or(0..0, |head| self.chunk(&lap, head));
            let mut chunk = None;
            if self.pulls {
                staged += copy.time_for(whole);
                self.sleep_until(staged + costs.latency).await;
                chunk = Some(self.sum(&lap, &own).await);
            } else if kernel.call.op.has_blocks() {
                chunk = Some(kernel.input.slice(lap.clone()));
            }
            let chunk = self.receive(chunk).await;
            if self.multicasts {
                self.share(&lap, &chunk).await;
            } else if kernel.call.op.has_blocks() {
                kernel.write(lap.start, &chunk);
            }
            self.cross_the_switch(whole, chunk).await;
            if self.multicasts {
                copied_out = copied_out.max(self.port.clock() + costs.latency) + copy.time_for(whole);
            }
        }
        self.sleep_until(copied_out).await;
    }

    async fn sleep_until(&self, time: Time) {
        if time > self.port.clock() {
            self.port.wait(self.port.timer(time)).await;
        }
    }

    fn heads(&self) -> &[u32] {
        &self.kernel.wiring.heads[self.node as usize]
    }

    /// Where a head's chunk of a lap lies in the vector, or among all the blocks.
    fn chunk(&self, lap: &Range<u64>, head: u32) -> Range<u64> {
        let Kernel { call, .. } = &*self.kernel;
        if call.op.has_blocks() {
            let block = call.blocks.offset(self.heads()[head as usize]);
            return block + lap.start..block + lap.end;
        }
        let grain = self.kernel.grain() * u64::from(self.width);
        piece(lap, (lap.end - lap.start).div_ceil(self.heads().len() as u64).next_multiple_of(grain), head)
    }

    /// The node's sum of this head's chunk, once all its GPUs have staged theirs.
    async fn sum(&self, lap: &Range<u64>, own: &Range<u64>) -> Data {
        let Kernel { call, input, .. } = &*self.kernel;
        let add = |sums: &mut Vec<Data>| {
            for head in 0..if input.has_bytes() { self.heads().len() } else { 0 } {
                let part = input.slice(self.chunk(lap, head as u32));
                match sums.get_mut(head) {
                    Some(sum) => *sum = call.reduction.apply(sum, part),
                    None => sums.push(part),
                }
            }
        };
        let sums = self.meet(&self.meetings[0], add).await;
        self.head
            .and_then(|head| sums.get(head as usize).cloned())
            .unwrap_or(Data::sized(own.end - own.start))
    }

    /// Gives every GPU of the node the chunks of all its heads.
    async fn share(&self, lap: &Range<u64>, chunk: &Data) {
        let put = |chunks: &mut Vec<Data>| {
            if let Some(head) = self.head.filter(|_| chunk.has_bytes()) {
                chunks.resize(self.heads().len(), Data::EMPTY);
                chunks[head as usize] = chunk.clone();
            }
        };
        for (chunk, head) in self.meet(&self.meetings[1], put).await.iter().zip(0..) {
            self.kernel.write(self.chunk(lap, head).start, chunk);
        }
    }

    async fn meet(&self, meeting: &RefCell<Meeting>, bring: impl FnOnce(&mut Vec<Data>)) -> Rc<Vec<Data>> {
        bring(&mut meeting.borrow_mut().gathering);
        if meeting.borrow().waiting.len() + 1 < self.kernel.wiring.places_of(self.node).len() {
            let others = self.port.hold();
            meeting.borrow_mut().waiting.push(others.id());
            self.port.wait(others).await;
        } else {
            let mut meeting = meeting.borrow_mut();
            meeting.gathered = Rc::new(mem::take(&mut meeting.gathering));
            meeting.waiting.drain(..).for_each(|other| self.port.release(other));
        }
        meeting.borrow().gathered.clone()
    }

    /// Adds what the same head of other nodes sends.
    async fn receive(&self, mut chunk: Option<Data>) -> Data {
        for inlet in &self.inlets {
            let slot = self.port.wait(self.port.receive(inlet.key)).await.data;
            chunk = Some(chunk.map_or(slot.clone(), |chunk| self.kernel.call.reduction.apply(&slot, chunk)));
        }
        chunk.unwrap_or_default()
    }

    /// Times both directions of this GPU's links at once, since the switch keeps nothing, and then
    /// hands the chunk to the proxy.
    async fn cross_the_switch(&mut self, whole: u64, chunk: Data) {
        for index in 0..self.outlets.len() {
            if let Some(credit) = self.outlets[index].claim(&self.port) {
                self.port.wait(credit).await;
            }
        }
        let (team, costs) = (&self.kernel.team, &self.kernel.gpu().nvls);
        self.port.work(Work::Overhead, costs.overhead);
        let rate = costs.tree_rate.filter(|_| self.kernel.wiring.nodes() > 1).or(costs.rate);
        let least = widen(rate.filter(|_| self.pulls), self.width.into()).time_for(chunk.len());
        let leg = |protocol, pulled: u64, multicast: u64| {
            let bytes = u64::from(self.pulls) * pulled + u64::from(self.multicasts) * multicast;
            let wire_bytes = (bytes as f64 * (1.0 + costs.framing)).round() as u64;
            let outgoing = team.outgoing(team.rank(), Data::sized(bytes));
            let (left, arrived) = self.port.transfer(Outgoing {
                protocol,
                wire_bytes,
                rate_cap: pace(wire_bytes, least),
                copies: self.width,
                ..outgoing
            });
            self.port.forget(left);
            arrived
        };
        let up = leg(transport::Protocol::ToSwitch, whole, chunk.len());
        let down = leg(transport::Protocol::FromSwitch, chunk.len(), whole);
        self.port.wait(up).await;
        self.port.wait(down).await;
        for outlet in &self.outlets {
            self.port.forget(self.port.send(outlet.outgoing(chunk.clone(), Time::ZERO)));
        }
        self.inlets.iter().for_each(|inlet| inlet.release(&self.port));
    }
}
