//! Edge lists and placements as people save them, and machines that cannot be built.

use itertools::Itertools;

use crate::common::Scratch;
use crate::{config, machine, try_machine};

fn describe_cables(contents: &str) -> crate::common::Finished {
    let scratch = Scratch::with_config(&config("topology: { kind: custom, file: cables.csv }", ""));
    scratch.write("cables.csv", contents);
    scratch.collsim(&["describe", "config.yaml", "--cables"])
}

#[test]
fn an_edge_list_means_the_same_however_it_was_saved() {
    let clean = describe_cables("node0,a\nnode1,b\na,b,100 Gb/s,10 us\n").success();
    assert!(clean.contains("12.5 GB/s") && clean.contains("10.000 µs"), "{clean}");
    let variants = [
        "\u{feff}node0,a\r\nnode1,b\r\n\r\na,b,100Gbps,10us\r\n",
        "From;To;Bandwidth;Latency\nnode0;a;;\nnode1;b;;\na;b;100 Gbit/s;10 µs\n;;;\n",
        "Cables of the test bed\nsource\ttarget\tspeed\tdelay\nnode0\ta\nNode1\tb\na\tb\t12.5 GB/s\t1e4 ns",
        "# the nodes\nnode0 a\nb  node1\na b 100 Gb/s 10 us\n",
        "switch,peer,bandwidth,latency\n\"node-0\",\"a\"\n\"node_01\", b\n\"a\",\"b\",\"100 Gb/s\",\"10 us\"\n",
        "end A,end B\nnode 0,a\nnode 1,b\na,b,100 Gb/s,10 us\n",
    ];
    for variant in variants {
        assert_eq!(describe_cables(variant).success(), clean, "{variant}");
    }
}

#[test]
fn a_bad_edge_list_is_refused_with_its_line_or_its_cause() {
    let cases = [
        ("node0,a\nnode1,a,100\n", &["cables.csv:2", "no unit"][..]),
        ("node0,a\nnode1,a,0 Gb/s\n", &["cables.csv:2"]),
        ("node0,a\nnode1\nnode2,a\n", &["cables.csv:2", "not a cable"]),
        ("node0,node1\n", &["cables.csv:1", "two nodes"]),
        ("node0,a\nnode2,a\n", &["`node1`"]),
        ("node0,a\nnode0,b\n", &["2 cables", "nics"]),
        ("host0,a\n", &["`node0`"]),
        ("", &["`node0`"]),
    ];
    for (contents, phrases) in cases {
        describe_cables(contents).fails(2, phrases);
    }
}

const TWO_BY_TWO: &str = "topology: { kind: star, nodes: 2 }, node: { ranks: 2, fabric: { kind: shared-memory, bandwidth: 1 GB/s } }";

fn placed(contents: &str, rest: &str) -> Result<Vec<(u32, u32)>, String> {
    let scratch = Scratch::default();
    let rest = format!("placement: {{ file: {:?} }}\n{rest}", scratch.write("seats.txt", contents));
    let machine = try_machine(&config(TWO_BY_TWO, &rest)).map_err(|error| error.to_string())?;
    Ok((0..machine.ranks()).map(|rank| machine.seat_of(rank)).map(|seat| (seat.node, seat.slot)).collect())
}

#[test]
fn a_placement_means_the_same_however_it_was_saved() {
    let variants = [
        "1\n0\n1\n",
        "\u{feff}Where the ranks go\r\nnode;slot\r\n1;0\r\n\r\n0;0\r\n1;1\r\n",
        "node1\nnode0\nnode1",
        "node\tslot\nnode1\t0\nnode0\t0\nnode1\t1\n",
        "rank,node\n0,1\n1,0\n2,1\n",
        "Rank,Node,Slot\n2,1,1\n0,1,0\n1,0,0\n",
        "1.0\n0.0\n1.0\n",
    ];
    for variant in variants {
        assert_eq!(placed(variant, ""), Ok(vec![(1, 0), (0, 0), (1, 1)]), "{variant}");
    }
    assert_eq!(placed(variants[0], "ranks: 2"), Ok(vec![(1, 0), (0, 0)]));
}

#[test]
fn a_bad_placement_is_refused_with_its_line_or_its_cause() {
    let cases = [
        ("0\n2\n", "", "seats.txt:2: `2` is not a node"),
        ("0\n0\n0\n", "", "seats.txt:3: node 0 is full"),
        ("0,1\n0,1\n", "", "seats.txt:2: slot 1 of node 0 is taken"),
        ("0\n", "ranks: 2", "rank 1 has no row"),
        ("rank,node\n0,0\n0,1\n", "", "seats.txt:3: rank 0 is placed twice"),
        ("", "", "rank 0 has no row"),
        ("nod0\n1\n", "", "seats.txt:1: `nod0` is not a node"),
    ];
    for (contents, rest, phrase) in cases {
        let error = placed(contents, rest).unwrap_err();
        assert!(error.contains(phrase), "{error}");
    }
}

#[test]
fn cyclic_placement_deals_ranks_out_and_random_fills_each_seat_once() {
    let nodes = |placement| {
        let machine = machine(TWO_BY_TWO, placement);
        (0..4).map(|rank| machine.node_of(rank)).collect_vec()
    };
    assert_eq!(nodes("placement: cyclic"), [0, 1, 0, 1]);
    assert_eq!(nodes("placement: random").into_iter().sorted().collect_vec(), [0, 0, 1, 1]);
}

#[test]
fn any_count_from_zero_to_the_largest_gives_a_machine_or_an_error() {
    let shapes = [
        "topology: { kind: star, nodes: A }, node: { nics: B }",
        "topology: { kind: star }, node: { ranks: A, nics: B, fabric: { kind: nvswitch, bandwidth: 1 GB/s } }",
        "topology: { kind: fat-tree, down: [A, 2, B] }",
        "topology: { kind: fat-tree, down: [2, 2, 2], up: [A, B] }",
        "topology: { kind: fat-tree, radix: A, oversubscription: B }",
        "topology: { kind: rail-optimised, down: [A] }, node: { nics: B }",
        "topology: { kind: rail-optimised, radix: A }, node: { nics: B }",
        "topology: { kind: dragonfly, nodes_per_router: 1, routers_per_group: A, global_links_per_router: B }",
        "topology: { kind: dragonfly, nodes_per_router: A, routers_per_group: 2, global_links_per_router: 1, groups: B }",
        "topology: { kind: torus, size: [A, 2], nodes_per_router: B }",
        "topology: { kind: mesh, size: [A, B] }",
    ];
    let counts = ["0", "1", "2", "5", "2147483648", "4294967295"];
    for (shape, a, b) in itertools::iproduct!(shapes, counts, counts) {
        let parts = shape
            .replace(" A", &format!(" {a}"))
            .replace("[A", &format!("[{a}"))
            .replace(" B", &format!(" {b}"));
        match try_machine(&config(&parts, "ranks: 2")) {
            Ok(machine) => assert_eq!(machine.latency(0, 1), machine.latency(1, 0), "{parts}"),
            Err(error) => assert!(!error.key.is_empty() && !error.remedy.is_empty(), "{parts}"),
        }
    }
}
