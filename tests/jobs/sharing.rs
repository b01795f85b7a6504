//! What jobs do to each other.

use super::common::{STAR, Scratch, simulate};
use super::*;

const MODELS: [&str; 3] = ["flow", "logp", "packet"];

/// A job that sends 1 MB from one leaf to the other, which takes 1 ms.
fn crossing(first: u32, start: &str) -> String {
    let send = "workload: [{ op: send, size: 1 MB }]";
    format!("{{ ranks: 2, nodes: {{ first: {first}, stride: 4 }}, start: {start}, {send} }}")
}

#[test]
fn two_jobs_on_one_cable_each_take_twice_as_long() {
    for (model, expected) in [("flow", 2.0), ("packet", 2.0), ("logp", 1.0)] {
        for job in jobs(TWO_LEAVES, model, &[crossing(0, "0 s"), crossing(1, "0 s")].join(",")) {
            let (alone, slowdown) = alone_and_slowdown(&job);
            assert_eq!(alone, Time::millis(1));
            assert_near(slowdown, expected, 0.005);
        }
    }
}

#[test]
fn a_job_counts_its_time_from_its_own_start() {
    // The first has half left when the second starts; they share for 1 ms; the second has half left.
    let both = [crossing(0, "0 s"), crossing(1, "500 us")].join(",");
    let results = simulate(&format!("{TWO_LEAVES}jobs: [{both}]"));
    let times: Vec<_> = results.steps[0].jobs.iter().map(|job| job.time).collect();
    assert_eq!((times, results.time), (vec![Time::micros(1_500); 2], Time::millis(2)));
}

#[test]
fn jobs_that_share_a_nic_queue_for_it_in_every_model() {
    let scratch = Scratch::default();
    let node = "  node: { ranks: 2, fabric: { kind: shared-memory, bandwidth: 9 GB/s } }\n";
    let file = scratch.write("seats.csv", "0\n4\n");
    let job =
        format!("{{ ranks: 2, placement: {{ file: {file:?} }}, workload: [{{ op: send, size: 1 MB }}] }}");
    for model in MODELS {
        let both = jobs(&format!("{TWO_LEAVES}{node}"), model, &format!("{job}, {job}"));
        assert_eq!(both[0].time.max(both[1].time), Time::millis(2), "{model}");
    }
}

#[test]
fn jobs_that_never_meet_take_what_each_takes_on_a_machine_of_its_own() {
    let steps = "{ op: allreduce, size: 40 kB }, { op: alltoall, size: 3 kB, groups: { size: 2 } },
                 { op: bcast, size: 1 kB, root: 1, groups: { size: 2, stride: 2 } }, { op: shift, size: 5 kB }";
    for model in MODELS {
        let own =
            simulate(&format!("{STAR}model: {model}\nranks: 4\nworkload: [{{ sequence: [{steps}] }}]")).time;
        let both =
            format!("{{ ranks: 4, workload: [{steps}] }}, {{ ranks: 4, start: 7 us, workload: [{steps}] }}");
        for job in jobs(&format!("{STAR}payload: true\n"), model, &both) {
            assert_eq!((job.time, alone_and_slowdown(&job)), (own, (own, 1.0)), "{model}");
        }
    }
}

#[test]
fn a_replayed_trace_is_a_job_like_any_other() {
    let scratch = Scratch::default();
    let goal = "num_ranks 2\nrank 0 {\nl1: send 1000000b to 1 tag 0\n}\nrank 1 {\nl1: recv 1000000b from 0 tag 0\n}\n";
    let trace = scratch.write("send.goal", goal);
    let replay =
        format!("{{ ranks: 2, nodes: {{ first: 1, stride: 4 }}, workload: [{{ replay: {trace:?} }}] }}");
    let both = jobs(TWO_LEAVES, "flow", &format!("{}, {replay}", crossing(0, "0 s")));
    assert_eq!(alone_and_slowdown(&both[1]), (Time::millis(1), 2.0));
}

#[test]
fn the_table_and_the_json_give_each_slowdown() {
    let scratch =
        Scratch::with_config(&format!("{TWO_LEAVES}jobs: [{}, {}]", crossing(0, "0 s"), crossing(1, "0 s")));
    let table = scratch.collsim(&["simulate", "config.yaml"]).success();
    assert!(table.contains("job 1      2  0.000 ns  2.000 ms  1.000 ms     2.00x"), "{table}");
    let json = scratch.collsim(&["simulate", "config.yaml", "--json"]).json();
    let expected = serde_json::json!({ "name": "job 1", "first_rank": 2, "ranks": 2, "start_ps": 0,
        "time_ps": 2_000_000_000, "alone_ps": 1_000_000_000, "slowdown": 2.0 });
    assert_eq!(json["steps"][0]["jobs"][1], expected);
}
