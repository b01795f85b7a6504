mod contention;
mod dragonfly;
mod idle;
mod saturation;
mod usage;

use std::sync::Arc;

use super::{PacketConfig, PacketModel};
use crate::engine::{Rate, Time};
use crate::network::flow::FlowModel;
use crate::network::model::Model;
use crate::network::{Endpoint, Machine, MachineConfig, MachineSpec, ModelKind, Notice, Rank, Transfer};

/// A byte takes 100 ps, and a packet of [`SMALL_PACKETS`] as long as the cable.
const LINK: &str = "link: { bandwidth: 10 GB/s, latency: 100 ns }";
const SMALL_PACKETS: &str = "size: 1000";

/// `machine` and `packet` are the insides of those YAML maps.
fn machine(machine: &str, packet: &str) -> Arc<Machine> {
    let config: MachineConfig = serde_yaml::from_str(&format!("{{ {machine} }}")).unwrap();
    let packet = serde_yaml::from_str(&format!("{{ {packet} }}")).unwrap();
    Arc::new(Machine::new(MachineSpec { model: ModelKind::Packet, packet, ..config.into() }).unwrap())
}

fn transfer(from: Rank, to: Rank, bytes: u64) -> Transfer {
    Transfer {
        id: 0,
        from: Endpoint::Rank(from),
        to: Endpoint::Rank(to),
        lane: 0,
        bytes,
        rate_cap: Rate::UNLIMITED,
    }
}

/// When each transfer arrives if all start at once. Each must leave once, and then arrive once.
fn run(model: &mut impl Model, transfers: &[Transfer]) -> Vec<Time> {
    for (id, transfer) in (0..).zip(transfers) {
        model.start(Time::ZERO, &Transfer { id, ..*transfer });
    }
    let (mut has_left, mut arrivals) = (vec![false; transfers.len()], vec![None; transfers.len()]);
    let mut notices = Vec::new();
    while let Some(now) = model.advance(Time::MAX, &mut notices) {
        for notice in notices.drain(..) {
            match notice {
                Notice::Left { id } => {
                    assert!(!std::mem::replace(&mut has_left[id as usize], true))
                }
                Notice::Arrives { id, at } => {
                    assert!(has_left[id as usize] && at >= now);
                    assert_eq!(arrivals[id as usize].replace(at), None);
                }
            }
        }
    }
    arrivals.into_iter().map(|at| at.expect("a transfer never arrived")).collect()
}

fn packet_arrivals(machine: &Arc<Machine>, transfers: &[Transfer]) -> Vec<Time> {
    run(&mut PacketModel::new(Arc::clone(machine)), transfers)
}

fn flow_arrivals(machine: &Arc<Machine>, transfers: &[Transfer]) -> Vec<Time> {
    run(&mut FlowModel::new(Arc::clone(machine)), transfers)
}

fn ratio(time: Time, to: Time) -> f64 {
    time.as_secs_f64() / to.as_secs_f64()
}

#[test]
fn sizes_that_cannot_work_are_refused_at_their_key() {
    let cases = [
        ("size: 0", "packet.size"),
        ("size: 1 GiB", "packet.size"),
        ("header: 1 TiB", "packet.header"),
        ("size: 1000, header: 24, buffer: 1023", "packet.buffer"),
        ("buffer: 2 GiB", "packet.buffer"),
    ];
    for (text, key) in cases {
        let config: PacketConfig = serde_yaml::from_str(&format!("{{ {text} }}")).unwrap();
        assert_eq!(config.check().unwrap_err().key, key, "{text}");
    }
}
