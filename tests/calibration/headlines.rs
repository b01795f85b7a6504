//! The errors on real machines stay within their targets. Large runs are sampled, for time.

use std::process::Command;

use crate::common::{Finished, repository};

/// What `collsim accuracy` prints for these machines.
fn accuracy(machines: &[&str], options: &[&str]) -> String {
    let files = machines.iter().map(|machine| repository(&format!("measurements/{machine}.yaml")));
    Finished::of(Command::new(env!("CARGO_BIN_EXE_collsim")).arg("accuracy").args(files).args(options))
        .success()
}

/// The percentages of each row of the table whose title starts so.
fn rows(text: &str, title: &str) -> Vec<Vec<f64>> {
    let table = text.split("\n\n").find(|table| table.starts_with(title));
    let percentages =
        |row: &str| row.split(' ').filter_map(|cell| cell.strip_suffix('%')?.parse().ok()).collect();
    table.unwrap_or_else(|| panic!("no {title} in\n{text}")).lines().skip(2).map(percentages).collect()
}

#[test]
#[ignore = "second suite"]
fn nccl_on_every_gpu_preset() {
    let machines =
        ["dgx-1", "dgx-a100", "dgx-h100", "dgx-h200", "dgx-b200", "gb200-nvl72", "polaris", "alps"];
    let text = accuracy(&machines, &["--most-ranks", "128"]);
    let [all, _, _, large, held_out] = rows(&text, "NCCL collectives")[machines.len()][..] else {
        panic!("{text}")
    };
    assert!(all <= 8.0 && held_out <= 8.0 && large <= 3.0, "{text}");
    assert!(rows(&text, "NCCL median error by op").iter().all(|row| row[0] <= 20.0), "{text}");
}

#[test]
#[ignore = "second suite"]
fn orfeo_collectives_and_the_choice_among_them() {
    let text = accuracy(&["orfeo-thin"], &[]);
    let [all, .., held_out] = rows(&text, "MPI collectives")[0][..] else { panic!("{text}") };
    assert!(all <= 15.0 && held_out <= 15.0, "{text}");
    assert!(rows(&text, "Choice")[0][0] >= 80.0, "{text}");
}

#[test]
#[ignore = "second suite"]
fn archer2_collectives() {
    let text = accuracy(&["archer2"], &["--most-ranks", "512", "--every", "5"]);
    assert!(rows(&text, "MPI collectives")[0][0] <= 25.0, "{text}");
}

#[test]
#[ignore = "second suite"]
fn pingpongs_between_nodes_after_calibration() {
    let machines = ["orfeo-thin", "archer2", "abci-a", "alaska-ib-intel-mpi", "alaska-ib-open-mpi"];
    let text = accuracy(&machines, &["--only", "pingpong, 2 ranks, 1 a node", "--calibrate"]);
    let medians = rows(&text, "Ping-pong");
    assert!(medians.len() == machines.len() && medians.iter().all(|row| row[0] <= 5.0), "{text}");
}
