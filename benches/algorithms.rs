//! Every entry of the table on 4,096 ranks: its cost per message, and its memory per rank.

mod common;

use std::fs;
use std::path::Path;

use collsim::sumi::Op;
use collsim::sumi::algorithms::Algorithm;
use common::{Measured, Result, collsim, is_selected, measure};
use serde_json::{Value, json};

const RANKS: u32 = 4_096;
const FEWER_RANKS: u32 = 1_024;
/// A run on these takes little but the program's own memory.
const FEWEST_RANKS: u32 = 16;
/// A collective is repeated until it has sent this many, so that starting the program counts for little.
const ENOUGH_MESSAGES: f64 = 1e6;

struct Row {
    op: Op,
    algorithm: &'static Algorithm,
}

impl Row {
    fn run(&self, config: &Path, ranks: u32, repeat: u32) -> Result<(Measured, f64)> {
        // Node-aware algorithms need ranks that share nodes.
        let per_node =
            if self.algorithm.needs.is_some_and(|needs| needs.contains("shared_nodes")) { 8 } else { 1 };
        let mut step = json!({ "op": self.op, "repeat": repeat });
        if self.op != Op::Barrier {
            step["size"] = json!(if self.op.has_blocks() { "16 B" } else { "16 KiB" });
        }
        let text = json!({
            "machine": {
                "topology": { "kind": "fat-tree", "down": [16, 16, 16] },
                "link": { "bandwidth": "100 Gb/s", "latency": "100 ns" },
                "nic": { "eager_limit": "1 GiB" },
                "node": { "ranks": per_node, "fabric": { "kind": "nvswitch", "bandwidth": "100 GB/s" } },
            },
            "ranks": ranks,
            "model": "logp",
            "mpi": { "algorithms": { self.op.to_string(): self.algorithm.name } },
            "workload": [step],
        });
        fs::write(config, text.to_string())?;
        let run = measure(collsim().arg("simulate").arg(config).arg("--json"))?;
        let messages =
            serde_json::from_str::<Value>(&run.stdout)?["messages"].as_f64().ok_or("no messages")?;
        Ok((run, messages))
    }

    /// Messages in one call, nanoseconds per message, and bytes per rank on fewer ranks and on all.
    fn figures(&self, config: &Path, idle_mb: f64) -> Result<[f64; 4]> {
        let ((fewer, _), (once, messages)) = (self.run(config, FEWER_RANKS, 1)?, self.run(config, RANKS, 1)?);
        let per_rank = |run: &Measured, ranks| 1e6 * (run.peak_mb - idle_mb) / f64::from(ranks);
        let cpu_s = match (ENOUGH_MESSAGES / messages).ceil() as u32 {
            1 => once.cpu_s,
            repeat => self.run(config, RANKS, repeat)?.0.cpu_s / f64::from(repeat),
        };
        Ok([messages, 1e9 * cpu_s / messages, per_rank(&fewer, FEWER_RANKS), per_rank(&once, RANKS)])
    }
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let config = scratch.path().join("config.yaml");
    let algorithm = Algorithm::named(Op::Allreduce, "recursive-doubling").ok_or("no recursive doubling")?;
    let reference = Row { op: Op::Allreduce, algorithm };
    let idle_mb = reference.run(&config, FEWEST_RANKS, 1)?.0.peak_mb;
    let reference_ns = reference.figures(&config, idle_mb)?[1];
    println!("| algorithm | messages | ns per message | × recursive doubling | B per rank, 1,024 | 4,096 |");
    println!("|---|--:|--:|--:|--:|--:|");
    // A v-form runs the code of the plain op.
    for row in Algorithm::all().into_iter().map(|algorithm| Row { op: algorithm.ops[0], algorithm }) {
        let name = format!("{} {}", row.op, row.algorithm.name);
        match is_selected(&name).then(|| row.figures(&config, idle_mb)) {
            Some(Ok([messages, ns, fewer, all])) => {
                println!(
                    "| {name} | {messages} | {ns:.0} | {:.1} | {fewer:.0} | {all:.0} |",
                    ns / reference_ns
                );
            }
            Some(Err(_)) => println!("| {name} | does not run on this machine | | | | |"),
            None => {}
        }
    }
    Ok(())
}
