//! collsim's `flow` model beside SimGrid, on the same machines, algorithms and messages: from YAML,
//! and running the same C program.
//!
//! Needs Debian's `libsimgrid-dev` and `time`. Arguments pick rows by name: `cargo bench --bench simgrid -- halo`.

#[path = "../common/mod.rs"]
mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use common::{Result, collsim, is_selected, measure, simulate};
use itertools::Itertools;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/simgrid");

struct Row {
    op: &'static str,
    bytes: u32,
    repeat: u32,
    down: [u32; 3],
    /// Its name here and in SimGrid.
    algorithm: Option<(&'static str, &'static str)>,
}

const fn row(
    op: &'static str,
    bytes: u32,
    repeat: u32,
    down: [u32; 3],
    algorithm: (&'static str, &'static str),
) -> Row {
    Row { op, bytes, repeat, down, algorithm: Some(algorithm) }
}

#[rustfmt::skip]
const ROWS: [Row; 10] = [
    row("allreduce", 8, 10, [16, 8, 8], ("recursive-doubling", "rdb")),
    row("allreduce", 8, 10, [16, 16, 16], ("recursive-doubling", "rdb")),
    row("allreduce", 1 << 20, 1, [16, 8, 8], ("rabenseifner", "rab_rdb")),
    row("bcast", 1 << 20, 1, [16, 16, 16], ("binomial", "binomial_tree")),
    row("allgather", 4 << 10, 1, [16, 8, 8], ("ring", "ring")),
    row("alltoall", 4 << 10, 1, [16, 8, 8], ("pairwise", "pair")),
    row("alltoall", 64 << 10, 1, [8, 8, 4], ("linear", "basic_linear")),
    Row { op: "halo", bytes: 64 << 10, repeat: 10, down: [16, 16, 16], algorithm: None },
    row("alltoallv", 64 << 10, 1, [8, 8, 4], ("pairwise", "ring")),
    row("alltoallv", 64 << 10, 1, [8, 4, 4], ("linear", "default")),
];

struct Timing {
    predicted_us: f64,
    cpu_s: f64,
    peak_mb: f64,
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (scratch, mut ratios) = (scratch.path(), [Vec::new(), Vec::new()]);
    build_program(scratch)?;
    println!(
        "| workload | SimGrid µs | collsim µs | difference | SimGrid CPU s | YAML CPU ms | ratio | C CPU ms | ratio \
         | SimGrid MB | YAML MB | C MB |"
    );
    println!("|---|{}", "--:|".repeat(11));
    for row in ROWS.iter().filter(|row| is_selected(&row.name())) {
        let (theirs, yaml, c) = (row.in_simgrid()?, row.in_yaml(scratch)?, row.in_c(scratch)?);
        let difference = 100.0 * (yaml.predicted_us / theirs.predicted_us - 1.0);
        print!("| {} | {:.1} | {:.1} ", row.name(), theirs.predicted_us, yaml.predicted_us);
        print!("| {difference:+.1}% | {:.2} ", theirs.cpu_s);
        for (ours, ratios) in [&yaml, &c].into_iter().zip(&mut ratios) {
            print!("| {:.1} | {:.0}x ", 1e3 * ours.cpu_s, theirs.cpu_s / ours.cpu_s);
            ratios.push(theirs.cpu_s / ours.cpu_s);
        }
        println!("| {:.0} | {:.0} | {:.0} |", theirs.peak_mb, yaml.peak_mb, c.peak_mb);
        // The program prints whole nanoseconds.
        if (c.predicted_us - yaml.predicted_us).abs() > 1e-3 {
            eprintln!("through C it takes {} µs", c.predicted_us);
        }
    }
    println!();
    for (way, ratios) in ["YAML", "C"].into_iter().zip(ratios) {
        println!("{way}: {}", summary(ratios).ok_or("no row has that name")?);
    }
    Ok(())
}

/// As in SimGrid, the buffers have no memory of their own.
fn build_program(scratch: &Path) -> Result<()> {
    let mut command = collsim();
    command.args(["cc", "-O2", "-include", "collsim.h", "-DBUFFER=collsim_buffer"]);
    let status =
        command.arg(format!("{HERE}/workloads.c")).arg("-o").arg(scratch.join("workloads")).status()?;
    Ok(status.success().then_some(()).ok_or("cannot build workloads.c")?)
}

fn summary(mut ratios: Vec<f64>) -> Option<String> {
    ratios.sort_by(f64::total_cmp);
    let lowest = ratios.first()?;
    let median = ratios[ratios.len() / 2].midpoint(ratios[(ratios.len() - 1) / 2]);
    Some(format!("median {median:.0}x, lowest {lowest:.0}x"))
}

impl Row {
    fn ranks(&self) -> u32 {
        self.down.iter().product()
    }

    fn name(&self) -> String {
        let algorithm = self.algorithm.map_or(String::new(), |(ours, _)| format!(" {ours}"));
        format!("{}{algorithm}, {} B x{}, {} ranks", self.op, self.bytes, self.repeat, self.ranks())
    }

    fn in_simgrid(&self) -> Result<Timing> {
        let mut command = Command::new(format!("{HERE}/simgrid.sh"));
        command.args([
            self.down.iter().join(","),
            self.op.into(),
            self.bytes.to_string(),
            self.repeat.to_string(),
        ]);
        // The script times the simulation itself, leaving out the compiler.
        let printed = measure(command.args(self.algorithm.map(|(_, theirs)| theirs)))?.stdout;
        Ok(Timing {
            predicted_us: figure(&printed, "time_us=")?,
            cpu_s: figure(&printed, "cpu_s=")?,
            peak_mb: figure(&printed, "peak_kb=")? / 1e3,
        })
    }

    fn in_yaml(&self, scratch: &Path) -> Result<Timing> {
        let size = if self.op == "alltoallv" {
            fs::write(scratch.join("counts.csv"), self.irregular_counts())?;
            "counts: { file: counts.csv }".to_owned()
        } else {
            format!("size: {} B", self.bytes)
        };
        let datatype = if self.op == "allreduce" { "float64" } else { "byte" };
        let step = format!("{{ op: {}, {size}, datatype: {datatype}, repeat: {} }}", self.op, self.repeat);
        let run = simulate(scratch, &format!("{}workload: [{step}]\n", self.machine()))?;
        Ok(Timing { predicted_us: run.predicted_us, cpu_s: run.cpu_s, peak_mb: run.peak_mb })
    }

    fn in_c(&self, scratch: &Path) -> Result<Timing> {
        let (config, mut command) = (scratch.join("machine.yaml"), collsim());
        fs::write(&config, self.machine())?;
        command.args(["run", "--config"]).arg(config).arg(scratch.join("workloads"));
        command.args([self.op.into(), self.bytes.to_string(), self.repeat.to_string()]);
        let run = measure(command.stderr(Stdio::null()))?;
        Ok(Timing { predicted_us: figure(&run.stdout, "time_us=")?, cpu_s: run.cpu_s, peak_mb: run.peak_mb })
    }

    /// SimGrid has no handshake, so every message is eager.
    fn machine(&self) -> String {
        let algorithms = self.algorithm.map_or(String::new(), |(ours, _)| format!("{}: {ours}", self.op));
        format!(
            "machine:
  topology: {{ kind: fat-tree, down: {:?} }}
  link: {{ bandwidth: 100 Gb/s, latency: 100 ns }}
  nic: {{ eager_limit: 1 GiB }}
mpi: {{ algorithms: {{ {algorithms} }} }}\n",
            self.down
        )
    }

    /// The sizes that `irregular` in workloads.c gives.
    fn irregular_counts(&self) -> String {
        let count = |from: u32, to: u32| {
            let hash = (from * 65_536 + to).wrapping_mul(2_654_435_761);
            1 + ((hash ^ hash >> 15).wrapping_mul(2_246_822_519) >> 8) % (2 * self.bytes)
        };
        (0..self.ranks()).map(|from| (0..self.ranks()).map(|to| count(from, to)).join(",")).join("\n")
    }
}

/// The number that follows `label`.
fn figure(printed: &str, label: &str) -> Result<f64> {
    let number = printed.split_whitespace().find_map(|word| word.strip_prefix(label));
    Ok(number.ok_or_else(|| format!("no {label} in: {printed}"))?.parse()?)
}
