//! Every entry of the table on 4,096 ranks: its cost per message, and its memory per rank.

mod common;

use std::path::Path;

use collsim::sumi::Op;
use collsim::sumi::algorithms::Algorithm;
use common::{Result, Simulated, is_selected, simulate};
use serde_json::json;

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
    fn run(&self, scratch: &Path, ranks: u32, repeat: u32) -> Result<Simulated> {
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
        simulate(scratch, &text.to_string())
    }

    /// Messages in one call, nanoseconds per message, and bytes per rank on fewer ranks and on all.
    fn figures(&self, scratch: &Path, idle_mb: f64) -> Result<[f64; 4]> {
        let (fewer, once) = (self.run(scratch, FEWER_RANKS, 1)?, self.run(scratch, RANKS, 1)?);
        let per_rank = |run: &Simulated, ranks| 1e6 * (run.peak_mb - idle_mb) / f64::from(ranks);
        let ns = match (ENOUGH_MESSAGES / once.messages).ceil() as u32 {
            1 => once.ns_per_message(),
            repeat => self.run(scratch, RANKS, repeat)?.ns_per_message(),
        };
        Ok([once.messages, ns, per_rank(&fewer, FEWER_RANKS), per_rank(&once, RANKS)])
    }
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    let algorithm = Algorithm::named(Op::Allreduce, "recursive-doubling").ok_or("no recursive doubling")?;
    let reference = Row { op: Op::Allreduce, algorithm };
    let idle_mb = reference.run(scratch, FEWEST_RANKS, 1)?.peak_mb;
    let reference_ns = reference.figures(scratch, idle_mb)?[1];
    println!("| algorithm | messages | ns per message | × recursive doubling | B per rank, 1,024 | 4,096 |");
    println!("|---|--:|--:|--:|--:|--:|");
    // A v-form runs the code of the plain op.
    for row in Algorithm::all().into_iter().map(|algorithm| Row { op: algorithm.ops[0], algorithm }) {
        let name = format!("{} {}", row.op, row.algorithm.name);
        match is_selected(&name).then(|| row.figures(scratch, idle_mb)) {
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
