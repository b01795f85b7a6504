//! The table that `simulate` prints.

use itertools::Itertools;

use super::Align::{Left, Right};
use super::Columns;
use super::jobs::job_columns;
use crate::simulation::{Results, StepResult};
use crate::sumi::first_few;

const ALGORITHM_WIDTH: usize = 56;

pub fn table(results: &Results) -> String {
    let notes = notes(results).iter().map(|note| format!("note: {note}\n")).join("");
    let gap = if notes.is_empty() { "" } else { "\n" };
    format!("{}\n\n{}{}{gap}{notes}", heading(results), step_columns(results), collectives(results))
}

pub(super) fn heading(Results { ranks, model, time, .. }: &Results) -> String {
    let plural = if *ranks == 1 { "" } else { "s" };
    format!("{ranks} rank{plural}, {model} model, {time} in all")
}

pub(super) fn step_columns(results: &Results) -> Columns {
    if let Some(step) = results.steps.iter().find(|step| !step.jobs.is_empty()) {
        return job_columns(&step.jobs);
    }
    let mut columns = Columns::new([
        ("step", Left),
        ("ranks", Right),
        ("size", Right),
        ("repeat", Right),
        ("algorithm", Left),
        ("time", Right),
        ("mean", Right),
        ("algbw", Right),
        ("busbw", Right),
        ("messages", Right),
    ]);
    let ranks_differ = !results.steps.iter().map(|step| step.ranks).all_equal();
    let any_repeats = results.steps.iter().any(|step| step.label.repeat > 1);
    let shown = |is_wanted: bool, number: u32| {
        if is_wanted { number.to_string() } else { String::new() }
    };
    for step in &results.steps {
        columns.push([
            step.label.title(),
            shown(ranks_differ, step.ranks),
            step.label.size.map(|size| size.to_string()).unwrap_or_default(),
            shown(any_repeats, step.label.repeat),
            if fits_column(step) { step.choices() } else { "see below".to_owned() },
            step.time.to_string(),
            step.mean_time.to_string(),
            step.algorithm_bandwidth.map(bandwidth).unwrap_or_default(),
            step.bus_bandwidth.map(bandwidth).unwrap_or_default(),
            step.messages.to_string(),
        ]);
    }
    columns
}

fn fits_column(step: &StepResult) -> bool {
    step.collectives.len() < 2 || step.choices().len() <= ALGORITHM_WIDTH
}

/// A second table, for the steps that call too many collectives to name in the first.
fn collectives(results: &Results) -> String {
    let mut columns =
        Columns::new([("step", Left), ("collective", Left), ("algorithm", Left), ("calls", Right)]);
    let steps = results.steps.iter().filter(|step| !fits_column(step)).collect_vec();
    for step in &steps {
        let by_choice = step.collectives.iter().map(|used| ((used.op, &used.choice), used.calls));
        for ((op, choice), calls) in by_choice.into_grouping_map().sum().into_iter().sorted() {
            columns.push([step.label.to_string(), op.to_string(), choice.clone(), calls.to_string()]);
        }
    }
    if steps.is_empty() { String::new() } else { format!("\n{columns}") }
}

/// Bytes per second, in GB/s as nccl-tests prints it unless that would hide the digits.
pub fn bandwidth(bytes_per_sec: f64) -> String {
    match bytes_per_sec {
        ..1e8 => format!("{:.2} MB/s", bytes_per_sec / 1e6),
        _ => format!("{:.2} GB/s", bytes_per_sec / 1e9),
    }
}

pub(super) fn notes(results: &Results) -> Vec<String> {
    let mut notes = Vec::new();
    for note in results.steps.iter().flat_map(|step| &step.notes).unique() {
        let has_it = |step: &&StepResult| step.notes.contains(note);
        let steps = results.steps.iter().filter(has_it).map(|step| &step.label).collect_vec();
        notes.push(match steps.len() {
            all if all == results.steps.len() => note.clone(),
            _ => format!("{note} ({})", first_few(&steps, "; ")),
        });
    }
    if !results.zero_costs.is_empty() {
        notes.push(format!("costs taken as zero: {}", results.zero_costs.join(", ")));
    }
    notes
}
