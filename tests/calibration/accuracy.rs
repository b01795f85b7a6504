//! `collsim accuracy`.

use crate::common::Scratch;

/// A message of n kB takes 2 + n µs, and so does each rank's part in a shift.
const RECORD: &str = "\
config:
  machine: { topology: { kind: star }, link: { bandwidth: 1 GB/s, latency: 1 us } }
sources:
  lab: { credit: A <lab>, url: https://example.org/ }
causes:
  - { ops: [shift], why: guesswork | luck }
curves:
  - { op: shift, ranks: 2, source: lab, spikes: [3000], microseconds: { 0: 2.5, 2000: 5, 3000: 99, 8000: 12.5 } }
  - { op: shift, ranks: 2, source: lab, held_out: true, microseconds: { 8000: 20 } }
  - { op: shift, ranks: 2, source: lab, noisy: true, microseconds: { 8000: 99 } }
  - { op: shift, ranks: 2, source: lab, one_host_thread: true, microseconds: { 8000: 99 } }
";

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn only_the_points_that_count_are_scored() {
    let scratch = Scratch::default();
    scratch.write("lab.yaml", RECORD);
    scratch.write("page.md", "# Mine\n");
    let arguments = ["accuracy", "lab.yaml", "--page", "page.md"];
    // 2, 4 and 10 µs are each 20% short, and the held-out point 50%. From 1 KiB the median of three is 20%.
    let text = words(&scratch.collsim(&arguments).success());
    assert!(text.contains("lab shift 4 20.0% 20.0% 20.0% 50.0%"), "{text}");

    let page = scratch.read("page.md");
    assert!(page.starts_with("# Mine\n") && page.contains(r"| guesswork \| luck | -20% |"), "{page}");
    assert!(page.contains(r"- A \<lab>: <https://example.org/>"), "{page}");
    assert!(scratch.read("page/lab.svg").contains("predicted, 2 ranks"));
    scratch.collsim(&arguments).success();
    assert_eq!(scratch.read("page.md"), page);
}

#[test]
fn a_fit_does_not_see_what_is_held_out() {
    let scratch = Scratch::default();
    scratch.write("lab.yaml", RECORD);
    // The other points lie on 2.5 µs + 1.25 ns a byte, so the held-out one is predicted at 12.5 of 20 µs.
    let text = scratch
        .collsim(&["accuracy", "lab.yaml", "--fit", "machine.link.latency,machine.link.bandwidth"])
        .success();
    let row = text.lines().map(words).find(|line| line.starts_with("lab shift 4")).unwrap();
    let held_out: f64 = row.rsplit(' ').next().unwrap().trim_end_matches('%').parse().unwrap();
    assert!((held_out - 37.5).abs() < 0.2, "{text}");
}

#[test]
fn a_faulty_table_is_refused_with_its_line() {
    let scratch = Scratch::default();
    for (from, to, phrase) in
        [("0: 2.5", "0: 0", "give a time above 0"), ("source: lab, spikes", "source: lb, spikes", "`lab`")]
    {
        scratch.write("lab.yaml", RECORD.replace(from, to));
        scratch.collsim(&["accuracy", "lab.yaml"]).fails(2, &["lab.yaml:8", phrase]);
    }
}
