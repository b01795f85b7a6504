//! Reads what benchmarks print, among whatever else a job wrote to the same file.

mod imb;
mod nccl_tests;
mod osu;

use std::path::Path;

use itertools::Itertools;

use super::Curve;
use crate::input::{Bytes, InputError, read_text};

const FILE_LIMIT: Bytes = Bytes(64 << 20);

/// One table of a log.
pub struct Section {
    /// What the log calls it.
    pub title: String,
    /// Its op is empty if the log does not say. `None` if it is of a benchmark that is not simulated.
    pub curve: Option<Curve>,
}

impl Section {
    /// A row without a size and a time, such as a report of too little memory, is passed over.
    fn add(&mut self, size: &str, microseconds: &str) {
        if let (Some(curve), Ok(size), Ok(time)) =
            (&mut self.curve, size.parse(), microseconds.parse::<f64>())
            && time.is_normal()
            && time > 0.0
            && Bytes(size) <= Bytes::LIMIT
        {
            curve.microseconds.insert(Bytes(size), time);
        }
    }
}

/// At least one.
pub fn read(path: &Path) -> Result<Vec<Section>, InputError> {
    let text = read_text(path, FILE_LIMIT)?;
    let lines = text.lines().map(without_rank_label).collect_vec();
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

/// The words of a line that starts with `#`.
fn comment(line: &str) -> Option<Vec<&str>> {
    Some(line.strip_prefix('#')?.split_whitespace().collect())
}

/// The name here of an op that MPI benchmarks call `name`.
fn mpi_op(name: &str) -> Option<&'static str> {
    const SAME: [&str; 14] = [
        "pingpong",
        "allgather",
        "allgatherv",
        "allreduce",
        "alltoall",
        "alltoallv",
        "barrier",
        "bcast",
        "gather",
        "gatherv",
        "reduce",
        "reduce_scatter",
        "scatter",
        "scatterv",
    ];
    match name.to_lowercase().replace('-', "").as_str() {
        "broadcast" => Some("bcast"),
        "sendrecv" => Some("shift"),
        name => SAME.into_iter().find(|op| *op == name),
    }
}

#[cfg(test)]
mod tests;
