//! Standard output, standard error and the exit status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;

use crate::input::InputError;
use crate::sumi::Failure;

pub const CHECK_FAILED: u8 = 1;
pub const BAD_INPUT: u8 = 2;
pub const PROGRAM_FAILED: u8 = 3;

/// Writes to standard output, as the last act of a command that went well. A closed pipe is no error.
pub fn print(text: impl AsRef<[u8]>) -> Result<ExitCode, Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(InputError::unwritable(Path::new("standard output"), &error).into())
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("our keys are all text") + "\n"
}

pub fn print_json(value: &impl Serialize) -> Result<ExitCode, Failure> {
    print(json(value))
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
pub fn remark(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

pub fn conclude(result: Result<ExitCode, Failure>) -> ExitCode {
    result.unwrap_or_else(|failure| {
        remark(format_args!("error: {failure}"));
        ExitCode::from(if matches!(failure, Failure::Input(_)) { BAD_INPUT } else { PROGRAM_FAILED })
    })
}
