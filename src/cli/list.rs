//! `collsim list`: what can be named in a config.

use std::process::ExitCode;

use clap::Subcommand;
use itertools::Itertools;
use strum::IntoEnumIterator;

use super::terminal::print;
use crate::input::{InputError, decode};
use crate::report::{Align, Columns};
use crate::simulation::{About, Preset};
use crate::sumi::algorithms::Algorithm;
use crate::sumi::{Failure, Library, Native, Op};

const LEGEND: &str = "\
Costs are for p ranks, with α the time per message, β per byte sent and γ per byte reduced.
n is the vector's length, b a block's and s a segment's; k is the radix, fanout, batch or window.
";

/// Print what a config can name
#[derive(Subcommand)]
#[command(after_help = "Example:\n  collsim list algorithms allreduce")]
pub enum List {
    /// Each algorithm, with its parameters, restrictions, cost and the libraries' names for it
    Algorithms {
        /// Only those of this op, such as allreduce
        #[arg(value_parser = |text: &str| decode::<Op>(&text.into()))]
        op: Option<Op>,
    },
    /// Each built-in machine, and the range over which it was compared with measurements
    Presets,
}

impl List {
    pub fn run(self) -> Result<ExitCode, Failure> {
        match self {
            Self::Algorithms { op } => {
                let ops = Op::iter().filter(|&other| op.is_none_or(|op| op == other));
                print(format!("{}\n{LEGEND}", ops.map(algorithms).join("\n")))
            }
            Self::Presets => print(presets()?.to_string()),
        }
    }
}

fn presets() -> Result<Columns, InputError> {
    let mut table =
        Columns::new(["preset", "nodes checked", "sizes checked", "machine"].map(|name| (name, Align::Left)));
    for preset in Preset::ALL {
        let About { summary, checked, .. } = preset.about()?;
        let nodes = checked.nodes.map(|nodes| nodes.iter().dedup().join(" to "));
        let sizes = checked.sizes.map(|sizes| sizes.iter().join(" to "));
        table.push([preset.name.to_owned(), nodes.unwrap_or_default(), sizes.unwrap_or_default(), summary]);
    }
    Ok(table)
}

fn algorithms(op: Op) -> String {
    let entries = Algorithm::serving(op).map(|algorithm| {
        let own = [("cost", Some(algorithm.cost)), ("needs", algorithm.needs)]
            .into_iter()
            .filter_map(|(label, text)| Some((label.to_owned(), text?.to_owned())));
        let parameters = (algorithm.parameters.iter()).map(|parameter| {
            (parameter.name.to_owned(), format!("{} [{}]", parameter.about, parameter.range()))
        });
        let natives = Library::iter().flat_map(|library| {
            let natives = library.natives(op).filter(|native| native.choice.name() == algorithm.name);
            natives.map(move |native| (library.to_string(), native_name(&native)))
        });
        let lines =
            own.chain(parameters).chain(natives).map(|(label, text)| format!("    {label:<11} {text}\n"));
        format!("  {}: {}\n{}", algorithm.name, algorithm.about, lines.format(""))
    });
    format!("{op}\n{}", entries.format(""))
}

fn native_name(native: &Native) -> String {
    let number = native.number.map(|number| format!(" or {number}"));
    let choice = Some(native.choice.to_string()).filter(|choice| choice != native.choice.name());
    let fallbacks = native.fallbacks.iter().map(|(when, to)| format!("; `{to}` if {when}"));
    let (number, choice) =
        (number.unwrap_or_default(), choice.map(|choice| format!(" = {choice}")).unwrap_or_default());
    format!("`{}`{number}{choice}{}", native.name, fallbacks.format(""))
}
