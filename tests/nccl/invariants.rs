//! What holds for every preset, algorithm and size.

#[path = "../../examples/training_step.rs"]
#[expect(dead_code, reason = "its `main`")]
mod training_step;

use collsim::simulation::Results;
use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::common::simulate;
use crate::{Message, messages, preset, skeleton};

pub const PRESETS: [&str; 8] =
    ["dgx-1", "dgx-a100", "dgx-h100", "dgx-h200", "dgx-b200", "gb200-nvl72", "polaris", "alps"];

/// Op, what is forced, and ranks of H100 nodes.
const SCHEDULES: [(&str, &str, u32); 12] = [
    ("allreduce", "name: Ring, protocol: LL", 8),
    ("allreduce", "name: Ring, protocol: Simple", 16),
    ("allreduce", "name: Tree, protocol: LL128", 24),
    ("allreduce", "name: Tree, protocol: Simple", 8),
    ("allreduce", "name: NVLS", 8),
    ("allreduce", "name: NVLSTree", 24),
    ("allgather", "name: Ring, protocol: LL128", 12),
    ("allgather", "name: NVLS", 4),
    ("reduce_scatter", "name: Ring, protocol: Simple", 4),
    ("reduce_scatter", "name: NVLS", 8),
    ("bcast", "name: Ring, protocol: Simple", 16),
    ("reduce", "name: Ring, protocol: LL128", 8),
];

fn forced((op, algorithm, ranks): (&str, &str, u32), channels: u32, sizes: &str) -> String {
    let mpi = format!("algorithms: {{ {op}: {{ {algorithm}, channels: {channels} }} }}");
    preset("dgx-h100", ranks, &mpi, &format!("op: {op}, total: {sizes}"))
}

/// A YAML step with payload checks its own result. Payload must not change the time.
fn check_payload(config: &str) {
    assert_eq!(simulate(&format!("{config}payload: true")).time, simulate(config).time, "{config}");
}

#[test]
fn every_schedule_gives_the_right_result() {
    for schedule in SCHEDULES {
        check_payload(&forced(schedule, 3, "[96 B, 20004 B]"));
    }
    // Long enough for several laps, and for credits to be needed.
    check_payload(
        &forced(("allreduce", "name: NVLSTree", 6), 1, "2400004 B")
            .replace("dgx-h100", "dgx-h100, node: { ranks: 3, nics: 2 }"),
    );
    check_payload(&forced(("allreduce", "name: Tree, protocol: LL", 9), 1, "300004 B"));
    check_payload(&forced(("allreduce", "name: Ring, protocol: LL", 3), 1, "300004 B"));
}

#[test]
fn any_preset_gives_the_right_result_on_any_ranks() {
    let mut random = Pcg64::seed_from_u64(7);
    let ops = [
        "allreduce",
        "allgather",
        "reduce_scatter",
        "bcast",
        "reduce",
        "alltoall",
        "gather",
        "scatter",
        "shift",
    ];
    for (name, op) in iproduct!(PRESETS, ops) {
        let (ranks, size) = (random.random_range(2..=19), 4 * random.random_range(0..300));
        let (model, placement) = (
            ["flow", "logp"].choose(&mut random).unwrap(),
            ["in-order", "random"].choose(&mut random).unwrap(),
        );
        let config = preset(name, ranks, "", &format!("op: {op}, size: {size}"));
        check_payload(&format!("{config}model: {model}\nplacement: {placement}\n"));
    }
    check_payload(&preset(
        "alps",
        6,
        "",
        "op: alltoallv, counts: { distribution: uniform, mean: 100 kB, density: 50% }",
    ));
}

#[test]
fn time_never_falls_as_size_grows() {
    for schedule in SCHEDULES {
        let steps = simulate(&forced(schedule, 8, "{ from: 96 B, to: 24 MiB }")).steps;
        assert!(steps.iter().map(|step| step.time).is_sorted(), "{schedule:?}");
    }
}

#[test]
#[ignore = "second suite"]
fn time_never_falls_between_close_sizes() {
    let sizes = (0..260).map(|step| (1.06_f64.powi(step) as u64 + step as u64 + 1) * 96).join(", ");
    for (schedule, channels) in iproduct!(SCHEDULES, [1, 16]) {
        let steps = simulate(&forced(schedule, channels, &format!("[{sizes}]"))).steps;
        // One channel has its paths to itself. Many share them, and NVLS's then also change their chunks.
        let slack = match channels {
            1 => 0.0,
            _ if schedule.1.contains("NVLS") => 0.02,
            _ => 1e-4,
        };
        for (smaller, larger) in steps.iter().tuple_windows() {
            assert!(
                smaller.time.0 as f64 * (1.0 - slack) <= larger.time.0 as f64,
                "{schedule:?} on {channels}: {:?}",
                larger.label.size
            );
        }
    }
}

/// The most bytes a second in any span of time, counting the messages that lie wholly within it.
fn peak_rate(messages: &[Message]) -> f64 {
    let by_end = messages.iter().sorted_by_key(|message| message.end_ps).collect_vec();
    let from = |start: u64| {
        let within = by_end.iter().filter(move |message| message.start_ps >= start);
        within.scan(0, move |bytes, message| {
            *bytes += message.bytes;
            Some(*bytes as f64 * 1e12 / (message.end_ps - start) as f64)
        })
    };
    messages.iter().map(|message| message.start_ps).dedup().flat_map(from).fold(0.0, f64::max)
}

#[test]
fn no_link_carries_more_than_its_rate() {
    // With free GPUs only the links hold anything back.
    let machine = "dgx-h100, gpu: null";
    for (op, algorithm) in
        [("allreduce", "Ring"), ("allreduce", "Tree"), ("allreduce", "NVLSTree"), ("alltoall", "auto")]
    {
        let mpi = format!("algorithms: {{ {op}: {algorithm} }}, nccl: {{ protocol: Simple }}");
        let sent = messages(&preset(machine, 24, &mpi, &format!("op: {op}, total: 48 MiB")));
        let into = sent.into_iter().into_group_map_by(|message| {
            (message.destination, message.source / 8 != message.destination / 8)
        });
        // A GPU's legs to and from its switch are listed as messages to itself.
        let rates = |by_nic| {
            into.iter().filter(move |(link, _)| link.1 == by_nic).map(|(_, sent)| {
                peak_rate(
                    &sent
                        .iter()
                        .copied()
                        .filter(|message| message.source != message.destination)
                        .collect_vec(),
                )
            })
        };
        assert!(
            rates(true).all(|rate| rate <= 50e9 * 1.01) && rates(true).any(|rate| rate > 40e9),
            "{algorithm}"
        );
        assert!(rates(false).all(|rate| rate <= 450e9 * 1.01), "{algorithm}");
    }
}

fn in_full(config: &str) -> String {
    config.replace("mpi: { ", "mpi: { nccl: { coarsen: false }, ")
}

/// The steps whose times are more than 1% apart.
fn differences(coarse: &Results, full: &Results) -> Vec<String> {
    let errors = coarse
        .steps
        .iter()
        .zip(&full.steps)
        .map(|(coarse, full)| (coarse, coarse.time.as_secs_f64() / full.time.as_secs_f64() - 1.0));
    let wrong = errors.filter(|(_, error)| error.abs() > 0.01);
    wrong
        .map(|(step, error)| {
            format!(
                "{} ranks, {:?} B, {}: {:+.1}%",
                step.ranks,
                step.label.total,
                step.choices(),
                100.0 * error
            )
        })
        .collect()
}

#[test]
fn coarsening_keeps_the_time_and_the_messages() {
    for schedule in SCHEDULES {
        let config = forced(schedule, 16, "[96 KiB, 12 MiB]");
        let (coarse, full) = (simulate(&config), simulate(&in_full(&config)));
        assert_eq!(differences(&coarse, &full), [""; 0]);
        assert_eq!((coarse.messages, coarse.bytes), (full.messages, full.bytes), "{schedule:?}");
    }
}

#[test]
#[ignore = "second suite"]
fn coarsening_stays_within_a_percent_on_every_preset() {
    let mut wrong = Vec::new();
    for (name, ranks, op) in iproduct!(PRESETS, [4, 16, 40], ["allreduce", "allgather", "bcast", "alltoall"])
    {
        let config =
            preset(name, ranks, "", &format!("op: {op}, total: {{ from: 4 KiB, to: 1 GiB, factor: 8 }}"));
        let found = differences(&simulate(&config), &simulate(&in_full(&config)));
        wrong.extend(found.into_iter().map(|step| format!("{name} {op}: {step}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn train(ranks: u32, coarsen: bool) -> Results {
    let config =
        format!("machine: {{ preset: dgx-h100 }}\nranks: {ranks}\nmpi: {{ nccl: {{ coarsen: {coarsen} }} }}");
    skeleton(&config, training_step::train)
}

#[test]
fn the_training_step_takes_a_little_longer_than_its_arithmetic() {
    // Two layers use 32 H² weights, an eighth on each GPU, at 6 flop for each token. Two stages of 16
    // layers take 16 microbatches in 17 turns.
    let arithmetic = 17.0 * 8.0 * (32.0 * 8192.0 * 8192.0 / 8.0) * 6.0 * 4096.0 / 500e12;
    let time = train(16, true).time.as_secs_f64();
    assert!((arithmetic..1.5 * arithmetic).contains(&time), "{time} s against {arithmetic}");
}

#[test]
#[ignore = "second suite"]
fn coarsening_keeps_the_training_steps_time() {
    assert_eq!(differences(&train(128, true), &train(128, false)), [""; 0]);
}
