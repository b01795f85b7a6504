//! What NCCL chooses, and how users overrule it.

use crate::common::{Scratch, simulate};
use crate::preset;

fn choice(machine: &str, ranks: u32, mpi: &str, step: &str) -> String {
    simulate(&preset(machine, ranks, mpi, step)).steps[0].choices()
}

#[test]
fn channel_counts_are_those_that_nccl_logs() {
    let machines = [
        ("dgx-1", 8, 12),
        ("dgx-a100", 8, 24),
        ("dgx-a100", 16, 16),
        ("dgx-h100", 8, 24),
        ("dgx-h100", 16, 16),
        ("dgx-b200", 8, 32),
        ("polaris", 8, 4),
        ("alps", 4, 24),
        ("alps", 8, 8),
    ];
    for (machine, ranks, channels) in machines {
        let chosen = choice(machine, ranks, "", "op: allgather, total: 512 MiB");
        assert_eq!(chosen, format!("nccl-ring (protocol Simple, channels {channels})"), "{machine}");
    }
}

#[test]
fn choices_change_where_nccls_estimates_cross() {
    // On eight H100s, Ring LL is guessed at 15 µs + n / 80.6 GB/s and NVLS at 25 µs + n / 272 GB/s,
    // which cross at 1.14 MB. LL takes a channel for each 32 KiB. Between nodes small calls take the tree.
    for (ranks, size, expected) in [
        (8, "8 B", "nccl-ring (protocol LL, channels 1)"),
        (8, "160 KiB", "nccl-ring (protocol LL, channels 5)"),
        (8, "1.13 MB", "nccl-ring (protocol LL, channels 24)"),
        (8, "1.16 MB", "nccl-nvls (channels 16)"),
        (4, "1 GiB", "nccl-ring (protocol Simple, channels 24)"),
        (16, "8 B", "nccl-tree (protocol LL, channels 1)"),
        (16, "256 MiB", "nccl-nvls-tree (channels 16)"),
    ] {
        assert_eq!(choice("dgx-h100", ranks, "", &format!("op: allreduce, size: {size}")), expected);
    }
}

#[test]
fn nccls_names_force_its_choices() {
    for (mpi, expected) in [
        ("nccl: { algorithm: Tree, protocol: LL128 }", "nccl-tree (protocol LL128, channels 24)"),
        (
            "nccl: { algorithm: '^NVLS,Tree', protocol: 'll, simple', channels: 3 }",
            "nccl-ring (protocol Simple, channels 3)",
        ),
        (
            "algorithms: { allreduce: { name: RING, protocol: ll } }, nccl: { protocol: Simple }",
            "nccl-ring (protocol LL, channels 24)",
        ),
    ] {
        assert_eq!(choice("dgx-h100", 8, mpi, "op: allreduce, size: 16 MiB"), expected);
    }
}

#[test]
fn what_cannot_run_is_refused_with_the_reason() {
    for (machine, ranks, mpi, phrase) in [
        ("dgx-a100", 8, "algorithms: { allgather: NVLS }", "NVLS needs Hopper or later"),
        ("dgx-h100", 16, "algorithms: { allgather: NVLS }", "NVLS stays within one node"),
        ("dgx-h100", 8, "nccl: { algorithm: Tree }", "Tree serves allreduce only"),
        ("dgx-h100", 8, "nccl: { algorithm: NVLS, protocol: LL }", "has none of the protocols allowed"),
        ("dgx-h100", 8, "nccl: { protocol: LL129 }", "mpi.nccl.protocol: unknown name `LL129`"),
        ("dgx-h100", 8, "nccl: { channels: 0 }", "write from 1 to 64"),
        ("dgx-h100", 8, "algorithms: { allgather: { name: Ring, slot: 8 MiB } }", "room for 0 slots"),
        ("dgx-h100, gpu: { nvls: { framing: -1 } }", 8, "", "machine.gpu.nvls.framing"),
    ] {
        let scratch = Scratch::with_config(&preset(machine, ranks, mpi, "op: allgather, size: 1 MiB"));
        scratch.collsim(&["simulate", "config.yaml"]).fails(2, &[phrase]);
    }
}

#[test]
fn a_result_beyond_the_checked_range_says_so() {
    let notes = |ranks, size| {
        simulate(&preset("dgx-b200", ranks, "", &format!("op: allreduce, size: {size}"))).steps[0]
            .notes
            .join("\n")
    };
    assert_eq!(notes(8, "1 MiB"), "");
    assert!(notes(16, "1 MiB").contains("extrapolates"));
    assert!(notes(8, "1 GiB").contains("extrapolates"));
}

#[test]
fn every_number_of_a_gpu_preset_is_marked() {
    let listed = Scratch::default().collsim(&["list", "presets"]).success();
    for name in crate::invariants::PRESETS {
        assert!(listed.contains(name), "{listed}");
        let text =
            std::fs::read_to_string(crate::common::repository(&format!("configs/presets/{name}.yaml")))
                .unwrap();
        for line in text.lines().skip_while(|line| *line != "machine:") {
            let has_number =
                line.split(": ").skip(1).any(|value| value.starts_with(|first: char| first.is_ascii_digit()));
            assert!(!has_number || line.contains("# vendor") || line.contains("# fit"), "{name}: {line}");
        }
    }
}

#[test]
fn an_mpi_algorithm_on_gpus_says_what_it_does_not_pay() {
    let notes = |library| {
        let config = format!("machine: {{ preset: dgx-a100 }}\nranks: 8\nmpi: {{ library: {library} }}");
        let results =
            crate::common::simulate(&format!("{config}\nworkload: [{{ op: allreduce, size: 1 KiB }}]"));
        results.steps[0].notes.concat()
    };
    assert!(notes("openmpi").contains("machine.gpu") && !notes("nccl").contains("machine.gpu"));
}
