use collsim::sumi::{Library, Native, Op};
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::{Batch, Driver, assert_none, launcher};
use crate::case::{Case, Operator};

pub const OPTIONS: &str = "--allow-run-as-root --oversubscribe --bind-to none --mca pml ucx --mca pml_ucx_tls any \
    --mca pml_ucx_devices any --mca btl self --mca coll_tuned_use_dynamic_rules 1";

/// Bytes in a segment, where one is set. It is no whole number of elements.
const SEGMENT: i64 = 43;

fn words(op: Op, ranks: u32, count: u64) -> Case {
    Case { root: count as u32 % ranks, ..Case::new(op, ranks, count) }
}

/// Counts on both sides of each fallback, and large ones that divide unevenly.
fn forced_cases(op: Op, ranks: u32) -> Vec<Case> {
    let (all, least) = (u64::from(ranks), 1 << ranks.ilog2());
    let counts = match op {
        Op::Barrier => vec![0],
        Op::Bcast | Op::Reduce | Op::Allreduce => {
            vec![0, 1, least - 1, least, all - 1, all, all + 1, 29 * all + 2]
        }
        _ => vec![0, 1, 27],
    };
    let mut cases: Vec<_> = counts.into_iter().map(|count| words(op, ranks, count)).collect();
    if !matches!(op, Op::Barrier | Op::Bcast) {
        cases.push(Case { in_place: true, ..words(op, ranks, 21) });
    }
    // Before 4.1.6 the linear alltoallv sent empty blocks too.
    cases.retain(|case| op != Op::Alltoallv || case.counts != [0]);
    if op.has_counts() {
        cases.push(words(op, ranks, 4).uneven(op != Op::Alltoallv));
        cases.push(Case { in_place: true, ..words(op, ranks, 6) }.uneven(true));
    }
    cases
}

fn openmpi(algorithms: Value) -> Value {
    json!({ "library": "openmpi", "algorithms": algorithms })
}

fn forced_batch(op: Op, ranks: u32, number: u32, segment: Option<i64>) -> Batch {
    let variable = |suffix| format!("coll_tuned_{op}_algorithm{suffix}");
    let (mut algorithm, mut variables) = (json!({ "name": number }), vec![(variable(""), number.into())]);
    if let Some(segment) = segment {
        algorithm["segment"] = json!(segment);
        variables.push((variable("_segmentsize"), segment));
    }
    Batch {
        variables,
        ..Batch::new(ranks, openmpi(json!({ op.to_string(): algorithm })), forced_cases(op, ranks))
    }
}

fn numbered(op: Op, ranks: u32) -> impl Iterator<Item = (u32, Native)> {
    let natives = Library::Openmpi.natives(op).filter(move |native| native.name != "two_proc" || ranks == 2);
    natives.filter_map(|native| Some((native.number?, native)))
}

fn forced_batches(op: Op, ranks: u32) -> Vec<Batch> {
    let mut batches = Vec::new();
    for (number, native) in numbered(op, ranks) {
        let has_segment =
            native.choice.algorithm().parameters.iter().any(|parameter| parameter.name == "segment");
        // Only MPICH cuts the blocks of an allgather's ring.
        let segments =
            if has_segment && op != Op::Allgather { vec![Some(SEGMENT), Some(0)] } else { vec![None] };
        batches.extend(segments.into_iter().map(|segment| forced_batch(op, ranks, number, segment)));
    }
    // Back to the rules, for the collectives within later ones.
    batches.extend((!batches.is_empty()).then(|| forced_batch(op, ranks, 0, None)));
    batches
}

/// All thresholds are powers of two, and strict.
fn default_cases(op: Op, ranks: u32) -> Vec<Case> {
    let largest = if op.has_blocks() { 16 } else { 20 };
    let sizes = (1..=largest).flat_map(|power| [(1 << power) - 1, 1 << power]);
    let bytes = |count| Case { element: 1, ..words(op, ranks, count) };
    let mut cases = forced_cases(op, ranks);
    cases.extend(sizes.filter(|_| op != Op::Barrier && !op.has_private_counts()).map(bytes));
    let noncommutative = |count| Case { operator: Operator::Compose, ..bytes(count) };
    cases
        .extend([7, 8, 1_023, 1_024, 8_192, 16_384].into_iter().filter(|_| op.reduces()).map(noncommutative));
    cases
}

#[test]
#[ignore = "second suite"]
fn every_algorithm_sends_what_open_mpi_sends() {
    let batches = (2..=17).rev().flat_map(|ranks| {
        let ops = Op::iter().filter(|&op| op != Op::Allgatherv);
        let mut batches: Vec<_> = ops.flat_map(|op| forced_batches(op, ranks)).collect();
        // The rules change at each power of two.
        if [2, 3, 4, 7, 8, 15, 16].contains(&ranks) {
            batches.push(Batch::new(
                ranks,
                openmpi(json!({})),
                Op::iter().flat_map(|op| default_cases(op, ranks)).collect(),
            ));
        }
        batches
    });
    let batches: Vec<_> = batches.collect();
    assert_none(&Driver::build("mpicc.openmpi").differences(launcher("mpiexec.openmpi", OPTIONS), &batches));
}

/// Its variable can be set only as a job starts.
#[test]
#[ignore = "second suite"]
fn every_allgatherv_sends_what_open_mpi_sends() {
    let driver = Driver::build("mpicc.openmpi");
    for (number, native) in numbered(Op::Allgatherv, 2) {
        let most = if native.name == "two_proc" { 2 } else { 17 };
        let batch =
            |ranks| Batch { variables: Vec::new(), ..forced_batch(Op::Allgatherv, ranks, number, None) };
        let launcher =
            launcher("mpiexec.openmpi", &format!("{OPTIONS} --mca coll_tuned_allgatherv_algorithm {number}"));
        assert_none(&driver.differences(launcher, &(2..=most).rev().map(batch).collect::<Vec<_>>()));
    }
}
