//! The throughput that Kim, Dally, Scott and Abts (ISCA 2008) found on a dragonfly of 1,056 nodes.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

const GROUP_NODES: u32 = 32;
const NODES: u32 = 33 * GROUP_NODES;
/// In packet times: the buffers fill in the first half, and the second is measured.
const DURATION: u64 = 192;

fn next_group(from: Rank, random: &mut Pcg64) -> Rank {
    ((from / GROUP_NODES + 1) * GROUP_NODES + random.random_range(0..GROUP_NODES)) % NODES
}

fn anywhere(from: Rank, random: &mut Pcg64) -> Rank {
    (from + random.random_range(1..NODES)) % NODES
}

/// The share of their bandwidth that nodes get when each sends packets as fast as it can.
fn throughput(routing: &str, destination: fn(Rank, &mut Pcg64) -> Rank) -> f64 {
    let shape = "nodes_per_router: 4, routers_per_group: 8, global_links_per_router: 4";
    let dragonfly = format!("topology: {{ kind: dragonfly, {shape}, routing: {routing} }}, {LINK}");
    let mut model = PacketModel::new(machine(&dragonfly, "size: 4000"));
    let mut random = Pcg64::seed_from_u64(1);
    // A transfer's id, modulo the number of nodes, is its sender.
    let mut send = |model: &mut PacketModel, now, id| {
        let from = id % NODES;
        model.start(now, &Transfer { id, ..transfer(from, destination(from, &mut random), 4000) });
    };
    (0..NODES).for_each(|id| send(&mut model, Time::ZERO, id));

    let measured = Time::nanos(400 * DURATION / 2)..Time::nanos(400 * DURATION);
    let (mut notices, mut delivered) = (Vec::new(), 0);
    while let Some(now) = model.advance(measured.end, &mut notices) {
        for notice in notices.drain(..) {
            match notice {
                Notice::Left { id } => send(&mut model, now, id + NODES),
                Notice::Arrives { at, .. } => delivered += u32::from(measured.contains(&at)),
            }
        }
    }
    let throughput = f64::from(delivered) / f64::from(NODES) / (DURATION / 2) as f64;
    println!("{routing}: {throughput:.4}");
    throughput
}

#[test]
fn under_group_shift_minimal_routing_shares_one_link_among_a_group() {
    assert!((throughput("minimal", next_group) * f64::from(GROUP_NODES) - 1.0).abs() < 0.02);
}

#[test]
fn under_group_shift_valiant_and_ugal_reach_nearly_half() {
    // A detour crosses two global links, and there is one for each node. UGAL can add the direct
    // link's 1/32 to the other links' 31/64.
    assert!((0.45..0.5).contains(&throughput("valiant", next_group)));
    assert!((0.47..0.52).contains(&throughput("ugal", next_group)));
}

#[test]
fn under_uniform_traffic_ugal_stays_near_minimal_and_valiant_halves() {
    let minimal = throughput("minimal", anywhere);
    assert!(minimal > 0.85);
    assert!(throughput("ugal", anywhere) > 0.95 * minimal);
    assert!((0.45..0.55).contains(&throughput("valiant", anywhere)));
}
