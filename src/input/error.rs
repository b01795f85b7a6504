//! The one error for bad input.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::key_path;

const HELP: &str = "\n  help: ";

/// What is wrong with an input, where, and how to mend it.
///
/// A layer that checks its part of the config gives the key alone; the loader adds file and line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputError {
    pub file: Option<PathBuf>,
    /// Counted from 1.
    pub line: Option<usize>,
    /// A path such as `machine.link.bandwidth` or `workload[2].size`; empty outside configs.
    pub key: String,
    pub problem: String,
    pub remedy: String,
}

impl InputError {
    pub fn new(problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { problem: problem.into(), remedy: remedy.into(), ..Self::default() }
    }

    /// Recovers an error that serde has carried as text. Another's message gets `remedy`.
    pub(super) fn from_message(message: &str, remedy: &str) -> Self {
        let (problem, remedy) = message.split_once(HELP).unwrap_or((message, remedy));
        Self::new(problem, remedy)
    }

    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        let remedy = match error.kind() {
            ErrorKind::InvalidData => "save it as UTF-8 text",
            ErrorKind::NotFound => "check the path; one inside a file is relative to that file",
            _ => "check the path and its permissions",
        };
        Self::new(format!("cannot read the file: {error}"), remedy).in_file(path)
    }

    pub fn unwritable(path: &Path, error: &io::Error) -> Self {
        let remedy = "check that its folder exists, may be written to and has free space";
        Self::new(format!("cannot write the file: {error}"), remedy).in_file(path)
    }

    pub fn at_key(self, key: impl Into<String>) -> Self {
        Self { key: key.into(), ..self }
    }

    /// Puts `outer` before the key, for an error found while looking at one part of a config.
    pub fn under(self, outer: &str) -> Self {
        let key = key_path::join(outer, &self.key);
        self.at_key(key)
    }

    pub fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }

    pub fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, _) => {}
        }
        if !self.key.is_empty() {
            write!(f, "{}: ", self.key)?;
        }
        write!(f, "{}{HELP}{}", self.problem, self.remedy)
    }
}

impl std::error::Error for InputError {}
