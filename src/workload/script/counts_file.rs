//! A table of counts, with or without the labels that spreadsheets add.

use std::path::Path;

use itertools::Itertools;

use crate::input::{Bytes, InputError, Row, Table, same_name};

const COUNT: [&str; 4] = ["bytes", "size", "count", "counts"];
const SENDER: [&str; 4] = ["source", "src", "sender", "from"];
const RECEIVER: [&str; 5] = ["destination", "dst", "receiver", "to", "rank"];

/// A matrix that is given pair by pair may have this many cells.
const CELL_LIMIT: usize = 1 << 28;

/// The file's rows of sizes.
pub fn read(path: &Path, ranks: usize) -> Result<Vec<Vec<u64>>, InputError> {
    let table = Table::read(path)?;
    let header = table.rows().take_while(Row::is_heading).last();
    let column = |names: &[&str]| {
        header.as_ref()?.cells.iter().position(|cell| names.iter().any(|name| same_name(name, cell)))
    };
    let rows = match (column(&COUNT), column(&RECEIVER)) {
        (Some(count), Some(receiver)) => records(&table, ranks, column(&SENDER), receiver, count),
        _ => grid(&table, header.as_ref(), ranks, column(&["rank"]) == Some(0)),
    };
    rows.map_err(|error| error.in_file(path))
}

/// A table whose header names its columns. Rows come in any order, and those for one place add up.
fn records(
    table: &Table,
    ranks: usize,
    sender: Option<usize>,
    receiver: usize,
    count: usize,
) -> Result<Vec<Vec<u64>>, InputError> {
    let senders = if sender.is_some() { ranks } else { 1 };
    if senders * ranks > CELL_LIMIT {
        return Err(InputError::new(
            format!("a matrix for {ranks} ranks is too large"),
            "use a distribution",
        ));
    }
    let (mut counts, mut rows) = (vec![vec![0_u64; ranks]; senders], 0);
    for row in table.body() {
        let cell = |column: usize| row.cells.get(column).map_or("", String::as_str);
        let rank = |column| {
            number(cell(column)).filter(|&rank| rank < ranks).ok_or_else(|| {
                let remedy = format!("number the ranks from 0 to {}, or change `ranks`", ranks - 1);
                InputError::new(format!("there is no rank `{}`", cell(column)), remedy)
            })
        };
        let mut add = || {
            let sum = &mut counts[sender.map_or(Ok(0), rank)?][rank(receiver)?];
            size(cell(count)).map(|bytes| *sum = sum.saturating_add(bytes))
        };
        add().map_err(|error| error.at_line(row.line))?;
        rows += 1;
    }
    if rows == 0 || sender.is_none() && rows != ranks {
        return Err(InputError::new(
            format!("there are {rows} counts for {ranks} ranks"),
            "give each rank a row",
        ));
    }
    Ok(counts)
}

/// A list or a matrix. Rank numbers above and beside it are recognised by being one too many.
fn grid(
    table: &Table,
    header: Option<&Row>,
    ranks: usize,
    names_ranks: bool,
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
    let titles = header.map_or(&[][..], |row| &row.cells[row.cells.len().saturating_sub(ranks)..]);
    if has_labels && is_shuffled(&labels) || is_shuffled(titles) {
        return Err(InputError::new(
            "the ranks' labels are out of order",
            "sort rows and columns by rank number",
        ));
    }
    let counts = rows().map(|row| {
        let counts: Result<_, _> = row.cells.iter().skip(has_labels.into()).map(|cell| size(cell)).collect();
        counts.map_err(|error| error.at_line(row.line))
    });
    counts.collect()
}

fn size(cell: &str) -> Result<u64, InputError> {
    if cell.is_empty() {
        return Err(InputError::new("a cell is empty", "write 0 where nothing is sent"));
    }
    cell.parse().map(|Bytes(count)| count)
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
