use std::path::Path;

use collsim::input::{Document, InputError, parse_yaml};
use serde_json::json;

const TEXT: &str = "\
machine:
  link: { bandwidth: 1 Gb/s,
          latency: 1 ns }
workload:
  - op: barrier
  - op: alltoallv
    counts: { file: traffic.csv }
sweep:
  machine.link.latency:
    - 1 ns
    - 2 ns
";

fn document() -> Document {
    Document::parse(Path::new("study/a.yaml"), TEXT).unwrap()
}

#[test]
fn a_key_is_found_on_its_line_or_its_parents() {
    for (key, line) in [
        ("machine", Some(1)),
        ("machine.link.latency", Some(3)),
        ("machine.link.absent", Some(2)),
        ("machine.link.latency.absent", Some(3)),
        ("workload[1]", Some(6)),
        ("workload[1].counts.file", Some(7)),
        ("sweep.machine.link.latency[1]", Some(11)),
        ("ranks", None),
    ] {
        assert_eq!(document().locate(InputError::default().at_key(key)).line, line, "{key}");
    }
}

#[test]
fn paths_are_relative_to_the_file_but_set_ones_are_not() {
    let document = document();
    assert_eq!(document.named_files(), [Path::new("study/traffic.csv")]);
    let document = document.with(&["workload.1.counts.file=other.csv".parse().unwrap()]).unwrap();
    assert_eq!(document.named_files(), [Path::new("other.csv")]);
}

#[test]
fn whole_floats_aliases_and_merges_are_resolved() {
    let tree = parse_yaml("a: &a { n: 1e3, x: 0.5 }\nb: { <<: *a, x: 2 }\n").unwrap();
    assert_eq!(tree, json!({ "a": { "n": 1000, "x": 0.5 }, "b": { "n": 1000, "x": 2 } }));
}

#[test]
fn a_repeated_key_is_refused_on_its_line() {
    let error = parse_yaml("ranks: 1\nseed: 0\nranks: 2\n").unwrap_err();
    assert_eq!((error.line, error.remedy.as_str()), (Some(3), "keep one of the two"));
}

#[test]
fn runaway_aliases_and_nesting_are_refused() {
    // Each of 12 levels holds the one before it ten times: 10^12 values.
    let level = |n: u32| format!("l{n}: &l{n} [{}]\n", format!("*l{}, ", n - 1).repeat(10));
    let bomb = format!("l0: &l0 {}\n{}", "x".repeat(1000), (1..=12).map(level).collect::<String>());
    assert!(parse_yaml(&bomb).is_err());
    for nested in ["[".repeat(500_000), "- ".repeat(100)] {
        assert!(parse_yaml(&nested).unwrap_err().problem.contains("nested"));
    }
}
