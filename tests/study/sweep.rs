use std::collections::BTreeMap;
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use collsim::sumi::Op;
use collsim::sumi::algorithms::Algorithm;
use itertools::Itertools;

use crate::common::{Finished, STAR, Scratch};

/// 48 points that take long enough to be interrupted.
pub const STUDY: &str = "\
machine:
  preset: generic
workload:
  - { op: alltoallv, counts: { distribution: uniform, mean: 8 KiB } }
  - { op: allgather, size: [8 B, 1 KiB] }
sweep:
  ranks: [12, 32]
  seed: [0, 1, 2, 3, 4, 5]
  machine.link.bandwidth: [100 Gb/s, 200 Gb/s]
  mpi.algorithms.allgather: [ring, bruck]
";

pub fn sweep(scratch: &Scratch, options: &[&str]) -> Finished {
    scratch.collsim(&[&["sweep", "config.yaml", "--out", "out"], options].concat())
}

fn on_star(rest: &str) -> Scratch {
    Scratch::with_config(&format!("{STAR}{rest}"))
}

/// Some columns of each row of the results, with commas between.
pub fn columns(scratch: &Scratch, names: &[&str]) -> Vec<String> {
    let mut csv = csv::Reader::from_path(scratch.path("out/results.csv")).unwrap();
    let rows = csv.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
    rows.map(|row| names.iter().map(|&name| &row[name]).join(",")).collect()
}

/// Panics after a minute.
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn the_product_is_run_and_the_best_of_each_case_marked() {
    let scratch = on_star(
        "workload: [{ op: allgather, size: 1 kB }]\n\
         sweep: { ranks: [2, 8], mpi.algorithms.allgather: [ring, bruck] }",
    );
    let table = sweep(&scratch, &[]).success();
    // A ring takes 7 steps of 3 µs. Bruck sends 1, 2 and 4 kB: 3 + 4 + 6 µs.
    let expected = "\
ranks,mpi.algorithms.allgather,step,name,op,size,repeat,status,algorithm,time_ps,mean_time_ps,messages,bytes,best,reason
2,ring,0,,allgather,1000,1,ok,ring,3000000,3000000,2,2000,true,
2,bruck,0,,allgather,1000,1,ok,bruck,3000000,3000000,2,2000,true,
8,ring,0,,allgather,1000,1,ok,ring,21000000,21000000,56,56000,false,
8,bruck,0,,allgather,1000,1,ok,bruck,13000000,13000000,24,56000,true,
";
    assert_eq!(scratch.read("out/results.csv"), expected);
    let rows = table.lines().skip(1).map(|row| row.split_whitespace().skip(1).join(" ")).collect_vec();
    assert_eq!(rows, ["2 1 kB any 3.000 µs", "8 1 kB ring 21.000 µs 1.62x", "8 1 kB bruck 13.000 µs * best"]);
    let plots = scratch.read("out/plots.svg");
    assert!(["allgather, 1 kB", "ranks", "ring", "bruck"].iter().all(|text| plots.contains(text)));

    sweep(&scratch, &["--choose", "ranks"]).success();
    assert_eq!(columns(&scratch, &["best"]), ["true", "true", "false", "false"]);
}

#[test]
fn all_tries_every_algorithm_and_shows_those_that_do_not_apply() {
    let scratch =
        on_star("ranks: 6\nworkload: [{ op: allgather, size: 8 }]\nsweep: { mpi.algorithms.allgather: all }");
    let table = sweep(&scratch, &[]).success();
    let names = Algorithm::serving(Op::Allgather)
        .map(|algorithm| algorithm.name)
        .filter(|name| !name.starts_with("nccl"))
        .collect_vec();
    assert_eq!(columns(&scratch, &["mpi.algorithms.allgather"]), names);
    let rows = columns(&scratch, &["mpi.algorithms.allgather", "status"]);
    assert!(rows.contains(&"ring,ok".to_owned()));
    assert!(rows.contains(&"recursive-doubling,not-applicable".to_owned()), "{rows:?}");
    assert!(table.contains("does not apply"));
}

#[test]
fn results_are_the_same_on_any_threads_and_after_a_kill() {
    let results = |scratch: &Scratch, threads| {
        let finished = sweep(scratch, &["--threads", threads]);
        let ran: usize = finished.stderr.split(' ').nth(1).unwrap().parse().unwrap();
        finished.success();
        (scratch.read("out/results.csv"), ran)
    };
    let alone = results(&Scratch::with_config(STUDY), "1");
    assert_eq!((alone.0.lines().count(), alone.1), (1 + 48 * 3, 48));
    assert_eq!(results(&Scratch::with_config(STUDY), "2"), alone);

    let scratch = Scratch::with_config(STUDY);
    let mut command = scratch.command(&["sweep", "config.yaml", "--out", "out", "--threads", "1"]);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let journal = || Some(fs::read_dir(scratch.path("out/points")).ok()?.next()?.ok()?.path());
    let saved = || journal().and_then(|path| fs::read_to_string(path).ok()).unwrap_or_default();
    wait_until("points are saved", || saved().lines().count() > 3);
    child.kill().and_then(|()| child.wait()).unwrap();
    // As if the kill had come in the middle of a write.
    let whole = saved();
    fs::write(journal().unwrap(), &whole[..whole.len() - 20]).unwrap();
    assert_eq!(results(&scratch, "2"), (alone.0.clone(), 48 - (whole.lines().count() - 1)));
    assert_eq!(results(&scratch, "2"), (alone.0, 0));
}

#[test]
fn only_points_whose_inputs_changed_run_again() {
    let config = |latencies: &str| {
        format!(
            "{STAR}ranks: 2\nworkload: [{{ op: alltoallv, counts: {{ file: a.csv }} }}]\nsweep:\n  \
             workload.0.counts.file: [a.csv, b.csv]\n  machine.link.latency: [{latencies}]\n"
        )
    };
    let scratch = Scratch::with_config(&config("1 us"));
    let ran =
        |count: &str, options: &[&str]| sweep(&scratch, options).fails(0, &[&format!("ran {count} points")]);
    scratch.write("a.csv", "0,1000\n0,0\n");
    scratch.write("b.csv", "0,2000\n0,0\n");
    ran("2 of 2", &[]);
    scratch.write("config.yaml", config("5 us, 1 us") + "# A comment changes nothing.\n");
    ran("2 of 4", &[]);
    scratch.write("b.csv", "0,3000\n0,0\n");
    ran("2 of 4", &[]);
    assert_eq!(columns(&scratch, &["time_ps"]), ["11000000", "3000000", "13000000", "5000000"]);
    ran("4 of 4", &["--set=machine.switch.latency=1us"]);
}

#[test]
fn a_bad_point_is_reported_and_the_others_run() {
    let scratch = on_star("workload: [{ name: =1+1, op: send, size: 1 kB }]\nsweep: { ranks: [9, 2] }");
    sweep(&scratch, &[]).fails(2, &["1 of 2 points failed", "ranks=9: ranks: 9 ranks do not fit"]);
    assert_eq!(
        columns(&scratch, &["ranks", "name", "status", "time_ps"]),
        ["9,,invalid,", "2,'=1+1,ok,3000000"]
    );
}

#[test]
fn a_sweep_that_cannot_run_is_refused_on_its_line() {
    let many = format!("[{}]", (1..=1001).format(","));
    for (section, phrases) in [
        ("  machine.link.latncy: [1 us]", ["config.yaml:6", "did you mean `latency`"]),
        ("  machine.link.latency: [1, 2]", ["config.yaml:6", "has no unit"]),
        ("  ranks: 4", ["config.yaml:6", "not a list"]),
        ("  ranks: []", ["config.yaml:6", "empty"]),
        ("  machine: { link: [1] }", ["config.yaml:6", "whole path"]),
        ("  mpi.algorithms.alreduce: all", ["config.yaml:6", "did you mean `allreduce`"]),
        (&format!("  ranks: {many}\n  seed: {many}"), ["config.yaml:5", "more than 1000000 points"]),
        ("", ["config.yaml:5", "nothing to sweep"]),
    ] {
        let scratch = on_star(&format!("workload: [{{ op: barrier }}]\nsweep:\n{section}\n"));
        sweep(&scratch, &[]).fails(2, &phrases);
        assert!(!scratch.path("out").exists());
    }
}

#[test]
fn all_means_the_algorithms_of_the_librarys_own_kind() {
    for (preset, is_nccl) in [("dgx-a100", true), ("orfeo-thin", false)] {
        let scratch = Scratch::with_config(&format!(
            "machine: {{ preset: {preset} }}\nranks: 4\nworkload: [{{ op: allreduce, size: 1 KiB }}]
sweep: {{ mpi.algorithms.allreduce: all }}"
        ));
        sweep(&scratch, &[]).success();
        let results = scratch.read("out/results.csv");
        assert_eq!((results.contains("nccl-tree"), results.contains("rabenseifner")), (is_nccl, !is_nccl));
    }
}
