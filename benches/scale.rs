//! How the cost of a message and the memory of a rank hold up as runs grow.

mod common;

use common::{Result, Simulated, is_selected, simulate};

/// An algorithm, and a step that uses it.
type Work = (&'static str, &'static str);

const ALLREDUCE: Work = ("allreduce: recursive-doubling", "op: allreduce, size: 8 B");
const REGULAR: Work = ("alltoall: pairwise", "op: alltoall, size: 64 KiB");
const IRREGULAR: Work =
    ("alltoallv: linear", "op: alltoallv, counts: { distribution: uniform, mean: 64 KiB }");

/// Name, model, the fat-tree's `down`, algorithm and step, and repeats.
#[rustfmt::skip]
const ROWS: [(&str, &str, &str, Work, u32); 6] = [
    ("allreduce 8 B x20, 4,096 ranks, flow", "flow", "16, 16, 16", ALLREDUCE, 20),
    ("allreduce 8 B, 1,048,576 ranks, flow", "flow", "128, 128, 64", ALLREDUCE, 1),
    ("allreduce 8 B x20, 4,096 ranks, logp", "logp", "16, 16, 16", ALLREDUCE, 20),
    ("allreduce 8 B, 1,048,576 ranks, logp", "logp", "128, 128, 64", ALLREDUCE, 1),
    ("alltoall pairwise 64 KiB, 1,024 ranks, flow", "flow", "16, 8, 8", REGULAR, 1),
    ("irregular alltoallv linear, 1,024 ranks, flow", "flow", "16, 8, 8", IRREGULAR, 1),
];

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    println!("| workload | messages | CPU s | ns per message | peak MB |\n|---|--:|--:|--:|--:|");
    for (name, model, down, (algorithm, step), repeat) in ROWS.into_iter().filter(|row| is_selected(row.0)) {
        let text = format!(
            "machine:
  topology: {{ kind: fat-tree, down: [{down}] }}
  link: {{ bandwidth: 100 Gb/s, latency: 100 ns }}
  nic: {{ eager_limit: 1 GiB }}
model: {model}
mpi: {{ algorithms: {{ {algorithm} }} }}
workload: [{{ {step}, repeat: {repeat} }}]"
        );
        let run = simulate(scratch.path(), &text)?;
        let Simulated { messages, cpu_s, peak_mb, .. } = run;
        println!("| {name} | {messages} | {cpu_s:.3} | {:.0} | {peak_mb:.0} |", run.ns_per_message());
    }
    Ok(())
}
