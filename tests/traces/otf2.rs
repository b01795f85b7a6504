//! OTF2, which needs its library and `otf2-print`.

use std::fs;
use std::process::Command;

use crate::common::{Finished, STAR, Scratch};
use crate::dumpi::tour_messages;
use crate::export::{MACHINE, STEPS, round_trip, workload};
use crate::{assert_within, messages, peak_kilobytes, replay, samples};

#[test]
fn without_the_library_the_error_says_what_to_install() {
    let scratch = samples();
    for arguments in [&["simulate", "tour-otf2.yaml"][..], &["simulate", "ring.yaml", "--otf2", "out"]] {
        let mut command = scratch.command(arguments);
        Finished::of(command.env("COLLSIM_OTF2_LIBRARY", scratch.path("absent.so")))
            .fails(2, &["libopen-trace-format2"]);
    }
    assert!(!scratch.path("out").exists());
}

/// What `otf2-print` makes of an export, once it has passed with no warning.
fn print(scratch: &Scratch) -> String {
    let printed =
        Finished::of(Command::new("otf2-print").args(["-A", "-Werror"]).arg(scratch.path("out/traces.otf2")));
    assert_eq!(printed.stderr, "");
    assert!(!printed.stdout.contains("INVALID"));
    printed.success()
}

#[test]
#[ignore = "second suite"]
fn an_export_is_sound_and_replays_to_the_same_messages() {
    for steps in STEPS.chunks(1).chain([&STEPS[..]]) {
        let scratch = Scratch::with_config(&format!("{MACHINE}{}", workload(steps)));
        let (run, replayed) = round_trip(&scratch, "config.yaml", "--otf2", "out");
        print(&scratch);
        // A replay is one thread, where `overlap` has several.
        if !workload(steps).contains("overlap") {
            assert_within(1.0, replayed, run, steps[0]);
        }
    }
    let scratch = samples();
    for config in ["ring.yaml", "halo.yaml", "training.yaml", "tour-dumpi.yaml", "tour-otf2.yaml"] {
        round_trip(&scratch, config, "--otf2", "out");
        print(&scratch);
    }
}

#[test]
#[ignore = "second suite"]
fn an_export_records_what_score_p_would() {
    let steps = workload(&["op: bcast, size: 4 B, root: 1", "op: send, size: 1 kB"]);
    let scratch = Scratch::with_config(&format!("{STAR}{steps}"));
    scratch.collsim(&["simulate", "config.yaml", "--otf2", "out"]).success();
    let printed = print(&scratch);
    for phrase in [
        "Operation: BCAST, Communicator: \"MPI_COMM_WORLD\" <0>, Root: 1 (\"Master thread\" <1>), Sent: 32, Received: 4",
        "Receiver: 1 (\"Master thread\" <1>), Communicator: \"MPI_COMM_WORLD\" <0>, Tag: 0, Length: 1000",
        "Region: \"MPI_Recv\"",
    ] {
        assert!(printed.contains(phrase), "no {phrase} in:\n{printed}");
    }
}

#[test]
#[ignore = "second suite"]
fn the_sample_and_a_fresh_export_of_its_program_send_what_that_sends() {
    let scratch = samples();
    let expected = tour_messages(&scratch);
    scratch.collsim(&["run", "-n", "4", "--config", "tour-otf2.yaml", "--otf2", "out", "./tour"]).success();
    print(&scratch);
    for trace in ["workload[0].replay=out", "workload[0].replay=tour-otf2/traces.otf2"] {
        scratch
            .collsim(&["simulate", "tour-otf2.yaml", "--set", trace, "--messages", "replay.csv"])
            .success();
        assert_eq!(messages(&scratch, "replay.csv"), expected);
    }
}

#[test]
#[ignore = "second suite"]
fn an_export_replaces_only_an_earlier_trace() {
    let scratch = samples();
    let export = || scratch.collsim(&["simulate", "ring.yaml", "--otf2", "tour-otf2"]);
    export().success();
    scratch.write("tour-otf2/notes.txt", "mine");
    export().fails(2, &["holds other files"]);
    assert_eq!(scratch.read("tour-otf2/notes.txt"), "mine");
}

#[test]
#[ignore = "second suite"]
fn cut_mixed_and_foreign_files_are_refused() {
    let refuses = |name: &str, change: &dyn Fn(&Scratch, Vec<u8>) -> Vec<u8>, phrase| {
        let (scratch, path) = (samples(), format!("tour-otf2/{name}"));
        scratch.write(&path, change(&scratch, fs::read(scratch.path(&path)).unwrap()));
        replay(&scratch, "tour-otf2", &[]).fails(2, &[name, phrase]);
    };
    for name in ["traces/1.evt", "traces/1.def", "traces.def"] {
        refuses(name, &|_, bytes| bytes[..bytes.len() / 2].to_vec(), "offset");
    }
    refuses("traces.otf2", &|_, bytes| [&bytes[..8], &[9], &bytes[9..]].concat(), "offset 8");
    let from_another_run = |scratch: &Scratch, _| {
        scratch.collsim(&["simulate", "ring.yaml", "--otf2", "out"]).success();
        fs::read(scratch.path("out/traces/1.evt")).unwrap()
    };
    refuses("traces/1.evt", &from_another_run, "event");
}

#[test]
#[ignore = "second suite"]
fn many_ranks_need_few_open_files_and_a_long_trace_no_more_memory() {
    let scratch = Scratch::with_config(&format!(
        "{}{}",
        STAR.replace('8', "2048"),
        workload(&["op: shift, size: 8 B"])
    ));
    let run = |more: [&str; 2]| {
        scratch.limited("ulimit -n 64", &["simulate", "config.yaml", "--json", more[0], more[1]])
    };
    run(["--otf2", "out"]).success();
    assert_eq!(run(["--set", "workload=[replay: out]"]).json()["messages"], 2048);

    let peak = |repeat: u32| {
        scratch.write(
            "config.yaml",
            format!("{STAR}ranks: 2\nworkload: [{{ op: shift, size: 8 B, repeat: {repeat} }}]"),
        );
        run(["--otf2", "out"]).success();
        scratch.write("config.yaml", format!("{STAR}workload: [replay: out]"));
        peak_kilobytes(&scratch)
    };
    let (short, long) = (peak(10_000), peak(100_000));
    assert!(long < short + 1_000, "{short} kB, then {long} kB");
}
