//! `--goal` and `--perfetto`.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::Value;

use crate::common::Scratch;
use crate::{assert_within, messages, micros, samples};

pub const MACHINE: &str = "\
machine:
  topology: { kind: fat-tree, down: [4, 3] }
  link: { bandwidth: 10 GB/s, latency: 200 ns }
  nic: { overhead: 300 ns, eager_limit: 16 KiB }
  node: { copy: 20 GB/s, reduce: 10 GB/s }
";

pub const STEPS: [&str; 16] = [
    "op: barrier",
    "op: allreduce, size: 8 B, repeat: 3",
    "op: allreduce, size: 1000004 B",
    "op: bcast, size: 1 MiB, root: 5",
    "op: reduce, size: 64 KiB, root: 1",
    "op: scatter, size: 5 KiB",
    "op: alltoall, size: 2 KiB, in_place: true",
    "op: alltoallv, counts: { distribution: zipf, mean: 20 KiB }",
    "op: gatherv, counts: { distribution: uniform, mean: 20 KiB }, root: 2, null_buffers: true",
    "op: allgatherv, counts: { distribution: uniform, mean: 20 KiB }",
    "op: reduce_scatter, counts: { distribution: uniform, mean: 20 KiB }",
    "op: allgather, size: 3 KiB, groups: { size: 3, stride: 2 }",
    "sequence: [{ op: scan, size: 12 B }, { op: exscan, size: 12 B }]",
    "op: halo, size: 32 KiB, repeat: 2",
    "op: pingpong, size: 1 MiB",
    "sequence: [{ op: compute, time: 20 us }, overlap: [{ op: allreduce, size: 256 KiB }, \
     { op: shift, size: 64 KiB, repeat: 3 }, { op: bcast, size: 1 KiB, repeat: 2 }, { op: compute, time: 50 us }]]",
];

pub fn workload(steps: &[&str]) -> String {
    format!("workload: [{}]\n", steps.iter().map(|step| format!("{{ {step} }}")).format(", "))
}

/// Runs `config` with an export, replays that, checks that the messages are the same, and gives both times.
pub fn round_trip(scratch: &Scratch, config: &str, option: &str, name: &str) -> (f64, f64) {
    let run = |log: &str, more: [&str; 2]| {
        micros(
            &scratch
                .collsim(&[&["simulate", config, "--json", "--messages", log], &more[..]].concat())
                .json(),
        )
    };
    let times =
        (run("run.csv", [option, name]), run("replay.csv", ["--set", &format!("workload=[replay: {name}]")]));
    assert_eq!(messages(scratch, "replay.csv"), messages(scratch, "run.csv"), "{}", scratch.read(config));
    times
}

#[test]
fn a_goal_export_replays_to_the_same_time() {
    let alone = STEPS.iter().map(|step| (1.0, workload(&[step])));
    let overlap = workload(&STEPS[15..]);
    let others = [
        (1.0, workload(&STEPS)),
        (1.0, overlap.replace("64 KiB", "200 KiB")),
        (1.0, format!("mpi: {{ progress: async }}\n{overlap}")),
        (1.0, format!("model: logp\n{}", workload(&STEPS[..15]))),
        // There a whole message waits behind one that was posted an overhead sooner, and GOAL cannot
        // say in which order a rank pays for its receives.
        (3.0, format!("model: logp\n{overlap}")),
    ];
    for (percent, workload) in alone.chain(others) {
        let scratch = Scratch::with_config(&format!("{MACHINE}{workload}"));
        let (run, replayed) = round_trip(&scratch, "config.yaml", "--goal", "run.goal");
        assert_within(percent, replayed, run, &workload);
    }
}

#[test]
fn any_trace_converts_to_goal() {
    let scratch = samples();
    for config in ["ring.yaml", "halo.yaml", "training.yaml", "tour-dumpi.yaml"] {
        let (run, replayed) = round_trip(&scratch, config, "--goal", "run.goal");
        assert_within(1.0, replayed, run, config);
    }
}

fn perfetto(config: &str) -> (Value, Vec<Value>) {
    let scratch = Scratch::with_config(config);
    let results = scratch.collsim(&["simulate", "config.yaml", "--json", "--perfetto", "run.json"]).json();
    let trace: Value = serde_json::from_str(&scratch.read("run.json")).unwrap();
    (results, trace["traceEvents"].as_array().unwrap().clone())
}

/// In nanoseconds.
fn span(slice: &Value) -> (u64, u64) {
    let nanos = |key: &str| (slice[key].as_f64().unwrap_or(0.0) * 1e3).round() as u64;
    (nanos("ts"), nanos("ts") + nanos("dur"))
}

#[test]
fn perfetto_s_slices_nest_and_each_message_has_an_arrow() {
    for progress in ["in-calls", "async"] {
        let (results, events) =
            perfetto(&format!("{MACHINE}mpi: {{ progress: {progress} }}\n{}", workload(&STEPS)));
        let of_phase = |phase: &'static str| events.iter().filter(move |event| event["ph"] == phase);
        for slices in
            of_phase("X").into_group_map_by(|slice| (slice["pid"].as_u64(), slice["tid"].as_u64())).values()
        {
            let mut open = Vec::new();
            for (start, end) in
                slices.iter().map(|slice| span(slice)).sorted_by_key(|&(start, end)| (start, !end))
            {
                open.retain(|&until| until > start);
                assert!(open.iter().all(|&until| end <= until), "{start}..{end} crosses one of {open:?}");
                open.push(end);
            }
        }
        let [starts, ends] = ["s", "f"].map(|phase| {
            of_phase(phase).map(|event| (event["id"].as_u64(), span(event).0)).collect::<BTreeMap<_, _>>()
        });
        assert_eq!([starts.len(), ends.len()], [results["messages"].as_u64().unwrap() as usize; 2]);
        assert!(starts.iter().all(|(id, &start)| start < ends[id]));
    }
}

#[test]
fn perfetto_shows_a_collective_over_its_messages() {
    // Rank 1 gets the broadcast after 1 µs of overhead and 2 + 4 µs of flight, and pays 1 µs itself.
    let (_, events) = perfetto(&format!(
        "{}  nic: {{ overhead: 1 us }}\nranks: 2\nworkload: [{{ name: 'a \"b\" \\', op: bcast, size: 4 kB }}]",
        crate::STAR
    ));
    let slices = events.iter().filter(|event| event["ph"] == "X" && event["pid"] == 1 && event["tid"] == 0);
    let (names, spans): (Vec<_>, Vec<_>) =
        slices.map(|slice| (slice["name"].as_str().unwrap(), span(slice))).unzip();
    assert!(names[0].starts_with("a \"b\" \\"));
    assert_eq!(names[1..], ["MPI_Bcast", "bcast", "receive"]);
    assert_eq!(spans, [(0, 8000), (0, 8000), (0, 8000), (7000, 8000)]);
}
