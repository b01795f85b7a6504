//! collsim beside LogGOPSim, and its replay beside SimGrid's.
//!
//! `LOGGOPSIM`, `TXT2BIN` and `SMPIRUN` give the paths of those programs; a table whose programs are
//! not given is left out. Arguments pick rows by name: `cargo bench --bench traces -- halo`.

#[path = "../common/mod.rs"]
mod common;
mod patterns;
#[path = "../../tests/traces/smpirun.rs"]
mod smpirun;

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use common::{Result, Simulated, is_selected, measure};
use patterns::Pattern::{Halo, Pairwise, Rabenseifner, RecursiveDoubling};
use patterns::{Pattern, Work};

const fn work(pattern: Pattern, ranks: u32, bytes: u64, repeat: u32) -> Work {
    Work { pattern, ranks, bytes, repeat }
}

const LOGGOPSIM_ROWS: [Work; 9] = [
    work(RecursiveDoubling, 1024, 8, 10),
    work(RecursiveDoubling, 16_384, 8, 10),
    work(RecursiveDoubling, 65_536, 8, 10),
    work(Rabenseifner, 1024, 1 << 20, 1),
    work(Rabenseifner, 4096, 1 << 20, 1),
    work(Pairwise, 256, 4 << 10, 1),
    work(Pairwise, 1024, 4 << 10, 1),
    work(Pairwise, 256, 64 << 10, 1),
    work(Halo([16, 16, 16]), 4096, 64 << 10, 10),
];

/// With each, whether the trace holds the collective calls rather than their messages.
const SIMGRID_ROWS: [(Work, bool); 5] = [
    (work(RecursiveDoubling, 1024, 8, 10), true),
    (work(RecursiveDoubling, 1024, 8, 10), false),
    (work(Halo([16, 8, 8]), 1024, 64 << 10, 20), false),
    (work(Pairwise, 1024, 4 << 10, 1), true),
    (work(Pairwise, 1024, 4 << 10, 1), false),
];
const SIMGRID_TREE: [u32; 3] = [16, 8, 8];

/// LogGOPSim takes whole numbers, so its unit is the picosecond here.
const LOGGOPS: &str = "-L 600000 -o 200000 -g 5000 -G 80 -S 2000000000 -b";

fn main() -> Result<()> {
    let [loggopsim, txt2bin, smpirun] = ["LOGGOPSIM", "TXT2BIN", "SMPIRUN"].map(env::var_os);
    let loggopsim = loggopsim.zip(txt2bin);
    if loggopsim.is_none() && smpirun.is_none() {
        return Err("set LOGGOPSIM and TXT2BIN, or SMPIRUN, to the paths of those programs".into());
    }
    let scratch = tempfile::tempdir()?;
    loggopsim
        .map_or(Ok(()), |(simulator, converter)| beside_loggopsim(&simulator, &converter, scratch.path()))?;
    smpirun.map_or(Ok(()), |smpirun| beside_simgrid(&smpirun, scratch.path()))
}

fn beside_loggopsim(simulator: &OsStr, converter: &OsStr, scratch: &Path) -> Result<()> {
    println!(
        "| workload | LogGOPSim µs | GOAL µs | YAML µs | txt2bin CPU ms | LogGOPSim CPU ms \
         | GOAL CPU ms | ratio to both | YAML CPU ms | ratio to LogGOPSim |\n|---|{}",
        "--:|".repeat(9)
    );
    let [text, binary] = ["schedule.goal", "schedule.bin"].map(|name| scratch.join(name));
    for work in LOGGOPSIM_ROWS.iter().filter(|work| is_selected(&work.name())) {
        work.write_goal(&text)?;
        let conversion = measure(Command::new(converter).arg("-i").arg(&text).arg("-o").arg(&binary))?;
        let theirs = measure(Command::new(simulator).arg("-f").arg(&binary).args(LOGGOPS.split(' ')))?;
        let picos = theirs.stdout.rsplit(": ").next().and_then(|rest| rest.split(' ').next());
        let their_us = picos.ok_or("LogGOPSim gave no time")?.parse::<f64>()? / 1e6;
        let (&Work { ranks, bytes, repeat, .. }, (op, algorithm)) = (work, work.op());
        let machine = format!(
            "machine:
  topology: {{ kind: star, nodes: {ranks} }}
  link: {{ bandwidth: 100 Gb/s, latency: 300 ns }}
  nic: {{ overhead: 200 ns, gap: 5 ns, eager_limit: 1 GiB }}
model: logp
mpi: {{ algorithms: {{ {algorithm} }} }}\n"
        );
        let goal = simulate(scratch, &machine, "replay: schedule.goal")?;
        let yaml = simulate(scratch, &machine, &format!("op: {op}, size: {bytes} B, repeat: {repeat}"))?;
        let (goal_us, yaml_us) = (goal.predicted_us, yaml.predicted_us);
        let [conversion, theirs, goal, yaml] =
            [conversion.cpu_s, theirs.cpu_s, goal.cpu_s, yaml.cpu_s].map(|s| 1e3 * s);
        println!(
            "| {} | {their_us:.1} | {goal_us:.1} | {yaml_us:.1} | {conversion:.0} | {theirs:.0} \
             | {goal:.1} | {:.1}x | {yaml:.1} | {:.1}x |",
            work.name(),
            (conversion + theirs) / goal,
            theirs / yaml,
        );
    }
    println!();
    Ok(())
}

fn beside_simgrid(smpirun: &OsStr, scratch: &Path) -> Result<()> {
    println!(
        "| trace | SimGrid µs | collsim µs | SimGrid CPU s | collsim CPU ms | ratio | SimGrid MB | collsim MB |\n|---|{}",
        "--:|".repeat(7)
    );
    for (work, as_calls) in SIMGRID_ROWS {
        let name = format!("{}, as {}", work.name(), if as_calls { "calls" } else { "messages" });
        if !is_selected(&name) {
            continue;
        }
        let list = work.write_simgrid(scratch, as_calls)?;
        let theirs = measure(&mut smpirun::command(smpirun, scratch, SIMGRID_TREE, &list, work.ranks)?)?;
        let their_us = 1e6 * smpirun::seconds(&theirs.stdout).ok_or("SimGrid gave no time")?;
        let ours = simulate(scratch, &smpirun::machine(SIMGRID_TREE), "replay: trace.txt")?;
        println!(
            "| {name} | {their_us:.0} | {:.1} | {:.2} | {:.1} | {:.0}x | {:.0} | {:.0} |",
            ours.predicted_us,
            theirs.cpu_s,
            1e3 * ours.cpu_s,
            theirs.cpu_s / ours.cpu_s,
            theirs.peak_mb,
            ours.peak_mb,
        );
    }
    Ok(())
}

fn simulate(scratch: &Path, machine: &str, step: &str) -> Result<Simulated> {
    common::simulate(scratch, &format!("{machine}workload: [{{ {step} }}]\n"))
}
