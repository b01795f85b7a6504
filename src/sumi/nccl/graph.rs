//! What NCCL's search of the topology finds: how many channels, planned at what speed.
//!
//! The figures are those of `src/graph/search.cc`, `topo.h` and `connect.cc` in NCCL 2.29, in GB/s.
//! They steer NCCL's choices, and time nothing.

use crate::network::Generation;

const MOST_FOUND: u32 = 32;

/// What the search looks at.
#[derive(Clone, Copy)]
pub struct Hardware {
    pub generation: Generation,
    pub ranks: u32,
    pub nodes: u32,
    /// The NICs that each node's ranks have among them.
    pub rails: u32,
    /// The GPUs of a node among which NVLS would share its work.
    pub heads: u32,
    /// The nominal bandwidth out of one GPU, and out of one NIC.
    pub nvlink: f64,
    pub nic: f64,
    /// Whether every node has more than two ranks on an NVSwitch.
    pub multicasts: bool,
    /// Whether channels visit the GPUs in different orders.
    pub rings_differ: bool,
}

pub struct Graph {
    pub hardware: Hardware,
    /// The rings, and as many trees, that the search finds. Each serves two channels or more.
    pub found: u32,
    pub ring_speed: f64,
    /// Within a node.
    pub tree_speed: f64,
    pub channels: u32,
    pub nvls: Option<Nvls>,
}

pub struct Nvls {
    pub channels: u32,
    /// Of one head, within its node and out of it.
    pub inside: f64,
    pub outside: f64,
}

impl Hardware {
    pub fn gpus_per_node(&self) -> f64 {
        f64::from(self.ranks) / f64::from(self.nodes)
    }

    /// NCCL counts on 20, 20.6 or 40.1 GB/s from a link of 25 or 50.
    fn planned_nvlink(&self) -> f64 {
        self.nvlink * [20.0 / 25.0, 20.0 / 25.0, 20.6 / 25.0, 40.1 / 50.0][self.generation as usize]
    }

    /// The speeds that the search tries, fastest first.
    fn speeds(&self) -> &'static [f64] {
        use Generation::{Ampere, Blackwell, Hopper, Volta};
        match (self.generation, self.nodes > 1) {
            (Volta | Ampere, false) => &[40., 30., 20., 18., 15., 12., 10., 9., 7., 6., 5., 4., 3.],
            (Volta | Ampere, true) => {
                &[48., 30., 28., 24., 20., 18., 15., 12., 10., 9., 7., 6., 5., 4., 3., 2.4, 1.2]
            }
            (Hopper, false) => &[60., 50., 40., 30., 24., 20., 15., 12., 11., 6., 3.],
            (Hopper, true) => &[48., 45., 42., 40., 30., 24., 22., 20., 17.5, 15., 12., 6., 3., 2.4, 1.2],
            (Blackwell, false) => &[90., 80., 70., 60., 50., 40., 30., 24., 20., 19., 18.],
            (Blackwell, true) => {
                &[96., 48., 45.1, 42., 40., 30., 24., 22., 20., 17.5, 15., 12., 6., 3., 2.4, 1.2]
            }
        }
    }

    fn fastest_within(&self, limit: f64) -> f64 {
        self.speeds().iter().copied().find(|&speed| speed <= limit).unwrap_or(limit)
    }

    /// The count and speed of the rings that carry most.
    fn rings(&self) -> (u32, f64) {
        let fitting = |speed: f64| {
            let through_nics = f64::from(self.rails) * (self.nic / speed).floor();
            ((self.planned_nvlink() / speed).floor().min(through_nics) as u32).min(MOST_FOUND)
        };
        let mut best = (1, self.fastest_within(self.nic.min(self.planned_nvlink())));
        for &speed in self.speeds() {
            if speed / best.1 > 0.49 && f64::from(fitting(speed)) * speed > f64::from(best.0) * best.1 {
                best = (fitting(speed), speed);
            }
        }
        best
    }

    fn nvls(&self) -> Option<Nvls> {
        let channels = match (self.generation, self.nodes) {
            _ if !self.multicasts || self.heads < 2 => return None,
            (Generation::Hopper, _) => 16,
            (Generation::Blackwell, 1) => 24,
            (Generation::Blackwell, _) => 32,
            _ => return None,
        };
        // A GPU's links carry every head's share once, and its own twice.
        let inside = self.fastest_within(self.nic.min(self.planned_nvlink() / f64::from(self.heads + 1)));
        Some(Nvls { channels, inside, outside: self.fastest_within(self.nic.min(2.0 * inside)) })
    }
}

impl Graph {
    pub fn new(hardware: Hardware) -> Self {
        let (mut found, mut ring_speed) = hardware.rings();
        let has_enough = hardware.generation >= Generation::Hopper && ring_speed < 50.0 && found > 4;
        if ring_speed >= 25.0 && !has_enough && 2 * found <= MOST_FOUND {
            (found, ring_speed) = (2 * found, ring_speed / 2.0);
        }
        // A chain through n GPUs needs n - 1 links where a ring needs n.
        let gpus = hardware.gpus_per_node();
        let in_a_chain = hardware.planned_nvlink() * gpus / (gpus - 1.0) / f64::from(found);
        let tree_speed = hardware.fastest_within(in_a_chain.min(2.0 * ring_speed)).max(ring_speed);
        let nvls = hardware.nvls();
        let channels = (2 * found).max(nvls.as_ref().map_or(0, |nvls| nvls.channels));
        Self { hardware, found, ring_speed, tree_speed, channels, nvls }
    }

    /// Whether the second GPU of a node's chain takes one of the node's two children in a tree.
    pub fn has_balanced_trees(&self) -> bool {
        self.hardware.generation < Generation::Hopper && self.hardware.ranks > self.hardware.nodes
    }
}
