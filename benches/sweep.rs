//! How well a sweep uses two cores, and what it spends around its simulations.

mod common;

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use collsim::input::Document;
use collsim::simulation::Simulation;
use common::{Result, collsim, is_selected};
use itertools::Itertools;

const REPEATS: usize = 5;

/// A step on the default machine, at every pair of so many link latencies and overheads.
struct Study {
    ranks: u32,
    step: &'static str,
    sides: [u32; 2],
}

const KEYS: [&str; 2] = ["machine.link.latency", "machine.nic.overhead"];

impl Study {
    fn values(&self, axis: usize) -> Vec<String> {
        (1..=self.sides[axis]).map(|step| format!("{} ns", 10 * step)).collect()
    }

    fn base(&self) -> String {
        format!("machine: {{ preset: generic }}\nranks: {}\nworkload: [{}]\n", self.ranks, self.step)
    }

    /// Wall seconds of the whole command, into an empty folder.
    fn sweep(&self, threads: usize) -> Result<f64> {
        let axes =
            (0..2).map(|axis| format!("  {}: [{}]\n", KEYS[axis], self.values(axis).join(", "))).join("");
        least(|| {
            let folder = tempfile::tempdir()?;
            fs::write(folder.path().join("study.yaml"), format!("{}sweep:\n{axes}", self.base()))?;
            let mut command = collsim();
            command.args(["sweep", "study.yaml", "--out=out", &format!("--threads={threads}")]);
            let start = Instant::now();
            let status = command.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null()).status()?;
            status.success().then(|| start.elapsed().as_secs_f64()).ok_or("the sweep failed".into())
        })
    }

    /// Wall seconds of its simulations alone, with their configs read and their machines built.
    fn simulations(&self) -> Result<f64> {
        let base = Document::parse(Path::new("study.yaml"), &self.base())?;
        least(|| {
            let mut seconds = 0.0;
            for (latency, overhead) in itertools::iproduct!(self.values(0), self.values(1)) {
                let point = base.clone().set(KEYS[0], latency.into())?.set(KEYS[1], overhead.into())?;
                let simulation = Simulation::new(point)?;
                let start = Instant::now();
                simulation.run_case(&simulation.cases()[0], None)?;
                seconds += start.elapsed().as_secs_f64();
            }
            Ok(seconds)
        })
    }
}

fn least(seconds: impl Fn() -> Result<f64>) -> Result<f64> {
    (0..REPEATS).try_fold(f64::INFINITY, |least, _| Ok(least.min(seconds()?)))
}

fn main() -> Result<()> {
    if is_selected("cores") {
        let study = Study { ranks: 256, step: "{ op: alltoall, size: 64 KiB }", sides: [20, 10] };
        let (one, two) = (study.sweep(1)?, study.sweep(2)?);
        println!(
            "200 points of alltoall on 256 ranks: {one:.2} s on one core, {two:.2} s on two, {:.2}x",
            one / two
        );
    }
    for ranks in [16, 64].into_iter().filter(|_| is_selected("overhead")) {
        let study = Study { ranks, step: "{ op: allreduce, size: 8 B }", sides: [100, 100] };
        let (whole, inside) = (study.sweep(1)?, study.simulations()?);
        let (outside, each_us) = (100.0 * (1.0 - inside / whole), (whole - inside) * 100.0);
        println!(
            "10,000 points of allreduce on {ranks} ranks: {whole:.3} s, {outside:.0}% of it outside simulation \
             ({each_us:.1} µs a point)"
        );
    }
    Ok(())
}
