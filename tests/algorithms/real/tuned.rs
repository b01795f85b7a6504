//! The files that `collsim tune` writes, loaded by the real libraries.

use std::process::Command;

use collsim::study::tune::{Rule, RuleSet, Target};
use collsim::sumi::Op;
use serde_json::json;
use strum::IntoEnumIterator;

use super::{Batch, Driver, assert_none, launcher, mpich, openmpi};
use crate::Cluster;
use crate::case::{Case, Operator};
use crate::common::Scratch;

/// A launcher that loads the files in `folder`.
fn loading(target: Target, folder: &Scratch, cluster: &Cluster) -> Command {
    if target == Target::Openmpi {
        let mut command = launcher("mpiexec.openmpi", openmpi::OPTIONS);
        command.args(["--mca", "coll_tuned_dynamic_rules_filename"]).arg(folder.path("openmpi.rules"));
        return command;
    }
    let mut command = launcher("mpiexec.mpich", "");
    command.env("MPIR_CVAR_COLL_SELECTION_TUNING_JSON_FILE", folder.path("mpich.json"));
    command.env("MPIR_CVAR_CH4_COLL_SELECTION_TUNING_JSON_FILE", folder.path("mpich-ch4.json"));
    match cluster.per_node {
        1 => command.env("MPIR_CVAR_NOLOCAL", "1"),
        per_node => command
            .env("MPIR_CVAR_NUM_CLIQUES", (cluster.ranks / per_node).to_string())
            .env("MPIR_CVAR_CLIQUES_BY_BLOCK", "1"),
    };
    command
}

fn differences(
    driver: &Driver,
    target: Target,
    folder: &Scratch,
    cluster: &Cluster,
    cases: Vec<Case>,
) -> Vec<String> {
    let mpi = json!({ "library": target.library(), "rules": folder.path(&format!("{target}.yaml")) });
    let batch = Batch { cluster: cluster.clone(), ..Batch::new(cluster.ranks, mpi, cases) };
    driver.differences(loading(target, folder, cluster), &[batch])
}

fn drivers() -> [(Target, Driver); 2] {
    [Target::Openmpi, Target::Mpich].map(|target| (target, Driver::build(&format!("mpicc.{target}"))))
}

#[test]
#[ignore = "second suite"]
fn real_libraries_send_what_tuning_chose() {
    let folder = Scratch::with_config("machine: { preset: generic }");
    let sizes = [8, 4 << 10, 256 << 10];
    let options = ["--for=openmpi,mpich", "--ranks=6,8", "--sizes=8,4KiB,256KiB", "--commutative"];
    folder.collsim(&[&["tune", "config.yaml", "--out=."][..], &options].concat()).success();
    for (target, driver) in drivers() {
        for cluster in [6, 8].map(Cluster::flat) {
            let case = |(op, size): (Op, u64)| Case::new(op, cluster.ranks, size / 4);
            let cases = || itertools::iproduct!(Op::iter(), sizes).map(case).collect::<Vec<_>>();
            assert_none(&differences(&driver, target, &folder, &cluster, cases()));
            // Against the untuned simulation the same job must differ, or the files did nothing.
            let untuned = Batch::new(cluster.ranks, json!({ "library": target.library() }), cases());
            assert!(driver.differences(loading(target, &folder, &cluster), &[untuned]).len() > 3);
        }
    }
}

/// Where the rule for each op's n-th candidate begins, in bytes.
fn edge(place: usize) -> u64 {
    16 + 16 * place as u64
}

#[test]
#[ignore = "second suite"]
fn every_candidate_can_be_asked_for_and_all_other_calls_keep_their_defaults() {
    let ranks = 6..9;
    for (target, driver) in drivers() {
        let rules = Op::iter().flat_map(|op| {
            let candidates = target.candidates(op, true).into_iter().enumerate();
            let ranks = ranks.clone();
            let rule = move |(place, candidate)| Rule {
                op,
                ranks: ranks.clone(),
                sizes: edge(place)..edge(place + 1),
                candidate,
            };
            // Where rules cannot test the size, there is room for only one.
            candidates.map(rule).rev().take(if target.tests_size(op) { usize::MAX } else { 1 })
        });
        let (rules, folder) = (RuleSet { target, rules: rules.collect() }, Scratch::default());
        rules.files().iter().for_each(|(name, text)| drop(folder.write(name, text)));
        let by_nodes = (target == Target::Mpich).then(|| Cluster { per_node: 2, ..Cluster::flat(6) });
        for cluster in [5, 6, 8, 9].map(Cluster::flat).into_iter().chain(by_nodes) {
            let mut cases = Vec::new();
            for Rule { op, sizes, .. } in &rules.rules {
                let case = |bytes| Case::new(*op, cluster.ranks, bytes / 4);
                cases.extend([sizes.start - 4, sizes.start, sizes.end].map(case));
                // MPICH's files must keep from each algorithm the calls that it cannot serve.
                let awkward = [
                    op.reduces().then(|| Case { operator: Operator::Compose, ..case(sizes.start) }),
                    (*op != Op::Bcast).then(|| Case { in_place: true, ..case(sizes.start) }),
                    op.has_counts().then(|| case(sizes.start).uneven(true)),
                ];
                cases.extend(awkward.into_iter().flatten().filter(|_| target == Target::Mpich));
            }
            if target == Target::Mpich {
                cases.extend(Op::iter().flat_map(|op| mpich::default_cases(op, cluster.ranks)));
                // With or without our files, MPICH sends within nodes for an empty allreduce, and we do not.
                cases.retain(|case| cluster.per_node == 1 || case.op != Op::Allreduce || case.counts != [0]);
            }
            assert_none(&differences(&driver, target, &folder, &cluster, cases));
        }
    }
}
