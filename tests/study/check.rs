use std::fs;
use std::panic::catch_unwind;

use collsim::Guard;
use collsim::engine::Time;
use collsim::mpi_api::Comm;

use crate::common::{Finished, STAR, Scratch, repository};

/// 100 kB take 102 µs, and 1 kB takes 3 µs.
const SENDS: &str = "  - { op: send, size: [100 kB, 1 kB] }\n";

fn config(steps: &str) -> String {
    format!("{STAR}  nic: {{ eager_limit: 1 MB }}\nworkload:\n{steps}")
}

fn with_baseline(steps: &str) -> Scratch {
    let scratch = Scratch::with_config(&config(steps));
    check(&scratch, &["--update"]).success();
    scratch
}

fn check(scratch: &Scratch, options: &[&str]) -> Finished {
    scratch.collsim(&[&["check", "config.yaml", "--baseline", "base.json"], options].concat())
}

/// The rows of a failed check's table, with single spaces.
#[track_caller]
fn changes(finished: Finished) -> Vec<String> {
    finished.fails(1, &["--update"]);
    let rows = finished.stdout.lines().skip(1).take_while(|line| !line.is_empty());
    rows.map(|row| row.split_whitespace().skip(1).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn the_baseline_is_sorted_with_a_step_on_each_line() {
    // The sender is done after 1 µs a kB and the receiver 2 µs later; the mean is over 8 ranks.
    let expected = r#"{
  "format": 1,
  "configs": {
    "config.yaml": [
      {"step":"send","size":1000,"ranks":8,"repeat":1,"time_ps":3000000,"mean_time_ps":500000,"messages":1,"bytes":1000},
      {"step":"send","size":100000,"ranks":8,"repeat":1,"time_ps":102000000,"mean_time_ps":25250000,"messages":1,"bytes":100000}
    ]
  }
}
"#;
    let scratch = with_baseline(SENDS);
    assert_eq!(scratch.read("base.json"), expected);
    assert!(check(&scratch, &[]).success().starts_with("passed: 2 of 2"));
}

#[test]
fn two_percent_of_bandwidth_either_way_fails_unless_tolerated() {
    let scratch = with_baseline("  - { op: send, size: 100 kB }\n");
    // 100 / 0.98 + 2 and 100 / 1.02 + 2 µs.
    for (bandwidth, row) in
        [("0.98", "102.000 µs 104.041 µs +2.00%"), ("1.02", "102.000 µs 100.039 µs -1.92%")]
    {
        let set = format!("--set=machine.link.bandwidth={bandwidth}GB/s");
        assert!(changes(check(&scratch, &[&set]))[0].contains(row));
        check(&scratch, &[&set, "--tolerance", "1%"]).fails(1, &[]);
        check(&scratch, &[&set, "--tolerance", "2.5%"]).success();
    }
    check(&scratch, &["--tolerance", "1"]).fails(2, &["1% or 100%"]);
}

#[test]
fn a_mean_that_moves_alone_fails() {
    // The slowest rank is the same in groups, but all ranks now take part.
    let scratch = with_baseline("  - { name: a, op: send, size: 1 kB }\n");
    let rows = changes(check(&scratch, &["--set=workload.0.groups.size=2"]));
    let also = "mean 500.000 ns -> 2.000 µs (+300.00%); messages 1 -> 4; bytes 1000 -> 4000";
    assert_eq!(rows, [format!("a, 1 kB 3.000 µs 3.000 µs none {also}")]);
}

#[test]
fn a_change_of_algorithm_is_named() {
    let scratch = with_baseline("  - { op: allgather, size: 8 }\nmpi: { algorithms: { allgather: ring } }\n");
    let rows = changes(check(&scratch, &["--set=mpi.algorithms.allgather=bruck"]));
    assert!(rows[0].contains("algorithm ring -> bruck; messages 56 -> 24"), "{rows:?}");
}

#[test]
fn an_inserted_or_removed_step_leaves_the_others_alone() {
    let computes = |times: &[u32]| -> String {
        times.iter().map(|time| format!("  - {{ op: compute, time: {time} us }}\n")).collect()
    };
    let scratch = with_baseline(&(computes(&[1, 2, 3]) + SENDS));
    for (steps, row) in [
        (
            format!("  - {{ op: shift, size: 1 kB }}\n{SENDS}") + &computes(&[1, 2, 3]),
            "shift, 1 kB - 3.000 µs appeared",
        ),
        (computes(&[9, 1, 2, 3]) + SENDS, "compute (#1) - 9.000 µs appeared"),
        (computes(&[1, 3]) + SENDS, "compute (#2) 2.000 µs - vanished"),
        (computes(&[1, 4, 3]) + SENDS, "compute (#2) 2.000 µs 4.000 µs +100.00%"),
    ] {
        scratch.write("config.yaml", config(&steps));
        assert_eq!(changes(check(&scratch, &[])), [row]);
    }
}

#[test]
fn a_baseline_that_cannot_be_read_is_left_as_it_was() {
    let scratch = with_baseline(SENDS);
    let good = scratch.read("base.json");
    for (text, phrase) in [
        (good[..good.len() / 2].to_owned(), "base.json:5: the baseline is damaged"),
        (good.replace("time_ps", "time"), "damaged"),
        (String::new(), "damaged"),
        (config(SENDS), "damaged"),
        (r#"{ "format": 2, "novel": [] }"#.to_owned(), "format 2"),
    ] {
        scratch.write("base.json", &text);
        check(&scratch, &[]).fails(2, &[phrase]);
        check(&scratch, &["--update"]).fails(2, &[phrase]);
        assert_eq!(scratch.read("base.json"), text);
    }
    scratch.write("base.json", format!("\u{feff}{}", good.replace('\n', "\r\n")));
    check(&scratch, &[]).success();
    fs::remove_file(scratch.path("base.json")).unwrap();
    check(&scratch, &[]).fails(2, &["no baseline", "--update"]);
}

#[test]
fn configs_are_known_from_any_folder_and_kept_until_their_file_goes() {
    let scratch = with_baseline(SENDS);
    scratch.write("more/other.yaml", config(SENDS));
    let mut from_below = scratch.command(&["check", "other.yaml", "--baseline", "../base.json", "--update"]);
    Finished::of(from_below.current_dir(scratch.path("more"))).success();
    scratch.collsim(&["check", "./more/other.yaml", "config.yaml", "--baseline", "base.json"]).success();
    check(&scratch, &[]).success();
    fs::remove_file(scratch.path("more/other.yaml")).unwrap();
    assert_eq!(
        changes(check(&scratch, &[])),
        ["send, 1 kB 3.000 µs - vanished", "send, 100 kB 102.000 µs - vanished"]
    );
}

#[test]
fn reports_hold_each_step_and_keep_names_as_text() {
    let scratch =
        with_baseline(&format!("{SENDS}  - {{ name: '<a|b> & \"c\"', op: compute, time: 1 ms }}\n"));
    check(&scratch, &["--set=workload.1.time=2ms", "--junit=j.xml", "--markdown=m.md"]).fails(1, &[]);
    let junit = scratch.read("j.xml");
    assert!(junit.contains(r#"<testsuite name="config.yaml" tests="3" failures="1">"#), "{junit}");
    assert!(
        junit.contains(r#"name="&lt;a|b&gt; &amp; &quot;c&quot;"><failure message="+100.00%"#),
        "{junit}"
    );
    let row = r#"| config.yaml | \<a\|b\> \& "c" | 1.000 ms | 2.000 ms | +100.00% |  |"#;
    assert_eq!(scratch.read("m.md").lines().last(), Some(row));
}

#[test]
fn a_test_guards_skeletons_that_share_a_baseline() {
    let scratch = Scratch::with_config(STAR);
    let (baseline, config) = (scratch.path("base.json"), scratch.path("config.yaml"));
    let passes = |guard: Guard, name: &str, micros| {
        let program = move |world: Comm| async move { world.compute(Time::micros(micros)).await };
        catch_unwind(|| guard.check(name, &config, program)).is_ok()
    };
    let guard = || Guard::new(&baseline).update(false);
    assert!(!passes(guard(), "a", 100));
    std::thread::scope(|scope| {
        for name in ["a", "b", "c", "d"] {
            scope.spawn(move || assert!(passes(guard().update(true), name, 100)));
        }
    });
    assert!(["a", "b", "c", "d"].iter().all(|name| passes(guard(), name, 100)));
    assert!(!passes(guard(), "a", 102));
    assert!(passes(guard().tolerance(0.03), "a", 102));
}

#[test]
fn our_own_configs_keep_their_times() {
    let files = fs::read_dir(repository("configs")).unwrap().map(|entry| entry.unwrap().path());
    let configs = files.filter(|path| path.extension().is_some_and(|kind| kind == "yaml"));
    let scratch = Scratch::default();
    let mut check = scratch.command(&["check", "--baseline"]);
    let finished = Finished::of(check.arg(repository("configs/baseline.json")).args(configs));
    let refresh = "cargo run -- check configs/*.yaml --baseline configs/baseline.json --update";
    assert_eq!(finished.status, Some(0), "{}{}\nto accept: {refresh}", finished.stdout, finished.stderr);
}
