//! The dynamic rules file of Open MPI 4.1, as `ompi/mca/coll/tuned/coll_tuned_dynamic_file.c` reads it.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::rules::{bands_with_gaps, with_gaps};
use super::target::Measure;
use super::{Candidate, RuleSet};
use crate::input::{Bytes, decode};
use crate::sumi::{Library, Native, Op};

const HEADER: &str = "\
# Written by `collsim tune`. Load it with
#   mpirun --mca coll_tuned_use_dynamic_rules 1 --mca coll_tuned_dynamic_rules_filename FILE
# A rule is: from this many bytes, algorithm (0 is Open MPI's own choice), fanout, segment.
";

/// In the order of Open MPI's numbers for them.
const OPS: [Op; 17] = {
    use Op::*;
    [
        Allgather,
        Allgatherv,
        Allreduce,
        Alltoall,
        Alltoallv,
        Alltoallw,
        Barrier,
        Bcast,
        Exscan,
        Gather,
        Gatherv,
        Reduce,
        ReduceScatter,
        ReduceScatterBlock,
        Scan,
        Scatter,
        Scatterv,
    ]
};

/// What `coll_tuned_decision_dynamic.c` looks rules up by.
pub fn measure(op: Op) -> Option<Measure> {
    match op {
        Op::Bcast | Op::Reduce | Op::Allreduce | Op::Allgatherv => Some(Measure::Size),
        Op::Allgather | Op::Alltoall | Op::ReduceScatter | Op::ReduceScatterBlock => Some(Measure::Total),
        // Scans ignore their count. Gather and scatter take it from arguments that some ranks need not
        // fill in, so rules by size could make the ranks of one call disagree.
        _ => None,
    }
}

/// The file cannot test an op, and these take their operands out of order without looking.
fn reorders(op: Op, number: u32) -> bool {
    matches!((op, number), (Op::Reduce, 2..=5) | (Op::Allreduce, 4 | 5) | (Op::ReduceScatter, 2 | 3))
}

/// Each setting of `native` that a file can ask for.
pub fn variants(op: Op, native: &Native, commutative: bool) -> Vec<Value> {
    // `two_proc` fails on the three ranks that its rule would cover, and others do the same on two.
    if native.name == "two_proc" || native.number.is_none_or(|number| reorders(op, number) && !commutative) {
        return Vec::new();
    }
    let takes_settings = matches!(op, Op::Bcast | Op::Reduce | Op::Allreduce | Op::Gather);
    let parameters = native.choice.algorithm().parameters.iter();
    let settings = parameters
        .filter(|parameter| takes_settings && ["segment", "fanout"].contains(&parameter.name))
        .map(|parameter| parameter.candidates().into_iter().map(|value| (parameter.name.to_owned(), value)));
    let named = |settings: Vec<_>| match settings.is_empty() {
        true => json!(native.name),
        false => Map::from_iter([("name".to_owned(), json!(native.name))].into_iter().chain(settings)).into(),
    };
    settings.multi_cartesian_product().map(named).collect()
}

pub fn file(rules: &RuleSet) -> String {
    let ops = rules.ops();
    let mut lines = vec![format!("{HEADER}{} # collectives", ops.len())];
    for (number, &op) in OPS.iter().enumerate().filter(|(_, op)| ops.contains(op)) {
        let bands = bands_with_gaps(rules, op);
        lines.push(format!("\n{number} # {op}\n{} # rank counts", bands.len()));
        for (ranks, band) in bands {
            let spans = with_gaps(band.map(|band| band.spans).unwrap_or_default());
            lines.push(format!("  {ranks} # ranks or more\n  {} # rules", spans.len()));
            lines.extend(
                spans.into_iter().map(|(bytes, candidate)| format!("    {bytes} {}", rule(op, candidate))),
            );
        }
    }
    lines.join("\n") + "\n"
}

fn rule(op: Op, candidate: Option<&Candidate>) -> String {
    let Some(candidate) = candidate else {
        return "0 0 0".to_owned();
    };
    let setting = |name: &str| decode(&candidate.written[name]).map_or(0, |Bytes(number)| number);
    let Native { name, number, .. } = candidate.native(Library::Openmpi, op);
    format!("{} {} {} # {name}", number.unwrap_or_default(), setting("fanout"), setting("segment"))
}
