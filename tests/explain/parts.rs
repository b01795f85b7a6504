//! Critical paths worked out by hand, on a star where a message of n kB takes 2 + n µs.

use serde_json::json;

use crate::common::{STAR, Scratch};
use crate::{explanation, parts_of};

/// The parts in µs, which all three models must agree on.
#[track_caller]
fn micros(rest: &str) -> [u64; 6] {
    let of = |model| {
        parts_of(&explanation(&format!("{STAR}{rest}\nmodel: {model}"))).map(|picos| picos / 1_000_000)
    };
    assert_eq!([of("logp"), of("packet")], [of("flow"); 2]);
    of("flow")
}

#[test]
fn an_eager_message_has_two_overheads_its_latency_and_its_transfer() {
    let config = "  nic: { overhead: 3 us }\nworkload: [{ op: send, from: 0, to: 1, size: 10 kB }]";
    assert_eq!(micros(config), [0, 6, 0, 2, 10, 0]);
}

#[test]
fn a_rendezvous_adds_the_latency_of_its_request_and_reply() {
    assert_eq!(micros("workload: [{ op: send, from: 0, to: 1, size: 100 kB }]"), [0, 0, 0, 6, 100, 0]);
}

#[test]
fn an_incast_loses_the_other_senders_time_to_sharing() {
    // Seven blocks of 10 µs queue for the root's link.
    let config = "mpi: { algorithms: { gather: linear } }\nworkload: [{ op: gather, size: 10 kB }]";
    assert_eq!(micros(config), [0, 0, 0, 2, 10, 60]);
}

#[test]
fn repeats_are_divided_out_and_reductions_counted() {
    // Three rounds of 2 + 4 µs, each followed by a reduction of 2 µs, after 7 µs of compute.
    let config = "  node: { reduce: 2 GB/s }
mpi: { algorithms: { allreduce: recursive-doubling } }
workload: [{ repeat: 5, sequence: [{ op: compute, time: 7 us }, { op: allreduce, size: 4 kB }] }]";
    assert_eq!(micros(config), [7, 0, 6, 6, 12, 0]);
}

#[test]
fn of_two_things_that_overlap_only_the_longer_is_on_the_path() {
    let around = |time| {
        let step =
            format!("{{ overlap: [{{ op: allreduce, size: 4 kB }}, {{ op: compute, time: {time} }}] }}");
        micros(&format!(
            "mpi: {{ progress: async, algorithms: {{ allreduce: recursive-doubling }} }}\nworkload: [{step}]"
        ))
    };
    assert_eq!(around("17 us"), [0, 0, 0, 6, 12, 0]);
    assert_eq!(around("19 us"), [19, 0, 0, 0, 0, 0]);
}

#[test]
fn a_detour_counts_as_latency() {
    // Valiant's way crosses a second global link, and the minimal route alone takes at most 5 µs.
    let config = "machine:
  topology: { kind: dragonfly, nodes_per_router: 1, routers_per_group: 1, global_links_per_router: 3, routing: valiant }
  link: { bandwidth: 1 GB/s, latency: 1 us }
workload: [{ op: send, from: 0, to: 1, size: 1 kB }]";
    assert_eq!(parts_of(&explanation(config)), [0, 0, 0, 4_000_000, 1_000_000, 0]);
}

#[test]
fn the_path_names_its_ranks_and_the_bounds_follow_from_the_bytes() {
    // Rank 0 sends to 4, 2 and 1 at 10 µs each; the chain 0, 4, 6, 7 takes 3 × 12 µs.
    let why = explanation(&format!(
        "{STAR}mpi: {{ algorithms: {{ bcast: binomial }} }}\nworkload: [{{ op: bcast, size: 10 kB }}]"
    ));
    assert_eq!(why["critical_path"]["ranks"], json!([0, 4, 6, 7]));
    assert_eq!(why["critical_path"]["messages"], 3);
    let bound = json!({ "time_ps": 30_000_000, "injection_ps": 30_000_000, "bisection_ps": 0, "latency_ps": 6_000_000 });
    assert_eq!(why["lower_bound"], bound);
    assert_eq!(why["busiest_links"][0]["name"], "node0 to switch");
}

#[test]
fn links_are_listed_with_their_bytes_busy_time_and_sharing() {
    let config = "ranks: 3\nmpi: { algorithms: { gather: linear } }\nworkload: [{ name: =sum, op: gather, size: 9 kB }]";
    let scratch = Scratch::with_config(&format!("{STAR}{config}"));
    scratch.collsim(&["simulate", "config.yaml", "--links", "links.csv"]).success();
    // Both senders run at half rate for 18 µs of the step's 20.
    let expected = "\
step,size,link,name,level,bytes,messages,busy_ps,load,peak_sharing
'=sum,9000,1,node1 to switch,node,9000,1,18000000,0.45,1
'=sum,9000,2,node2 to switch,node,9000,1,18000000,0.45,1
'=sum,9000,8,switch to node0,node,18000,2,18000000,0.9,2
";
    assert_eq!(scratch.read("links.csv"), expected);
}
