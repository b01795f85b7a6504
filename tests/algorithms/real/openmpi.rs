use collsim::sumi::{Library, Op};
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::{Batch, Driver, assert_none, launcher};
use crate::Cluster;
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
    // Before 4.1.5 the linear alltoallv sent empty blocks too.
    cases.retain(|case| op != Op::Alltoallv || case.counts != [0]);
    if op.has_counts() {
        cases.push(words(op, ranks, 4).uneven(op != Op::Alltoallv));
        cases.push(Case { in_place: true, ..words(op, ranks, 6) }.uneven(true));
    }
    cases
}

fn batch(op: Op, number: u32, segment: Option<i64>, cases: Vec<Case>) -> Batch {
    let variable = |suffix| format!("coll_tuned_{op}_algorithm{suffix}");
    let mut algorithm = json!({ "name": number });
    let mut variables = vec![(variable(""), number.into())];
    if let Some(segment) = segment {
        algorithm["segment"] = json!(segment);
        variables.push((variable("_segmentsize"), segment));
    }
    Batch { variables, mpi: openmpi(json!({ op.to_string(): algorithm })), cases }
}

fn openmpi(algorithms: Value) -> Value {
    json!({ "library": "openmpi", "algorithms": algorithms })
}

fn forced_batches(op: Op, ranks: u32) -> Vec<Batch> {
    let mut batches = Vec::new();
    for native in Library::Openmpi.natives(op).filter(|native| native.name != "two_proc" || ranks == 2) {
        let Some(number) = native.number else { continue };
        let parameters = native.choice.algorithm().parameters;
        let segments = match parameters.iter().any(|parameter| parameter.name == "segment") {
            // Only MPICH cuts the blocks of an allgather's ring.
            true if !matches!(op, Op::Allgather | Op::Allgatherv) => vec![Some(SEGMENT), Some(0)],
            _ => vec![None],
        };
        batches
            .extend(segments.into_iter().map(|segment| batch(op, number, segment, forced_cases(op, ranks))));
    }
    // Back to the rules, for the collectives within later ones.
    batches.extend((!batches.is_empty()).then(|| batch(op, 0, None, Vec::new())));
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
    let driver = Driver::build("mpicc.openmpi");
    let differences = (2..=17).flat_map(|ranks| {
        let mut batches: Vec<_> = Op::iter().flat_map(|op| forced_batches(op, ranks)).collect();
        // The rules change at each power of two.
        if [2, 3, 4, 7, 8, 15, 16].contains(&ranks) {
            let cases = Op::iter().flat_map(|op| default_cases(op, ranks)).collect();
            batches.push(Batch { variables: Vec::new(), mpi: openmpi(json!({})), cases });
        }
        driver.differences(launcher("mpiexec.openmpi", OPTIONS), &Cluster::flat(ranks), &batches)
    });
    assert_none(&differences.collect::<Vec<_>>());
}
