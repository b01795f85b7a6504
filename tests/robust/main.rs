//! What no input and no mishap may do: panic, hang, fill the memory or give a wrong number.

#[path = "../common/mod.rs"]
pub mod common;

mod awkward;
mod drawn;
mod fuzz;
mod limits;
mod mishaps;
mod saved;

use std::fmt::Display;
use std::fs;

use common::Scratch;

/// A scratch folder with a file of every kind. Those that are not configs fit `four.yaml`.
fn samples() -> Scratch {
    Scratch::default().with_copy_of("traces").with_copy_of("tests/robust/samples")
}

/// The CPU time of a process, as `/proc` names it. The kernel counts it in hundredths of a second.
fn cpu_seconds(process: impl Display) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let after_name = status.rsplit_once(')').unwrap().1.split_whitespace();
    after_name.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}
