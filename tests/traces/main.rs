//! Replay and export.

#[path = "../common/mod.rs"]
pub mod common;

mod chakra;
mod dumpi;
mod export;
mod goal;
mod otf2;
mod published;
mod simgrid;
mod smpirun;

use std::process::Command;

use common::{Finished, STAR, Scratch};
use itertools::Itertools;
use serde_json::Value;

/// Replays `step`, such as `a.goal, compute_scale: 2`, on [`STAR`] with each of `settings`.
fn replay(scratch: &Scratch, step: &str, settings: &[&str]) -> Finished {
    scratch.write("config.yaml", format!("{STAR}workload: [{{ replay: {step} }}]\n"));
    let settings = settings.iter().flat_map(|&setting| ["--set", setting]);
    scratch.collsim(&["simulate", "config.yaml", "--json"].into_iter().chain(settings).collect_vec())
}

fn micros(results: &Value) -> f64 {
    results["time_ps"].as_f64().unwrap() / 1e6
}

fn notes(results: &Value) -> String {
    results["steps"][0]["notes"].to_string()
}

/// The source, destination and bytes of every message in a `--messages` file, sorted.
fn messages(scratch: &Scratch, name: &str) -> Vec<String> {
    scratch.read(name).lines().map(|row| row.split(',').skip(2).join(",")).sorted().collect()
}

/// A scratch folder with a copy of our own traces.
fn samples() -> Scratch {
    Scratch::default().with_copy_of("traces")
}

/// The peak memory of a run of `config.yaml`. A process spawned from here would start at this one's peak.
fn peak_kilobytes(scratch: &Scratch) -> u64 {
    let mut time = Command::new("time");
    time.args(["-f", "%M", "-o", "peak", env!("CARGO_BIN_EXE_collsim"), "simulate", "config.yaml"]);
    Finished::of(time.current_dir(scratch.path(""))).success();
    scratch.read("peak").trim().parse().unwrap()
}

/// `text` as editors on Windows save it, and as people type it.
fn untidy(text: &str) -> [String; 3] {
    let spaced = text.lines().map(|line| format!("  {}\t\n\n", line.replace(' ', " \t")));
    [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        format!("\n \n{}", spaced.format("")),
        text.trim_end().to_owned(),
    ]
}

#[track_caller]
fn assert_within(percent: f64, found: f64, expected: f64, what: &str) {
    assert!((found - expected).abs() <= expected * percent / 100.0, "{what}: {found}, not {expected}");
}
