//! The command line: arguments in, text and an exit status out.

mod accuracy;
mod calibrate;
mod check;
mod compile;
mod describe;
mod init;
mod inputs;
mod list;
mod outputs;
mod run;
mod simulate;
mod skeleton;
mod sweep;
mod terminal;
mod tune;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub use skeleton::skeleton;

use self::terminal::{conclude, print, print_json};
use crate::simulation::Config;
use crate::sumi::Failure;
use crate::workload::program::Language;

const EXAMPLES: &str = "\
Examples:
  collsim init machine.yaml                  write a commented config to start from
  collsim simulate machine.yaml              predict its steps
  collsim simulate machine.yaml --set ranks=4096 --plot times.svg
  collsim cc app.c -o app && collsim run -n 4096 --config machine.yaml ./app
  collsim sweep machine.yaml --out results   compare the designs in its `sweep` section

Exit status: 0 done, 1 a check failed, 2 bad input, 3 the simulated program failed.";

/// Predicts how long MPI and NCCL communication takes on a machine, and says why.
#[derive(Parser)]
#[command(name = "collsim", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Simulate(simulate::Simulate),
    /// Compile and link a C program, as mpicc does
    #[command(after_help = "Example:\n  collsim cc -O2 -o app app.c")]
    Cc(compile::Compile),
    /// Compile and link a C++ program, as mpicxx does
    #[command(name = "c++", after_help = "Example:\n  collsim c++ -O2 -o app app.cpp")]
    Cxx(compile::Compile),
    Run(run::Run),
    Check(check::Check),
    Sweep(sweep::Sweep),
    Tune(tune::Tune),
    #[command(hide = true)]
    SweepTask(sweep::SweepTask),
    #[command(hide = true)]
    SweepPoint(sweep::SweepPoint),
    Describe(describe::Describe),
    Calibrate(calibrate::Calibrate),
    Accuracy(accuracy::AccuracyCommand),
    Init(init::Init),
    #[command(subcommand, after_help = "Example:\n  collsim list algorithms allreduce")]
    List(list::List),
    /// Print the JSON Schema of config files, for editors
    #[command(after_help = "Example:\n  collsim schema > collsim.schema.json")]
    Schema,
    /// Print a script that completes commands and options in a shell
    #[command(after_help = "Example:\n  source <(collsim completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self) -> Result<ExitCode, Failure> {
        match self {
            Self::Simulate(command) => command.run(),
            Self::Cc(command) => command.run(Language::C),
            Self::Cxx(command) => command.run(Language::Cxx),
            Self::Run(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Tune(command) => command.run(),
            Self::SweepTask(command) => command.run(),
            Self::SweepPoint(command) => command.run(),
            Self::Describe(command) => command.run(),
            Self::Calibrate(command) => command.run(),
            Self::Accuracy(command) => command.run(),
            Self::Init(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Schema => print_json(&Config::schema()),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "collsim", &mut script);
                print(script)
            }
        }
    }
}

/// Scripts say `mpirun -np 4`, which clap would read as `-n p 4`. After the program's name, `-np` is its own.
fn accept_np(mut words: Vec<OsString>) -> Vec<OsString> {
    if let Some(place) = words.iter().position(|word| word == "-np")
        && words[1] == "run"
        && Arguments::try_parse_from(&words[..place]).is_err()
    {
        words[place] = "-n".into();
    }
    words
}

/// Runs the `collsim` program.
pub fn main() -> ExitCode {
    conclude(Arguments::parse_from(accept_np(std::env::args_os().collect())).command.run())
}
