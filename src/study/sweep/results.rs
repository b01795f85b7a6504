//! What a sweep found, as a plain value.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use super::{Axis, Outcome};
use crate::input::{InputError, write_file};
use crate::report::draw;
use crate::simulation::Case;
use crate::workload::Label;

pub struct SweepResults {
    pub axes: Vec<Axis>,
    /// By point, and within a point by step and size.
    pub rows: Vec<Row>,
    /// How many points this run had to simulate.
    pub ran: usize,
    /// The rows, case by case.
    order: Vec<usize>,
}

/// One step at one size, at one point. An invalid point has one row, with no step.
pub struct Row {
    /// [`Axis::name_at`] gives its values.
    pub point: usize,
    pub step: Option<RowStep>,
    pub outcome: Outcome,
    /// Whether no other choice is faster in its case.
    pub is_best: bool,
}

pub struct RowStep {
    /// Its place in `workload`.
    pub index: usize,
    /// Its place among all steps and sizes of the point.
    pub place: usize,
    pub label: Label,
    pub ranks: u32,
}

impl Row {
    pub(super) fn all(point: usize, cases: &[Case], outcomes: Vec<Outcome>) -> Vec<Self> {
        let rows = cases.iter().zip(outcomes).enumerate().map(|(place, (case, outcome))| {
            let (label, ranks) = (case.label.clone(), case.setup.machine.ranks());
            Self {
                point,
                step: Some(RowStep { index: case.step, place, label, ranks }),
                outcome,
                is_best: false,
            }
        });
        rows.collect()
    }

    pub(super) fn invalid(point: usize, error: &InputError) -> Self {
        Self { point, step: None, outcome: Outcome::invalid(error), is_best: false }
    }

    pub fn time_ps(&self) -> Option<u64> {
        self.outcome.measurement().map(|measured| measured.time_ps)
    }
}

impl SweepResults {
    pub(super) fn new(axes: Vec<Axis>, rows: Vec<Row>, ran: usize) -> Self {
        let mut results = Self { axes, rows, ran, order: Vec::new() };
        let with_steps = (0..results.rows.len()).filter(|&row| results.rows[row].step.is_some());
        results.order = with_steps.sorted_by_cached_key(|&row| results.case_of(row)).collect();
        let winners = results.case_indexes().flat_map(|case| {
            let measured = case.iter().copied().filter(|&row| results.rows[row].time_ps().is_some());
            measured.min_set_by_key(|&row| results.rows[row].time_ps())
        });
        for row in winners.collect_vec() {
            results.rows[row].is_best = true;
        }
        results
    }

    pub fn points(&self) -> usize {
        self.rows.last().map_or(0, |row| row.point + 1)
    }

    /// The first of the points that differ from `point` in their choices alone.
    pub(super) fn context_of(&self, point: usize) -> usize {
        self.axes.iter().filter(|axis| !axis.is_choice).map(|axis| axis.place(point) * axis.stride).sum()
    }

    fn case_of(&self, row: usize) -> Option<(usize, usize, usize)> {
        let Row { point, step, .. } = &self.rows[row];
        step.as_ref().map(|step| (step.index, self.context_of(*point), step.place))
    }

    fn case_indexes(&self) -> impl Iterator<Item = &[usize]> {
        self.order.chunk_by(|&one, &other| self.case_of(one) == self.case_of(other))
    }

    /// The rows that compete with each other: one step and size, at points that differ only in choices.
    pub fn cases(&self) -> impl Iterator<Item = Vec<&Row>> {
        self.case_indexes().map(|case| case.iter().map(|&row| &self.rows[row]).collect())
    }

    /// The point's values on some axes, as in `ranks=64, seed=1`.
    pub fn describe(&self, point: usize, wanted: impl Fn(&Axis) -> bool) -> String {
        let axes = self.axes.iter().filter(|axis| wanted(axis));
        axes.map(|axis| format!("{}={}", axis.key, axis.name_at(point))).join(", ")
    }

    /// Writes `results.csv` and `plots.svg`.
    pub fn write(&self, folder: &Path) -> Result<(), InputError> {
        fs::create_dir_all(folder).map_err(|error| InputError::unwritable(folder, &error))?;
        write_file(&folder.join("results.csv"), self.csv())?;
        write_file(&folder.join("plots.svg"), draw(&self.charts()))
    }
}
