//! The Intel MPI Benchmarks: a table for each benchmark and number of processes.

use itertools::Itertools;

use super::{Section, comment, mpi_op};
use crate::study::calibrate::{Benchmark, Curve};

pub fn sections(lines: &[&str]) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    let mut header = Vec::new();
    for line in lines {
        let words = line.split_whitespace().collect_vec();
        match (comment(line).as_deref(), sections.last_mut()) {
            (Some(["Benchmarking", name]), _) => {
                let curve =
                    |op: &str| Curve { op: op.to_owned(), benchmark: Benchmark::Imb, ..Curve::default() };
                sections.push(Section { title: format!("IMB {name}"), curve: mpi_op(name).map(curve) });
            }
            (Some(["#processes", "=", count, ..]), Some(Section { curve: Some(curve), .. })) => {
                curve.ranks = count.parse().ok();
            }
            (Some(["bytes" | "repetitions", ..]), _) => header = words,
            (Some(_), _) => header.clear(),
            (None, Some(section)) if words.len() == header.len() => {
                let cell = |name| header.iter().position(|column| *column == name).map(|at| words[at]);
                if let Some(time) = cell("t_avg[usec]").or_else(|| cell("t[usec]")) {
                    section.add(cell("#bytes").unwrap_or("0"), time);
                }
            }
            _ => {}
        }
    }
    sections
}
