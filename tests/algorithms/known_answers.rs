//! Messages seen on a running MPICH 4.0.2, and times worked out by hand.

use collsim::engine::Time;
use collsim::sumi::Op;
use serde_json::{Value, json};

use crate::Cluster;
use crate::case::{Case, Sends};

fn forcing(op: Op, algorithm: Value) -> Value {
    json!({ "algorithms": { op.to_string(): algorithm } })
}

/// `expected` holds `from>to:bytes` for each message, each rank's in order.
#[track_caller]
fn assert_sends(case: &Case, algorithm: Value, expected: &str) {
    let mut sends: Sends = vec![Vec::new(); case.ranks as usize];
    for message in expected.split_whitespace() {
        let numbers: Vec<u32> = message.split(['>', ':']).map(|number| number.parse().unwrap()).collect();
        sends[numbers[0] as usize].push((numbers[1], numbers[2].into()));
    }
    assert_eq!(case.sends(&Cluster::flat(case.ranks).setup(forcing(case.op, algorithm))).unwrap(), sends);
}

/// With copies at 1 ns a byte and reductions at 2 ns.
fn time(case: &Case, algorithm: Value) -> Time {
    let costs = json!({ "node.copy": "1 GB/s", "node.reduce": "0.5 GB/s" });
    let setup = Cluster { costs, ..Cluster::flat(case.ranks) }.setup(forcing(case.op, algorithm));
    case.outcome(&setup).unwrap().slowest()
}

#[test]
fn the_knomial_gather_is_lopsided() {
    let (case, knomial) = (Case::new(Op::Gather, 10, 1), json!({ "name": "knomial", "radix": 3 }));
    assert_sends(&case, knomial.clone(), "3>2:4 4>2:4 6>5:4 7>5:4 8>1:4 9>1:4  2>1:12 5>1:12  1>0:36");
    assert_sends(
        &Case { root: 7, ..case },
        knomial,
        "0>9:4 1>9:4 3>2:4 4>2:4 5>8:4 6>8:4  9>8:12 2>8:12  8>7:36",
    );
}

#[test]
fn a_knomial_root_other_than_rank_0_copies_its_result() {
    // Two leaves' 4 B reach their parent after 1008 ns, two such parents' 12 B reach theirs 1024 ns
    // later, and its 36 B take 1036 ns more. Rank 7 then copies 12 B and 28 B.
    let (case, knomial) = (Case::new(Op::Gather, 10, 1), json!({ "name": "knomial", "radix": 3 }));
    assert_eq!(time(&case, knomial.clone()), Time::nanos(3_068));
    assert_eq!(time(&Case { root: 7, ..case }, knomial), Time::nanos(3_108));
}

#[test]
fn only_a_gather_that_is_not_in_place_copies_the_roots_block() {
    let case = Case::new(Op::Gather, 1, 250);
    assert_eq!(time(&case, json!("knomial")), Time::micros(1));
    assert_eq!(time(&Case { in_place: true, ..case }, json!("knomial")), Time::ZERO);
}

#[test]
fn the_radix_sets_the_depth_of_a_gather() {
    // Messages of a few bytes take about 1 µs, and 64 = 2⁶ = 4³ = 8² = 64¹.
    for (radix, depth) in [(2, 6), (4, 3), (8, 2), (64, 1)] {
        let case = Case { element: 1, ..Case::new(Op::Gather, 64, 1) };
        assert_eq!(time(&case, json!({ "name": "knomial", "radix": radix })).0 / Time::micros(1).0, depth);
    }
}

#[test]
fn bruck_forwards_the_blocks_with_each_bit_set() {
    let steps = "0>1:8 1>2:8 2>3:8 3>4:8 4>0:8  0>2:8 1>3:8 2>4:8 3>0:8 4>1:8  0>4:4 1>0:4 2>1:4 3>2:4 4>3:4";
    assert_sends(&Case::new(Op::Alltoall, 5, 1), json!("bruck"), steps);
}

#[test]
fn rabenseifner_folds_onto_odd_ranks_and_cuts_uneven_pieces() {
    let steps = "0>1:40 2>3:40  1>3:16 3>1:24 4>5:16 5>4:24  1>4:12 4>1:12 3>5:8 5>3:8
        1>4:12 4>1:12 3>5:8 5>3:8  1>3:24 3>1:16 4>5:24 5>4:16  1>0:40 3>2:40";
    assert_sends(&Case::new(Op::Allreduce, 6, 10), json!("rabenseifner"), steps);
}

#[test]
fn a_ring_allreduce_pays_for_its_copy_and_its_reductions() {
    // 4 kB on 4 ranks: a copy of 4 µs, 6 steps of 1 + 1 µs, and 3 reductions of 2 µs.
    assert_eq!(time(&Case::new(Op::Allreduce, 4, 1_000), json!("ring")), Time::micros(22));
}

#[test]
fn segments_overlap_the_hops_of_a_pipeline() {
    // 40 kB over 4 hops: each takes 1 + 40 µs, or 1 + 4 µs for the first segment with 36 µs behind it.
    let case = Case::new(Op::Bcast, 5, 10_000);
    assert_eq!(time(&case, json!("pipeline")), Time::micros(164));
    assert_eq!(time(&case, json!({ "name": "pipeline", "segment": "4 kB" })), Time::micros(56));
}

#[test]
fn a_batch_waits_for_all_of_its_messages() {
    // 8 ranks in batches of 4, the first of which holds the rank itself: 1 + 3 µs, then 1 + 4 µs.
    let (case, setup) = (Case::new(Op::Alltoall, 8, 250), |batch| {
        forcing(Op::Alltoall, json!({ "name": "scattered", "batch": batch }))
    });
    let slowest = |batch| case.outcome(&Cluster::flat(8).setup(setup(batch))).unwrap().slowest();
    assert_eq!([slowest(4), slowest(0)], [Time::micros(9), Time::micros(8)]);
}
