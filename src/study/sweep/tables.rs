//! A sweep's results as CSV, as a table for the terminal, and as a page.

use itertools::Itertools;

use super::{Outcome, Row, SweepResults};
use crate::input::{Document, InputError};
use crate::report::Align::{Left, Right};
use crate::report::{Columns, Page, escape};
use crate::sumi::first_few;

/// Past this many rows the table shows only winners, and no more of them than this.
const TABLE_ROWS: usize = 120;

const STEP_COLUMNS: [&str; 5] = ["step", "name", "op", "size", "repeat"];
const RESULT_COLUMNS: [&str; 8] =
    ["status", "algorithm", "time_ps", "mean_time_ps", "messages", "bytes", "best", "reason"];

impl SweepResults {
    /// One row for each point, step and size. It depends on the config alone.
    pub fn csv(&self) -> Vec<u8> {
        let ranks = self.axes.iter().all(|axis| axis.key != "ranks").then_some("ranks");
        let keys = self.axes.iter().map(|axis| axis.key.as_str()).chain(ranks);
        let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        let header = keys.chain(STEP_COLUMNS).chain(RESULT_COLUMNS).map(escape::cell).collect_vec();
        let written = csv.serialize(header).and_then(|()| {
            self.rows.iter().try_for_each(|row| {
                let values = self.axes.iter().map(|axis| escape::cell(axis.name_at(row.point))).collect_vec();
                let (step, measured) = (row.step.as_ref(), row.outcome.measurement());
                let (label, (status, reason)) = (step.map(|step| &step.label), row.outcome.status());
                csv.serialize((
                    values,
                    ranks.map(|_| step.map(|step| step.ranks)).as_slice(),
                    step.map(|step| step.index),
                    label.and_then(|label| label.name.as_deref()).map(escape::cell),
                    label.map(|label| label.op),
                    label.and_then(|label| label.size),
                    label.map(|label| label.repeat),
                    status,
                    measured.map(|measured| escape::cell(&measured.algorithm)),
                    measured.map(|measured| measured.time_ps),
                    measured.map(|measured| measured.mean_time_ps),
                    measured.map(|measured| measured.messages),
                    measured.map(|measured| measured.bytes),
                    row.is_best,
                    escape::cell(reason),
                ))
            })
        });
        written.ok().and_then(|()| csv.into_inner().ok()).expect("rows of one length go into memory")
    }

    pub fn table(&self) -> String {
        match self.comparison() {
            (columns, Some(note)) => format!("{columns}\nnote: {note}\n"),
            (columns, None) => columns.to_string(),
        }
    }

    /// The table and the charts as one HTML page. `document` is the sweep's config.
    pub fn page(&self, document: &Document) -> Result<String, InputError> {
        let (columns, note) = self.comparison();
        let mut page = Page::new(document, format!("A sweep of {} points", self.points()))?;
        page.notes = note.map(str::to_owned).into_iter().chain(self.failures()).collect();
        (page.tables, page.charts) = (vec![columns], self.charts());
        Ok(page.html())
    }

    /// Case by case, each choice's time and how far it is behind the best, and what that leaves out.
    fn comparison(&self) -> (Columns, Option<&'static str>) {
        let axes = self.axes.iter().sorted_by_key(|axis| axis.is_choice).collect_vec();
        let (contexts, choices) = axes.split_at(axes.partition_point(|axis| !axis.is_choice));
        let header = itertools::chain!(
            [("step", Left)],
            contexts.iter().map(|axis| (axis.key.as_str(), Right)),
            [("size", Right)],
            choices.iter().map(|axis| (axis.key.as_str(), Left)),
            [("time", Right), ("against best", Left)],
        );
        let (mut columns, only_best) = (Columns::new(header), self.rows.len() > TABLE_ROWS);
        let lines = self.cases().flat_map(|case| {
            let best = case.iter().find(|row| row.is_best).and_then(|row| row.time_ps());
            let all_tie = case.len() > 1 && case.iter().all(|row| row.is_best);
            let shown = case.into_iter().filter(move |row| row.is_best || !only_best || best.is_none());
            shown.take(if all_tie { 1 } else { usize::MAX }).map(move |row| (row, best, all_tie))
        });
        let mut lines = lines.peekable();
        for (row, best, all_tie) in lines.by_ref().take(TABLE_ROWS) {
            let label = row.step.as_ref().map(|step| &step.label);
            columns.push(itertools::chain!(
                [label.map(|label| label.title()).unwrap_or_default()],
                contexts.iter().map(|axis| axis.name_at(row.point).to_owned()),
                [label.and_then(|label| label.size).map(|size| size.to_string()).unwrap_or_default()],
                choices.iter().map(|axis| if all_tie { "any" } else { axis.name_at(row.point) }.to_owned()),
                standing(row, best.filter(|_| !all_tie && !choices.is_empty())),
            ));
        }
        let note = match (lines.peek(), only_best && !choices.is_empty()) {
            (Some(_), _) => Some("the table stops here; results.csv has every row"),
            (None, true) => Some("only the best choices are shown; results.csv has every row"),
            (None, false) => None,
        };
        (columns, note)
    }

    /// The first few points that failed, and why.
    pub fn failures(&self) -> Option<String> {
        let rows = self.rows.iter().filter(|row| row.outcome.is_error()).dedup_by(|a, b| a.point == b.point);
        let line = |row: &Row| format!("{}: {}", self.describe(row.point, |_| true), row.outcome.status().1);
        let lines = rows.map(|row| escape::printable(&line(row))).collect_vec();
        let (failed, all) = (lines.len(), self.points());
        (failed > 0).then(|| format!("{failed} of {all} points failed:\n  {}", first_few(&lines, "\n  ")))
    }
}

fn standing(row: &Row, best: Option<u64>) -> [String; 2] {
    match (&row.outcome, best) {
        (Outcome::Ok(measured), None) => [measured.time().to_string(), String::new()],
        (Outcome::Ok(measured), Some(_)) if row.is_best => [measured.time().to_string(), "* best".to_owned()],
        (Outcome::Ok(measured), Some(best)) => {
            [measured.time().to_string(), format!("{:.2}x", measured.time_ps as f64 / best as f64)]
        }
        (Outcome::NotApplicable(_), _) => ["-".to_owned(), "does not apply".to_owned()],
        _ => ["-".to_owned(), "failed".to_owned()],
    }
}
