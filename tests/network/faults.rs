//! Slow and dead links, stragglers and noise.

use collsim::engine::Time;
use collsim::network::Path;
use itertools::{Itertools, iproduct};

use crate::common::{Scratch, simulate};
use crate::routes::{PATHS, stops};
use crate::{MACHINES, Send, arrivals, config, machine, try_machine};

const TREE: &str = "topology: { kind: fat-tree, down: [2, 2] }";

fn with_links(parts: &str, faults: &str) -> String {
    format!("{parts}, faults: {{ links: [{faults}] }}")
}

#[test]
fn a_slow_cable_holds_back_only_what_crosses_it_in_either_direction() {
    let parts = with_links(TREE, "{ between: [spine0, leaf0], bandwidth: 100 MB/s, latency: 2 us }");
    // Even ranks are reached through spine 0.
    let sends = [Send::now(0, 2, 1_000), Send::now(1, 3, 1_000), Send::now(2, 0, 1_000)];
    for model in ["model: flow", "model: logp"] {
        assert_eq!(arrivals(&machine(&parts, model), &sends), [15.0, 5.0, 15.0]);
    }
}

#[test]
fn with_one_of_two_uplinks_down_two_flows_share_the_other() {
    let machine = machine(&with_links(TREE, "{ between: [leaf0, spine0], down: true }"), "");
    assert_eq!(arrivals(&machine, &[Send::now(0, 2, 10_000), Send::now(1, 3, 10_000)]), [24.0, 24.0]);
}

#[test]
fn no_route_crosses_a_dead_cable() {
    for (parts, seed) in iproduct!([1, 3, 4, 5, 6, 7].map(|index| MACHINES[index]), 0..2) {
        let machine = machine(&with_links(parts, "{ count: 1, down: true }"), &format!("seed: {seed}"));
        let [one, other] = machine.describe().down.into_iter().exactly_one().unwrap();
        for (from, to, path) in iproduct!(0..machine.ranks(), 0..machine.ranks(), PATHS) {
            let stops = stops(&machine, from, to, path);
            let is_dead = |(a, b): (&String, &String)| (a, b) == (&one, &other) || (a, b) == (&other, &one);
            assert!(!stops.iter().tuple_windows().any(is_dead), "{stops:?} on {parts}");
            assert!(from == to || stops.last().unwrap().starts_with(&format!("node{}", machine.node_of(to))));
        }
    }
}

#[test]
fn a_broken_ring_is_gone_round_the_long_way() {
    let parts =
        with_links("topology: { kind: torus, size: [4] }", "{ between: [router0, router1], down: true }");
    let route = stops(&machine(&parts, ""), 0, 1, Path::Standard);
    assert_eq!(route, ["node0", "router0", "router3", "router2", "router1", "node1"]);
}

#[test]
fn a_rank_whose_nic_is_down_uses_its_nodes_next() {
    let parts = with_links(MACHINES[8], "{ between: [node0.nic0, switch], down: true }");
    assert_eq!(stops(&machine(&parts, ""), 0, 8, Path::Standard), ["node0.nic1", "switch", "node1.nic0"]);
}

#[test]
fn a_machine_cut_in_two_is_an_error_that_names_two_ranks() {
    let cuts = [
        with_links(
            TREE,
            "{ between: [leaf1, spine0], down: true }, { between: [leaf1, spine1], down: true }",
        ),
        with_links(TREE, "{ between: [node2, leaf1], down: true }"),
        "topology: { kind: custom, edges: [[node0, a], [node1, a], [node2, b]] }".to_owned(),
    ];
    for parts in cuts {
        let scratch = Scratch::with_config(&config(&parts, "workload: [{ op: barrier }]"));
        scratch
            .collsim(&["simulate", "config.yaml"])
            .fails(2, &["config.yaml:1", "cut in two", "rank 0", "rank 2"]);
    }
}

#[test]
fn a_fault_that_names_nothing_is_refused_with_the_reason() {
    let cases = [
        ("{ between: [leaf0, spine9], down: true }", "nothing called `spine9`"),
        ("{ between: [leaf0, leaf1], down: true }", "no cable joins"),
        ("{ class: level-2, down: true }", "did you mean `level-1`"),
        ("{ count: 5, down: true }", "there are 4"),
        ("{ count: 1 }", "down: true"),
        ("{ down: true }", "chooses no cables"),
    ];
    for (fault, phrase) in cases {
        let error = try_machine(&config(&with_links(TREE, fault), "")).unwrap_err();
        assert!(
            error.key.starts_with("machine.faults.links[0]") && error.to_string().contains(phrase),
            "{error}"
        );
    }
}

fn compute_times(faults: &str, seed: u32) -> (Time, Time) {
    let parts = format!("topology: {{ kind: star, nodes: 1000 }}, faults: {{ {faults} }}");
    let results =
        simulate(&config(&parts, &format!("seed: {seed}\nworkload: [{{ op: compute, time: 9 ms }}]")));
    (results.steps[0].time, results.steps[0].mean_time)
}

#[test]
fn stragglers_take_their_multiple_of_the_time() {
    // A tenth of the ranks take 27 ms, and the others 9.
    assert_eq!(
        compute_times("stragglers: [{ share: 10%, slowdown: 3 }]", 0),
        (Time::millis(27), Time::micros(10_800))
    );
}

#[test]
fn interruptions_take_their_share_of_every_period() {
    // 9 ms of work need ten periods' free time, and a rank that starts between two interruptions meets ten.
    let (slowest, mean) = compute_times("noise: { period: 1 ms, duration: 100 us }", 0);
    assert_eq!(slowest, Time::millis(10));
    assert!(mean > Time::micros(9_990));
}

#[test]
fn jitter_is_uniform_and_follows_the_seed() {
    let times = |seed| compute_times("noise: { jitter: 10% }", seed);
    let (slowest, mean) = times(0);
    assert!((Time::micros(9_890)..=Time::micros(9_900)).contains(&slowest));
    assert!((Time::micros(9_420)..Time::micros(9_480)).contains(&mean));
    assert!(times(0) == (slowest, mean) && times(1) != (slowest, mean));
}
