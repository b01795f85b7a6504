//! What NCCL's messages cost beside those of MPI's ring, and what the training step costs.

mod common;
#[path = "../examples/training_step.rs"]
#[expect(dead_code, reason = "its `main`")]
mod training_step;

use std::process::{Command, ExitCode};
use std::{env, fs};

use common::{Result, collsim, is_selected, measure};

/// Makes this program the training step, so that it can measure itself.
const AS_SKELETON: &str = "COLLSIM_BENCH_SKELETON";

/// Name, and the `mpi` section under which 1,024 H100 GPUs run an allreduce of 1 GiB.
const ALLREDUCES: [(&str, &str); 5] = [
    ("MPI ring", "{ library: mpich, algorithms: { allreduce: ring } }"),
    ("NCCL's choice", "{}"),
    ("NCCL's choice, not coarsened", "{ nccl: { coarsen: false } }"),
    ("NCCL Tree", "{ algorithms: { allreduce: Tree } }"),
    ("NCCL Ring", "{ algorithms: { allreduce: Ring } }"),
];

fn main() -> Result<ExitCode> {
    if env::var_os(AS_SKELETON).is_some() {
        return Ok(collsim::skeleton(training_step::train));
    }
    let scratch = tempfile::tempdir()?;
    let (config, machine) =
        (scratch.path().join("config.yaml"), include_str!("../configs/systems/training.yaml"));
    println!("| on 1,024 GPUs | messages | CPU s | ns per message | peak MB |\n|---|--:|--:|--:|--:|");
    for (name, mpi) in ALLREDUCES {
        fs::write(&config, format!("{machine}mpi: {mpi}\nworkload: [{{ op: allreduce, size: 1 GiB }}]"))?;
        row(&format!("allreduce 1 GiB, {name}"), collsim().arg("simulate").arg(&config))?;
    }
    fs::write(&config, machine)?;
    row("training step", Command::new(env::current_exe()?).env(AS_SKELETON, "1").arg(&config))?;
    Ok(ExitCode::SUCCESS)
}

fn row(name: &str, command: &mut Command) -> Result<()> {
    if is_selected(name) {
        let run = measure(command.arg("--json"))?;
        let results: serde_json::Value = serde_json::from_str(&run.stdout)?;
        let messages = results["messages"].as_f64().ok_or("no messages")?;
        println!(
            "| {name} | {messages} | {:.2} | {:.0} | {:.0} |",
            run.cpu_s,
            1e9 * run.cpu_s / messages,
            run.peak_mb
        );
    }
    Ok(())
}
