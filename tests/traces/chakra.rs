//! Chakra traces. On `STAR` n kB take 2 + n µs.

use std::fs;
use std::io::Write;

use flate2::write::GzEncoder;

use crate::common::chakra::*;
use crate::common::{Scratch, repository};
use crate::{micros, notes, replay, samples};

fn trace(ranks: u64, nodes: impl Fn(u64) -> Vec<Message>) -> Scratch {
    let scratch = Scratch::default();
    (0..ranks).for_each(|rank| _ = scratch.write(&format!("t.{rank}.et"), file("0.0.4", nodes(rank))));
    scratch
}

#[test]
fn the_sample_overlaps_each_layer_s_allreduce_with_the_next_layer() {
    let step = vec![
        Message::compute(1, 100, &[]),
        Message::collective(2, ALL_REDUCE, 28_000, &[1]),
        Message::compute(3, 100, &[1]),
        Message::collective(4, ALL_REDUCE, 28_000, &[3]),
        Message::compute(5, 20, &[2, 4]),
    ];
    let expected = file("0.0.4", step);
    for rank in 0..4 {
        assert_eq!(fs::read(repository(&format!("traces/training/step.{rank}.et"))).unwrap(), expected);
    }
    // Only the second allreduce shows: two rounds of 2 + 28 µs.
    let scratch = samples();
    assert_eq!(micros(&scratch.collsim(&["simulate", "training.yaml", "--json"]).json()), 280.0);
    for rank in 0..4 {
        let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(&expected).unwrap();
        scratch.write(&format!("step.{rank}.et.gz"), packed.finish().unwrap());
    }
    let algorithm = "mpi.algorithms.allreduce=recursive-doubling";
    assert_eq!(micros(&replay(&scratch, "step.2.et.gz", &[algorithm]).json()), 280.0);
}

#[test]
fn kernels_queue_and_host_operators_run_beside_them() {
    let nodes = |_| {
        vec![
            Message::compute(1, 30, &[]),
            Message::compute(2, 20, &[]),
            Message::compute(3, 40, &[]).with("is_cpu_op", 1),
        ]
    };
    assert_eq!(micros(&replay(&trace(1, nodes), "t.0.et", &[]).json()), 50.0);
}

#[test]
fn a_send_never_waits_for_its_receive() {
    let swap = |rank: u64| {
        let send = Message::node(1, SEND, &[]).with("comm_dst", 1 - rank);
        let receive = Message::node(2, RECEIVE, &[1]).with("comm_src", 1 - rank);
        vec![send.with("comm_size", 1_000_000), receive.with("comm_size", 1_000_000)]
    };
    let scratch = trace(2, swap);
    assert_eq!(micros(&replay(&scratch, "t.1.et", &[]).json()), 1002.0);
    scratch.collsim(&["simulate", "config.yaml", "--goal", "a.goal"]).success();
    // GOAL cannot say so, but posts such receives early. The handshake adds two latencies.
    assert_eq!(micros(&replay(&scratch, "a.goal", &[]).json()), 1006.0);
}

#[test]
fn comm_size_is_each_rank_s_input() {
    let bytes = |code| {
        let scratch = trace(4, |_| vec![Message::collective(1, code, 400_000, &[])]);
        replay(&scratch, "t.0.et", &[]).json()["bytes"].clone()
    };
    assert_eq!(bytes(ALL_GATHER), 4 * 3 * 400_000);
    assert_eq!(bytes(ALL_TO_ALL), 4 * 3 * 100_000);
}

#[test]
fn groups_come_from_a_file_or_from_dimensions() {
    let gather = || Message::collective(1, ALL_GATHER, 1000, &[]);
    let scratch = trace(4, |rank| vec![gather().in_group(["1.0", "2"][rank as usize % 2])]);
    assert!(notes(&replay(&scratch, "t.0.et", &[]).json()).contains("members: 4 COMM_COLL_NODE"));
    scratch.write("pairs.json", "\u{feff}{ \"1\": [0, 2],\r\n\"2\": [1, 3] }");
    assert_eq!(replay(&scratch, "t.0.et, groups: { file: pairs.json }", &[]).json()["messages"], 4);

    let scratch = trace(6, |_| vec![gather().along([0, 1])]);
    replay(&scratch, "t.0.et", &[]).fails(2, &["t.0.et", "dims"]);
    assert_eq!(replay(&scratch, "t.0.et, dims: [2, 3]", &[]).json()["bytes"], 6 * 2 * 1000);
}

#[test]
fn what_nodes_lack_is_counted() {
    let scratch = trace(2, |_| vec![Message::node(1, COLLECTIVE, &[]), Message::compute(2, 1, &[99])]);
    let notes = notes(&replay(&scratch, "t.0.et", &[]).json());
    assert!(notes.contains("communicator: 2 COMM_COLL_NODE") && notes.contains("lacks: 2 nodes"), "{notes}");
}

#[test]
fn wrong_versions_missing_ranks_and_cycles_are_refused() {
    let scratch = trace(3, |_| vec![Message::compute(1, 1, &[])]);
    scratch.write("t.1.et", file("0.0.3", vec![]));
    replay(&scratch, "t.0.et", &[]).fails(2, &["t.1.et", "offset 0", "0.0.3"]);
    scratch.write("t.1.et", file("0.0.4", vec![Message::compute(1, 1, &[2]), Message::compute(2, 1, &[1])]));
    replay(&scratch, "t.0.et", &[]).fails(2, &["t.1.et", "offset 8", "cycle"]);
    scratch.write("t.1.et", &file("0.0.4", vec![Message::compute(1, 1, &[])])[..12]);
    replay(&scratch, "t.0.et", &[]).fails(2, &["t.1.et", "offset 8", "cut short"]);
    fs::remove_file(scratch.path("t.1.et")).unwrap();
    replay(&scratch, "t.0.et", &[]).fails(2, &["rank 1 has no file"]);
}
