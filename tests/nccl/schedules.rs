//! What NCCL sends, and to whom.

use itertools::{Itertools, iproduct};

use crate::common::simulate;
use crate::{example, messages, preset, sizes_between, star};

const MIB: u64 = 1 << 20;

fn early_ring(parameters: &str, size: &str) -> String {
    star(
        4,
        &format!("reduce_scatter: {{ name: nccl-ring, {parameters} }}"),
        &format!("op: reduce_scatter, size: {size}"),
    )
}

#[test]
fn the_early_ring_sends_twelve_slots_for_three_mebibytes() {
    let sent = messages(&early_ring("channels: 1, protocol: simple", "3 MiB"));
    assert_eq!(sent.len(), 4 * 12);
    for rank in 0..4 {
        assert_eq!(
            sizes_between(&sent, rank, (rank + 1) % 4),
            [1, 1, 1, 1, 1, 1, 1, 0, 1, 0, 1, 0].map(|size| size * MIB)
        );
    }
}

#[test]
fn late_rings_of_the_early_release_may_carry_nothing() {
    // A quarter of 5000 B rounds up to 2048, so the rings carry 2048, 2048, 904 and 0, each 3 times.
    let sent = messages(&early_ring("channels: 4, protocol: ll", "5000 B"));
    let sizes = sizes_between(&sent, 0, 1).into_iter().counts().into_iter().sorted().collect_vec();
    assert_eq!(sizes, [(0, 3), (904, 3), (2048, 6)]);
}

#[test]
fn six_rings_use_every_link_of_the_cube_mesh() {
    let sent = messages(&example("nccl-ring").replace("[12 KiB, 12 MiB]", "6 MiB"));
    let single = [(0, 1), (0, 2), (1, 3), (2, 6), (3, 7), (4, 5), (4, 6), (5, 7)];
    let double = [(0, 3), (0, 4), (1, 2), (1, 5), (2, 3), (4, 7), (5, 6), (6, 7)];
    for (from, to) in iproduct!(0..8, 0..8) {
        let has = |links: [(u32, u32); 8]| u64::from(links.contains(&(from.min(to), from.max(to))));
        let carried: u64 = sizes_between(&sent, from, to).iter().sum();
        assert_eq!(carried, (has(single) + 2 * has(double)) * 7 * MIB, "{from}>{to}");
    }
}

#[test]
fn todays_ring_cuts_a_short_chunk_evenly() {
    let config = early_ring("channels: 1, protocol: simple, release: current", "3 MiB");
    assert_eq!(sizes_between(&messages(&config), 0, 1), [[MIB; 6], [MIB / 2; 6]].concat());
}

#[test]
fn the_double_binary_tree_has_its_known_edges() {
    let eight = "1>2 3>2 5>6 7>6 2>4 6>4 4>0  0>1 2>1 4>5 6>5 1>3 5>3 3>7";
    let thirteen = "1>2 3>2 5>6 7>6 9>10 11>10 2>4 6>4 10>12 4>8 12>8 8>0
                    2>3 4>3 6>7 8>7 10>11 12>11 3>5 7>5 11>0 0>9 5>9 9>1";
    for (ranks, upward) in [(8, eight), (13, thirteen)] {
        let edges = upward
            .split_whitespace()
            .map(|edge| edge.split('>').map(|rank| rank.parse().unwrap()).collect_tuple().unwrap());
        let expected =
            edges.flat_map(|(child, parent): (u32, u32)| [(child, parent, 512), (parent, child, 512)]);
        let sent = messages(&star(
            ranks,
            "allreduce: { name: nccl-tree, channels: 2 }",
            "op: allreduce, size: 1 KiB",
        ));
        let sent = sent.iter().map(|message| (message.source, message.destination, message.bytes));
        assert_eq!(sent.sorted().collect_vec(), expected.sorted().collect_vec());
    }
}

#[test]
fn rings_and_trees_load_every_rail_alike() {
    // Between two nodes a ring carries 2 × 15/16 of the vector each way, and the trees all of it once.
    for (algorithm, each_way) in [("Ring", 30 * MIB), ("Tree", 16 * MIB), ("NVLSTree", 16 * MIB)] {
        let mpi = format!("algorithms: {{ allreduce: {algorithm} }}");
        let sent = messages(&preset("dgx-h100", 16, &mpi, "op: allreduce, size: 16 MiB"));
        for gpu in 0..16 {
            let incoming =
                sent.iter().filter(|message| message.destination == gpu && message.source / 8 != gpu / 8);
            assert_eq!(
                incoming.map(|message| message.bytes).sum::<u64>(),
                each_way / 8,
                "{algorithm} to {gpu}"
            );
        }
    }
}

#[test]
fn nvls_moves_the_vector_and_a_share_over_each_link() {
    let results =
        simulate(&preset("dgx-h100", 8, "algorithms: { allreduce: NVLS }", "op: allreduce, size: 64 MiB"));
    assert_eq!(results.bytes, 8 * 2 * (64 + 8) * MIB);
}

#[test]
fn an_alltoall_has_larger_slots_within_a_node_than_between_nodes() {
    for (ranks, peer, slot) in [(8, 1, 512 << 10), (16, 8, 128 << 10)] {
        let sent = messages(&preset("dgx-h100", ranks, "", "op: alltoall, size: 4 MiB"));
        assert_eq!(sizes_between(&sent, 0, peer), vec![slot; (4 * MIB / slot) as usize]);
    }
}
