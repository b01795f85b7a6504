//! Everyone sends at random, into buffers of one packet.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::network::Vertex;
use crate::network::packet::NONE;

const TREE_ROUTINGS: &[&str] = &["destination-mod-k", "ecmp", "adaptive", "sprayed"];
const DRAGONFLY: &str =
    "kind: dragonfly, nodes_per_router: 2, routers_per_group: 4, global_links_per_router: 2";

/// Checks that all arrives and nothing is left, and returns how many virtual channels it took.
fn saturate(description: &str) -> usize {
    let machine = machine(&format!("{LINK}, {description}"), "size: 1000, header: 24, buffer: 1024");
    let ranks = machine.ranks();
    let mut random = Pcg64::seed_from_u64(1);
    let mut draw =
        |from| transfer(from, (from + random.random_range(1..ranks)) % ranks, random.random_range(0..8_000));
    let transfers: Vec<_> = (0..12 * ranks).map(|index| draw(index % ranks)).collect();
    let mut model = PacketModel::new(Arc::clone(&machine));
    model.record_usage();
    let arrivals = run(&mut model, &transfers);

    assert_eq!(packet_arrivals(&machine, &transfers), arrivals, "{description}");
    assert!(model.packets.is_empty() && model.queues.is_empty(), "{description}");
    for port in model.ports.all() {
        assert_eq!(
            (port.depth(), port.first, port.last, port.far_queue),
            (0, NONE, NONE, NONE),
            "{description}"
        );
    }
    // Every byte, with a header for each thousand, went into the NIC of its receiver exactly once.
    let (mut expected, mut received) = (vec![0; machine.nodes() as usize], vec![0; machine.nodes() as usize]);
    for sent in &transfers {
        let [from, to] = [sent.from, sent.to].map(|end| machine.node_of(end.rank()));
        expected[to as usize] +=
            if from == to { 0 } else { sent.bytes + 24 * sent.bytes.div_ceil(1000).max(1) };
    }
    for (link, usage) in (0..).zip(model.take_usage()) {
        if let Vertex::Nic(port) = machine.link(link).to {
            received[machine.interconnect.nic_at(port).0 as usize] += usage.bytes;
        }
    }
    assert_eq!(received, expected, "{description}");
    model.ports.all().iter().map(|port| port.owed.len()).max().unwrap()
}

#[test]
fn trees_drain_with_one_virtual_channel() {
    let gpus = "node: { ranks: 4, nics: 4, fabric: { kind: nvswitch, bandwidth: 30 GB/s } }";
    assert_eq!(saturate("topology: { kind: star, nodes: 20 }"), 1);
    for routing in TREE_ROUTINGS {
        assert_eq!(
            saturate(&format!(
                "topology: {{ kind: fat-tree, down: [4, 3, 3], up: [2, 2], routing: {routing} }}"
            )),
            1
        );
        assert_eq!(
            saturate(&format!(
                "topology: {{ kind: rail-optimised, down: [4, 2], routing: {routing} }}, {gpus}"
            )),
            1
        );
    }
}

#[test]
fn dragonflies_drain_with_a_virtual_channel_for_each_global_link() {
    for (routing, channels) in [("minimal", 2), ("valiant", 3), ("ugal", 3)] {
        for groups in [9, 4] {
            assert_eq!(
                saturate(&format!("topology: {{ {DRAGONFLY}, groups: {groups}, routing: {routing} }}")),
                channels
            );
        }
    }
}

#[test]
fn a_cube_mesh_drains_with_two_virtual_channels() {
    let gpus = "node: { ranks: 8, fabric: { kind: cube-mesh, bandwidth: 25 GB/s, latency: 50 ns } }";
    assert!(saturate(&format!("topology: {{ kind: star, nodes: 2 }}, {gpus}")) <= 2);
}

#[test]
fn nodes_that_relay_or_have_sockets_drain() {
    let relaying = "node: { ranks: 4, nics: 4, pxn: true, fabric: { kind: nvswitch, bandwidth: 30 GB/s } }";
    let sockets = "node: { ranks: 8, fabric: { kind: shared-memory, bandwidth: 8 GB/s },
                           sockets: { count: 2, memory: 12 GB/s, latency: 60 ns } }";
    for routing in TREE_ROUTINGS {
        let rails = format!("topology: {{ kind: rail-optimised, down: [2, 8], routing: {routing} }}");
        assert_eq!(saturate(&format!("{rails}, {relaying}")), 1);
    }
    assert_eq!(saturate(&format!("topology: {{ {DRAGONFLY}, groups: 3, routing: ugal }}, {relaying}")), 3);
    assert_eq!(saturate(&format!("topology: {{ kind: star, nodes: 2 }}, {sockets}")), 1);
}

#[test]
fn a_mesh_drains_with_one_virtual_channel_and_a_torus_with_two() {
    for size in ["[12]", "[5, 6]", "[5, 2, 5]"] {
        assert_eq!(saturate(&format!("topology: {{ kind: mesh, size: {size} }}")), 1);
        assert_eq!(saturate(&format!("topology: {{ kind: torus, size: {size}, nodes_per_router: 2 }}")), 2);
    }
}

#[test]
fn machines_with_dead_and_slow_cables_drain() {
    let faults = "faults: { links: [{ count: 3, down: true }, { count: 3, bandwidth: 1 GB/s }] }";
    let trees =
        TREE_ROUTINGS.iter().map(|routing| format!("kind: fat-tree, down: [4, 2, 4], routing: {routing}"));
    let dragonflies =
        ["minimal", "valiant", "ugal"].map(|routing| format!("{DRAGONFLY}, routing: {routing}"));
    for topology in trees.chain(dragonflies).chain(["kind: torus, size: [6, 6]".to_owned()]) {
        assert!(saturate(&format!("topology: {{ {topology} }}, {faults}")) <= 4, "{topology}");
    }
}

#[test]
fn random_graphs_get_the_virtual_channels_that_they_need() {
    let mut random = Pcg64::seed_from_u64(1);
    for routing in TREE_ROUTINGS.iter().cycle().take(12) {
        // Shortest paths round a ring wait for each other in a cycle, so one channel cannot do.
        let switches = random.random_range(10..16);
        let ring = (0..switches).map(|at| format!("[node{at}, s{at}], [s{at}, s{}]", (at + 1) % switches));
        let mut chord = |_| {
            let from = random.random_range(0..switches);
            format!(
                "[s{from}, s{}, {} GB/s]",
                (from + random.random_range(1..3)) % switches,
                random.random_range(1..20)
            )
        };
        let edges = ring.chain((0..3).map(&mut chord)).join(", ");
        assert!(
            saturate(&format!("topology: {{ kind: custom, edges: [{edges}], routing: {routing} }}")) >= 2
        );
    }
}
