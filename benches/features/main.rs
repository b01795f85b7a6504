//! What a message costs with each feature, and with ten times the ranks or the length.
//!
//! Needs a C compiler and libotf2. Arguments pick rows by name: `cargo bench --bench features -- torus`.

#[path = "../common/mod.rs"]
mod common;
mod rows;
mod solver;

use std::process::{Command, ExitCode};
use std::{env, fs};

use common::{Result, collsim, is_selected, measure, simulated};
use itertools::Itertools;
use rows::{FAMILIES, RUST};
use solver::Solver;
use tempfile::TempDir;

/// Makes this program the Rust skeleton, of so many iterations.
const AS_SKELETON: &str = "COLLSIM_BENCH_ITERATIONS";

/// The grid of the ranks, and the iterations.
const SIZES: [([u32; 3], u32); 3] = [([10, 6, 5], 15), ([20, 15, 10], 15), ([10, 6, 5], 150)];

/// A folder with the solver in all its forms, at one size.
struct Input {
    folder: TempDir,
    grid: [u32; 3],
    solver: Solver,
}

fn main() -> Result<ExitCode> {
    if let Ok(iterations) = env::var(AS_SKELETON) {
        let iterations = iterations.parse()?;
        return Ok(collsim::skeleton(move |world| solver::in_rust(world, iterations)));
    }
    let inputs: Vec<_> = SIZES.into_iter().map(Input::write).try_collect()?;
    println!(
        "| feature | ns a message | 10x ranks | 10x length | worst, against the first | MB | 10x ranks | 10x length |"
    );
    println!("|---|{}", "--:|".repeat(7));
    for (family, rows) in FAMILIES {
        let mut first: Option<Vec<f64>> = None;
        for (name, options) in rows.iter().filter(|(name, _)| is_selected(&format!("{family}: {name}"))) {
            let (costs, peaks): (Vec<_>, Vec<_>) =
                inputs.iter().map(|input| input.cost(options)).collect::<Result<_>>()?;
            let ratios =
                costs.iter().zip(first.get_or_insert(costs.clone())).map(|(own, first)| own / *first);
            let worst = ratios.fold(0.0, f64::max);
            let (costs, peaks) = (costs.iter().format(" | "), peaks.iter().format(" | "));
            println!("| {family}: {name} | {costs:.0} | {worst:.1} | {peaks:.0} |");
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Input {
    fn write((grid, iterations): ([u32; 3], u32)) -> Result<Self> {
        let (folder, ranks) = (tempfile::tempdir()?, grid.iter().product());
        let (path, solver) = (folder.path(), Solver { ranks, iterations });
        let config = format!(
            "machine:
  topology: {{ kind: fat-tree, radix: 24 }}
  link: {{ bandwidth: 200 Gb/s, latency: 70 ns }}
  switch: {{ latency: 90 ns }}
  nic: {{ overhead: 250 ns, gap: 10 ns }}
ranks: {ranks}
workload: [{}]",
            solver.step()
        );
        fs::write(path.join("config.yaml"), config)?;
        fs::write(path.join("cables.csv"), leaves_and_spines(ranks))?;
        solver::compile_c(&path.join("solver"))?;
        solver.write_simgrid(path)?;
        solver.write_chakra(path)?;
        solver.write_dumpi(path)?;
        let input = Self { folder, grid, solver };
        measure(&mut input.command(&["--goal", "solver.goal", "--otf2", "solver.otf2"])?)?;
        Ok(input)
    }

    /// Nanoseconds a message, and peak megabytes.
    fn cost(&self, options: &[&str]) -> Result<(f64, f64)> {
        let run = simulated(&mut self.command(options)?)?;
        Ok((run.ns_per_message(), run.peak_mb))
    }

    fn command(&self, options: &[&str]) -> Result<Command> {
        let Solver { ranks, iterations } = self.solver;
        let mut command = if options.contains(&RUST) { Command::new(env::current_exe()?) } else { collsim() };
        if options.contains(&RUST) {
            command.env(AS_SKELETON, iterations.to_string());
        } else {
            command.arg("simulate");
        }
        command.current_dir(&self.folder).arg("config.yaml");
        for option in options.iter().filter(|&&option| option != RUST) {
            let option = (option.replace("ITERATIONS", &iterations.to_string()))
                .replace("RANKS", &ranks.to_string())
                .replace("GRID", &format!("{:?}", self.grid))
                .replace("STEP", &self.solver.step());
            command.args(option.contains('=').then_some("--set")).arg(option);
        }
        Ok(command)
    }
}

/// An edge list with twenty nodes on each leaf, and sixteen spines.
fn leaves_and_spines(nodes: u32) -> String {
    let down = (0..nodes).map(|node| format!("node{node},leaf{}\n", node / 20));
    let up =
        (0..nodes / 20).cartesian_product(0..16).map(|(leaf, spine)| format!("leaf{leaf},spine{spine}\n"));
    down.chain(up).collect()
}
