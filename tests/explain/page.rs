//! The page of `--report`.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::{Finished, STAR, Scratch, repository};

const HOSTILE_NAME: &str = "</script><b>";

/// A ring of 8 ranks: 8 µs of compute, then 6 kB to the next rank, which takes 8 µs.
fn scratch_with_pages() -> Scratch {
    let scratch = Scratch::with_config(&format!(
        "{STAR}workload:
  - name: '{HOSTILE_NAME}'
    sequence: [{{ op: compute, time: 8 us }}, {{ op: shift, size: 6 kB }}]
  - {{ op: pingpong, size: [1 kB, 2 kB] }}
sweep: {{ model: [flow, logp] }}"
    ));
    scratch.collsim(&["simulate", "config.yaml", "--report", "run.html"]).success();
    scratch.collsim(&["sweep", "config.yaml", "--out", "."]).success();
    scratch
}

fn data_of(page: &str) -> Value {
    let rest = page.split_once(r#"type="application/json">"#).unwrap().1;
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_timeline_and_the_matrix_hold_what_happened() {
    let page = scratch_with_pages().read("run.html");
    assert!(!page.contains(HOSTILE_NAME));
    let step = &data_of(&page)["steps"][0];
    assert_eq!(step["title"], HOSTILE_NAME);
    // A column is 2^16 ps, so the compute ends 7% of the way through column 122.
    let row = |state: usize| step["grids"]["states"][state][3].as_array().unwrap()[121..124].to_vec();
    assert_eq!([row(0), row(2)], [[100, 7, 0], [0, 93, 100]]);
    let to_next = |cell: u64| if cell % 8 == (cell / 8 + 1) % 8 { 6_000 } else { 0 };
    assert_eq!(step["grids"]["bytes"], json!((0..64).map(to_next).collect::<Vec<_>>()));
}

#[test]
fn the_config_on_the_page_reproduces_the_run() {
    let scratch =
        Scratch::with_config("machine: { preset: archer2 }\nworkload: [{ op: bcast, size: 1 KiB }]");
    let first =
        scratch.collsim(&["simulate", "config.yaml", "--set=ranks=9", "--json", "--report=run.html"]).json();
    let config = data_of(&scratch.read("run.html"))["config"].as_str().unwrap().to_owned();
    assert!(!config.contains("preset:"));
    scratch.write("again.yaml", config);
    assert_eq!(scratch.collsim(&["simulate", "again.yaml", "--json"]).json(), first);
}

#[test]
#[ignore = "second suite"]
fn a_page_of_many_steps_stays_under_five_megabytes() {
    let steps = "  - { op: shift, size: 64 KiB }\n".repeat(150);
    let scratch =
        Scratch::with_config(&format!("machine: {{ preset: generic }}\nranks: 64\nworkload:\n{steps}"));
    scratch.collsim(&["simulate", "config.yaml", "--report", "run.html"]).success();
    let page = scratch.read("run.html");
    assert!(page.len() < 5_000_000 && page.contains("slowest of 150 steps"), "{} B", page.len());
}

#[test]
#[ignore = "second suite"]
fn a_browser_shows_the_pages_with_no_error_and_no_request() {
    let scratch = scratch_with_pages();
    let visit = |page| {
        let mut browser = Command::new("node");
        let seen =
            Finished::of(browser.arg(repository("tests/explain/visit.mjs")).arg(scratch.path(page))).json();
        assert_eq!((&seen["errors"], &seen["requests"], &seen["bold"]), (&json!([]), &json!([]), &json!(0)));
        assert!(seen["text"].as_str().unwrap().contains(HOSTILE_NAME));
        assert_eq!(seen["overflowsPhone"], false);
        seen["tips"].clone()
    };
    let tips = visit("run.html");
    assert_eq!(tips["traffic"], "from rank 2\nto rank 3\n5.859 KiB");
    assert!(tips["timeline"].as_str().unwrap().contains("rank 2 at 6.357 µs\ncompute: 100%"), "{tips}");
    assert!(tips["chart"].as_str().unwrap().contains("time: 3 µs"), "{tips}");
    assert!(visit("report.html")["chart"].as_str().unwrap().contains("time: 16 µs"));
}
