//! Reading a text file whole, in whichever encoding it was saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Bytes, InputError};

/// Workbooks, archives and programs all have a zero among this many first bytes.
const TELLTALE_BYTES: u64 = 64;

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
    let (mut file, mut bytes) = (file.take(limit.0 + 1), Vec::new());
    (&mut file).take(TELLTALE_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.contains(&0) && utf16_order(&bytes).is_none() {
        return Err(InputError::new("this is not a text file", "save it as plain text or CSV").in_file(path));
    }
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit.0 {
        return Err(too_large());
    }
    let mut text = decode(bytes);
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// PowerShell saves UTF-16, and Excel a `µ` as Latin-1.
fn decode(bytes: Vec<u8>) -> String {
    if let Some(unit) = utf16_order(&bytes) {
        return String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)));
    }
    String::from_utf8(bytes).unwrap_or_else(|mixed| {
        let chunks = mixed.as_bytes().utf8_chunks();
        chunks
            .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().copied().map(char::from)))
            .collect()
    })
}
