//! Reading a stretch of a file piece by piece, with no descriptor held in between.

use std::fmt::Display;
use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::Arc;

use crate::input::{Bytes, InputError};

/// What a rank reads at a time. Every rank holds this much, so it is small.
const RANK_PIECE: usize = 4 << 10;
/// What the only reader of a file reads at a time.
const LONE_PIECE: usize = 64 << 10;
const LONGEST_LINE: Bytes = Bytes(32 << 20);
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// How far down a text trace a title or a header may stand.
pub const MOST_TITLES: usize = 8;
pub const DAMAGE_REMEDY: &str =
    "the file is cut short, damaged or from another trace; copy or record it again";

pub struct Window {
    path: Arc<Path>,
    /// Read in place of `path`, which then only names the trace in errors.
    open: Option<Arc<File>>,
    unread: Range<u64>,
    buffer: Vec<u8>,
    taken: usize,
    piece: usize,
}

impl Window {
    pub fn new(path: Arc<Path>, stretch: Range<u64>) -> Self {
        Self { path, open: None, unread: stretch, buffer: Vec::new(), taken: 0, piece: RANK_PIECE }
    }

    /// All of a file that is read from start to end in one go.
    pub fn whole(path: &Path) -> Result<Self, InputError> {
        Ok(Self { piece: LONE_PIECE, ..Self::new(path.into(), 0..file_length(path)?) })
    }

    pub fn reading_from(self, file: Arc<File>) -> Self {
        Self { open: Some(file), ..self }
    }

    pub fn path(&self) -> &Arc<Path> {
        &self.path
    }

    /// The place in the file of the next byte.
    pub fn offset(&self) -> u64 {
        self.unread.start - self.waiting().len() as u64
    }

    pub fn remaining(&self) -> u64 {
        self.unread.end.saturating_sub(self.offset())
    }

    /// The next `count` bytes.
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&[u8], InputError> {
        if self.waiting().len() < count {
            if self.remaining() < count as u64 {
                let problem = format!("{count} bytes are needed, and {} are left", self.remaining());
                return Err(damaged(&self.path, self.offset(), problem));
            }
            self.fill(count)?;
        }
        Ok(self.advance(count))
    }

    #[inline]
    pub fn take_array<const N: usize>(&mut self) -> Result<[u8; N], InputError> {
        let mut bytes = [0; N];
        bytes.copy_from_slice(self.take(N)?);
        Ok(bytes)
    }

    /// The next line, with its line break if it has one; empty at the end.
    #[inline]
    pub fn line(&mut self) -> Result<&[u8], InputError> {
        self.text_through(|text| memchr::memchr(b'\n', text))
    }

    /// As many whole lines as are at hand; empty at the end.
    pub fn lines(&mut self) -> Result<&[u8], InputError> {
        self.text_through(|text| memchr::memrchr(b'\n', text))
    }

    #[inline]
    fn text_through(&mut self, find: impl Fn(&[u8]) -> Option<usize>) -> Result<&[u8], InputError> {
        if self.offset() == 0 {
            self.check_encoding()?;
        }
        let length = loop {
            match find(self.waiting()) {
                Some(last) => break last + 1,
                None if self.unread.is_empty() => break self.waiting().len(),
                None if self.waiting().len() as u64 >= LONGEST_LINE.0 => {
                    let error =
                        InputError::new(format!("a line is longer than {LONGEST_LINE}"), DAMAGE_REMEDY);
                    return Err(at_offset(error, &self.path, self.offset()));
                }
                None => self.fill(2 * self.waiting().len())?,
            }
        };
        Ok(self.advance(length))
    }

    fn check_encoding(&mut self) -> Result<(), InputError> {
        self.fill(0)?;
        if matches!(self.waiting(), [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Err(InputError::new("the file is UTF-16", "save it as UTF-8 text").in_file(&self.path));
        }
        if !self.waiting().contains(&b'\n') && self.waiting().trim_ascii_end().contains(&b'\r') {
            let error = InputError::new("its lines end in CR alone", "save it with LF or CRLF line endings");
            return Err(error.in_file(&self.path));
        }
        if self.waiting().starts_with(BYTE_ORDER_MARK) {
            self.advance(BYTE_ORDER_MARK.len());
        }
        Ok(())
    }

    fn waiting(&self) -> &[u8] {
        &self.buffer[self.taken..]
    }

    fn advance(&mut self, count: usize) -> &[u8] {
        self.taken += count;
        &self.buffer[self.taken - count..self.taken]
    }

    /// Reads on until a piece, and at least `wanted` bytes, are waiting, or the stretch ends.
    fn fill(&mut self, wanted: usize) -> Result<(), InputError> {
        let kept = self.waiting().len();
        self.buffer.copy_within(self.taken.., 0);
        self.taken = 0;
        let count = (self.unread.end - self.unread.start).min((wanted.max(self.piece) - kept) as u64);
        self.buffer.resize(kept + count as usize, 0);
        let (room, offset) = (&mut self.buffer[kept..], self.unread.start);
        self.unread.start += count;
        let read = match &self.open {
            Some(file) => file.read_exact_at(room, offset),
            None => File::open(&self.path).and_then(|file| file.read_exact_at(room, offset)),
        };
        read.map_err(|error| InputError::unreadable(&self.path, &error))
    }
}

/// The length of `path`, which must be a regular file: a pipe cannot be read twice.
pub fn file_length(path: &Path) -> Result<u64, InputError> {
    let metadata = path.metadata().map_err(|error| InputError::unreadable(path, &error))?;
    if !metadata.is_file() {
        let remedy = "name a .goal, .otf2, .meta or .et file, or a SimGrid trace or its list file";
        return Err(InputError::new("this is not a regular file", remedy).in_file(path));
    }
    Ok(metadata.len())
}

/// An error in a binary trace.
pub fn damaged(path: &Path, offset: u64, problem: impl Display) -> InputError {
    at_offset(InputError::new(problem.to_string(), DAMAGE_REMEDY), path, offset)
}

/// Something that does not fit the rest of its trace.
#[cold]
pub fn misfit(problem: String) -> InputError {
    InputError::new(problem, "check that every rank's file is there, and that all are from one trace")
}

pub fn at_offset(error: InputError, path: &Path, offset: u64) -> InputError {
    InputError { problem: format!("offset {offset}: {}", error.problem), ..error }.in_file(path)
}

/// The start of a piece of a trace, made safe to print.
pub fn excerpt(text: &[u8]) -> String {
    let text = text.trim_ascii();
    let more = if text.len() > 60 { "..." } else { "" };
    format!("{}{more}", text[..text.len().min(60)].escape_ascii())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 32,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn lines_of_any_length_come_back_whole(lengths in prop::collection::vec(1..10_000usize, 1..9)) {
            let lines: Vec<_> = lengths.iter().map(|&length| "x".repeat(length)).collect();
            let text = lines.join("\n");
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, &text).unwrap();
            let mut window = Window::new(file.path().into(), 0..text.len() as u64);
            for line in text.split_inclusive('\n') {
                prop_assert_eq!(window.line().unwrap(), line.as_bytes());
            }
            prop_assert!(window.line().unwrap().is_empty());
        }
    }
}
