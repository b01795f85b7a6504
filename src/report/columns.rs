//! Text in aligned columns.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::escape::printable;

#[derive(Clone, Copy, Serialize)]
pub enum Align {
    Left,
    Right,
}

/// A table for the terminal. A column with nothing in it is left out.
#[derive(Serialize)]
pub struct Columns {
    aligns: Vec<Align>,
    /// The header first.
    rows: Vec<Vec<String>>,
}

impl Columns {
    pub fn new<'a>(header: impl IntoIterator<Item = (&'a str, Align)>) -> Self {
        let (names, aligns) = header.into_iter().map(|(name, align)| (name.to_owned(), align)).unzip();
        Self { aligns, rows: vec![names] }
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().map(|cell| printable(&cell)).collect());
    }

    /// Keeps the first `rows`, and says whether there were more.
    pub(super) fn truncate(&mut self, rows: usize) -> bool {
        self.rows.drain((rows + 1).min(self.rows.len())..).len() > 0
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            let widths = || self.rows.iter().map(|row| row[column].chars().count());
            widths().max().filter(|_| widths().skip(1).any(|width| width > 0))
        };
        let widths = (0..self.aligns.len()).map(width).collect_vec();
        for row in &self.rows {
            let cells = itertools::izip!(row, &self.aligns, &widths).filter_map(|(cell, align, width)| {
                let padding = " ".repeat((*width)? - cell.chars().count());
                Some(match align {
                    Align::Left => format!("{cell}{padding}"),
                    Align::Right => format!("{padding}{cell}"),
                })
            });
            writeln!(f, "{}", cells.format("  ").to_string().trim_end())?;
        }
        Ok(())
    }
}
