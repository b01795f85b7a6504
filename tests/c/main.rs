//! C and C++ programs, built with `collsim cc` and run with `collsim run`.

#[path = "../common/mod.rs"]
pub mod common;

mod building;
mod failures;
mod portable;
mod simulated;

use std::process::Command;

use common::{Finished, STAR, Scratch, repository};

/// A folder with a program, `./app`, and the star in `config.yaml`.
struct Built(Scratch);

impl Built {
    /// `source` is a path in the repository.
    fn from(source: &str, flags: &[&str]) -> Self {
        let scratch = Scratch::with_config(STAR);
        let compiler = if source.ends_with(".cpp") { "c++" } else { "cc" };
        Finished::of(
            with_cache(&mut scratch.command(&[compiler, "-o", "app"])).args(flags).arg(repository(source)),
        )
        .success();
        Self(scratch)
    }

    fn program(name: &str) -> Self {
        Self::from(&format!("tests/c/programs/{name}"), &[])
    }

    /// Runs it on 4 ranks of the star.
    fn run(&self, options: &[&str], arguments: &[&str]) -> Finished {
        self.0.collsim(
            &[&["run", "-n", "4", "--config", "config.yaml"], options, &["./app"], arguments].concat(),
        )
    }
}

/// Keeps the headers and runtime out of the home folder.
fn with_cache(command: &mut Command) -> &mut Command {
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
}
