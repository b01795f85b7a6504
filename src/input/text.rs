//! Reading a text file whole.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Bytes, InputError};

/// The file's text, without a byte-order mark and with `\n` ending each line.
///
/// A file larger than `limit` is refused.
pub fn read_text(path: &Path, limit: Bytes) -> Result<String, InputError> {
    let unreadable = |error| InputError::unreadable(path, &error);
    let too_large = || {
        let problem = format!("the file is larger than {limit}");
        InputError::new(problem, "check that this is the file you meant").in_file(path)
    };
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > limit.0 {
        return Err(too_large());
    }
    // A pipe has no length beforehand.
    let text = io::read_to_string(file.take(limit.0 + 1)).map_err(unreadable)?;
    if text.len() as u64 > limit.0 {
        return Err(too_large());
    }
    let text = text.trim_start_matches('\u{feff}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
