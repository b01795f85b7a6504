//! Everyone sends at random, into buffers of one packet.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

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
    let transfers: Vec<_> = (0..16 * ranks).map(|index| draw(index % ranks)).collect();
    let mut model = PacketModel::new(Arc::clone(&machine));
    let arrivals = run(&mut model, &transfers);

    assert_eq!(packet_arrivals(&machine, &transfers), arrivals, "{description}");
    assert!(model.packets.is_empty() && model.credits.is_empty(), "{description}");
    for port in model.ports.all() {
        assert_eq!((port.backlog, port.contenders), (0, 0), "{description}");
        let mut channels = port.channels.iter();
        assert!(
            channels.all(|channel| channel.owed_at(Time::MAX) == 0 && channel.queues.is_empty()),
            "{description}"
        );
    }
    model.ports.all().iter().map(|port| port.channels.len()).max().unwrap()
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
