//! A table of counts, with or without the labels that spreadsheets add.

use std::path::Path;

use crate::input::{Bytes, InputError, Row, Table};

/// The file's rows of sizes. Rank numbers above and beside them are recognised by being one too many.
pub fn read(path: &Path, ranks: usize) -> Result<Vec<Vec<u64>>, InputError> {
    let table = Table::read(path)?;
    let height = table.body().count();
    let has_header = (height == ranks + 1 || height == 2 && ranks > 2)
        && table.body().next().is_some_and(|row| numbers_columns(&row, ranks));
    let rows = || table.body().skip(has_header.into());
    let width = rows().next().map_or(0, |row| row.cells.len());
    let has_labels = (width == ranks + 1 || width == 2 && ranks > 2) && labels_rows(rows());
    let counts = rows().map(|row| {
        let cells = row.cells.iter().skip(has_labels.into());
        let counts: Result<_, InputError> = cells.map(|cell| count(cell)).collect();
        counts.map_err(|error| error.in_file(path).at_line(row.line))
    });
    counts.collect()
}

fn count(cell: &str) -> Result<u64, InputError> {
    if cell.is_empty() {
        return Err(InputError::new("a cell is empty", "write 0 where nothing is sent"));
    }
    cell.parse().map(|Bytes(count)| count)
}

fn numbers_columns(row: &Row, ranks: usize) -> bool {
    let corner = row.cells.len().checked_sub(ranks).filter(|&corner| corner <= 1);
    corner.is_some_and(|corner| count_up(row.cells[corner..].iter().map(|cell| cell.parse().ok())))
}

fn labels_rows(rows: impl Iterator<Item = Row>) -> bool {
    let labels: Vec<String> = rows.filter_map(|row| row.cells.into_iter().next()).collect();
    labels.iter().all(|label| label.starts_with(char::is_alphabetic))
        || count_up(labels.iter().map(|label| label.parse().ok()))
}

/// Whether the numbers run 0, 1, 2, ... or 1, 2, 3, ...
fn count_up(numbers: impl Iterator<Item = Option<usize>> + Clone) -> bool {
    (0..=1).any(|first| numbers.clone().zip(first..).all(|(number, due)| number == Some(due)))
}
