//! SimGrid's time-independent traces. On `STAR` a message of n kB takes 2 + n µs.

use itertools::Itertools;

use crate::common::{Finished, STAR, Scratch, repository};
use crate::{assert_within, messages, micros, notes, peak_kilobytes, replay, samples, smpirun, untidy};

fn run(lines: &str, keys: &str) -> Finished {
    let scratch = Scratch::default();
    scratch.write("a.txt", lines.replace(';', "\n"));
    replay(&scratch, &format!("a.txt{keys}"), &[])
}

#[test]
fn counts_are_elements_and_computation_is_flops() {
    assert_eq!(micros(&run("0 compute 5e3;0 send 1 0 1e3 0;1 recv 0 0 1e3 0", "").json()), 5.0 + 10.0);
    assert_eq!(micros(&run("0 compute 5e3;0 sleep 1e-6", ", flops_per_second: 5e9").json()), 2.0);
    // An argument of `init` makes double the default type.
    let lines = "0 init 1;1 init 1;0 send 1 0 1000;1 recv -333 -444 1000;0 finalize;1 finalize";
    assert_eq!(micros(&run(lines, "").json()), 10.0);
}

#[test]
fn a_wait_names_its_request_by_its_envelope() {
    let sender = "0 send 1 1 1000;0 compute 2e4;0 send 1 2 1000";
    let receiver = |tag| format!("{sender};1 irecv 0 1 1000;1 irecv 0 2 1000;1 wait 0 1 {tag};1 compute 3e4");
    assert_eq!(micros(&run(&receiver(1), "").json()), 3.0 + 30.0);
    assert_eq!(micros(&run(&receiver(2), "").json()), 21.0 + 3.0 + 30.0);
}

#[test]
fn collectives_send_what_the_same_yaml_step_sends() {
    let scratch = Scratch::default();
    for (line, step) in [
        ("allreduce 3000 0 0", "allreduce, size: 24000, datatype: float64"),
        ("bcast 100 2 1", "bcast, size: 400, root: 2"),
        ("gather 10 10 1 5 5", "gather, size: 40, root: 1"),
        ("alltoall 7 7", "alltoall, size: 7"),
        ("allgatherv 0 1 2 3 6 6", "allgatherv, counts: [1, 2, 3]"),
        ("reducescatter 1 2 3 0 5", "reduce_scatter, counts: [4, 8, 12]"),
    ] {
        scratch.write("a.txt", (0..3).map(|rank| format!("{rank} {line}\n")).join(""));
        for (name, step) in [("trace", "replay: a.txt".to_owned()), ("step", format!("op: {step}"))] {
            scratch.write("config.yaml", format!("{STAR}ranks: 3\nworkload: [{{ {step} }}]"));
            scratch.collsim(&["simulate", "config.yaml", "--messages", name]).success();
        }
        assert_eq!(messages(&scratch, "trace"), messages(&scratch, "step"), "{line}");
    }
}

#[test]
fn what_the_trace_lacks_is_counted() {
    let results = run("0 comm_split;1 comm_split;0 send 1 0 10 -1;1 recv 0 0 10 -1", "").json();
    assert!(notes(&results).contains("2 comm_split") && notes(&results).contains("1 calls with a derived"));
}

#[test]
fn the_sample_reads_the_same_however_it_is_saved() {
    // Ranks compute for 50 µs, send 8 kB each way through one NIC (2 + 16 µs), and reduce 8 B in two rounds.
    let (scratch, expected) = (samples(), 50.0 + 18.0 + 2.0 * 2.008);
    assert_eq!(micros(&scratch.collsim(&["simulate", "halo.yaml", "--json"]).json()), expected);
    let text = scratch.read("halo.txt");
    let own = |rank| text.lines().filter(move |line| line.starts_with(&format!("{rank} ")));
    let mut lines = (0..4).map(own).collect_vec();
    let interleaved = (0..own(0).count() * 4).map(|line| lines[line % 4].next().unwrap()).join("\n");
    for form in 0..3 {
        scratch.write("one.txt", &untidy(&interleaved)[form]);
        (0..4).for_each(|rank| {
            _ = scratch.write(&format!("parts/{rank}"), &untidy(&own(rank).join("\n"))[form])
        });
        scratch.write("list.txt", &untidy("parts/0\nparts/1\n./parts/2\n/moved/from/parts/3\n")[form]);
        for name in ["one.txt", "list.txt"] {
            assert_eq!(micros(&replay(&scratch, name, &[]).json()), expected, "{name}, form {form}");
        }
    }
}

#[test]
fn mistakes_are_named_with_their_line() {
    run("0 init;0 compute 1", "").fails(2, &["a.txt:2", "before rank 0 reaches `finalize`"]);
    run("0 send 1 1000;1 recv 0 1000", "").fails(2, &["a.txt:1", "before 3.20"]);
    run("0 barrier;0 send 5 0 1", "").fails(2, &["a.txt:2", "rank 5"]);
    run("0 barrier;2 barrier", "").fails(2, &["a.txt:", "no lines for rank 1"]);
    run("0 send 0 0 1e18", "").fails(2, &["a.txt:1", "limit"]);
    let scratch = Scratch::default();
    (0..2).for_each(|rank| _ = scratch.write(&format!("r{rank}"), format!("{rank} barrier")));
    scratch.write("list", "r1\nr0\n");
    replay(&scratch, "list", &[]).fails(2, &["r1:1", "rank 1's"]);
    scratch.write("list", "r0\nr2\n");
    replay(&scratch, "list", &[]).fails(2, &["list:2", "`r2`"]);
}

/// A trace with a file for each rank, which holds `body(rank)`.
fn write_trace(scratch: &Scratch, ranks: u32, body: impl Fn(u32) -> String) {
    let write = |rank| {
        let lines =
            format!("init\n{}finalize", body(rank)).lines().map(|line| format!("{rank} {line}\n")).join("");
        scratch.write(&format!("ranks/{rank}"), lines).display().to_string()
    };
    scratch.write("list", (0..ranks).map(write).join("\n"));
}

#[test]
fn more_files_than_may_be_open_replay() {
    let scratch = Scratch::with_config(&format!("{}workload: [replay: list]", STAR.replace('8', "16384")));
    write_trace(&scratch, 16_384, |rank| format!("sendRecv 1000 {0} 1000 {0}\n", rank ^ 1));
    let results = scratch.limited("ulimit -n 1024", &["simulate", "config.yaml", "--json"]).json();
    assert_eq!((results["messages"].as_u64(), micros(&results)), (Some(16_384), 3.0));
}

#[test]
#[ignore = "second suite"]
fn a_trace_ten_times_longer_needs_no_more_memory() {
    let scratch = Scratch::with_config(&format!("{STAR}workload: [replay: list]"));
    let peak = |rounds| {
        let round = |rank: u32| format!("irecv {0} 0 8\nisend {0} 0 8\nwaitall\ncompute 1000\n", rank ^ 1);
        write_trace(&scratch, 2, |rank| round(rank).repeat(rounds));
        peak_kilobytes(&scratch)
    };
    let (short, long) = (peak(5_000), peak(50_000));
    assert!(long < short + 1_000, "{short} kB, then {long} kB");
}

fn assert_agrees(scratch: &Scratch, trace: &str, ranks: u32) {
    let (down, path) = ([4, 4, 2], scratch.path(trace));
    let theirs =
        Finished::of(&mut smpirun::command("smpirun", &scratch.path(""), down, &path, ranks).unwrap());
    let theirs = 1e6 * smpirun::seconds(&theirs.stdout).unwrap_or_else(|| panic!("{theirs:?}"));
    scratch.write("config.yaml", format!("{}workload: [replay: {trace}]", smpirun::machine(down)));
    let ours = micros(&scratch.collsim(&["simulate", "config.yaml", "--json"]).json());
    println!("{trace}: {ours} µs, and in SimGrid {theirs}");
    assert_within(2.0, ours, theirs, trace);
}

#[test]
#[ignore = "second suite"]
fn times_agree_with_simgrid_s_own_replay() {
    let scratch = Scratch::default();
    let ring = |rank: u32| {
        let (left, right, across) = ((rank + 31) % 32, (rank + 1) % 32, (rank * 5 + 3) % 32);
        let facing = (0..32).find(|other| (other * 5 + 3) % 32 == rank).unwrap();
        let round = format!(
            "irecv {left} 0 2e5\nirecv {facing} 1 1e6\nbarrier\ncompute {}\n\
             isend {right} 0 2e5\nisend {across} 1 1e6\nwaitall\n",
            2000 * rank
        );
        round.repeat(5)
    };
    write_trace(&scratch, 32, ring);
    assert_agrees(&scratch, "list", 32);
    // Ranks leave a barrier at different times, so an alltoall after one would send before it is received.
    write_trace(&scratch, 32, |_| "alltoall 1e5 1e5\n".repeat(3));
    assert_agrees(&scratch, "list", 32);
    for call in ["allreduce 1e5 1e4 0", "bcast 4e6 3", "gather 1e5 1e5 0", "reduce 1e6 0 0"] {
        write_trace(&scratch, 32, |_| format!("{call}\nbarrier\n").repeat(3));
        assert_agrees(&scratch, "list", 32);
    }
    let published = repository("../shared/traces/simgrid");
    let list =
        (0..32).map(|rank| format!("{}/app-32/ti_traces_32_1/ti_trace{rank}.txt", published.display()));
    scratch.write("app-32", list.format("\n").to_string());
    assert_agrees(&scratch, "app-32", 32);
    for (name, ranks) in
        [("allreduce", 3), ("barrier", 3), ("bcast", 3), ("bcast_reduce_datatypes", 3), ("with_isend", 3)]
    {
        scratch.write(name, format!("{}/replay/actions_{name}.txt", published.display()));
        assert_agrees(&scratch, name, ranks);
    }
}
