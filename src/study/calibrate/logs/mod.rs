//! Reads what benchmarks print, among whatever else a job wrote to the same file.

mod imb;
mod nccl_tests;
mod osu;

use std::borrow::Cow;
use std::path::Path;

use itertools::Itertools;

use super::Curve;
use crate::input::{Bytes, InputError, read_text, same_name};
use crate::sumi::Op;

const FILE_LIMIT: Bytes = Bytes(64 << 20);

/// One table of a log.
pub struct Section {
    /// What the log calls it.
    pub title: String,
    /// Its op is empty if the log does not say. `None` if it is of a benchmark that is not simulated.
    pub curve: Option<Curve>,
}

impl Section {
    /// Whether `size` is larger than all so far.
    fn continues_with(&self, size: &str) -> bool {
        let last = self.curve.as_ref().and_then(|curve| curve.microseconds.keys().next_back());
        size.parse::<Bytes>().ok() > last.copied()
    }

    /// A row without a size and a time, such as a report of too little memory, is passed over.
    fn add(&mut self, size: &str, microseconds: &str) {
        if let (Some(curve), Ok(size), Ok(time)) =
            (&mut self.curve, size.parse::<Bytes>(), microseconds.parse::<f64>())
            && time.is_normal()
            && time > 0.0
        {
            curve.microseconds.insert(size, time);
        }
    }
}

/// At least one.
pub fn read(path: &Path) -> Result<Vec<Section>, InputError> {
    let text = read_text(path, FILE_LIMIT)?;
    let spaced = text.lines().map(without_rank_label).map(with_spaces).collect_vec();
    let lines = spaced.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect_vec();
    let name = path.file_name().unwrap_or_default().display().to_string();
    let found = [osu::sections(&lines), imb::sections(&lines), nccl_tests::sections(&lines, &name)];
    let sections = found.into_iter().flatten().collect_vec();
    if sections.is_empty() {
        let problem = "this is not the output of an OSU benchmark, IMB or nccl-tests";
        return Err(
            InputError::new(problem, "give it as the program printed it, with its `#` lines").in_file(path)
        );
    }
    Ok(sections)
}

/// `srun --label` starts lines with `0:`, MPICH's `-l` with `[0]`, and Open MPI's `--tag-output` with
/// `[1,0]<stdout>:`.
fn without_rank_label(line: &str) -> &str {
    let line = line.trim();
    let after_number = |text, end| {
        let (number, rest) = str::split_once(text, end)?;
        number.parse::<u32>().is_ok().then_some(rest)
    };
    let tagged = line.split_once("<stdout>:").map(|(_, rest)| rest);
    let labelled = || after_number(line, ':').or_else(|| after_number(line.strip_prefix('[')?, ']'));
    tagged.or_else(labelled).unwrap_or(line).trim()
}

/// A line that a spreadsheet has saved, with spaces between its cells again.
fn with_spaces(line: &str) -> Cow<'_, str> {
    let is_comment = line.trim_start_matches('"').starts_with('#');
    // Beside other separators, a comma marks decimals.
    let has_others = line.replace(", ", ",").contains([' ', '\t', ';']);
    let separators: &[char] = if is_comment || !has_others { &['"', ';', ','] } else { &['"', ';'] };
    if line.contains(separators) { line.replace(separators, " ").into() } else { line.into() }
}

/// The words of a line that starts with `#`.
fn comment(line: &str) -> Option<Vec<&str>> {
    Some(line.strip_prefix('#')?.split_whitespace().collect())
}

/// The name here of an op that MPI benchmarks call `name`.
fn mpi_op(name: &str) -> Option<&'static str> {
    match Op::named(name) {
        // Fits do not use these.
        Some(Op::Alltoallw | Op::ReduceScatterBlock | Op::Scan | Op::Exscan) => None,
        Some(op) => Some(op.into()),
        None if same_name(name, "sendrecv") => Some("shift"),
        None => same_name(name, "pingpong").then_some("pingpong"),
    }
}

#[cfg(test)]
mod tests;
