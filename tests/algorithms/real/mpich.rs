use std::process::Command;

use collsim::network::Placement;
use collsim::sumi::Op;
use serde_json::json;
use strum::IntoEnumIterator;

use super::{Batch, Driver, assert_none, launcher};
use crate::Cluster;
use crate::case::{Case, Operator};

/// The sizes at which a blocking or a non-blocking call changes algorithm, and whether they are totals.
fn thresholds(op: Op) -> (&'static [u64], bool) {
    match op {
        Op::Bcast => (&[12_288, 524_288], false),
        Op::Reduce => (&[2_048], false),
        Op::Allreduce => (&[8, 2_048], false),
        Op::Alltoall => (&[256, 2_048, 32_768], false),
        Op::Allgather | Op::Allgatherv => (&[81_920, 524_288], true),
        Op::ReduceScatter | Op::ReduceScatterBlock => (&[524_288], true),
        _ => (&[], false),
    }
}

pub fn default_cases(op: Op, ranks: u32) -> Vec<Case> {
    let bytes = |count| Case { element: 1, root: count as u32 % ranks, ..Case::new(op, ranks, count) };
    let (sizes, are_totals) = thresholds(op);
    let edges = sizes.iter().map(|&size| if are_totals { size / u64::from(ranks) } else { size });
    let mut cases: Vec<_> = edges.flat_map(|edge| edge - 1..=edge + 1).chain([0, 1]).map(bytes).collect();
    // Rabenseifner's algorithm needs an element for each of a power of two of ranks.
    let least = 1 << ranks.ilog2();
    let words = |count| Case { root: (count as u32 + 1) % ranks, ..Case::new(op, ranks, count) };
    cases.extend([least - 1, least, 777].map(words));
    cases.extend((op != Op::Bcast).then(|| Case { in_place: true, ..words(5) }));
    if op.reduces() {
        cases
            .extend([Operator::UserSum, Operator::Compose].map(|operator| Case { operator, ..words(1_001) }));
    }
    if op.has_counts() {
        let large = if op == Op::Allgatherv { 140_000 / u64::from(ranks) } else { 6 };
        cases.extend(
            [words(2), words(large), Case { operator: Operator::Compose, ..words(4) }]
                .map(|case| case.uneven(true)),
        );
        cases.push(Case { in_place: true, ..words(3) }.uneven(true));
    }
    let nonblocking: Vec<_> = cases.iter().map(|case| Case { nonblocking: true, ..case.clone() }).collect();
    [cases, nonblocking].concat()
}

fn default_batch(ranks: u32) -> Batch {
    Batch::new(ranks, json!({}), Op::iter().flat_map(|op| default_cases(op, ranks)).collect())
}

/// `number` is the algorithm's position among the values of its control variable.
fn forced_batch(case: Case, name: &str, number: i64, radix: Option<i64>) -> Batch {
    let Case { op, ranks, nonblocking, .. } = case;
    let variable =
        |name| format!("MPIR_CVAR_{}{op}_{name}", if nonblocking { "I" } else { "" }).to_uppercase();
    let (mut algorithm, mut variables) =
        (json!({ "name": name }), vec![(variable("intra_algorithm"), number)]);
    if let Some(radix) = radix {
        algorithm["radix"] = json!(radix);
        variables.push((variable("tree_kval"), radix));
    }
    let mut cases = vec![Case { root: ranks * 2 / 3, ..case.clone() }, case.clone()];
    cases.extend(op.has_counts().then(|| case.uneven(true)));
    Batch { variables, ..Batch::new(ranks, json!({ "algorithms": { op.to_string(): algorithm } }), cases) }
}

/// The k-nomial trees, which only non-blocking calls can use, and what the rules do not reach on so few ranks.
fn forced_batches(ranks: u32) -> Vec<Batch> {
    let trees = [(Op::Gather, 3), (Op::Scatter, 3), (Op::Bcast, 6), (Op::Reduce, 5)];
    let trees = itertools::iproduct!(trees, [2, 3, 4]).map(|((op, number), radix)| {
        forced_batch(Case { nonblocking: true, ..Case::new(op, ranks, 3) }, "tsp_tree", number, Some(radix))
    });
    let others = [
        (Op::Bcast, "scatter_recursive_doubling_allgather", 4),
        (Op::Alltoall, "brucks", 1),
        (Op::Allgather, "recursive_doubling", 3),
        (Op::Allgatherv, "ring", 4),
        (Op::ReduceScatter, "pairwise", 3),
    ];
    trees
        .chain(others.map(|(op, name, number)| forced_batch(Case::new(op, ranks, 5), name, number, None)))
        .collect()
}

fn mpich(variables: &[(&str, &str)]) -> Command {
    let mut command = launcher("mpiexec.mpich", "");
    command.envs(variables.iter().copied());
    command
}

#[test]
#[ignore = "second suite"]
fn flat_collectives_send_what_mpich_sends() {
    let driver = Driver::build("mpicc.mpich");
    let variables = [
        ("MPIR_CVAR_NOLOCAL", "1"),
        ("MPIR_CVAR_IBCAST_TREE_TYPE", "knomial_1"),
        ("MPIR_CVAR_IREDUCE_TREE_TYPE", "knomial_1"),
    ];
    let sizes = || (2..=17).rev();
    let jobs: [Vec<_>; 2] =
        [sizes().map(default_batch).collect(), sizes().flat_map(forced_batches).collect()];
    assert_none(&jobs.map(|batches| driver.differences(mpich(&variables), &batches)).concat());
}

#[test]
#[ignore = "second suite"]
fn node_aware_collectives_send_what_mpich_sends() {
    let driver = Driver::build("mpicc.mpich");
    let layouts = [
        (8, 4, Placement::InOrder),
        (9, 3, Placement::InOrder),
        (7, 3, Placement::Cyclic),
        (16, 8, Placement::Cyclic),
    ];
    let differences = layouts.map(|(ranks, per_node, placement)| {
        let ops = [Op::Barrier, Op::Bcast, Op::Reduce, Op::Allreduce, Op::Scan];
        // An empty allreduce goes through its first phase in MPICH, and returns at once here.
        let is_compared = |case: &Case| case.op != Op::Allreduce || case.counts != [0];
        let cases = ops.into_iter().flat_map(|op| default_cases(op, ranks)).filter(is_compared).collect();
        let (nodes, by_block) =
            (ranks.div_ceil(per_node).to_string(), u8::from(placement == Placement::InOrder).to_string());
        let launcher = mpich(&[("MPIR_CVAR_NUM_CLIQUES", &nodes), ("MPIR_CVAR_CLIQUES_BY_BLOCK", &by_block)]);
        let cluster = Cluster { per_node, placement, ..Cluster::flat(ranks) };
        driver.differences(launcher, &[Batch { cluster, ..Batch::new(ranks, json!({}), cases) }])
    });
    assert_none(&differences.concat());
}
