//! The rows of a table, as editors and spreadsheets save it.

use std::path::Path;

use super::units::is_unit;
use super::{Bytes, InputError, read_text, same_name};

const FILE_LIMIT: Bytes = Bytes(256 << 20);

/// A row that holds something. Its cells are trimmed, and the last is not empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Counted from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// Empty past the last.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// The place in `header` of the column that has one of `names`.
pub fn column(header: &[String], names: &[&str]) -> Option<usize> {
    header.iter().position(|cell| names.iter().any(|name| same_name(name, cell)))
}

/// A text file of cells parted by tabs, semicolons, commas or spaces.
pub struct Table {
    text: String,
    /// `None` for spaces.
    delimiter: Option<char>,
    is_value: fn(&str) -> bool,
}

impl Table {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let text = read_text(path, FILE_LIMIT)?;
        // The last row decides, since a title may hold any punctuation.
        let mut last_first = text.lines().rev().filter_map(content);
        let last = last_first.find(|line| line.contains(|c: char| c.is_ascii_digit())).unwrap_or_default();
        let delimiter = ['\t', ';', ','].into_iter().find(|&delimiter| last.trim().contains(delimiter));
        Ok(Self { text, delimiter, is_value: is_quantity })
    }

    /// For a table whose values are not all numbers.
    pub fn with_values(self, is_value: fn(&str) -> bool) -> Self {
        Self { is_value, ..self }
    }

    fn cells_of(&self, line: &str) -> Vec<String> {
        let mut cells = self.delimiter.map_or_else(|| words(line), |at| cells(line, at));
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells
    }

    /// Every row but blank ones and `#` comments.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let lines = self.text.lines().zip(1..);
        lines.filter_map(|(text, line)| Some(Row { line, cells: self.cells_of(content(text)?) }))
    }

    /// The rows of values, without the title and header rows above them.
    pub fn body(&self) -> impl Iterator<Item = Row> {
        let words_in =
            |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty() && !(self.is_value)(cell)).count();
        let last = self.text.lines().rev().find_map(content).unwrap_or_default();
        let labels = words_in(&self.cells_of(last)).max(1);
        // A title may have numbers in it, but has more words than a row has labels.
        self.rows().skip_while(move |row| {
            let values = row.cells.iter().filter(|cell| (self.is_value)(cell)).count();
            values == 0 || words_in(&row.cells) >= values.max(labels + 1)
        })
    }

    /// The cells of the row above the body. NumPy writes that as a comment, with a name for each column.
    pub fn header(&self) -> Vec<String> {
        let Some(first) = self.body().next() else {
            return Vec::new();
        };
        let names = |line: &str| match line.trim_start().strip_prefix('#') {
            Some(comment) => Some(self.cells_of(comment)).filter(|names| names.len() == first.cells.len()),
            None => content(line).map(|line| self.cells_of(line)),
        };
        self.text.lines().take(first.line - 1).filter_map(names).last().unwrap_or_default()
    }
}

/// Whether a cell is meant as a number, however badly. In `4 ranks` a word follows that is no unit.
pub fn is_quantity(cell: &str) -> bool {
    let is_prose = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic) && !is_unit(word);
    cell.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c))
        && !cell.split_whitespace().any(is_prose)
}

/// A line without its comment, if anything is left.
fn content(line: &str) -> Option<&str> {
    let is_filler = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let kept = line.split_once(" # ").map_or(line, |(kept, _)| kept);
    (!kept.trim_start().starts_with('#') && !kept.chars().all(is_filler)).then_some(kept)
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
