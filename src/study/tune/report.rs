//! What tuning gained.

use std::path::Path;

use super::RuleSet;
use crate::input::{Bytes, InputError, write_file};
use crate::report::Align::{Left, Right};
use crate::report::Columns;
use crate::study::Measurement;
use crate::sumi::Op;

/// The rules for one target, and every point simulated without and with them.
pub struct Tuning {
    pub rules: RuleSet,
    pub points: Vec<TunedPoint>,
}

pub struct TunedPoint {
    pub op: Op,
    pub ranks: u32,
    pub size: u64,
    pub default: Measurement,
    pub tuned: Measurement,
}

impl TunedPoint {
    fn speedup(&self) -> f64 {
        self.default.time_ps.max(1) as f64 / self.tuned.time_ps.max(1) as f64
    }
}

impl Tuning {
    /// Writes the rules, and all points as CSV. Gives the names of the files.
    pub fn write(&self, folder: &Path) -> Result<Vec<String>, InputError> {
        let mut files = self.rules.files();
        files.push((format!("{}.csv", self.rules.target), self.csv()));
        files.into_iter().map(|(name, text)| write_file(&folder.join(&name), text).map(|()| name)).collect()
    }

    /// Algorithms' names are ours, and hold commas but no quotes.
    fn csv(&self) -> String {
        let rows = self.points.iter().map(|TunedPoint { op, ranks, size, default, tuned }| {
            let cells = |measured: &Measurement| format!("\"{}\",{}", measured.algorithm, measured.time_ps);
            format!("{op},{ranks},{size},{},{}\n", cells(default), cells(tuned))
        });
        rows.fold("op,ranks,size,default,default_time_ps,tuned,tuned_time_ps\n".to_owned(), |csv, row| {
            csv + &row
        })
    }

    /// The points that gain.
    pub fn table(&self) -> String {
        let mut columns = Columns::new([
            ("op", Left),
            ("ranks", Right),
            ("size", Right),
            ("default", Left),
            ("time", Right),
            ("tuned", Left),
            ("time", Right),
            ("gain", Right),
        ]);
        let gaining = || self.points.iter().filter(|point| point.tuned.time_ps < point.default.time_ps);
        for point @ TunedPoint { op, ranks, size, default, tuned } in gaining() {
            columns.push([
                op.to_string(),
                ranks.to_string(),
                if *op == Op::Barrier { String::new() } else { Bytes(*size).to_string() },
                default.algorithm.clone(),
                default.time().to_string(),
                tuned.algorithm.clone(),
                tuned.time().to_string(),
                format!("{:.2}x", point.speedup()),
            ]);
        }
        let (target, gained, all) = (self.rules.target, gaining().count(), self.points.len());
        if gained == 0 {
            return format!("{target}: the default is kept at all {all} points\n");
        }
        let mean = (self.points.iter().map(|point| point.speedup().ln()).sum::<f64>() / all as f64).exp();
        format!(
            "{target}: {gained} of {all} points gain; {mean:.2}x over all, as a geometric mean\n\n{columns}"
        )
    }
}
