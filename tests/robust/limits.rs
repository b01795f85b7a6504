//! What is past a limit of docs/limits.md is refused at once, and in little memory.

use std::fs::File;

use crate::common::{Finished, Scratch};
use crate::samples;

/// The CPU limit only ends a run that was not refused; it leaves room for a debug build on a slow host.
fn frugally(scratch: &Scratch, command: &str, config: &str, settings: &[&str]) -> Finished {
    let settings = settings.iter().flat_map(|&setting| ["--set", setting]);
    let arguments: Vec<_> = command.split(' ').chain([config]).chain(settings).collect();
    scratch.limited("ulimit -d 200000; ulimit -t 10", &arguments)
}

#[test]
fn settings_past_a_limit() {
    let scratch = samples();
    let large = "machine={ preset: generic }";
    for (settings, phrase) in [
        (&[large, "ranks=16777217"][..], "at most 16777216 ranks"),
        (&["machine.topology={ kind: fat-tree, down: [4096, 4096, 4096] }"], "more than 16777216 nodes"),
        (&["machine.topology={ kind: torus, size: [20000] }"], "16384"),
        (&["workload.0.size=2 PiB"], "within 1 PiB"),
        (&["workload.0.repeat=4e9"], "1.6e10 calls"),
        (&["workload=[{ repeat: 1e9, sequence: [{ op: compute, time: 0, repeat: 1e9 }] }]"], "4.0e18 calls"),
        (&["workload=[{ op: compute, time: 10 ms, repeat: 1e9 }]"], "100 simulated days"),
        (&["workload=[{ op: send, size: 1 PiB }]", "model=packet"], "2.7e11 packets"),
        (
            &["workload.1.size=1 TiB", "mpi.algorithms.bcast={ name: pipeline, segment: 1 }"],
            "16777216 segments",
        ),
        (&["workload.2.size=2 TiB", "mpi.library=nccl"], "`nccl-sendrecv` takes at most 1 TiB"),
        (&["workload.0.size=100 TiB", "mpi.library=nccl"], "at most 1 TiB"),
        (
            &["ranks=~", "workload=[]", "jobs=[{ ranks: 2, traffic: { size: 1, duration: 1 h } }]"],
            "7.2e12 calls",
        ),
        (&["placement={ file: /dev/zero }"], "not a text file"),
        // Under a limit of 0.2 GB:
        (&[large, "ranks=16000000"], "6.4 GB of memory, and there are 0.2 GB"),
        (&["payload=true", "workload.0.size=1 GB"], "4.0 GB of memory"),
        (
            &[large, "ranks=10000", "workload=[{ op: alltoall, size: 8 }]", "mpi.algorithms.alltoall=linear"],
            "100000000 messages at once",
        ),
    ] {
        frugally(&scratch, "simulate --threads=1", "four.yaml", settings).fails(2, &[phrase, "help: "]);
    }
    let axis = format!("{:?}", Vec::from_iter(0..101));
    let sweep = format!("sweep={{ seed: {axis}, ranks: {axis}, workload.0.size: {axis} }}");
    frugally(&scratch, "sweep --out=out", "four.yaml", &[&sweep]).fails(2, &["more than 1000000 points"]);
}

#[test]
fn configs_past_a_limit() {
    let laughs: String =
        (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))).collect();
    let steps =
        format!("  - &a {{ op: bcast, size: {{ from: 1, to: 1 TiB }} }}\n{}", "  - *a\n".repeat(3_000));
    for (text, phrase) in [
        (format!("a0: &a0 x\n{laughs}"), "use fewer aliases"),
        (format!("a: &a [{}]\nb: [{}]", "1,".repeat(20_000), "*a,".repeat(20_000)), "use fewer aliases"),
        ("[".repeat(500_000), "64 levels"),
        ("- ".repeat(100), "64 levels"),
        ("#".repeat(2 << 20), "larger than 1 MiB"),
        (samples().read("four.yaml") + &steps, "more than 100000 steps"),
    ] {
        frugally(&Scratch::with_config(&text), "simulate", "config.yaml", &[]).fails(2, &[phrase]);
    }
}

#[test]
fn a_huge_file_of_another_kind_is_not_read() {
    let scratch = samples();
    File::create(scratch.path("huge")).unwrap().set_len(1 << 30).unwrap();
    for (setting, phrase) in
        [("workload=[{ replay: huge }]", "longer than 32 MiB"), ("placement={ file: huge }", "256 MiB")]
    {
        frugally(&scratch, "simulate", "four.yaml", &[setting]).fails(2, &[phrase]);
    }
}

#[test]
fn a_few_pairs_among_many_ranks_need_no_matrix() {
    let step = "workload=[{ op: alltoallv, counts: { file: pairs.csv } }, { op: bcast }]";
    // The first step is resolved before the second is refused; to run it would take minutes.
    frugally(&samples(), "simulate", "four.yaml", &["machine={ preset: generic }", "ranks=20000", step])
        .fails(2, &["workload[1]"]);
}
