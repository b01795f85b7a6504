//! The JSON, the message list and the plot.

use itertools::Itertools;
use serde_json::json;

use crate::common::{STAR, Scratch};

fn with_steps(steps: &str) -> Scratch {
    Scratch::with_config(&format!("{STAR}workload: [{steps}]\n"))
}

#[test]
fn the_json_has_the_promised_keys() {
    let machine =
        "{ topology: { kind: fat-tree, down: [16, 8, 8] }, link: { bandwidth: 100 Gb/s, latency: 100 ns } }";
    let rest = "mpi: { algorithms: { allreduce: recursive-doubling } }\nworkload: [{ op: allreduce, size: 8 B, repeat: 10 }]";
    let scratch = Scratch::with_config(&format!("machine: {machine}\n{rest}"));
    let results = scratch.collsim(&["simulate", "config.yaml", "--json"]).json();
    // Four rounds over 2 links, three over 4 and three over 6; 8 B take 640 ps in each.
    let time = (4 * 2 + 3 * 4 + 3 * 6) * 100_000 + 10 * 640;
    let top = json!({ "format": 1, "ranks": 1024, "model": "flow", "time_ps": 10 * time, "messages": 102_400, "bytes": 819_200 });
    let step = json!({ "op": "allreduce", "size": 8, "repeat": 10, "algorithm": "recursive-doubling",
        "time_ps": time, "mean_time_ps": time, "messages": 102_400, "bytes": 819_200 });
    for (found, expected) in [(&results, top), (&results["steps"][0], step)] {
        expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&found[key], value, "{key}"));
    }
    assert!(results["zero_costs"].as_array().unwrap().contains(&json!("machine.nic.overhead")));
}

#[test]
fn a_step_of_many_collectives_lists_them_below() {
    let calls =
        ["bcast", "reduce", "gather", "scatter", "bcast"].map(|op| format!("{{ op: {op}, size: 8 }}"));
    let scratch = with_steps(&format!("{{ name: app, sequence: [{}] }}", calls.join(", ")));
    let table = scratch.collsim(&["simulate", "config.yaml"]).success().split_whitespace().join(" ");
    assert!(table.contains("app see below") && table.contains("app bcast binomial 2 app reduce"), "{table}");
}

#[test]
fn a_fallback_is_named() {
    let scratch = with_steps("{ op: barrier }, { op: scatterv, size: 8, null_buffers: true }");
    let table = scratch.collsim(&["simulate", "config.yaml"]).success();
    assert!(table.lines().any(|line| line.starts_with("note: scatterv with null buffers")), "{table}");
}

#[test]
fn the_output_does_not_depend_on_threads_or_recorders() {
    let scratch = with_steps(
        "{ op: alltoall, size: { from: 1, to: 1 MiB } }, { op: alltoallv, counts: { distribution: zipf, mean: 1 kB } }",
    );
    let run = |option| scratch.collsim(&["simulate", "config.yaml", "--json", option]).success();
    assert!(["--threads=1", "--threads=3", "--messages=m.csv"].map(run).iter().all_equal());
}

#[test]
fn messages_of_all_steps_are_listed_on_one_clock() {
    // The second waits 4 µs for its handshake, which is not listed. The empty one is.
    let scratch = with_steps("{ op: send, size: [1 kB, 100 kB] }, { op: send, from: 5, to: 2, size: 0 }");
    let results = scratch.collsim(&["simulate", "config.yaml", "--json", "--messages", "m.csv"]).json();
    let expected = "start_ps,end_ps,source,destination,bytes\n\
                    0,3000000,0,1,1000\n7000000,109000000,0,1,100000\n109000000,111000000,5,2,0\n";
    assert_eq!(scratch.read("m.csv"), expected);
    assert_eq!([&results["messages"], &results["time_ps"]], [3, 111_000_000]);
}

#[test]
fn the_plot_names_its_curves_and_keeps_names_as_text() {
    let steps =
        "{ name: '<script>&', op: shift, size: [0, 8, 1 KiB] }, { op: barrier }, { op: compute, time: 0 }";
    let scratch = with_steps(steps);
    scratch.collsim(&["simulate", "config.yaml", "--plot", "p.svg"]).success();
    let svg = scratch.read("p.svg");
    assert!(
        ["&lt;script&gt;&amp;", "barrier", "8 B", "1 KiB", "Bus bandwidth"]
            .iter()
            .all(|text| svg.contains(text))
    );
    // Two sizes in each of two charts, each with its legend, and in a third the empty shift and the barrier.
    assert_eq!(svg.matches("<circle").count(), 8);
}
