//! The rows of a table, as editors and spreadsheets save it.

use std::path::Path;

use super::units::is_unit;
use super::{Bytes, InputError, read_text};

const FILE_LIMIT: Bytes = Bytes(256 << 20);

/// A row that holds something. Its cells are trimmed, and the last is not empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Counted from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// Whether no cell starts as a number does, as in a title or a header.
    pub fn is_heading(&self) -> bool {
        let numeric = |c: char| c.is_ascii_digit() || "+-.".contains(c);
        !self.cells.iter().any(|cell| cell.starts_with(numeric))
    }
}

/// A text file of cells parted by tabs, semicolons, commas or spaces.
pub struct Table {
    text: String,
}

impl Table {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        read_text(path, FILE_LIMIT).map(|text| Self { text })
    }

    /// Every row but blank ones and `#` comments.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        // The last row decides, since a title may hold any punctuation.
        let last = self.text.lines().rev().find(|line| has_content(line));
        let delimiter = ['\t', ';', ',']
            .into_iter()
            .find(|&delimiter| last.is_some_and(|line| line.trim().contains(delimiter)));
        let lines = self.text.lines().zip(1..).filter(|(text, _)| has_content(text));
        lines.map(move |(text, line)| {
            let mut cells = delimiter.map_or_else(|| words(text), |at| cells(text, at));
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            Row { line, cells }
        })
    }

    /// The rows of a table of numbers, without the title and header rows above them.
    pub fn body(&self) -> impl Iterator<Item = Row> {
        self.rows().skip_while(Row::is_heading)
    }
}

fn has_content(line: &str) -> bool {
    let is_filler = |c: char| c.is_whitespace() || ",;\"".contains(c);
    !line.trim_start().starts_with('#') && !line.chars().all(is_filler)
}

fn cells(line: &str, delimiter: char) -> Vec<String> {
    let owned = |cell: &str| cell.trim().to_owned();
    if !line.contains('"') {
        return line.split(delimiter).map(owned).collect();
    }
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter as u8).from_reader(line.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    record.iter().map(owned).collect()
}

/// Splits at spaces, but keeps a unit with its number.
fn words(line: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in line.split_whitespace().map(|word| word.trim_matches('"')) {
        match words.last_mut() {
            Some(number) if is_unit(word) && number.parse::<f64>().is_ok() => {
                *number = format!("{number} {word}");
            }
            _ => words.push(word.to_owned()),
        }
    }
    words
}
