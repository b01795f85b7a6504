//! `collsim cc` and `collsim c++`.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Args;
use itertools::Itertools;

use super::terminal::print;
use crate::sumi::Failure;
use crate::workload::program::{Language, Toolchain, shell_word};

#[derive(Args)]
#[command(disable_help_flag = true)]
pub struct Compile {
    /// The compiler's. `-show` prints the command instead of running it, and `--mpi-home` prints a
    /// folder that holds bin/mpicc, bin/mpicxx and bin/mpiexec
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, required = true)]
    arguments: Vec<OsString>,
}

impl Compile {
    pub fn run(self, language: Language) -> Result<ExitCode, Failure> {
        let toolchain = Toolchain::new(language)?;
        if self.arguments == ["--mpi-home"] {
            return print(format!("{}\n", toolchain.home.display()));
        }
        let (shows, arguments): (Vec<_>, Vec<_>) =
            self.arguments.into_iter().partition(|word| word == "-show");
        let command = toolchain.command(&arguments)?;
        if shows.is_empty() {
            return Err(toolchain.execute(command).into());
        }
        print([command.get_program()].into_iter().chain(command.get_args()).map(shell_word).join(" ") + "\n")
    }
}
