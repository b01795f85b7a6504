//! Bad input exits 2, and says where it is and how to mend it.

use crate::common::{STAR, Scratch};

#[track_caller]
fn refuses(config: &str, phrases: &[&str]) {
    let finished = Scratch::with_config(config).collsim(&["simulate", "config.yaml", "--json"]);
    finished.fails(2, phrases);
    assert!(finished.stdout.is_empty() && finished.stderr.contains("\n  help: "), "{finished:?}");
}

const BARRIER: &str = "workload: [{ op: barrier }]\n";

#[test]
fn a_missing_file_is_named() {
    Scratch::default()
        .collsim(&["simulate", "absent.yaml"])
        .fails(2, &["absent.yaml: cannot read", "check the path"]);
    let step = "workload:\n  - op: alltoallv\n    counts: { file: absent.csv }\n";
    refuses(&format!("{STAR}{step}"), &["config.yaml:6: workload[0].counts.file: absent.csv: cannot read"]);
}

#[test]
fn a_bad_machine_or_setting_is_placed() {
    for (from, to, phrases) in [
        ("latency", "latncy", ["config.yaml:3: machine.link.latncy", "did you mean `latency`?"]),
        ("nodes", "node", ["config.yaml:2: machine.topology.node", "did you mean `nodes`?"]),
        ("1 GB/s", "100", ["config.yaml:3: machine.link.bandwidth", "`100 Gb/s` for bits"]),
        ("1 GB/s", "0 GB/s", ["config.yaml:3", "too slow"]),
        ("1 GB/s", ".nan", ["config.yaml:3", "not a finite number"]),
        ("bandwidth: 1 GB/s, ", "", ["config.yaml:3", "bandwidth"]),
        ("1 us", "-1 us", ["config.yaml:3", "negative"]),
        ("nodes: 8", "nodes: 20000000", ["config.yaml:2", "16777216"]),
        ("  link", "\tlink", ["config.yaml:3", "tabs"]),
        ("machine:\n", "machine:\n  preset: generik\n", ["config.yaml:2", "did you mean `generic`?"]),
        ("workload", "ranks: 9\nworkload", ["config.yaml:4: ranks: 9 ranks do not fit", "at most 8"]),
        ("workload", "ranks: 0\nworkload", ["config.yaml:4: ranks", "1 or more"]),
        ("workload", "model: flwo\nworkload", ["config.yaml:4: model", "did you mean `flow`?"]),
        ("[{ op: barrier }]", "[]", ["config.yaml:4: workload", "nothing to run"]),
    ] {
        refuses(&format!("{STAR}{BARRIER}").replace(from, to), &phrases);
    }
    refuses("", &["not a config", "collsim init"]);
}

#[test]
fn a_bad_step_is_placed() {
    for (step, key, phrase) in [
        ("{ op: allgatherv, counts: [1, 2, 3] }", ".counts", "give a list of 8 counts"),
        ("{ op: alreduce, size: 8 }", ".op", "did you mean `allreduce`?"),
        ("{ op: iallreduce, size: 8 }", ".op", "inside `overlap`"),
        ("{ op: allreduce }", "", "has no size"),
        ("{ op: allreduce, size: 6 }", ".size", "4-byte elements"),
        ("{ op: allreduce, size: 8, root: 1 }", ".root", "does not apply"),
        ("{ op: allreduce, size: 8, total: 8 }", "", "given twice"),
        ("{ op: allreduce, size: 8, repeat: 0 }", ".repeat", "from 1 to"),
        ("{ op: allreduce, size: 8, groups: { size: 3 } }", ".groups", "do not divide"),
        ("{ op: bcast, size: 1 mb }", ".size", "bytes or bits"),
        ("{ op: bcast, size: 8, root: 8 }", ".root", "from 0 to 7"),
        ("{ op: bcast, size: { from: 0, to: 8 } }", ".size.from", "cannot grow from 0"),
        ("{ op: halo, size: 8, grid: [2, 2, 3] }", ".grid", "[2, 2, 2]"),
        ("{ op: alltoall, size: 1 PiB, repeat: 100 }", "", "more than 1 EiB"),
        ("{ op: compute, time: 1 h, repeat: 4000000000 }", "", "100 simulated days"),
        ("sequence: [{ op: barrier }, { op: send, size: 1, to: 0 }]", ".sequence[1].to", "to itself"),
        ("sequence: [{ op: send, size: [1, 2] }]", ".sequence[0]", "several sizes"),
        ("overlap: []", ".overlap", "empty"),
    ] {
        let config = format!("{STAR}workload:\n  - {{ op: barrier }}\n  - {step}\n");
        refuses(&config, &[&format!("config.yaml:6: workload[1]{key}: "), phrase]);
    }
}

#[test]
fn a_bad_cell_is_placed_in_its_own_file() {
    let step = "workload: [{ op: alltoallv, counts: { file: data/counts.csv } }]";
    let scratch = Scratch::default();
    scratch.write("study/config.yaml", format!("{STAR}ranks: 2\n{step}"));
    for (text, phrase) in [
        ("0,1\n\n-2,0\n", "counts.csv:3: "),
        ("0;1\n1,5;0\n", "decimals or thousands"),
        ("x,r1,r0\nr0,0,1\nr1,2,0\n", "out of order"),
        ("rank\n0\n1\n", "2 rows of 0"),
        ("from,to,bytes\n0,2,8\n", "counts.csv:2: "),
    ] {
        scratch.write("study/data/counts.csv", text);
        scratch.collsim(&["simulate", "study/config.yaml"]).fails(2, &[phrase]);
    }
}

#[test]
fn a_bad_setting_is_blamed_and_not_the_file() {
    let scratch = Scratch::with_config(&format!("{STAR}{BARRIER}"));
    for (setting, phrases) in [
        ("machine.link.latency=5", ["setting `machine.link.latency`", "has no unit"]),
        ("machin.link.latency=5us", ["setting `machin.link.latency`", "did you mean `machine`?"]),
        ("workload.3.size=8", ["setting `workload.3.size`", "counted from 0"]),
        ("ranks", ["there is no `=`", "--set"]),
    ] {
        scratch.collsim(&["simulate", "config.yaml", "--set", setting]).fails(2, &phrases);
    }
}
