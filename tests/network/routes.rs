//! Every topology's routes, and the schemes that choose among them.

use std::collections::BTreeSet;

use collsim::network::{Endpoint, Link, Machine, Path, Vertex};
use itertools::{Itertools, iproduct};

use crate::{MACHINES, Send, arrivals, config, machine, try_machine};

pub const PATHS: [Path; 3] = [Path::Standard, Path::Drawn(0x1234_5678_9abc_def0), Path::Drawn(u64::MAX)];
const DRAGONFLY: &str =
    "kind: dragonfly, nodes_per_router: 2, routers_per_group: 4, global_links_per_router: 2";

/// Checks that the path's links join up.
pub fn links(machine: &Machine, from: u32, to: u32, path: Path) -> Vec<Link<'_>> {
    let mut links = Vec::new();
    machine.walk(Endpoint::Rank(from), Endpoint::Rank(to), path, |hop| {
        let link = machine.link(hop.link);
        assert_eq!((hop.bandwidth, hop.latency), (link.bandwidth, link.latency + link.switch_latency));
        links.push(link);
    });
    for (one, next) in links.iter().tuple_windows() {
        assert!(one.to == next.from || matches!((one.to, next.from), (Vertex::Seat(_), Vertex::Nic(_))));
    }
    links
}

pub fn stops(machine: &Machine, from: u32, to: u32, path: Path) -> Vec<String> {
    let links = links(machine, from, to, path);
    let vertices = links.iter().flat_map(|link| [link.from, link.to]).dedup();
    vertices.map(|vertex| machine.vertex_name(vertex)).collect()
}

/// Breadth first, over the machine's list of links.
fn distance(machine: &Machine, from: Vertex, to: Vertex) -> usize {
    let links = (0..machine.link_count()).map(|id| machine.link(id)).collect_vec();
    let onward = |front: &BTreeSet<Vertex>| {
        Some(links.iter().filter(|link| front.contains(&link.from)).map(|link| link.to).collect())
    };
    std::iter::successors(Some(BTreeSet::from([from])), onward).position(|front| front.contains(&to)).unwrap()
}

#[test]
fn every_path_leads_from_its_sender_to_its_receiver() {
    for parts in MACHINES {
        let machine = machine(parts, "");
        for (from, to, path) in iproduct!(0..machine.ranks(), 0..machine.ranks(), PATHS) {
            let stops = stops(&machine, from, to, path);
            let node = |stop: &String| stop.split('.').next().unwrap().to_owned();
            let ends = [from, to].map(|rank| (from != to).then(|| format!("node{}", machine.node_of(rank))));
            assert_eq!([stops.first().map(node), stops.last().map(node)], ends, "{parts}");
        }
    }
}

#[test]
fn trees_and_grids_take_shortest_paths_and_the_longest_is_the_diameter() {
    for parts in &MACHINES[..7] {
        let machine = machine(parts, "");
        let mut longest = 0;
        for (from, to) in iproduct!(0..machine.ranks(), 0..machine.ranks()).filter(|(from, to)| from != to) {
            let links = links(&machine, from, to, Path::Standard);
            longest = longest.max(links.len());
            if from % 7 == 0 && !parts.contains("dragonfly") {
                assert_eq!(links.len(), distance(&machine, links[0].from, links[links.len() - 1].to));
            }
        }
        assert_eq!(machine.describe().diameter as usize, longest, "{parts}");
    }
}

#[test]
fn a_torus_goes_the_short_way_round_one_dimension_after_another() {
    let route = |kind| {
        stops(&machine(&format!("topology: {{ kind: {kind}, size: [4, 3] }}"), ""), 0, 7, Path::Standard)
    };
    assert_eq!(route("torus"), ["node0", "router0.0", "router3.0", "router3.1", "node7"]);
    assert_eq!(
        route("mesh"),
        ["node0", "router0.0", "router1.0", "router2.0", "router3.0", "router3.1", "node7"]
    );
}

#[test]
fn a_rail_has_its_own_leaf_and_pxn_changes_rail_inside_the_node() {
    let route = |pxn, to| {
        let node = format!("ranks: 2, nics: 2, pxn: {pxn}, fabric: {{ kind: nvswitch, bandwidth: 9 GB/s }}");
        let parts = format!("topology: {{ kind: rail-optimised, down: [4] }}, node: {{ {node} }}");
        stops(&machine(&parts, ""), 0, to, Path::Standard).join(" ")
    };
    assert_eq!(route(false, 6), "node0.nic0 leaf0 node3.nic0");
    assert_eq!(route(false, 7), "node0.nic0 leaf0 spine3 leaf1 node3.nic1");
    assert_eq!(route(true, 7), "node0.gpu0 node0.nvswitch node0.gpu1 node0.nic1 leaf1 node3.nic1");
}

fn slowest(topology: &str, rest: &str, sends: &[Send]) -> f64 {
    arrivals(&machine(&format!("topology: {{ {topology} }}"), rest), sends).into_iter().fold(0.0, f64::max)
}

#[test]
fn mod_k_collides_on_a_stride_and_adaptive_does_not() {
    // Four senders on one leaf, to ranks that are all 0 modulo its four uplinks. Four links take 4 µs.
    let sends = (0..4).map(|from| Send::now(from, 4 * from + 4, 100_000)).collect_vec();
    let time = |routing| slowest(&format!("kind: fat-tree, down: [4, 5], routing: {routing}"), "", &sends);
    assert_eq!((time("destination-mod-k"), time("adaptive")), (404.0, 104.0));
}

#[test]
fn ecmp_collides_as_often_as_chance_says() {
    // Two flows pick the same of four uplinks one time in four.
    let sends = [Send::now(0, 4, 100_000), Send::now(1, 5, 100_000)];
    let time =
        |seed| slowest("kind: fat-tree, down: [4, 2], routing: ecmp", &format!("seed: {seed}"), &sends);
    let collisions = (0..200).map(time).filter(|&time| time == 204.0).count();
    assert!((32..=68).contains(&collisions), "{collisions} of 200");
}

#[test]
fn valiant_and_ugal_relieve_the_one_link_between_two_groups() {
    // Each of a group's 8 nodes sends 16 flows of 100 kB to the next group: 12.8 ms on one link.
    // With detours each byte crosses two global links, so a node gets at best half of its own.
    let sends =
        iproduct!(0..72, 0..16).map(|(from, k)| Send::now(from, (from / 8 + 1) % 9 * 8 + k % 8, 100_000));
    let sends = sends.collect_vec();
    let time = |routing| slowest(&format!("{DRAGONFLY}, routing: {routing}"), "", &sends);
    assert!((12_800.0..12_810.0).contains(&time("minimal")));
    for routing in ["valiant", "ugal"] {
        assert!((2_800.0..6_400.0).contains(&time(routing)), "{routing}: {}", time(routing));
    }
}

#[test]
fn ugal_stays_minimal_on_an_idle_network() {
    let time = |routing| slowest(&format!("{DRAGONFLY}, routing: {routing}"), "", &[Send::now(0, 40, 1_000)]);
    assert_eq!(time("ugal"), time("minimal"));
    assert!(time("valiant") > time("minimal"));
}

#[test]
fn a_routing_that_cannot_work_is_refused_with_one_that_can() {
    let refusal =
        |topology: &str| try_machine(&config(&format!("topology: {{ {topology} }}"), "")).unwrap_err();
    let sprayed = refusal("kind: fat-tree, down: [4, 2], routing: sprayed");
    assert!(sprayed.key == "machine.topology.routing" && sprayed.remedy.contains("model: packet"));
    assert!(refusal("kind: fat-tree, down: [4, 2], routing: ugal").remedy.contains("ecmp"));
}

#[test]
fn a_custom_network_takes_the_fewest_hops_at_each_cables_own_speed() {
    let edges = "[node0, a], [node1, c], [a, b], [b, c], [a, c, 100 MB/s, 5 us]";
    let machine = machine(&format!("topology: {{ kind: custom, edges: [{edges}] }}"), "");
    assert_eq!(stops(&machine, 0, 1, Path::Standard), ["node0", "a", "c", "node1"]);
    // 1 + 5 + 1 µs of latency, and 1 kB at 100 MB/s.
    assert_eq!(arrivals(&machine, &[Send::now(0, 1, 1_000)]), [17.0]);
}

#[test]
fn a_custom_network_spreads_pairs_over_its_equal_paths() {
    let edges = "[node0, a], [node1, z], [a, m], [a, n], [a, o], [m, z], [n, z], [o, z]";
    let machine = machine(&format!("topology: {{ kind: custom, edges: [{edges}] }}"), "");
    let middles = (0..300).map(|draw| stops(&machine, 0, 1, Path::Drawn(draw))[2].clone()).counts();
    assert!(middles.len() == 3 && middles.values().all(|count| (70..130).contains(count)), "{middles:?}");
}

#[test]
fn idle_nics_crowd_no_cable() {
    // Four nodes each send 60 kB across four cables, one each. A path has 4 links, or 3 on the dragonfly.
    for (topology, links) in [
        ("kind: fat-tree, down: [4, 2], up: [4]", 4.0),
        (
            "kind: dragonfly, nodes_per_router: 4, routers_per_group: 1, global_links_per_router: 4, groups: 2",
            3.0,
        ),
    ] {
        for nics in [1, 2, 4, 8] {
            let machine =
                crate::machine(&format!("topology: {{ {topology} }}, node: {{ nics: {nics} }}"), "");
            let sends = [0, 1, 2, 3].map(|from| crate::Send::now(from, from + 4, 60_000));
            assert_eq!(crate::arrivals(&machine, &sends), [60.0 + links; 4], "{topology} with {nics} NICs");
        }
    }
}

#[test]
fn a_taper_that_whole_cables_cannot_give_is_named() {
    let notes = |ratio| {
        let tree = format!("topology: {{ kind: fat-tree, down: [4, 2], oversubscription: {ratio} }}");
        crate::common::simulate(&crate::config(&tree, "workload: [{ op: barrier }]")).steps[0].notes.clone()
    };
    assert_eq!(notes("3"), ["oversubscription is 4.00, not 3: a leaf has 4 cables down and 1 up"]);
    assert!(notes("2").is_empty() && notes("'4:1'").is_empty());
}
