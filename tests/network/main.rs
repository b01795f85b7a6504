//! Topologies, routes, faults and the sharing of links.

#[path = "../common/mod.rs"]
pub mod common;

mod describe;
mod faults;
mod files;
mod reference;
mod routes;
mod sharing;

use std::sync::Arc;

use collsim::engine::{Rate, Time};
use collsim::input::{Document, InputError};
use collsim::network::{Endpoint, Machine, Network, Notice, Transfer};
use collsim::simulation::Config;

/// One of each shape, with about 32 ranks.
const MACHINES: [&str; 9] = [
    "topology: { kind: star, nodes: 32 }",
    "topology: { kind: fat-tree, down: [4, 4, 2] }",
    "topology: { kind: fat-tree, down: [8, 2, 2], up: [2, 1] }",
    "topology: { kind: fat-tree, down: [5, 3, 2], up: [6, 2] }",
    "topology: { kind: dragonfly, nodes_per_router: 2, routers_per_group: 4, global_links_per_router: 2, groups: 4 }",
    "topology: { kind: torus, size: [4, 3, 2] }",
    "topology: { kind: mesh, size: [9, 3] }",
    "topology: { kind: rail-optimised, down: [2, 4] }, node: { ranks: 4, nics: 2, pxn: true, fabric: { kind: nvswitch, bandwidth: 3 GB/s } }",
    "topology: { kind: star, nodes: 4 }, node: { ranks: 8, nics: 2, fabric: { kind: cube-mesh, bandwidth: 2 GB/s } }",
];

/// A config in which a link takes 1 µs, and 1 µs more for each kB.
fn config(machine: &str, rest: &str) -> String {
    format!("machine: {{ link: {{ bandwidth: 1 GB/s, latency: 1 us }}, {machine} }}\n{rest}\n")
}

fn try_machine(config: &str) -> Result<Arc<Machine>, InputError> {
    let config = Config::load(&Document::parse(&common::repository("test.yaml"), config)?)?;
    config.machine(config.ranks).map(Arc::new)
}

fn machine(parts: &str, rest: &str) -> Arc<Machine> {
    try_machine(&config(parts, rest)).unwrap_or_else(|error| panic!("{error}\n{parts}"))
}

#[derive(Clone, Copy, Debug)]
struct Send {
    at: Time,
    from: u32,
    to: u32,
    bytes: u64,
    cap: Rate,
}

impl Send {
    fn now(from: u32, to: u32, bytes: u64) -> Self {
        Self { at: Time::ZERO, from, to, bytes, cap: Rate::UNLIMITED }
    }
}

/// When each one's last byte leaves, and when it arrives. Each has a lane of its own.
fn carry(network: &mut Network, sends: &[Send]) -> Vec<(Time, Time)> {
    assert!(sends.is_sorted_by_key(|send| send.at));
    let mut times = vec![(Time::MAX, Time::MAX); sends.len()];
    let mut run_to = |network: &mut Network, horizon| {
        let mut notices = Vec::new();
        while let Some(now) = network.advance(horizon, &mut notices) {
            for notice in notices.drain(..) {
                match notice {
                    Notice::Left { id } => times[id as usize].0 = now,
                    Notice::Arrives { id, at } => times[id as usize].1 = at,
                }
            }
        }
    };
    let mut now = Time::ZERO;
    for (id, &Send { at, from, to, bytes, cap }) in (0..).zip(sends) {
        if at > now {
            now = at;
            run_to(network, now);
        }
        let (from, to) = (Endpoint::Rank(from), Endpoint::Rank(to));
        network.send(now, Transfer { id, from, to, lane: id as u16, bytes, rate_cap: cap });
    }
    run_to(network, Time::MAX);
    times
}

/// In µs.
fn arrivals(machine: &Arc<Machine>, sends: &[Send]) -> Vec<f64> {
    let times = carry(&mut Network::new(machine.clone()), sends);
    times.iter().map(|(_, arrival)| arrival.0 as f64 / 1e6).collect()
}
