//! `collsim describe`, against counts worked by hand.

use crate::common::Scratch;
use crate::{config, machine};

#[test]
fn switches_cables_diameter_and_bisection_are_those_of_the_closed_forms() {
    let cases = [
        // A k-ary 3-tree has k² switches in each level, and k³ cables below each.
        ("kind: fat-tree, down: [4, 4, 4]", (64, 48, 192, 6, 32.0)),
        // Each half has two leaves of two uplinks.
        ("kind: fat-tree, down: [8, 4], up: [2]", (32, 6, 40, 4, 4.0)),
        // 4 groups of 3 routers, each with 3 local cables; 6 global ones, of which 2 x 2 cross.
        (
            "kind: dragonfly, nodes_per_router: 2, routers_per_group: 3, global_links_per_router: 1",
            (24, 12, 42, 5, 4.0),
        ),
        // Cutting the four rings of 8 takes two cables each.
        ("kind: torus, size: [8, 4]", (32, 32, 96, 8, 8.0)),
        ("kind: mesh, size: [8, 4]", (32, 32, 84, 12, 4.0)),
        ("kind: star, nodes: 6", (6, 1, 6, 2, 3.0)),
    ];
    for (topology, expected) in cases {
        let it = machine(&format!("topology: {{ {topology} }}"), "").describe();
        let bisection = it.bisection_bytes_per_sec.unwrap() / 1e9;
        assert_eq!((it.nodes, it.switches, it.cables, it.diameter, bisection), expected, "{topology}");
    }
}

#[test]
fn a_tree_that_sizes_itself_is_described_without_a_workload() {
    // Radix 12 at 2:1 is 8 down and 4 up, so 64 nodes take 8 leaves and 4 spines.
    let parts = "topology: { kind: fat-tree, radix: 12, oversubscription: 2 }";
    let scratch = Scratch::with_config(&config(parts, "ranks: 64"));
    let text = scratch.collsim(&["describe", "config.yaml"]).success();
    assert!(text.contains("16 GB/s each way, 50% of full"), "{text}");
    assert_eq!(scratch.collsim(&["describe", "config.yaml", "--json"]).json()["switches"], 12);
    assert_eq!(
        scratch.collsim(&["describe", "config.yaml", "--cables"]).success().lines().count(),
        1 + 64 + 32
    );
}

#[test]
fn the_buses_of_sockets_do_not_upset_the_pairing_of_cables() {
    let node =
        "ranks: 4, fabric: { kind: shared-memory, bandwidth: 5 GB/s }, sockets: { count: 2, memory: 9 GB/s }";
    let faults = "links: [{ between: [node1, switch], bandwidth: 1 MB/s }]";
    let machine = machine(
        &format!("topology: {{ kind: star, nodes: 2 }}, node: {{ {node} }}, faults: {{ {faults} }}"),
        "",
    );
    let speeds = [(0, 4), (4, 0), (0, 3)].map(|(from, to)| machine.bandwidth(from, to).as_bytes_per_sec());
    assert_eq!(speeds, [1e6, 1e6, 5e9]);
}

#[test]
fn a_dragonfly_can_size_itself() {
    let shape = "nodes_per_router: 2, routers_per_group: 3, global_links_per_router: 2, groups: auto";
    assert_eq!(machine(&format!("topology: {{ kind: dragonfly, {shape} }}"), "ranks: 13").nodes(), 18);
}
