//! The selection files of MPICH 4.0, as `src/mpi/coll/src/csel.c` reads them.
//!
//! One picks the algorithm. The other, of the ch4 device, is asked first and picks the composition: by
//! nodes, or flat. Each replaces MPICH's whole tree, so the tuned rules are laid over its defaults.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::rules::{Band, bands_with_gaps, with_gaps};
use super::target::Measure;
use super::{Candidate, RuleSet};
use crate::input::{decode, parse_yaml};
use crate::sumi::{Library, Native, Op};

const DEFAULTS: &str = include_str!("../../../configs/libraries/mpich-selection.yaml");
const BY_NODES: &str = "smp";
const PAGE: usize = 4096;

#[derive(Deserialize)]
struct Defaults {
    /// By collective, and then by `intra`, `inter` or `allcomm`.
    algorithms: BTreeMap<String, Map<String, Value>>,
    compositions: BTreeMap<Op, Composition>,
}

#[derive(Deserialize)]
struct Composition {
    flat: String,
    by_nodes: String,
    default: Value,
}

pub fn measure(op: Op) -> Option<Measure> {
    match op {
        Op::Bcast | Op::Reduce | Op::Allreduce | Op::Alltoall => Some(Measure::Size),
        Op::Allgather | Op::Allgatherv | Op::ReduceScatter | Op::ReduceScatterBlock => Some(Measure::Total),
        _ => None,
    }
}

/// A file cannot set parameters, and the `tsp` trees serve only non-blocking calls.
pub fn variants(op: Op, native: &Native) -> Vec<Value> {
    let can_be_asked_for =
        !native.name.starts_with("tsp_") && guarded(op, native, Value::Null, &Value::Null).is_some();
    Vec::from_iter(can_be_asked_for.then(|| json!(native.name)))
}

/// `chosen` for the calls that `native` can serve, since MPICH does not check what a file picks.
fn guarded(op: Op, native: &Native, chosen: Value, default: &Value) -> Option<Value> {
    let mut obstacles = native.fallbacks.iter().flat_map(|(when, _)| when.split(" or "));
    obstacles.try_fold(chosen, |chosen, obstacle| {
        Some(match obstacle {
            "count < ranks_pow2" => json!({ "count<pow2": default, "count=any": chosen }),
            "not builtin_op" => json!({ "is_op_built_in=yes": chosen, "is_op_built_in=no": default }),
            "not commutative" => json!({ "is_commutative=yes": chosen, "is_commutative=no": default }),
            "not power_of_two" => json!({ "comm_size=pow2": chosen, "comm_size=any": default }),
            "in_place" => json!({ "is_sendbuf_inplace=no": chosen, "is_sendbuf_inplace=yes": default }),
            "not shared_nodes" => json!({ "comm_hierarchy=parent": chosen, "comm_hierarchy=any": default }),
            "not consecutive_nodes" => {
                json!({ "is_node_consecutive=yes": chosen, "is_node_consecutive=no": default })
            }
            "not equal_counts" if op == Op::ReduceScatterBlock => chosen,
            "not equal_counts" => json!({ "is_block_regular=yes": chosen, "is_block_regular=no": default }),
            _ => return None,
        })
    })
}

pub fn files(rules: &RuleSet) -> Vec<(&'static str, String)> {
    let defaults: Defaults = parse_yaml(DEFAULTS).and_then(|tree| decode(&tree)).expect("the tests read it");
    vec![
        ("mpich.json", text(algorithms(&defaults, rules))),
        ("mpich-ch4.json", text(compositions(&defaults, rules))),
    ]
}

fn algorithms(defaults: &Defaults, rules: &RuleSet) -> Value {
    let of_collective = |(collective, kinds): (&String, &Map<String, Value>)| {
        let tree_of = |(kind, default): (&String, &Value)| {
            let tree = match collective.parse() {
                Ok(op) if kind != "inter" => {
                    overlay(rules, op, default, |name| (name != BY_NODES).then(|| json!(name)))
                }
                _ => default.clone(),
            };
            let scheduled = if collective.starts_with('i') { "sched_" } else { "" };
            named(&tree, &format!("algorithm=MPIR_{}_{kind}_{scheduled}", capitalised(collective)))
        };
        // A collective with one tree has it for every communicator.
        let tree = match kinds.len() {
            1 => kinds.iter().map(tree_of).next().unwrap_or_default(),
            _ => kinds.iter().map(|kind| (format!("comm_type={}", kind.0), tree_of(kind))).collect(),
        };
        (format!("collective={collective}"), tree)
    };
    defaults.algorithms.iter().map(of_collective).collect()
}

fn compositions(defaults: &Defaults, rules: &RuleSet) -> Value {
    let of_op = |op: Op| {
        let tree = defaults.compositions.get(&op).map_or(
            json!("alpha"),
            |Composition { flat, by_nodes, default }| {
                overlay(rules, op, default, |name| {
                    Some(json!(if name == BY_NODES { by_nodes } else { flat }))
                })
            },
        );
        let prefix = format!("composition=MPIDI_{}_intra_composition_", capitalised(op.into()));
        (format!("collective={op}"), json!({ "comm_type=intra": named(&tree, &prefix) }))
    };
    <Op as strum::IntoEnumIterator>::iter().map(of_op).collect()
}

/// `default`, but for the calls that rules cover. There `leaf` gives what an algorithm's name leads to.
fn overlay(rules: &RuleSet, op: Op, default: &Value, leaf: impl Fn(&str) -> Option<Value>) -> Value {
    let of_candidate = |candidate: &Candidate| {
        guarded(op, &candidate.native(Library::Mpich, op), leaf(candidate.name())?, default)
    };
    let quantity = if measure(op) == Some(Measure::Total) { "total_msg_size" } else { "avg_msg_size" };
    let of_band = |band: Band<'_>| Some(cases(quantity, with_gaps(band.spans), default, of_candidate));
    cases("comm_size", bands_with_gaps(rules, op), default, of_band)
}

/// A test of `quantity` for each piece. Only `<=` means the same wherever MPICH meets it.
fn cases<T>(
    quantity: &str,
    pieces: Vec<(u64, Option<T>)>,
    default: &Value,
    tree: impl Fn(T) -> Option<Value>,
) -> Value {
    // Bounds are read as C's `int`, and what lies beyond is left to the default.
    let mut pieces = pieces.into_iter().map(|(start, item)| (start.min(i32::MAX as u64), item)).peekable();
    let mut cases = Map::new();
    while let Some((start, item)) = pieces.next() {
        let tree = item.and_then(&tree).unwrap_or_else(|| default.clone());
        match pieces.peek() {
            Some((end, _)) => _ = cases.entry(format!("{quantity}<={}", end - 1)).or_insert(tree),
            None if start == 0 => return tree,
            None => _ = cases.insert(format!("{quantity}=any"), tree),
        }
    }
    cases.into()
}

/// `tree` with each name at its ends spelt out as MPICH wants it.
fn named(tree: &Value, prefix: &str) -> Value {
    match tree {
        Value::Object(cases) => cases.iter().map(|(test, tree)| (test, named(tree, prefix))).collect(),
        name => json!({ format!("{prefix}{}", name.as_str().unwrap_or_default()): {} }),
    }
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}

/// MPICH maps the file and looks for a zero byte after it, which a file of whole pages lacks.
fn text(tree: Value) -> String {
    let text = format!("{tree:#}\n");
    if text.len().is_multiple_of(PAGE) { text + "\n" } else { text }
}
