//! Measures whole processes, start-up included, as a user would run them.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use wait4::Wait4;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A quick command is repeated until it has used this much CPU time.
const ENOUGH_CPU_S: f64 = 0.3;
const MOST_REPEATS: usize = 15;

pub struct Measured {
    /// User and system time of the process and its children.
    pub cpu_s: f64,
    pub peak_mb: f64,
    pub stdout: String,
}

/// A run of collsim, and what it found.
pub struct Simulated {
    pub cpu_s: f64,
    pub peak_mb: f64,
    pub messages: f64,
    pub predicted_us: f64,
}

impl Simulated {
    pub fn ns_per_message(&self) -> f64 {
        1e9 * self.cpu_s / self.messages
    }
}

pub fn collsim() -> Command {
    Command::new(env!("CARGO_BIN_EXE_collsim"))
}

/// Measures `collsim simulate` on `config`, whose paths are relative to `folder`.
pub fn simulate(folder: &Path, config: &str) -> Result<Simulated> {
    let file = folder.join("config.yaml");
    fs::write(&file, config)?;
    simulated(collsim().arg("simulate").arg(file))
}

/// Measures any command that takes `--json` as collsim does.
pub fn simulated(command: &mut Command) -> Result<Simulated> {
    let Measured { cpu_s, peak_mb, stdout } = measure(command.arg("--json"))?;
    let results: serde_json::Value = serde_json::from_str(&stdout)?;
    let figure = |key| results[key].as_f64().ok_or_else(|| format!("the results have no {key}"));
    Ok(Simulated { cpu_s, peak_mb, messages: figure("messages")?, predicted_us: figure("time_ps")? / 1e6 })
}

/// The run of median CPU time among a few; a slow command runs once.
pub fn measure(command: &mut Command) -> Result<Measured> {
    let mut runs = Vec::new();
    while runs.len() < MOST_REPEATS && runs.iter().map(|run: &Measured| run.cpu_s).sum::<f64>() < ENOUGH_CPU_S
    {
        runs.push(run_once(command)?);
    }
    runs.sort_by(|a, b| a.cpu_s.total_cmp(&b.cpu_s));
    Ok(runs.swap_remove(runs.len() / 2))
}

fn run_once(command: &mut Command) -> Result<Measured> {
    let mut child =
        command.stdout(Stdio::piped()).spawn().map_err(|error| format!("{command:?}: {error}"))?;
    let stdout = io::read_to_string(child.stdout.take().ok_or("no standard output")?)?;
    let used = child.wait4()?;
    if !used.status.success() {
        return Err(format!("{command:?} failed with {}", used.status).into());
    }
    let cpu_s = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    Ok(Measured { cpu_s, peak_mb: used.rusage.maxrss as f64 / 1e6, stdout })
}

/// Whether the command line asks for the row called `name`: any argument is a part of a name.
pub fn is_selected(name: &str) -> bool {
    let mut filters = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).peekable();
    filters.peek().is_none() || filters.any(|filter| name.contains(&filter))
}
