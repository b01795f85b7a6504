//! Tuned rules, and the files that say them.

use std::ops::Range;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::target::Measure;
use super::{Candidate, Target, mpich, openmpi};
use crate::input::Bytes;
use crate::sumi::Op;

/// Calls of `op` within both ranges run `candidate`.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub op: Op,
    pub ranks: Range<u32>,
    /// Of the vector or one block, on the least of `ranks`. A target that cannot test it ignores it.
    pub sizes: Range<u64>,
    pub candidate: Candidate,
}

/// No two rules overlap, and calls that none covers are left to the library.
#[derive(Clone)]
pub struct RuleSet {
    pub target: Target,
    pub rules: Vec<Rule>,
}

/// The rules of one op for one range of ranks.
pub(super) struct Band<'a> {
    pub ranks: Range<u32>,
    /// In the target's measure, rising.
    pub spans: Vec<(Range<u64>, &'a Candidate)>,
}

impl RuleSet {
    /// The ops that have rules.
    pub(super) fn ops(&self) -> Vec<Op> {
        self.rules.iter().map(|rule| rule.op).sorted().dedup().collect()
    }

    /// By rising ranks, with neighbours that agree joined.
    pub(super) fn bands(&self, op: Op) -> Vec<Band<'_>> {
        let rules = self.rules.iter().filter(|rule| rule.op == op);
        let rules = rules.sorted_by_key(|rule| (rule.ranks.start, rule.sizes.start)).collect_vec();
        let bands = rules.chunk_by(|one, other| one.ranks == other.ranks).map(|rules| {
            let spans = rules.iter().map(|Rule { ranks, sizes, candidate, .. }| {
                let total = |size: u64| size.saturating_mul(ranks.start.into());
                let bytes = match self.target.measure(op) {
                    Some(Measure::Size) => sizes.clone(),
                    Some(Measure::Total) => total(sizes.start)..total(sizes.end),
                    None => 0..u64::MAX,
                };
                (bytes, candidate)
            });
            let spans = spans.coalesce(|one, next| match one.0.end == next.0.start && one.1 == next.1 {
                true => Ok((one.0.start..next.0.end, one.1)),
                false => Err((one, next)),
            });
            Band { ranks: rules[0].ranks.clone(), spans: spans.collect() }
        });
        bands.collect()
    }

    /// As `mpi.rules` takes them.
    pub fn written(&self) -> Value {
        // Both libraries choose their non-blocking algorithms apart.
        let blocking = if self.target == Target::Collsim { "" } else { " and not nonblocking" };
        let of_op = |op: Op| -> Map<String, Value> {
            let of_band = |Band { ranks, spans }| {
                let mut cases = spans.into_iter().map(|(bytes, Candidate { written, needs })| {
                    (bytes, needs.map_or_else(|| written.clone(), |needs| json!({ needs: written })))
                });
                let rule = match self.target.measure(op) {
                    None => cases.next().unwrap_or_default().1,
                    Some(measure) => {
                        let bound = |bytes: u64| Bytes(bytes).min(Bytes::LIMIT);
                        let test = |bytes: Range<u64>| {
                            format!(
                                "{measure} >= {} and {measure} < {}",
                                bound(bytes.start),
                                bound(bytes.end)
                            )
                        };
                        cases.map(|(bytes, rule)| (test(bytes), rule)).collect()
                    }
                };
                (format!("ranks >= {} and ranks < {}{blocking}", ranks.start, ranks.end), rule)
            };
            self.bands(op).into_iter().map(of_band).collect()
        };
        self.ops().into_iter().map(|op| (op.to_string(), of_op(op))).collect()
    }

    /// The name and the text of each file: the rules for collsim, and then any for the real library.
    pub fn files(&self) -> Vec<(String, String)> {
        let yaml = serde_yaml::to_string(&self.written()).expect("rules are plain data");
        let library = self.target.library().map(|library| format!(", with `mpi.library: {library}`"));
        let own = format!(
            "# Written by `collsim tune`. Name this file in `mpi.rules`{}.\n",
            library.unwrap_or_default()
        );
        let native = match self.target {
            Target::Collsim => Vec::new(),
            Target::Openmpi => vec![("openmpi.rules", openmpi::file(self))],
            Target::Mpich => mpich::files(self),
        };
        let native = native.into_iter().map(|(name, text)| (name.to_owned(), text));
        [(format!("{}.yaml", self.target), own + &yaml)].into_iter().chain(native).collect()
    }
}

/// `covered`, with the gaps before, between and after as `None`: each piece's start, and its item.
pub(super) fn with_gaps<T>(covered: impl IntoIterator<Item = (Range<u64>, T)>) -> Vec<(u64, Option<T>)> {
    let (mut pieces, mut end) = (Vec::new(), 0);
    for (range, item) in covered {
        pieces.extend((end < range.start).then_some((end, None)));
        pieces.push((range.start, Some(item)));
        end = range.end;
    }
    pieces.extend((end < u64::MAX).then_some((end, None)));
    pieces
}

/// The bands of `op`, with the rank counts that are left to the library between them.
pub(super) fn bands_with_gaps(rules: &RuleSet, op: Op) -> Vec<(u64, Option<Band<'_>>)> {
    with_gaps(rules.bands(op).into_iter().map(|band| (band.ranks.start.into()..band.ranks.end.into(), band)))
}
