//! Running the `collsim` program in a scratch folder. Declare it as `pub mod common;`, since no one
//! test binary uses all of it.

pub mod chakra;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use collsim::input::Document;
use collsim::simulation::{Results, Simulation};
use serde_json::Value;
use tempfile::TempDir;

/// Eight nodes on one switch, with round figures: a message of n kB takes 2 + n µs.
pub const STAR: &str = "\
machine:
  topology: { kind: star, nodes: 8 }
  link: { bandwidth: 1 GB/s, latency: 1 us }
";

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The results of a config, without starting a process. Its paths are relative to the repository.
pub fn simulate(config: &str) -> Results {
    let simulation = Document::parse(&repository("test.yaml"), config).and_then(Simulation::new);
    let results = simulation.unwrap_or_else(|error| panic!("{error}\n{config}")).run_on(1, || {});
    results.unwrap_or_else(|failure| panic!("{failure}\n{config}"))
}

/// A folder that is removed at the end of the test.
pub struct Scratch(TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Scratch {
    /// One that holds `config.yaml`.
    pub fn with_config(config: &str) -> Self {
        let scratch = Self::default();
        scratch.write("config.yaml", config);
        scratch
    }

    /// Adds what a folder of the repository holds.
    pub fn with_copy_of(self, folder: &str) -> Self {
        let mut copy = Command::new("cp");
        Finished::of(copy.arg("-R").arg(repository(folder).join(".")).arg(self.path(""))).success();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `collsim` with these arguments, to be run in this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_collsim"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    pub fn collsim(&self, arguments: &[&str]) -> Finished {
        Finished::of(&mut self.command(arguments))
    }

    /// Runs `collsim` after the shell commands `limits`, such as `ulimit -f 1`.
    pub fn limited(&self, limits: &str, arguments: &[&str]) -> Finished {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{limits}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_collsim")]);
        Finished::of(shell.args(arguments).current_dir(self.0.path()))
    }
}

/// What a process left.
#[derive(Debug)]
pub struct Finished {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// Its standard output, once it is known to have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    /// Asserts the exit status, and that standard error holds each of `phrases`.
    #[track_caller]
    pub fn fails(&self, status: i32, phrases: &[&str]) {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no `{phrase}` in:\n{}", self.stderr);
        }
    }
}
