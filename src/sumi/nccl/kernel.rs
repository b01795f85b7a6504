//! One GPU's part in one collective: its launch, its place in the queue, and its workers' lanes.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use futures_util::FutureExt;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Settings;
use super::wiring::Wiring;
use crate::engine::Time;
use crate::network::{Gpu, ModelKind, Rank, Routing};
use crate::sumi::observer::Work;
use crate::sumi::transport::{Port, Request};
use crate::sumi::{Blocks, Call, Data, Team};

/// The kernels that each GPU of a job has been given and has not finished.
#[derive(Default)]
pub struct Queues(RefCell<FxHashMap<Rank, Vec<Queued>>>);

struct Queued {
    context: u32,
    sequence: u32,
    /// None until it runs.
    lanes: Range<u16>,
    /// The held requests of the kernels behind it.
    followers: Vec<u32>,
}

impl Queues {
    fn with<T>(&self, team: &Team, visit: impl FnOnce(&mut Vec<Queued>) -> T) -> T {
        visit(self.0.borrow_mut().entry(team.port().rank()).or_default())
    }

    /// Kernels of one communicator run one after another. Gives what to wait for, if anything.
    fn join(&self, team: &Team) -> Option<Request> {
        let (context, sequence) = (team.communicator().context, team.sequence());
        self.with(team, |queue| {
            let ahead = queue.iter_mut().rfind(|other| other.context == context && other.sequence < sequence);
            let turn = ahead.map(|ahead| {
                let turn = team.port().hold();
                ahead.followers.push(turn.id());
                turn
            });
            queue.push(Queued { context, sequence, lanes: 0..0, followers: Vec::new() });
            turn
        })
    }

    /// The first of `count` lanes that no other kernel on this GPU uses.
    fn take_lanes(&self, team: &Team, count: u16) -> u16 {
        self.with(team, |queue| {
            let taken = queue.iter().map(|other| &other.lanes).sorted_by_key(|lanes| lanes.start);
            let first = taken.fold(
                1,
                |first, lanes| if lanes.start < first + count { lanes.end.max(first) } else { first },
            );
            let own = Self::position(queue, team);
            queue[own].lanes = first..first + count;
            first
        })
    }

    fn leave(&self, team: &Team) {
        let left = self.with(team, |queue| queue.remove(Self::position(queue, team)));
        left.followers.into_iter().for_each(|turn| team.port().release(turn));
    }

    fn position(queue: &[Queued], team: &Team) -> usize {
        let own = (team.communicator().context, team.sequence());
        queue
            .iter()
            .position(|other| (other.context, other.sequence) == own)
            .expect("a kernel joins its queue first")
    }
}

/// What the workers of one kernel share.
pub struct Kernel {
    pub team: Team,
    pub call: Call,
    pub wiring: Rc<Wiring>,
    pub input: Data,
    output: RefCell<Data>,
}

/// Channels that do the same thing along the same path, and so keep in step: one worker stands for all.
#[derive(Clone, Copy)]
pub struct Bundle {
    /// Its first channel.
    pub channel: u32,
    pub width: u32,
    start: u64,
    end: u64,
}

impl Kernel {
    pub fn new(team: &Team, call: &Call, input: Data) -> Rc<Self> {
        Rc::new(Self {
            wiring: Wiring::of(team),
            output: RefCell::new(Data::sized(call.output_len(team.rank()))),
            team: team.clone(),
            call: call.clone(),
            input,
        })
    }

    pub fn gpu(&self) -> &Gpu {
        self.team.port().machine().gpu()
    }

    pub fn settings(&self) -> &Settings {
        &self.team.communicator().job.selector.nccl
    }

    /// Launches the kernel at the cost of `setup` more than usual, runs `worker` for each of
    /// `0..workers` on a lane of its own, and gives what they wrote.
    pub async fn run<F: Future<Output = ()> + 'static>(
        &self,
        setup: Time,
        workers: usize,
        mut worker: impl FnMut(usize, Port) -> Option<F>,
    ) -> Data {
        let (team, port) = (&self.team, self.team.port());
        let queues = &team.communicator().job.kernels;
        if let Some(turn) = queues.join(team) {
            port.wait(turn).await;
        }
        port.work(Work::Overhead, self.gpu().launch + setup);
        // What the host does after this launch does not hold the kernel up.
        if port.clock() > port.now() {
            port.wait(port.timer(port.clock())).await;
        }
        let first_lane = queues.take_lanes(team, workers as u16);
        let start = |index: usize| {
            let lane = port.on_lane(first_lane + index as u16);
            Some(lane.spawn(worker(index, lane.clone())?.map(|()| Data::EMPTY)))
        };
        team.wait_all((0..workers).filter_map(start).collect_vec()).await;
        queues.leave(team);
        self.output.take()
    }

    /// A collective of one rank, which is a copy.
    pub fn alone(&self) -> Data {
        self.team.copy_own(&self.call, self.input.len());
        self.input.clone()
    }

    #[inline]
    pub fn write(&self, offset: u64, data: &Data) {
        if data.has_bytes() {
            self.output.borrow_mut().write(offset, data);
        }
    }

    /// Data is cut at multiples of this: 16 bytes, in whole elements.
    pub fn grain(&self) -> u64 {
        16u64.next_multiple_of(self.call.element.into())
    }

    /// Whether merged channels take the time that they would apart. That is so where links are
    /// shared fluidly, all lanes take one route, and a NIC does not count messages.
    fn may_coarsen(&self) -> bool {
        let machine = self.team.port().machine();
        let lanes_are_alike = machine.gap() == Time::ZERO
            && matches!(machine.routing(), Routing::DestinationModK | Routing::Minimal);
        self.settings().coarsen
            && machine.model() == ModelKind::Flow
            && (self.wiring.nodes() == 1 || lanes_are_alike)
    }

    /// Shares `bytes` among at most `channels`, of which those with the same `path` are bundled.
    /// Gives the bundles, and the largest share of a channel.
    pub fn share<P: PartialEq>(
        &self,
        bytes: u64,
        channels: u32,
        path: impl Fn(u32) -> P,
    ) -> (Vec<Bundle>, u64) {
        let grains = bytes.div_ceil(self.grain());
        let used = grains.min(channels.into());
        let (mut bundles, coarsen) = (Vec::<Bundle>::new(), self.may_coarsen());
        for channel in 0..used as u32 {
            match bundles.iter_mut().find(|bundle| coarsen && path(bundle.channel) == path(channel)) {
                Some(bundle) => bundle.width += 1,
                None => bundles.push(Bundle::alone(channel)),
            }
        }
        let edge = even_edges(bytes, self.grain(), channels);
        let mut before = 0;
        for bundle in &mut bundles {
            bundle.start = edge(before);
            before += bundle.width;
            bundle.end = edge(before);
        }
        (bundles, grains.div_ceil(channels.into()) * self.grain())
    }
}

impl Bundle {
    /// One channel, with no part yet.
    pub fn alone(channel: u32) -> Self {
        Self { channel, width: 1, start: 0, end: 0 }
    }

    /// The bytes that it carries.
    pub fn part(self) -> Range<u64> {
        self.start..self.end
    }

    /// A size for one channel, for all of them, in whole grains.
    pub fn scale(self, size: u64, grain: u64) -> u64 {
        (size / grain).max(1) * grain * u64::from(self.width)
    }
}

/// `range` in pieces of `size`, the last perhaps shorter.
pub fn pieces(range: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> + Clone {
    let end = range.end;
    range.step_by(size as usize).map(move |start| start..end.min(start + size))
}

/// Piece number `index` of `range`, in pieces of `size`. Past the end it is empty.
#[inline]
pub fn piece(range: &Range<u64>, size: u64, index: u32) -> Range<u64> {
    let edge = |index: u32| (range.start + u64::from(index) * size).min(range.end);
    edge(index)..edge(index + 1)
}

/// Gives where each of `parts` starts, when `bytes` are shared in whole grains. The first parts take a
/// grain more than the others, so none shrinks as `bytes` grows.
#[inline]
pub fn even_edges(bytes: u64, grain: u64, parts: u32) -> impl Fn(u32) -> u64 {
    let blocks = Blocks::split(bytes.next_multiple_of(grain), grain as u32, parts);
    move |part| blocks.offset(part).min(bytes)
}
