//! What holds of every explanation, on configs drawn at random.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::common::{Scratch, repository, simulate};
use crate::{explained, parts_of};

const TOPOLOGIES: [&str; 6] = [
    "kind: star, nodes: 12",
    "kind: fat-tree, down: [3, 4], up: [1]",
    "kind: fat-tree, down: [2, 2, 3], routing: ecmp",
    "kind: fat-tree, down: [4, 3], up: [2], routing: adaptive",
    "kind: dragonfly, nodes_per_router: 2, routers_per_group: 2, global_links_per_router: 1, routing: valiant",
    "kind: torus, size: [4, 3]",
];
const NODES: [&str; 4] = [
    "ranks: 1",
    "ranks: 2, copy: 5 GB/s, reduce: 3 GB/s, fabric: { kind: shared-memory, bandwidth: 4 GB/s, latency: 90 ns }",
    "ranks: 4, nics: 2, pxn: true, fabric: { kind: nvswitch, bandwidth: 50 GB/s, latency: 300 ns }",
    "ranks: 8, fabric: { kind: cube-mesh, bandwidth: 20 GB/s, latency: 300 ns }",
];
const OPS: [&str; 10] = [
    "allreduce",
    "bcast",
    "reduce",
    "allgather",
    "alltoall",
    "gather",
    "scatter",
    "scan",
    "halo",
    "reduce_scatter",
];

fn drawn_config(seed: u64) -> String {
    let random = &mut Pcg64::seed_from_u64(seed);
    let mut step =
        || format!("{{ op: {}, size: {} }}", OPS.choose(random).unwrap(), 4 << random.random_range(0..16));
    let [first, second, third] = [step(), step(), step()];
    let mut one_of = |choices: &[&'static str]| *choices.choose(random).unwrap();
    format!(
        "machine:
  topology: {{ {} }}
  link: {{ bandwidth: 10 GB/s, latency: {} }}
  nic: {{ overhead: {}, gap: {}, eager_limit: 4 KiB }}
  node: {{ {} }}
ranks: {}
placement: {}
model: {}
seed: {seed}
mpi: {{ library: {}, progress: {} }}
workload:
  - {{ repeat: 3, sequence: [{first}, {{ op: compute, time: 1 us }}] }}
  - {{ overlap: [{second}, {third}, {{ op: compute, time: 5 us }}] }}
  - {{ op: alltoallv, counts: {{ distribution: zipf, mean: 3 KiB }} }}",
        one_of(&TOPOLOGIES),
        one_of(&["0 ns", "100 ns"]),
        one_of(&["0 ns", "250 ns"]),
        one_of(&["0 ns", "70 ns"]),
        one_of(&NODES),
        one_of(&["2", "7", "8", "12"]),
        one_of(&["in-order", "cyclic", "random"]),
        one_of(&["flow", "logp", "packet"]),
        one_of(&["mpich", "openmpi"]),
        one_of(&["in-calls", "async"]),
    )
}

/// The parts sum to the time, no bound exceeds it, and watching changes nothing.
fn check(config: &str) {
    let mut watched = explained(config);
    for step in &mut watched.steps {
        let why = step.details.remove("explanation").unwrap();
        assert_eq!(parts_of(&why).iter().sum::<u64>(), step.time.0, "{config}\n{why:#}");
        let bound = why["lower_bound"]["time_ps"].as_f64().unwrap();
        assert!(bound <= 1.01 * step.time.0 as f64, "{config}\n{why:#}");
    }
    assert_eq!(watched, simulate(config), "{config}");
}

#[test]
fn parts_sum_to_the_time_bounds_hold_and_watching_changes_nothing() {
    (0..120).map(drawn_config).for_each(|config| check(&config));
}

#[test]
fn no_time_goes_to_a_cost_that_the_machine_lacks() {
    for config in (0..120).map(drawn_config).filter(|config| config.contains("overhead: 0 ns")) {
        let steps = explained(&config).steps;
        let parts = steps.iter().map(|step| parts_of(&step.details["explanation"]));
        for ([compute, overhead, ..], most_compute) in parts.zip([1_000_000, 5_000_000, 0]) {
            assert!(overhead == 0 && compute <= most_compute, "{compute} and {overhead} ps in\n{config}");
        }
    }
}

#[test]
fn they_hold_for_replays_jobs_and_gpus() {
    for (folder, file) in [("traces", "ring.yaml"), ("traces", "halo.yaml"), ("traces", "training.yaml")] {
        let config = std::fs::read_to_string(repository(folder).join(file)).unwrap();
        check(&config.replace("replay: ", &format!("replay: {folder}/")));
    }
    check(&std::fs::read_to_string(repository("configs/jobs.yaml")).unwrap());
    check(
        "machine: { preset: dgx-h100 }\nranks: 16
workload: [{ op: allreduce, size: [1 KiB, 8 MiB], repeat: 2 }, { op: alltoall, size: 64 KiB }]",
    );
}

#[test]
fn link_bytes_add_up_to_message_bytes_times_hops() {
    let hops = |from: u64, to: u64| 2 + 2 * u64::from(from / 2 != to / 2) + 2 * u64::from(from / 4 != to / 4);
    for (model, routing) in [("flow", "ecmp"), ("logp", "destination-mod-k"), ("packet", "sprayed")] {
        let scratch = Scratch::with_config(&format!(
            "machine:
  topology: {{ kind: fat-tree, down: [2, 2, 3], routing: {routing} }}
  link: {{ bandwidth: 10 GB/s, latency: 100 ns }}
model: {model}
workload: [{{ op: alltoallv, counts: {{ distribution: zipf, mean: 9 KiB }} }}, {{ op: bcast, size: 70 KiB }}]"
        ));
        scratch
            .collsim(&["simulate", "config.yaml", "--links", "links.csv", "--messages", "messages.csv"])
            .success();
        let numbers = |file| -> Vec<Vec<u64>> {
            let cells = |row: &str| row.split(',').map(|cell| cell.parse().unwrap_or(0)).collect();
            scratch.read(file).lines().skip(1).map(cells).collect()
        };
        let on_links: u64 = numbers("links.csv").iter().map(|link| link[5]).sum();
        let sent: u64 = numbers("messages.csv").iter().map(|row| row[4] * hops(row[2], row[3])).sum();
        assert!(sent > 0 && on_links == sent, "{model}: {on_links} B on links, {sent} B sent");
    }
}
