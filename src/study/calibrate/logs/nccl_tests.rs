//! NVIDIA's nccl-tests: a line for each rank, then rows whose first time is the out-of-place one.

use itertools::Itertools;

use super::{Section, comment};
use crate::study::calibrate::{Benchmark, Curve};

/// Each program's name, and its op. A name comes before any that it contains.
const PROGRAMS: [(&str, &str); 9] = [
    ("all_reduce", "allreduce"),
    ("all_gather", "allgather"),
    ("reduce_scatter", "reduce_scatter"),
    ("alltoall", "alltoall"),
    ("broadcast", "bcast"),
    ("sendrecv", "shift"),
    ("reduce", "reduce"),
    ("gather", "gather"),
    ("scatter", "scatter"),
];

pub fn sections(lines: &[&str], file_name: &str) -> Vec<Section> {
    let (mut sections, mut hosts, mut header) = (Vec::new(), Vec::new(), Vec::new());
    let mut program = None;
    for line in lines {
        let words = line.split_whitespace().collect_vec();
        // Recent versions name themselves, and job scripts often echo their commands.
        let named = words.iter().find_map(|word| word.rsplit('/').next()?.split_once("_perf"));
        program = named.map(|(name, _)| name).or(program);
        match comment(line).as_deref() {
            Some(["Rank", rest @ ..]) => {
                hosts.extend(rest.iter().skip_while(|word| **word != "on").nth(1).copied())
            }
            Some(columns @ ["size", "count", "type", ..]) => {
                header = columns.iter().copied().filter(|column| *column != "timestamp").collect();
                sections.push(section(program, &hosts));
                hosts.clear();
            }
            Some(["Out", "of", "bounds", ..]) => header.clear(),
            Some(_) => {}
            None => {
                if let (Some(section), Some(row)) = (sections.last_mut(), Row::new(&header, words)) {
                    row.add_to(section, file_name);
                }
            }
        }
    }
    sections
}

fn section(program: Option<&str>, hosts: &[&str]) -> Section {
    let op =
        program.map_or(Some(""), |name| PROGRAMS.iter().find(|known| known.0 == name).map(|known| known.1));
    let (ranks, nodes) = (hosts.len() as u32, hosts.iter().unique().count() as u32);
    let curve = |op: &str| Curve {
        op: op.to_owned(),
        benchmark: Benchmark::NcclTests,
        ranks: (ranks > 0).then_some(ranks),
        ranks_per_node: (nodes > 1).then(|| ranks.div_ceil(nodes)),
        ..Curve::default()
    };
    Section { title: format!("nccl-tests {}", program.unwrap_or("output")), curve: op.map(curve) }
}

struct Row<'a> {
    size: &'a str,
    count: &'a str,
    datatype: &'a str,
    /// The reduction and the root, where the version prints them.
    arguments: Vec<&'a str>,
    /// From the out-of-place time on.
    results: Vec<&'a str>,
}

impl<'a> Row<'a> {
    /// Results are counted from the right, since some versions leave an argument blank.
    fn new(header: &[&str], mut words: Vec<&'a str>) -> Option<Self> {
        // A timestamp is a date and a time of day.
        if words.last()?.contains(':') {
            words.truncate(words.len().saturating_sub(2));
        }
        let result_columns = header.len() - header.iter().position(|column| *column == "time")?;
        let results = words.split_off(words.len().checked_sub(result_columns)?);
        match words.as_slice() {
            &[size, count, datatype, ref arguments @ ..] if arguments.len() <= 2 && count != "0" => {
                Some(Self { size, count, datatype, arguments: arguments.to_vec(), results })
            }
            _ => None,
        }
    }

    fn add_to(&self, section: &mut Section, file_name: &str) {
        let Some((curve, (datatype, element))) = section.curve.as_mut().zip(self.element()) else {
            return;
        };
        curve.datatype.get_or_insert_with(|| datatype.to_owned());
        if curve.op.is_empty() {
            let candidates = self.possible_ops(element);
            let in_name =
                PROGRAMS.iter().find(|(name, op)| file_name.contains(name) || file_name.contains(op));
            let op = candidates
                .iter()
                .exactly_one()
                .ok()
                .or(in_name.map(|(_, op)| op).filter(|op| candidates.contains(op)));
            curve.op = op.copied().unwrap_or_default().to_owned();
        }
        section.add(self.size, self.results[0]);
    }

    /// Our name for its type, and the bytes of one element.
    fn element(&self) -> Option<(&'static str, u64)> {
        Some(match self.datatype {
            "int8" | "uint8" | "f8e4m3" | "f8e5m2" => ("int8", 1),
            "half" | "bfloat16" => ("float16", 2),
            "float" | "int32" | "uint32" => ("float32", 4),
            "double" | "int64" | "uint64" => ("float64", 8),
            _ => return None,
        })
    }

    /// The programs that print such a row.
    fn possible_ops(&self, element: u64) -> &'static [&'static str] {
        let is_whole = self.count.parse::<u64>().ok().and_then(|count| count.checked_mul(element))
            == self.size.parse().ok();
        let reduces =
            self.arguments.iter().any(|word| word.starts_with(char::is_alphabetic) && *word != "none");
        let has_root = self.arguments.iter().any(|word| word.parse::<u32>().is_ok());
        // Neither alltoall nor sendrecv checks its results in place.
        let unchecked = self.results.iter().filter(|word| **word == "N/A").count();
        let has_own_bus_rate = self.results.get(1) != self.results.get(2);
        match (is_whole, reduces, has_root, unchecked) {
            (true, true, true, _) => &["reduce"],
            (true, false, true, _) => &["bcast"],
            (false, true, _, _) => &["reduce_scatter"],
            (false, false, true, _) => &["gather", "scatter"],
            (false, false, false, 0) => &["allgather"],
            (false, false, false, 1) => &["alltoall"],
            (false, false, false, _) => &["allgather", "alltoall"],
            (true, true, false, _) if unchecked == 0 || has_own_bus_rate => &["allreduce"],
            (true, false, false, _) | (true, true, false, 1) => &["shift"],
            (true, true, false, _) => &["allreduce", "shift"],
        }
    }
}
