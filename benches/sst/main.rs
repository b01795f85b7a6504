//! collsim's `packet` and `logp` models beside SST/macro's, on the same trees, schedules and packets.
//!
//! `SST_MACRO` names the folder that SST/macro 16 is installed in. Arguments pick lines by name:
//! `SST_MACRO=/opt/sst cargo bench --bench sst -- snappr`. Those called `hops` need no SST/macro.

#[path = "../common/mod.rs"]
mod common;
mod rows;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::{Measured, Result, is_selected, measure, simulate};
use rows::{ROWS, Row};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/sst");

/// SST/macro's model, the one of ours that it is set against, and the most ranks that it finishes
/// in about a minute.
const PAIRS: [(&str, &str, u32); 3] =
    [("snappr", "packet", 4_096), ("sculpin", "packet", 4_096), ("logp", "logp", 16_384)];

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    compare_with_sst(scratch.path())?;
    compare_hops_with_messages(scratch.path())
}

fn compare_with_sst(scratch: &Path) -> Result<()> {
    println!(
        "| model, workload | SST µs | collsim µs | SST CPU s | collsim CPU ms | ratio | SST MB | collsim MB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (their_model, our_model, most_ranks) in PAIRS {
        for row in ROWS.iter().filter(|row| row.ranks() <= most_ranks) {
            let name = format!("{their_model}, {}", row.name());
            if !is_selected(&name) {
                continue;
            }
            let (theirs, their_us) = in_sst(row, their_model, scratch)?;
            let ours = simulate(scratch, &row.config(our_model))?;
            println!(
                "| {name} | {their_us:.1} | {:.1} | {:.2} | {:.1} | {:.0}x | {:.0} | {:.0} |",
                ours.predicted_us,
                theirs.cpu_s,
                1e3 * ours.cpu_s,
                theirs.cpu_s / ours.cpu_s,
                theirs.peak_mb,
                ours.peak_mb,
            );
        }
    }
    Ok(())
}

fn compare_hops_with_messages(scratch: &Path) -> Result<()> {
    println!("\n| workload | packet hops | ns a hop | `logp` ns a message | ratio | `packet` MB |");
    println!("|---|--:|--:|--:|--:|--:|");
    for row in ROWS.iter().filter(|row| is_selected(&format!("hops, {}", row.name()))) {
        let (packet, logp) =
            (simulate(scratch, &row.config("packet"))?, simulate(scratch, &row.config("logp"))?);
        let hops = row.packet_hops();
        let (hop_ns, message_ns) = (1e9 * packet.cpu_s / hops as f64, logp.ns_per_message());
        let (name, ratio) = (row.name(), hop_ns / message_ns);
        println!("| {name} | {hops} | {hop_ns:.0} | {message_ns:.0} | {ratio:.2} | {:.0} |", packet.peak_mb);
    }
    Ok(())
}

/// The run, and the microseconds that it predicts.
fn in_sst(row: &Row, model: &str, scratch: &Path) -> Result<(Measured, f64)> {
    let installed = env::var_os("SST_MACRO").ok_or("set SST_MACRO to the folder that holds bin/sstmac")?;
    let programs = PathBuf::from(installed).join("bin");
    let skeleton = scratch.join("skeleton.so");
    if !skeleton.exists() {
        let mut compiler = Command::new(programs.join("sst++"));
        compiler
            .current_dir(scratch)
            .args(["-O2", "-fPIC", &format!("{HERE}/skeleton.cpp"), "-o"])
            .arg(&skeleton);
        if !compiler.status()?.success() {
            return Err(format!("{compiler:?} failed").into());
        }
    }
    fs::write(scratch.join("run.ini"), sst_parameters(row, model))?;
    let (mut sstmac, log) = (Command::new(programs.join("sstmac")), scratch.join("stderr"));
    sstmac.current_dir(scratch).args(["-f", "run.ini"]).stderr(fs::File::create(&log)?);
    let run =
        measure(&mut sstmac).inspect_err(|_| eprint!("{}", fs::read_to_string(log).unwrap_or_default()))?;
    let predicted = run.stdout.lines().find_map(|line| line.strip_prefix("time_us="));
    let predicted = predicted.ok_or_else(|| format!("no time in: {}", run.stdout))?.parse()?;
    Ok((run, predicted))
}

fn sst_parameters(row: &Row, model: &str) -> String {
    let &Row { schedule, bytes, repeat, down: [nodes, leaves, pods] } = row;
    let (machine, ranks, cores) = (include_str!("machine.ini"), row.ranks(), nodes * leaves);
    format!(
        "{machine}
switch.name = {model}
node.nic.name = {model}
node.app1.exe = ./skeleton.so
node.app1.launch_cmd = aprun -n {ranks} -N 1
node.app1.argv = {schedule} {bytes} {repeat}
topology {{
 name = fat_tree
 concentration = {nodes}
 num_agg_subtrees = {pods}
 leaf_switches_per_subtree = {leaves}
 up_ports_per_leaf_switch = {nodes}
 agg_switches_per_subtree = {nodes}
 down_ports_per_agg_switch = {leaves}
 up_ports_per_agg_switch = {leaves}
 num_core_switches = {cores}
 down_ports_per_core_switch = {pods}
}}\n"
    )
}
