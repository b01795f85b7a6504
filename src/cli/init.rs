//! `collsim init`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::terminal::{print, remark};
use crate::input::{InputError, write_file};
use crate::sumi::Failure;

const STARTER: &str = include_str!("../../configs/starter.yaml");

/// Write a commented config to start from
#[derive(Args)]
#[command(after_help = "Example:\n  collsim init machine.yaml")]
pub struct Init {
    /// Where to write it; never over a file that exists [default: standard output]
    file: Option<PathBuf>,
}

impl Init {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let Some(file) = self.file else {
            return print(STARTER);
        };
        if file.symlink_metadata().is_ok() {
            return Err(InputError::new("the file exists", "name another, or remove it first")
                .in_file(&file)
                .into());
        }
        write_file(&file, STARTER)?;
        remark(format_args!("wrote {0}; now run `collsim simulate {0}`", file.display()));
        Ok(ExitCode::SUCCESS)
    }
}
