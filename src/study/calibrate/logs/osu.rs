//! The OSU micro-benchmarks: a title, a header, and rows that start with a size and a mean time.

use itertools::Itertools;

use super::{Section, comment, mpi_op};
use crate::study::calibrate::Curve;

pub fn sections(lines: &[&str]) -> Vec<Section> {
    let (mut sections, mut title, mut datatype) = (Vec::new(), Vec::new(), None);
    // Of the table that is being read. That of a barrier has no size.
    let mut has_sizes = None;
    for line in lines {
        let Some(words) = comment(line) else {
            match (sections.last_mut(), has_sizes, line.split_whitespace().collect_vec().as_slice()) {
                // Stray lines hold whole numbers too, but a spreadsheet saves `2.00` as one.
                (Some(section), Some(true), [size, time, ..])
                    if time.contains('.') || Section::continues_with(section, size) =>
                {
                    Section::add(section, size, time)
                }
                (Some(section), Some(false), [time, ..]) if time.contains('.') => section.add("0", time),
                _ => {}
            }
            continue;
        };
        has_sizes = None;
        match words.as_slice() {
            ["OSU", ..] => (title, datatype) = (words, None),
            ["Datatype:", name] => datatype = element(name.trim_end_matches('.')),
            ["Size", columns @ ..] | ["Avg", columns @ ..] if !columns.is_empty() && words[1] != "bus" => {
                has_sizes = Some(words[0] == "Size");
                let is_time = columns.concat().trim_start_matches("Avg").starts_with("Latency(us)");
                let curve = |op: &str| Curve {
                    op: op.to_owned(),
                    datatype: datatype.map(str::to_owned),
                    ..Curve::default()
                };
                let title_or_header = if title.is_empty() { &words } else { &title };
                sections.push(Section {
                    title: title_or_header.join(" "),
                    curve: op(&title).filter(|_| is_time).map(curve),
                });
            }
            _ => {}
        }
    }
    sections
}

/// From a title such as `OSU MPI-CUDA All-to-Allv Personalized Exchange Latency Test v7.3`.
fn op(title: &[&str]) -> Option<&'static str> {
    match title {
        [] => Some(""),
        [_, library, ..] if !library.starts_with("MPI") => None,
        [_, _, "Latency", "Test", ..] => Some("pingpong"),
        [_, _, name, "Latency", "Test", ..] | [_, _, name, "Personalized", "Exchange", "Latency", ..] => {
            mpi_op(name)
        }
        _ => None,
    }
}

fn element(mpi_type: &str) -> Option<&'static str> {
    match mpi_type {
        "MPI_CHAR" => Some("int8"),
        "MPI_INT" => Some("int32"),
        "MPI_FLOAT" => Some("float32"),
        _ => None,
    }
}
