//! A table of counts, with or without the labels that spreadsheets add.

use std::mem;
use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::input::{Bytes, InputError, Row, Table, column};

const COUNT: [&str; 4] = ["bytes", "size", "count", "counts"];
const SENDER: [&str; 4] = ["source", "src", "sender", "from"];
const RECEIVER: [&str; 5] = ["destination", "dst", "receiver", "to", "rank"];

pub enum Listed {
    Rows(Vec<Vec<u64>>),
    /// By sender and receiver. Other pairs exchange nothing.
    Pairs(FxHashMap<(u32, u32), u64>),
}

pub fn read(path: &Path, ranks: usize) -> Result<Listed, InputError> {
    let table = Table::read(path)?;
    let (header, unit) = take_unit(table.header()).map_err(|error| error.in_file(path))?;
    let column = |names: &[&str]| column(&header, names);
    let listed = match (column(&COUNT), column(&RECEIVER)) {
        (Some(count), Some(receiver)) => records(&table, ranks, column(&SENDER), receiver, (count, &unit)),
        _ => grid(&table, &header, ranks, column(&["rank"]) == Some(0), &unit).map(Listed::Rows),
    };
    listed.map_err(|error| error.in_file(path))
}

/// The header without the unit that it names, as in `size (KiB)` or `size_MB`, and that unit.
fn take_unit(mut header: Vec<String>) -> Result<(Vec<String>, String), InputError> {
    let is_unit = |word: &str| {
        let word = word.to_lowercase();
        matches!(
            word.trim_end_matches("ytes").as_bytes(),
            [b'k' | b'm' | b'g' | b't', b'b'] | [b'k' | b'm' | b'g' | b't', b'i', b'b']
        )
    };
    let (mut units, mut follows_number) = (Vec::new(), false);
    for cell in &mut header {
        let words = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        // In a title such as `64 KiB blocks` the unit is its number's.
        let (named, rest): (Vec<_>, Vec<_>) = words.partition(|word| {
            let has_own_number = mem::replace(&mut follows_number, word.parse::<f64>().is_ok());
            is_unit(word) && !has_own_number
        });
        if !named.is_empty() {
            units.extend(named.into_iter().map(str::to_owned));
            *cell = if rest.is_empty() { COUNT[0].to_owned() } else { rest.join("_") };
        }
    }
    let unit = units.into_iter().unique().at_most_one().map_err(|units| {
        let problem = format!("the header names several units: {}", units.format(", "));
        InputError::new(problem, "write each cell with its unit")
    })?;
    Ok((header, unit.unwrap_or_default()))
}

/// A table whose header names its columns. Rows come in any order, and those for one place add up.
fn records(
    table: &Table,
    ranks: usize,
    sender: Option<usize>,
    receiver: usize,
    (count, unit): (usize, &str),
) -> Result<Listed, InputError> {
    let (mut counts, mut rows) = (FxHashMap::<_, u64>::default(), 0);
    for row in table.body() {
        let cell = |column| row.cell(column);
        let rank = |column| {
            number(cell(column)).filter(|&rank| rank < ranks).map(|rank| rank as u32).ok_or_else(|| {
                let remedy = format!("number the ranks from 0 to {}, or change `ranks`", ranks - 1);
                InputError::new(format!("there is no rank `{}`", cell(column)), remedy)
            })
        };
        let mut add = || {
            let sum = counts.entry((sender.map_or(Ok(0), rank)?, rank(receiver)?)).or_default();
            size(cell(count), unit).map(|bytes| *sum = sum.saturating_add(bytes))
        };
        add().map_err(|error| error.at_line(row.line))?;
        rows += 1;
    }
    if sender.is_some() {
        return Ok(Listed::Pairs(counts));
    }
    if rows != ranks {
        return Err(InputError::new(
            format!("there are {rows} counts for {ranks} ranks"),
            "give each rank a row",
        ));
    }
    Ok(Listed::Rows(vec![(0..ranks as u32).map(|to| counts.get(&(0, to)).copied().unwrap_or(0)).collect()]))
}

/// A list or a matrix. Rank numbers above and beside it are recognised by being one too many.
fn grid(
    table: &Table,
    header: &[String],
    ranks: usize,
    names_ranks: bool,
    unit: &str,
) -> Result<Vec<Vec<u64>>, InputError> {
    let height = table.body().count();
    let has_numbers = (height == ranks + 1 || height == 2 && ranks > 2)
        && table.body().next().is_some_and(|row| numbers_columns(&row, ranks));
    let rows = || table.body().skip(has_numbers.into());
    let width = rows().next().map_or(0, |row| row.cells.len());
    let labels = rows().filter_map(|row| row.cells.into_iter().next()).collect_vec();
    let are_words = labels.iter().all(|label| label.starts_with(char::is_alphabetic));
    let has_labels = names_ranks && count_up(&labels)
        || (width == ranks + 1 || width == 2 && ranks > 2) && (are_words || count_up(&labels));
    let titles = &header[header.len().saturating_sub(ranks)..];
    if has_labels && is_shuffled(&labels) || is_shuffled(titles) {
        return Err(InputError::new(
            "the ranks' labels are out of order",
            "sort rows and columns by rank number",
        ));
    }
    let counts = rows().map(|row| {
        let counts: Result<_, _> =
            row.cells.iter().skip(has_labels.into()).map(|cell| size(cell, unit)).collect();
        counts.map_err(|error| error.at_line(row.line))
    });
    counts.collect()
}

/// `unit` is that of a bare number.
fn size(cell: &str, unit: &str) -> Result<u64, InputError> {
    if cell.is_empty() {
        return Err(InputError::new("a cell is empty", "write 0 where nothing is sent"));
    }
    let is_bare = !unit.is_empty() && cell.parse::<f64>().is_ok();
    if is_bare { format!("{cell} {unit}").parse() } else { cell.parse() }.map(|Bytes(count)| count)
}

/// A whole number, as a spreadsheet may have written it.
fn number(cell: &str) -> Option<usize> {
    cell.parse().ok().filter(|&value: &f64| value >= 0.0 && value.fract() == 0.0).map(|value| value as usize)
}

fn numbers_columns(row: &Row, ranks: usize) -> bool {
    let corner = row.cells.len().checked_sub(ranks).filter(|&corner| corner <= 1);
    corner.is_some_and(|corner| count_up(&row.cells[corner..]))
}

fn count_up(labels: &[String]) -> bool {
    are_consecutive(&labels.iter().map(|label| number(label)).collect_vec())
}

/// Whether labels such as `r0`, `r1`, `r10`, `r2` number all ranks, but in another order.
fn is_shuffled(labels: &[String]) -> bool {
    let ending = |label: &String| number(label.trim_start_matches(|c: char| !c.is_ascii_digit()));
    let numbers = labels.iter().map(ending).collect_vec();
    !numbers.is_sorted() && are_consecutive(&numbers.into_iter().sorted().collect_vec())
}

/// Whether the numbers run 0, 1, 2, ... or 1, 2, 3, ...
fn are_consecutive(numbers: &[Option<usize>]) -> bool {
    (0..=1).any(|first| numbers.iter().zip(first..).all(|(&number, due)| number == Some(due)))
}
