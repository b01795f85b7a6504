//! GOAL schedules. On `STAR` a message of n kB takes 2 + n µs.

use crate::common::Scratch;
use crate::{micros, replay, samples, untidy};

/// The time of a schedule of two ranks, whose lines are separated by `;`.
fn time(first: &str, second: &str, settings: &[&str]) -> f64 {
    let scratch = Scratch::default();
    scratch.write(
        "a.goal",
        format!("num_ranks 2;rank 0 {{;{first};}};rank 1 {{;{second};}}").replace(';', "\n"),
    );
    micros(&replay(&scratch, "a.goal", settings).json())
}

#[test]
fn requires_waits_for_the_end_and_irequires_for_the_start() {
    let sender = "l1: send 3000b to 1";
    assert_eq!(time(sender, "a: recv 3000b from 0; b: calc 4000; b requires a", &[]), 9.0);
    assert_eq!(time(sender, "a: recv 3000b from 0; b: calc 4000; b irequires a", &[]), 5.0);
}

#[test]
fn line_order_is_no_dependency() {
    assert_eq!(time("l1: calc 4000; l2: send 1000b to 1", "recv 1000b from 0", &[]), 4.0);
    assert_eq!(time("l1: send 1000b to 1; l2: calc 4000; l1 requires l2", "recv 1000b from 0", &[]), 7.0);
}

#[test]
fn each_cpu_does_one_thing_at_a_time() {
    assert_eq!(time("calc 4000; calc 3000", "", &[]), 7.0);
    assert_eq!(time("calc 4000; calc 3000 cpu 1", "", &[]), 4.0);
    // The message arrives at 1 + 3 µs and its receive costs cpu 1 another, before cpu 0 may start.
    let receiver = "a: recv 1000b from 0 cpu 1; b: calc 2000; b requires a";
    assert_eq!(time("send 1000b to 1", receiver, &["machine.nic.overhead=1 us"]), 7.0);
}

#[test]
fn wildcards_match_any_source_and_tag() {
    assert_eq!(time("send 1000b to 1 tag 7", "recv 1000b from -1 tag -1", &[]), 3.0);
}

#[test]
fn the_sample_ring_takes_three_steps_with_scaled_computation() {
    // Each step is a message of 8 kB, 10 µs, and 5 µs of work.
    let scratch = samples();
    assert_eq!(micros(&scratch.collsim(&["simulate", "ring.yaml", "--json"]).json()), 45.0);
    assert_eq!(micros(&replay(&scratch, "ring.goal, compute_scale: 2", &[]).json()), 60.0);
    for text in untidy(&scratch.read("ring.goal")) {
        scratch.write("schedule.txt", text);
        assert_eq!(micros(&replay(&scratch, "schedule.txt", &[]).json()), 45.0);
    }
}

#[test]
fn an_unmatched_receive_is_a_deadlock() {
    let scratch = Scratch::default();
    scratch.write("a.goal", "num_ranks 2\nrank 0 { send 1b to 1 tag 1 }\nrank 1 { recv 1b from 0 tag 2 }");
    replay(&scratch, "a.goal", &[]).fails(3, &["deadlock", "rank 1", "from rank 0 with tag 2"]);
}

#[test]
fn mistakes_are_named_with_their_line() {
    let scratch = Scratch::default();
    for (text, phrases) in [
        ("num_ranks 1;rank 0 {;l1: calc 1", ["a.goal:3", "ends inside"]),
        ("num_ranks 2;rank 0 {;};;;;", ["a.goal:", "rank 1 has no block"]),
        ("num_ranks 1;rank 0 {;l1: put 8b to 0;}", ["a.goal:3", "l1: put"]),
        ("num_ranks 1;rank 0 {;l1: send 8b to 1;}", ["a.goal:3", "a rank below"]),
        ("num_ranks 1;rank 0 {;l1: calc 1;l1: calc 1;}", ["a.goal:4", "label"]),
        ("num_ranks 1;rank 0 {;a: calc 1;b: calc 1;a requires b;b requires a;}", ["a.goal:7", "cycle"]),
        ("num_ranks 4000000000;rank 0 {;}", ["a.goal:1", "no more than the file"]),
        ("", ["a.goal:1", "empty"]),
    ] {
        scratch.write("a.goal", text.replace(';', "\n"));
        replay(&scratch, "a.goal", &[]).fails(2, &phrases);
    }
    scratch.write("a.goal", b"\xff\xfen\0u\0m\0");
    replay(&scratch, "a.goal", &[]).fails(2, &["a.goal", "UTF-8"]);
}

#[test]
fn a_step_s_keys_are_checked() {
    let scratch = samples();
    replay(&scratch, "ring.goal", &["ranks=3"]).fails(2, &["brings its own 4"]);
    replay(&scratch, "ring.goal, dims: [2, 2]", &[]).fails(2, &["config.yaml:4", "dims", "Chakra"]);
    replay(&scratch, "ring.goal, compute_scale: -1", &[]).fails(2, &["config.yaml:4", "compute_scale"]);
    replay(&scratch, "absent.goal", &[]).fails(2, &["config.yaml:4", "absent.goal"]);
}
