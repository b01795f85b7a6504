//! Which old step is which new one, and whether it has moved.

use std::collections::BTreeMap;

use itertools::EitherOrBoth::{self, Both};
use itertools::Itertools;

use super::baseline::Entry;
use crate::input::Fraction;

/// What a check found.
pub struct Verdict {
    pub(super) tolerance: Fraction,
    pub(super) updated: bool,
    pub(super) findings: Vec<Finding>,
}

pub(super) struct Finding {
    /// The config or the skeleton.
    pub subject: String,
    /// The step, with a number if others are called the same.
    pub name: String,
    /// The old entry on the left, and the new one on the right.
    pub entries: EitherOrBoth<Entry>,
    pub holds: bool,
}

impl Verdict {
    pub(super) fn new(tolerance: Fraction, updated: bool) -> Self {
        Self { tolerance, updated, findings: Vec::new() }
    }

    /// Whether every step is within the tolerance, or the baseline has been made to agree.
    pub fn passed(&self) -> bool {
        self.updated || self.findings.iter().all(|finding| finding.holds)
    }

    pub(super) fn compare(&mut self, subject: &str, old: &[Entry], new: &[Entry]) {
        let mut namesakes: BTreeMap<_, [Vec<&Entry>; 2]> = BTreeMap::new();
        for (side, entries) in [old, new].into_iter().enumerate() {
            entries.iter().for_each(|entry| namesakes.entry(entry.identity()).or_default()[side].push(entry));
        }
        for [old, new] in namesakes.values() {
            let pairs = self.pair(old, new);
            for (&pair, number) in pairs.iter().zip(1..) {
                let entry = pair.into_left();
                self.findings.push(Finding {
                    subject: subject.to_owned(),
                    name: if pairs.len() > 1 { format!("{entry} (#{number})") } else { entry.to_string() },
                    entries: pair.map_any(Entry::clone, Entry::clone),
                    holds: matches!(pair, Both(old, new) if self.agree(old, new)),
                });
            }
        }
    }

    /// Pairs steps of one name in order. Where one side has more, those that disagree are the extra ones.
    fn pair<'a>(&self, mut old: &[&'a Entry], mut new: &[&'a Entry]) -> Vec<EitherOrBoth<&'a Entry>> {
        let mut pairs = Vec::new();
        while let ([first_old, later_old @ ..], [first_new, later_new @ ..]) = (old, new) {
            if old.len() == new.len() || self.agree(first_old, first_new) {
                pairs.push(Both(*first_old, *first_new));
                (old, new) = (later_old, later_new);
            } else if old.len() > new.len() {
                pairs.push(EitherOrBoth::Left(*first_old));
                old = later_old;
            } else {
                pairs.push(EitherOrBoth::Right(*first_new));
                new = later_new;
            }
        }
        pairs.extend(old.iter().copied().zip_longest(new.iter().copied()));
        pairs
    }

    fn agree(&self, old: &Entry, new: &Entry) -> bool {
        let is_near = |old: u64, new: u64| old.abs_diff(new) as f64 <= old as f64 * self.tolerance.0;
        let (old, new) = (&old.measured, &new.measured);
        is_near(old.time_ps, new.time_ps) && is_near(old.mean_time_ps, new.mean_time_ps)
    }
}
