//! Time, payload, output and scale.

use std::fs::File;
use std::process::Stdio;
use std::sync::LazyLock;

use itertools::Itertools;
use wait4::Wait4;

use crate::Built;
use crate::common::{Finished, STAR, simulate};

fn built() -> Built {
    // Each test gets its own folder, but they share one build.
    static APP: LazyLock<Vec<u8>> =
        LazyLock::new(|| std::fs::read(Built::program("simulated.c").0.path("app")).unwrap());
    let built = Built(crate::common::Scratch::with_config(STAR));
    built.0.write("app", &*APP);
    built
}

#[test]
fn clocks_and_sleeps_are_simulated() {
    assert_eq!(built().run(&[], &["clocks"]).success(), "123 s 6527 us\n");
}

#[test]
fn polling_loops_end_on_time_and_a_few_timers_cost_nothing() {
    let built = built();
    assert_eq!(built.run(&[], &["poll"]).success(), "3.000 us\n");
    assert_eq!(built.run(&[], &["timers"]).success(), "0.000 us\n");
    let spin = built.run(&[], &["spin"]);
    assert!(spin.stderr.contains("reading the clock"), "{}", spin.stderr);
    // The loop overshoots by less than one reading of 1 µs, and the report takes another.
    let ended: f64 = spin.success().trim_end_matches(" us\n").parse().unwrap();
    assert!((10_000.0..10_002.0).contains(&ended), "{ended}");
}

#[test]
fn host_computation_is_free_unless_it_is_asked_for() {
    let built = built();
    assert!(built.run(&[], &["burn"]).stderr.contains("host computation costs no simulated time"));
    assert_eq!(built.run(&["--json"], &["burn"]).json()["time_ps"], 0);
    // No CPU does a million dependent stores in 10 µs.
    assert!(built.run(&["--json", "--cpu-scale", "1000"], &["burn"]).json()["time_ps"].as_f64() > Some(1e10));
}

#[test]
fn only_null_buffers_fall_back() {
    let built = built();
    let yaml = |null| {
        format!(
            "{STAR}ranks: 4\nworkload: [{{ op: gatherv, counts: [1000, 2000, 3000, 4000], null_buffers: {null} }}]"
        )
    };
    for (case, is_null) in [("null", true), ("unbacked", false)] {
        let results = built.run(&["--json"], &[case]).json();
        assert_eq!(results["time_ps"], simulate(&yaml(is_null)).time.0);
        assert_eq!(results.to_string().contains("ran as gather"), is_null);
    }
}

#[test]
fn payload_moves_unless_it_is_switched_off() {
    let built = built();
    assert_eq!(built.run(&[], &["payload"]).success(), "1\n");
    assert_eq!(built.run(&["--set", "payload=false"], &["payload"]).success(), "0\n");
}

#[test]
fn lines_stay_whole_and_only_rank_0_reads_standard_input() {
    let built = built();
    let input = File::open(built.0.write("input", "AAAA")).unwrap();
    let printed =
        Finished::of(built.0.command(&["run", "--threads=1", "-np", "3", "app", "pieces"]).stdin(input));
    assert!(
        printed.stderr.contains("no config given") && printed.stderr.contains("3 ranks"),
        "{}",
        printed.stderr
    );
    let expected = "rank 0 errno 0 input 65\nrank 1 errno 1 input -1\nrank 2 errno 2 input -1";
    assert_eq!(printed.success().lines().sorted().join("\n"), expected);
}

#[test]
fn each_rank_names_its_node_and_a_last_line_is_ended_only_if_more_follows() {
    assert_eq!(built().run(&[], &["host"]).success(), "node0\nnode1\nnode2\nnode3");
}

#[test]
fn a_program_step_runs_afresh_and_leaves_standard_output_to_the_results() {
    let built = built();
    let steps =
        "[{ program: ../app, args: [echo, 12, -n, 'a b'] }, { program: ../app, args: [poll], name: ping }]";
    built.0.write("inner/steps.yaml", format!("{STAR}workload: {steps}"));
    let finished = built.0.collsim(&["simulate", "inner/steps.yaml", "--json"]);
    assert_eq!(finished.stderr, "[12][-n][a b]\n3.000 us\n");
    let steps = &finished.json()["steps"];
    assert_eq!(
        (&steps[0]["name"], &steps[1]["name"], &steps[1]["time_ps"]),
        (&"app".into(), &"ping".into(), &3_000_000.into())
    );
}

#[test]
fn the_benchmark_s_workloads_take_as_long_as_in_yaml() {
    let built = Built::from("benches/simgrid/workloads.c", &[]);
    let machine = "machine: { preset: generic }\nranks: 8\n";
    built.0.write("config.yaml", machine);
    for (op, bytes) in
        ["allreduce", "bcast", "allgather", "alltoall", "halo"].into_iter().cartesian_product(["8", "100000"])
    {
        let datatype = if op == "allreduce" { "float64" } else { "byte" };
        let yaml = simulate(&format!(
            "{machine}workload: [{{ op: {op}, size: {bytes} B, datatype: {datatype}, repeat: 3 }}]"
        ));
        let printed = built.0.collsim(&["run", "--config", "config.yaml", "./app", op, bytes, "3"]).success();
        let micros: f64 = printed.rsplit_once('=').unwrap().1.trim().parse().unwrap();
        assert!((micros - yaml.time.0 as f64 / 1e6).abs() < 0.000_51, "{printed} against {}", yaml.time);
    }
}

#[test]
#[ignore = "second suite"]
fn a_hundred_thousand_ranks_run_in_under_2_gb() {
    let built = built();
    let output = File::create(built.0.path("output")).unwrap();
    let used = built
        .0
        .command(&["run", "-n", "100000", "app", "sum"])
        .stdout(output)
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
        .wait4()
        .unwrap();
    assert_eq!(built.0.read("output"), "4999950000\n");
    assert!(used.status.success() && used.rusage.maxrss < 2_000_000_000, "{} B", used.rusage.maxrss);
}
