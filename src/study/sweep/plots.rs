//! Charts of a sweep's times.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::results::RowStep;
use super::{Axis, Row, SweepResults};
use crate::engine::Time;
use crate::report::{Chart, Series, XAxis, YAxis};

/// More of any of these could not be read, and `results.csv` has it all.
const MOST_CHARTS: usize = 16;
const MOST_CURVES: usize = 19;
const MOST_MARKS: usize = 64;

type Measured<'a> = (&'a Row, &'a RowStep, Time);

impl SweepResults {
    /// For each step and context a chart with a curve for each choice: against size if the step has
    /// several, and else against the swept key with the most values.
    pub fn charts(&self) -> Vec<Chart> {
        let measured =
            self.rows.iter().filter_map(|row| Some((row, row.step.as_ref()?, Time(row.time_ps()?))));
        let by_step = grouped(measured, |(_, step, _)| step.index);
        let each = (MOST_CHARTS / by_step.len().max(1)).max(1);
        by_step.values().take(MOST_CHARTS).flat_map(|rows| self.charts_of_step(rows, each)).collect()
    }

    fn charts_of_step(&self, rows: &[Measured<'_>], most: usize) -> Vec<Chart> {
        let has_sizes = rows.iter().tuple_windows().any(|(one, next)| one.0.point == next.0.point);
        let longest = self.axes.iter().max_by_key(|axis| (!axis.is_choice, axis.names.len()));
        let across = longest.filter(|_| !has_sizes);
        let is_other = |axis: &Axis| across.is_none_or(|across| across.key != axis.key);
        // With no choices to compare, the contexts share one chart.
        let any_choice = self.axes.iter().any(|axis| axis.is_choice);
        let parts_charts = |axis: &Axis| is_other(axis) && any_choice && !axis.is_choice;
        let parts_curves = |axis: &Axis| is_other(axis) && !parts_charts(axis);
        let number = |row: &Row, wanted: &dyn Fn(&Axis) -> bool| -> usize {
            self.axes.iter().filter(|axis| wanted(axis)).map(|axis| axis.place(row.point) * axis.stride).sum()
        };
        let curve = |rows: &Vec<Measured<'_>>| {
            let names =
                self.axes.iter().filter(|axis| parts_curves(axis)).map(|axis| axis.name_at(rows[0].0.point));
            let marks = rows.iter().step_by(rows.len().div_ceil(MOST_MARKS)).map(|(row, step, time)| {
                let size = step.label.size.unwrap_or_default().0;
                (across.map_or(size as f64, |axis| axis.place(row.point) as f64), time.as_secs_f64())
            });
            Series { name: names.format(", ").to_string(), points: marks.collect() }
        };
        let chart = |rows: &Vec<Measured<'_>>| {
            let (row, step, _) = rows[0];
            let same_size = rows.iter().map(|(_, step, _)| step.label.size).all_equal();
            let what = if same_size { step.label.to_string() } else { step.label.title() };
            let curves = grouped(rows.iter().copied(), |(row, ..)| number(row, &parts_curves));
            let left_out =
                (curves.len() > MOST_CURVES).then(|| format!("first {MOST_CURVES} of {}", curves.len()));
            let context = Some(self.describe(row.point, parts_charts)).filter(|text| !text.is_empty());
            Chart {
                title: [Some(what), context, left_out].into_iter().flatten().join(", "),
                x: across.map_or(XAxis::Size, |axis| XAxis::Choices(axis.key.clone(), axis.names.clone())),
                y: YAxis::Time,
                series: curves.values().take(MOST_CURVES).map(curve).collect(),
            }
        };
        grouped(rows.iter().copied(), |(row, ..)| number(row, &parts_charts))
            .values()
            .take(most)
            .map(chart)
            .collect()
    }
}

fn grouped<T>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> usize) -> BTreeMap<usize, Vec<T>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    items.for_each(|item| groups.entry(key(&item)).or_default().push(item));
    groups
}
