//! NCCL's own choice of algorithm, protocol and channels.
//!
//! NCCL guesses a latency and a bandwidth for each option and takes the quickest. The figures are
//! those of `src/graph/tuning.cc` in NCCL 2.29, in µs and GB/s. They only rank; they time nothing.

use super::Protocol;
use super::config::Pattern;
use super::graph::Graph;
use crate::network::{Generation, Gpu, HostCpu};
use crate::sumi::{Call, Op};

/// By protocol: a ring's base latency, and that of a hop over NVLink and over the network.
const RING: [[f64; 3]; 3] = [[6.6, 0.6, 2.7], [14.0, 1.9, 4.0], [8.4, 3.4, 14.0]];
const TREE: [[f64; 3]; 3] = [[6.8, 0.6, 5.0], [14.0, 1.25, 8.5], [8.4, 4.0, 14.0]];
const NVLS_LATENCY: f64 = 25.0;
const NVLS_TREE_HOP: f64 = 20.9;

/// By generation, for one node, two, and more. All but LL's are for one of the rings or trees found.
type Caps = [[f64; 3]; 4];
const LL_CAP: Caps = [[39.0, 39.0, 20.4], [87.7, 22.5, 19.0], [141.0, 45.0, 35.0], [282.0, 90.0, 70.0]];
const RING_LL128_CAP: Caps = [[20.0; 3], [20.0; 3], [36.7; 3], [34.5, 34.6, 34.5]];
const TREE_LL128_CAP: Caps = [[20.0; 3], [20.0; 3], [36.7, 36.7, 29.0], [55.6, 31.67, 20.0]];
const TREE_CAP: Caps = [[26.5, 18.5, 10.0], [24.0, 23.6, 17.8], [38.7, 41.4, 36.0], [70.0, 42.8, 24.0]];
const NVLS_TREE_CAP: Caps = [[0.0; 3], [0.0; 3], [0.0, 57.7, 45.5], [0.0, 96.0, 43.8]];

/// By protocol, the tenths of its bandwidth that NCCL expects of a tree at 64 B, 128 B and so on.
const TREE_TENTHS: [[u8; 23]; 3] = [
    [10, 10, 10, 10, 9, 8, 7, 7, 7, 7, 6, 5, 4, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10],
    [10, 10, 10, 10, 10, 9, 8, 8, 8, 7, 6, 6, 6, 6, 6, 6, 8, 9, 9, 9, 9, 10, 10],
    [9, 9, 9, 9, 9, 9, 9, 8, 7, 6, 6, 5, 5, 5, 5, 6, 7, 8, 7, 7, 8, 9, 9],
];

/// One call on one team, as NCCL sizes it up.
pub struct Tuner<'a> {
    graph: &'a Graph,
    gpu: &'a Gpu,
    op: Op,
    /// The vector, or all blocks together.
    bytes: u64,
    has_equal_blocks: bool,
}

impl<'a> Tuner<'a> {
    pub fn new(graph: &'a Graph, gpu: &'a Gpu, call: &Call) -> Self {
        let bytes = if call.op.has_blocks() { call.blocks.total() } else { call.size() };
        let blocks = &call.blocks;
        let has_equal_blocks = blocks.uniform_len().is_some()
            || (1..blocks.count()).all(|block| blocks.len(block) == blocks.len(0));
        Self { graph, gpu, op: call.op, bytes, has_equal_blocks }
    }

    /// What keeps a pattern from serving this call.
    pub fn obstacle(&self, pattern: Pattern) -> Option<&'static str> {
        let hardware = &self.graph.hardware;
        Some(match pattern {
            Pattern::Ring => return None,
            Pattern::Tree | Pattern::NvlsTree if self.op != Op::Allreduce => "serves allreduce only",
            Pattern::Tree => return None,
            _ if self.op.has_root() => "serves neither bcast nor reduce",
            _ if self.graph.nvls.is_none() => {
                "needs Hopper or later, more than two ranks on each node's NVSwitch, and two NICs to leave it"
            }
            Pattern::NvlsTree if hardware.nodes == 1 => "needs several nodes",
            Pattern::Nvls if hardware.nodes > 1 => "stays within one node",
            _ if self.op.has_blocks() && (!self.has_equal_blocks || hardware.heads < hardware.ranks) => {
                "needs equal blocks, on at most 32 ranks"
            }
            _ => return None,
        })
    }

    /// The quickest of the options that can serve the call.
    pub fn best(&self, options: impl Iterator<Item = (Pattern, Protocol)>) -> Option<(Pattern, Protocol)> {
        let options = options.filter(|&(pattern, _)| self.obstacle(pattern).is_none());
        let guessed = options.filter_map(|option| Some((option, self.guess(option)?)));
        guessed.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(option, _)| option)
    }

    /// Fewer than the communicator has, if its threads would have too little to do.
    pub fn channels(&self, pattern: Pattern, protocol: Protocol) -> u32 {
        let least_work = match (pattern, protocol, &self.graph.nvls) {
            (Pattern::Nvls | Pattern::NvlsTree, _, Some(nvls)) => return nvls.channels,
            (Pattern::Ring, Protocol::Ll, _) => 512 * 8 * u64::from(self.graph.hardware.ranks),
            (_, Protocol::Ll, _) => 512 * 8,
            (_, Protocol::Ll128, _) => 640 * 8,
            (_, Protocol::Simple, _) => 512 * 64,
        };
        (self.bytes / least_work).clamp(1, self.graph.channels.into()) as u32
    }

    fn guess(&self, (pattern, protocol): (Pattern, Protocol)) -> Option<f64> {
        let (latency, bandwidth) = match pattern {
            Pattern::Ring => (self.ring_latency(protocol), self.ring_bandwidth(protocol)),
            Pattern::Tree => (self.tree_latency(protocol), self.tree_bandwidth(protocol)),
            _ if protocol != Protocol::Simple => return None,
            Pattern::Nvls => (NVLS_LATENCY, self.nvls_bandwidth()?),
            Pattern::NvlsTree => {
                let hop = NVLS_TREE_HOP + self.reported_latency(protocol);
                (NVLS_LATENCY + 2.0 * self.tree_depth() * hop, self.nvls_bandwidth()?)
            }
        };
        Some(latency + self.bytes as f64 / (1e3 * bandwidth))
    }

    fn ranks(&self) -> f64 {
        self.graph.hardware.ranks.into()
    }

    fn nodes(&self) -> u32 {
        self.graph.hardware.nodes
    }

    fn tree_depth(&self) -> f64 {
        self.nodes().ilog2().into()
    }

    /// How often the data goes round.
    fn laps(&self) -> f64 {
        if self.op == Op::Allreduce { 2.0 } else { 1.0 }
    }

    fn ring_steps(&self) -> f64 {
        if self.op.has_root() { self.ranks() } else { self.laps() * (self.ranks() - 1.0) }
    }

    fn cap(&self, caps: &Caps) -> f64 {
        caps[self.graph.hardware.generation as usize][self.nodes().min(3) as usize - 1]
    }

    /// Between nodes LL passes through the CPU, whose maker picks the row.
    fn ll_cap(&self) -> f64 {
        match self.nodes() {
            1 => self.cap(&LL_CAP),
            nodes => LL_CAP[usize::from(self.gpu.host == HostCpu::Amd)][nodes.min(3) as usize - 1],
        }
    }

    /// Simple pays it a second time, to flush.
    fn reported_latency(&self, protocol: Protocol) -> f64 {
        self.gpu.network.reported_latency.as_secs_f64() * if protocol == Protocol::Simple { 2e6 } else { 1e6 }
    }

    fn ring_latency(&self, protocol: Protocol) -> f64 {
        let ([base, nvlink, network], [_, tree_nvlink, tree_network]) =
            (RING[protocol as usize], TREE[protocol as usize]);
        let (hardware, is_simple) = (&self.graph.hardware, protocol == Protocol::Simple);
        match (self.op.has_root(), self.nodes()) {
            (true, 1) => {
                base + if hardware.rings_differ {
                    self.ranks() * if is_simple { tree_nvlink } else { nvlink }
                } else {
                    nvlink
                }
            }
            (true, _) => base + network * if hardware.rings_differ { self.ranks() } else { 1.0 },
            (false, 1) => base + self.ring_steps() * nvlink,
            (false, nodes) => {
                let posting =
                    if self.gpu.host == HostCpu::Amd { 2.0 } else { 1.0 } * if is_simple { 3.0 } else { 1.0 };
                let network = if hardware.ranks == nodes { tree_network } else { network };
                let crossings = self.laps() * f64::from(nodes - 1);
                let latency = base
                    + (self.ring_steps() - crossings) * nvlink.max(posting)
                    + crossings * (network + self.reported_latency(protocol));
                let fills_chunks =
                    self.bytes >= 64 * u64::from(self.graph.channels) * u64::from(hardware.ranks);
                let plateau = if hardware.generation == Generation::Volta { 1.9 } else { 1.4 };
                latency * if is_simple && self.op == Op::Allreduce && fills_chunks { plateau } else { 1.0 }
            }
        }
    }

    fn ring_bandwidth(&self, protocol: Protocol) -> f64 {
        let (found, speed) = (f64::from(self.graph.found), self.graph.ring_speed);
        let bus = match protocol {
            Protocol::Ll => self.ll_cap().min(found * speed * 0.5),
            Protocol::Ll128 => found * self.cap(&RING_LL128_CAP).min(speed * 0.92),
            Protocol::Simple => found * speed,
        };
        bus * self.ranks() / self.ring_steps().max(1.0)
    }

    fn tree_latency(&self, protocol: Protocol) -> f64 {
        let [base, nvlink, network] = TREE[protocol as usize];
        let chain = self.graph.hardware.gpus_per_node().floor() - 1.0;
        base + 2.0 * (chain * nvlink + self.tree_depth() * (network + self.reported_latency(protocol)))
    }

    fn tree_bandwidth(&self, protocol: Protocol) -> f64 {
        let (graph, found) = (self.graph, f64::from(self.graph.found));
        let speed = if self.nodes() <= 2 { graph.tree_speed } else { graph.ring_speed };
        let simple = found * self.cap(&TREE_CAP).min(speed * 0.92);
        let ll128_share = if self.nodes() == 1 { 7.0 / 9.0 } else { 120.0 / 128.0 };
        let bus = match protocol {
            Protocol::Ll => self.ll_cap().min(simple / 3.8),
            Protocol::Ll128 => (found * self.cap(&TREE_LL128_CAP)).min(simple * ll128_share),
            Protocol::Simple => simple,
        };
        let balance = if self.nodes() == 1 || graph.has_balanced_trees() { 1.0 } else { 0.85 };
        bus * balance * self.tree_share(protocol) / 2.0
    }

    fn tree_share(&self, protocol: Protocol) -> f64 {
        let size_class = (self.bytes >> 6).checked_ilog2();
        let tenths = size_class.and_then(|class| TREE_TENTHS[protocol as usize].get(class as usize));
        tenths.map_or(1.0, |&tenths| f64::from(tenths) / 10.0)
    }

    fn nvls_bandwidth(&self) -> Option<f64> {
        let (nvls, hardware) = (self.graph.nvls.as_ref()?, &self.graph.hardware);
        let (heads, is_blackwell) = (f64::from(hardware.heads), hardware.generation == Generation::Blackwell);
        let inside = nvls.inside * if is_blackwell { 0.74 } else { 0.85 } * (heads - 1.0) / heads;
        if self.op != Op::Allreduce {
            return Some(heads * nvls.outside.min(inside * (self.ranks() - 1.0) / self.ranks()));
        }
        let outside = match self.nodes() {
            1 => nvls.outside,
            2 => self.cap(&NVLS_TREE_CAP).min(2.0 * nvls.outside),
            _ => self.cap(&NVLS_TREE_CAP).min(nvls.outside),
        };
        let is_marked_down = self.nodes() > 1 && is_blackwell && self.gpu.host != HostCpu::Arm;
        let share = if is_marked_down { self.tree_share(Protocol::Simple) } else { 1.0 };
        Some(heads * outside.min(2.0 * inside) * share * self.ranks() / self.ring_steps())
    }
}
