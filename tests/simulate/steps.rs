//! Every kind of YAML step, on a star where a message of n kB takes 2 + n µs.

use collsim::engine::Time;
use collsim::input::Bytes;
use collsim::simulation::StepResult;
use collsim::sumi::Op;
use itertools::Itertools;
use strum::IntoEnumIterator;

use crate::common::{STAR, Scratch, simulate};

const FORCED: &str = "allgather: ring, allgatherv: ring, allreduce: recursive-doubling, alltoallv: linear, \
                      gather: binomial, gatherv: linear, bcast: binomial";

fn run(settings: &str, step: &str) -> Vec<StepResult> {
    let mpi = if settings.contains("mpi:") {
        String::new()
    } else {
        format!("mpi: {{ algorithms: {{ {FORCED} }} }}")
    };
    simulate(&format!("{STAR}{settings}\n{mpi}\nworkload:\n  - {step}\n")).steps
}

fn sizes(step: &str) -> Vec<u64> {
    run("", step).iter().map(|step| step.label.size.unwrap().0).collect()
}

#[test]
fn steps_take_their_hand_worked_times() {
    for (step, micros, messages, bytes) in [
        ("{ op: send, from: 3, to: 7, size: 5 kB }", 7, 1, 5_000),
        ("{ op: pingpong, size: 5 kB, repeat: 3 }", 7, 6, 30_000),
        ("{ op: shift, size: 1 kB, distance: -3 }", 3, 8, 8_000),
        // Six messages share each rank's link.
        ("{ op: halo, size: 1 kB }", 8, 48, 48_000),
        ("{ op: compute, time: 4 us, repeat: 5 }", 4, 0, 0),
        // Three rounds, or in groups of four two.
        ("{ op: allreduce, size: 1 kB, repeat: 10 }", 9, 240, 240_000),
        ("{ op: allreduce, total: 1 kB, groups: { size: 4, stride: 2 } }", 6, 16, 16_000),
        // Seven rounds of a 1 kB block.
        ("{ op: allgather, total: 8 kB }", 21, 56, 56_000),
        ("{ op: allgatherv, size: 1 kB }", 21, 56, 56_000),
        // Seven blocks share the root's link.
        ("{ op: gatherv, size: 1 kB, root: 2 }", 9, 7, 7_000),
        // As a binomial gather: 1, 2 and 4 kB in turn.
        ("{ op: gatherv, size: 1 kB, null_buffers: true }", 13, 7, 12_000),
        ("{ op: gatherv, counts: [0, 1 kB, 0, 3000, 0, 0, 0, 0] }", 6, 2, 4_000),
        ("{ op: alltoallv, counts: [[0, 4 kB], [1 kB, 0]], groups: { size: 2 } }", 6, 8, 20_000),
        ("sequence: [{ op: compute, time: 10 us }, { op: shift, size: 1 kB, repeat: 2 }]", 16, 16, 16_000),
        ("overlap: [{ op: compute, time: 10 us }, { op: shift, size: 1 kB }]", 10, 8, 8_000),
        ("overlap: [{ op: shift, size: 1 kB }, { op: shift, size: 1 kB, distance: 2 }]", 4, 16, 16_000),
    ] {
        let result = &run("", step)[0];
        assert_eq!(
            (result.time, result.messages, result.bytes),
            (Time::micros(micros), messages, bytes),
            "{step}"
        );
    }
}

#[test]
fn repeats_are_not_synchronised() {
    // The sender never waits, so ten messages stream: 10 + 2 µs.
    assert_eq!(run("", "{ op: send, size: 1 kB, repeat: 10 }")[0].time, Time::nanos(1_200));
}

#[test]
fn an_overlapped_collective_advances_only_with_async_progress() {
    let step = "overlap: [{ op: compute, time: 20 us }, { op: allreduce, size: 1 kB }]";
    // In calls, the first of three 3 µs rounds is all that the compute hides.
    for (progress, micros) in [("async", 20), ("in-calls", 26)] {
        let mpi = format!("mpi: {{ progress: {progress}, algorithms: {{ {FORCED} }} }}");
        assert_eq!(run(&mpi, step)[0].time, Time::micros(micros), "{progress}");
    }
}

#[test]
fn sizes_come_as_lists_ranges_and_totals() {
    assert_eq!(sizes("{ op: bcast, size: [3, 1 KiB, 0] }"), [3, 1024, 0]);
    assert_eq!(sizes("{ op: bcast, size: { from: 1 KiB, to: 5 KiB } }"), [1024, 2048, 4096]);
    assert_eq!(sizes("{ op: bcast, total: { from: 1, to: 100, factor: 10 } }"), [1, 10, 100]);
    // 100 B over 8 ranks, rounded down to elements of 1, 4 and 8 B.
    assert_eq!(sizes("{ op: alltoall, total: 100 }"), [12]);
    assert_eq!(sizes("{ op: reduce_scatter, total: 120 }"), [12]);
    assert_eq!(sizes("{ op: reduce_scatter, total: 120, datatype: double }"), [8]);
}

#[test]
fn ops_are_known_by_their_usual_spellings() {
    for name in ["All_Reduce", "MPI_Allreduce", "ncclAllReduce", "all-reduce"] {
        assert_eq!(run("", &format!("{{ op: {name}, size: 8 }}"))[0].label.op, "allreduce");
    }
}

#[test]
fn drawn_counts_have_their_mean_and_follow_the_seed() {
    let bytes = |seed: u32, counts: &str| {
        let machine = STAR.replace("nodes: 8", "nodes: 64");
        let step = format!("{{ op: alltoallv, counts: {{ mean: 1 kB, {counts} }} }}");
        simulate(&format!("{machine}model: logp\nseed: {seed}\nworkload: [{step}]")).bytes
    };
    for (counts, share) in [
        ("distribution: uniform", 1.0),
        ("distribution: zipf", 1.0),
        ("distribution: uniform, density: 50%", 0.5),
    ] {
        let ratio = bytes(0, counts) as f64 / (64.0 * 63.0 * 1_000.0 * share);
        assert!((0.94..1.06).contains(&ratio), "{counts}: {ratio}");
    }
    let [first, again, other] = [1, 1, 2].map(|seed| bytes(seed, "distribution: uniform"));
    assert!(first == again && first != other);
}

#[test]
fn payload_is_checked_and_changes_no_result() {
    let collectives = Op::iter().filter(|&op| op != Op::Barrier).flat_map(|op| {
        let root = if op.has_root() { ", root: 2" } else { "" };
        let plain = format!("{{ op: {op}, size: 24{root} }}");
        let in_place = (op != Op::Bcast).then(|| format!("{{ op: {op}, size: 24, in_place: true{root} }}"));
        let uneven =
            format!("{{ op: {op}, counts: {{ distribution: uniform, mean: 40, density: 70% }}{root} }}");
        [Some(plain), in_place, op.has_counts().then_some(uneven)].into_iter().flatten()
    });
    let patterns = ["send", "pingpong", "shift", "halo"].map(|op| format!("{{ op: {op}, size: 100 kB }}"));
    let steps = collectives.chain(patterns).join(", ");
    let workload =
        format!("ranks: 6\nworkload: [{steps}, {{ overlap: [{steps}] }}, {{ sequence: [{steps}] }}]");
    let results = ["true", "false"].map(|payload| simulate(&format!("{STAR}payload: {payload}\n{workload}")));
    assert_eq!(results[0], results[1]);
}

#[test]
fn a_counts_file_reads_the_same_however_it_was_saved() {
    let scratch = Scratch::default();
    for text in [
        "0,1000,0\n2000,0,0\n0,4000,0\n",
        "\u{feff}0;1 kB;0\r\n\r\n2e3;0;0\r\n0;4000.0;0\r\n;;\r\n",
        "Traffic of run 7\nfrom\tto 0\tto 1\tto 2\nrank 0\t0\t1000\t0\nrank 1\t2000\t0\t0\nrank 2\t0\t4000\t0\n",
        ",0,1,2\n0,0,1000,0\n1,2000,0,0\n2,0,4000,0\n",
        "0,1,2\n0,1000,0\n2000,0,0\n0,4000,0\n",
        "bytes,source,destination,note\n4000,2,1,x\n2000,1,0,\n400,0,1,\n600,0.0,1.0,\n",
        "# by numpy\n0.0e+00 1.0e+03 0.0e+00\n2.0e+03 0.0e+00 0.0e+00\n0.0e+00 4.0e+03 0.0e+00\n",
    ] {
        let file = scratch.write("counts.csv", text);
        let result = &run("ranks: 3", &format!("{{ op: alltoallv, counts: {{ file: {file:?} }} }}"))[0];
        // Rank 1 receives 5 kB.
        assert_eq!((result.time, result.bytes), (Time::micros(7), 7_000), "{text}");
    }
}

#[test]
fn a_list_of_counts_is_found_by_its_header() {
    let scratch = Scratch::default();
    for text in [
        "0\n1000\n3000\n",
        "rank,payload\n0.0,0\n1.0,1e3\n2.0,3e3\n",
        "host,Bytes,Rank\nc,3000,2\na,0,0\nb,1000,1\n",
    ] {
        let file = scratch.write("counts.csv", text);
        assert_eq!(
            run("ranks: 3", &format!("{{ op: gatherv, counts: {{ file: {file:?} }} }}"))[0].bytes,
            4_000,
            "{text}"
        );
    }
}

#[test]
fn an_8_gib_allgather_on_1024_ranks_allocates_no_buffers() {
    let machine = STAR.replace("nodes: 8", "nodes: 1024");
    let rest = "mpi: { algorithms: { allgather: bruck } }\nworkload: [{ op: allgather, total: 8 GiB }]";
    let scratch = Scratch::with_config(&format!("{machine}{rest}"));
    // One block is 8 MiB, so 64 MiB would not hold even eight ranks' input.
    let limited =
        |options| scratch.limited(&format!("ulimit -d {}", 64 << 10), &["simulate", "config.yaml", options]);
    assert_eq!(limited("--json").json()["bytes"], 1024 * 1023 * "8 MiB".parse::<Bytes>().unwrap().0);
    limited("--set=payload=true").fails(2, &["needs at least 8796.1 GB", "payload: false"]);
}
