//! Users' text, made to stay text in the formats that we write.

use std::borrow::Cow;

/// Without the control characters that would break a line, steer a terminal or be illegal in XML.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// For an element or a quoted attribute, of XML or HTML.
pub fn xml(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn markdown(text: &str) -> String {
    let escaped = |c: char| "\\`*_[]<>|~&$@#".contains(c).then_some('\\').into_iter().chain([c]);
    printable(text).chars().flat_map(escaped).collect()
}

/// A cell that a spreadsheet will not take for a formula.
pub fn cell(text: &str) -> Cow<'_, str> {
    match text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err() {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}

/// One word of a POSIX shell.
pub fn shell(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
