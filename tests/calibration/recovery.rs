//! `calibrate` finds a machine again from its own simulated times, with noise.

use collsim::engine::{Rate, Time};
use collsim::input::{decode, key_path, parse_yaml};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;

use crate::common::{Scratch, simulate};

const SIZES: &str = "{ from: 4 B, to: 4 MiB }";

/// As an OSU benchmark prints it, with every time off by up to 3%.
fn noisy_log(machine: &str, title: &str, step: &str, seed: u64) -> String {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut log = format!("# OSU MPI {title}Latency Test v5.6.2\n# Size       Avg Latency(us)\n");
    for result in simulate(&format!("{machine}workload: [{{ {step} }}]")).steps {
        let time = if title.is_empty() { result.time } else { result.mean_time };
        let microseconds = time.as_secs_f64() * 1e6 * random.random_range(0.97..1.03);
        log += &format!("{:<10}{microseconds:18.2}\n", result.label.size.unwrap().0);
    }
    log
}

fn calibrate(start: &str, logs: &[(&str, String)]) -> Value {
    let scratch = Scratch::with_config(start);
    let mut command = scratch.command(&["calibrate", "config.yaml"]);
    for (index, (option, log)) in logs.iter().enumerate() {
        command.arg(option).arg(scratch.write(&format!("{index}.out"), log));
    }
    parse_yaml(&crate::common::Finished::of(&mut command).success()).unwrap()["machine"].take()
}

/// Each key's time or rate is within `tolerance` of the true machine's.
#[track_caller]
fn assert_recovered(fitted: &Value, truth: &str, keys: &[(&str, f64)]) {
    let truth = &parse_yaml(truth).unwrap()["machine"];
    for &(key, tolerance) in keys {
        let [found, wanted] = [fitted, truth].map(|machine| {
            let value = key_path::get(machine, key).unwrap_or_else(|| panic!("no {key} in {machine}"));
            decode(value)
                .map(Time::as_secs_f64)
                .or_else(|_| decode(value).map(Rate::as_bytes_per_sec))
                .unwrap()
        });
        assert!((found / wanted - 1.0).abs() <= tolerance, "{key} is {found}, not {wanted}, in {fitted}");
    }
}

const START: &str = "\
machine:
  topology: { kind: star, nodes: 2 }
  link: { bandwidth: 3 GB/s, latency: 100 ns }
";

const PLAIN: &str = "\
machine:
  topology: { kind: star, nodes: 2 }
  link: { bandwidth: 12 GB/s, latency: 600 ns }
  nic: { overhead: 400 ns, eager_limit: 8 KiB }
";

fn recover_plain(seed: u64) {
    let log = noisy_log(PLAIN, "", &format!("op: pingpong, size: {SIZES}"), seed);
    let fitted = calibrate(START, &[("--between-nodes", log)]);
    // The overhead is what is left of a short message's time after the latency, so it is the least sure.
    assert_recovered(
        &fitted,
        PLAIN,
        &[("link.bandwidth", 0.03), ("link.latency", 0.1), ("nic.overhead", 0.15)],
    );
    assert_eq!(fitted["nic"]["eager_limit"], "8 KiB");
}

#[test]
fn latency_overhead_bandwidth_and_eager_limit() {
    recover_plain(0);
}

#[test]
#[ignore = "second suite"]
fn whatever_the_noise() {
    (1..20).for_each(recover_plain);
}

#[test]
#[ignore = "second suite"]
fn protocols_where_there_are_any() {
    let truth = format!(
        "{}    protocols: {{ short: {{ limit: 128 B }}, eager: {{ overhead: 300 ns, copy: 6 GB/s }} }}\n",
        PLAIN.replace(
            "nic: { overhead: 400 ns, eager_limit: 8 KiB }",
            "nic:\n    overhead: 400 ns\n    eager_limit: 16 KiB"
        )
    );
    let fitted = calibrate(
        START,
        &[("--between-nodes", noisy_log(&truth, "", &format!("op: pingpong, size: {SIZES}"), 0))],
    );
    let keys =
        [("link.bandwidth", 0.03), ("nic.protocols.eager.overhead", 0.15), ("nic.protocols.eager.copy", 0.1)];
    assert_recovered(&fitted, &truth, &keys);
    assert_eq!(fitted["nic"]["eager_limit"], "16 KiB");
    assert_eq!(fitted["nic"]["protocols"]["short"]["limit"], "128 B");
}

#[test]
#[ignore = "second suite"]
fn a_whole_node_from_three_logs() {
    let node = "  node:
    ranks: 4
    reduce: 2 GB/s
    fabric: { kind: shared-memory, bandwidth: 8 GB/s, latency: 300 ns, overhead: 150 ns, eager_limit: 2 KiB }
";
    let truth = format!("{PLAIN}{node}");
    let start =
        format!("{START}  node: {{ ranks: 4, fabric: {{ kind: shared-memory, bandwidth: 30 GB/s }} }}\n");
    let logs = [
        ("--between-nodes", noisy_log(&truth, "", &format!("op: pingpong, to: 4, size: {SIZES}"), 1)),
        ("--within-node", noisy_log(&truth, "", &format!("op: pingpong, size: {SIZES}"), 2)),
        ("--collective", noisy_log(&truth, "Allreduce ", &format!("op: allreduce, size: {SIZES}"), 3)),
    ];
    let fitted = calibrate(&start, &logs);
    let keys = [
        ("link.bandwidth", 0.03),
        ("link.latency", 0.1),
        ("node.fabric.bandwidth", 0.03),
        ("node.fabric.latency", 0.1),
        ("node.fabric.overhead", 0.15),
        ("node.reduce", 0.1),
    ];
    assert_recovered(&fitted, &truth, &keys);
    assert_eq!(fitted["node"]["fabric"]["eager_limit"], "2 KiB");
}
