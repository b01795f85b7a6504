//! The DUMPI sample, which DUMPI 13 recorded of traces/tour.c under MPICH.

use std::fs;

use serde_json::Value;

use crate::common::Scratch;
use crate::{messages, micros, replay, samples};

/// The messages of `tour.c` itself, run through the C interface.
pub fn tour_messages(scratch: &Scratch) -> Vec<String> {
    scratch.collsim(&["cc", "tour.c", "-o", "tour"]).success();
    scratch
        .collsim(&["run", "-n", "4", "--config", "tour-dumpi.yaml", "--messages", "run.csv", "./tour"])
        .success();
    messages(scratch, "run.csv")
}

#[test]
fn the_replay_sends_what_the_program_sends() {
    let scratch = samples();
    let results =
        scratch.collsim(&["simulate", "tour-dumpi.yaml", "--json", "--messages", "replay.csv"]).json();
    assert_eq!(results["steps"][0]["notes"], Value::Null);
    assert_eq!(messages(&scratch, "replay.csv"), tour_messages(&scratch));
}

#[test]
fn the_time_between_calls_is_computation() {
    // The program sleeps for 20 ms.
    let scratch = samples();
    let time = |scale| {
        micros(&replay(&scratch, &format!("tour-dumpi/tour.meta, compute_scale: {scale}"), &[]).json())
    };
    assert!(time(0) < 1_000.0 && time(1) > 20_000.0 && time(2) > 40_000.0);
}

#[test]
fn cut_mixed_and_foreign_files_are_refused() {
    let scratch = samples();
    let [first, second] =
        [1, 2].map(|rank| fs::read(scratch.path(&format!("tour-dumpi/tour-000{rank}.bin"))).unwrap());
    let refuses = |bytes: &[u8], phrase| {
        scratch.write("tour-dumpi/tour-0001.bin", bytes);
        replay(&scratch, "tour-dumpi/tour.meta", &[]).fails(2, &["tour-0001.bin", "offset", phrase]);
    };
    refuses(&first[..first.len() / 2], "cut short");
    refuses(&second, "MPI_Comm_rank gave 2");
    // The index's fourth offset is the header's, which begins with the version.
    let header = u64::from_be_bytes(first[first.len() - 32..][..8].try_into().unwrap()) as usize;
    refuses(&[&first[..header], &[0, 5], &first[header + 2..]].concat(), "DUMPI 0.5");
    scratch.write("tour-dumpi/tour.meta", "\u{feff}fileprefix=tour\r\n\r\nnumprocs = 4000000000\r\n");
    replay(&scratch, "tour-dumpi/tour.meta", &[]).fails(2, &["tour-0004.bin"]);
}
