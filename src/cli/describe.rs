//! `collsim describe`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::inputs::Settings;
use super::terminal::{print, print_json};
use crate::engine::{Rate, Time};
use crate::network::{CableRow, Description};
use crate::report::{Align, Columns};
use crate::simulation::Config;
use crate::sumi::{Failure, first_few};

const EXAMPLES: &str = "\
Examples:
  collsim describe machine.yaml
  collsim describe machine.yaml --set ranks=4096 --json
  collsim describe machine.yaml --cables";

/// Print the machine of a config: nodes, switches, cables, diameter and bisection
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Describe {
    /// A YAML file with a machine
    config: PathBuf,
    #[command(flatten)]
    settings: Settings,
    /// List every cable instead, by the names that `machine.faults` takes
    #[arg(long)]
    cables: bool,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Describe {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let document = self.settings.read(&self.config)?;
        let config = Config::load(&document)?;
        let machine = config.machine(config.ranks).map_err(|error| document.locate(error))?;
        match (self.cables, self.json) {
            (true, true) => print_json(&machine.cable_rows().collect::<Vec<_>>()),
            (true, false) => print(cable_table(machine.cable_rows())),
            (false, true) => print_json(&machine.describe()),
            (false, false) => {
                let description = machine.describe();
                print(format!("{}\n{}", overview(&description), class_table(&description)))
            }
        }
    }
}

fn rate(bytes_per_sec: Option<f64>) -> String {
    bytes_per_sec.map_or(Rate::UNLIMITED, Rate::bytes_per_sec).to_string()
}

fn overview(machine: &Description) -> Columns {
    let fabric = machine.fabric.as_ref().map(|kind| format!(", fabric: {kind}")).unwrap_or_default();
    let share = match (machine.bisection_bytes_per_sec, machine.half_injection_bytes_per_sec) {
        (Some(bisection), Some(full)) if full > 0.0 => format!(", {:.0}% of full", 100.0 * bisection / full),
        _ => String::new(),
    };
    let cables = |cables: &[[String; 2]]| {
        first_few(&cables.iter().map(|ends| ends.join(" - ")).collect::<Vec<_>>(), ", ")
    };
    let rows = [
        ("routing", machine.routing.clone()),
        ("nodes", machine.nodes.to_string()),
        ("each node", format!("ranks: {}, NICs: {}{fabric}", machine.ranks_per_node, machine.nics_per_node)),
        ("ranks", machine.ranks.to_string()),
        ("switches", machine.switches.to_string()),
        ("cables", machine.cables.to_string()),
        ("diameter", format!("{} links", machine.diameter)),
        ("bisection", format!("{} each way{share}", rate(machine.bisection_bytes_per_sec))),
        ("down", cables(&machine.down)),
        ("slow", cables(&machine.slow)),
        ("stragglers", first_few(&machine.stragglers, ", ")),
        ("taken as zero", machine.zero_costs.join(", ")),
    ];
    let mut table = Columns::new([("topology", Align::Left), (machine.topology.as_str(), Align::Left)]);
    for (label, value) in rows.into_iter().filter(|(_, value)| !value.is_empty()) {
        table.push([label.to_owned(), value]);
    }
    table
}

fn class_table(machine: &Description) -> Columns {
    let figures = ["cables", "bandwidth", "latency"].map(|title| (title, Align::Right));
    let mut table = Columns::new([("class", Align::Left)].into_iter().chain(figures));
    for group in &machine.link_classes {
        let latency = Time(group.latency_ps).to_string();
        table.push([group.class.clone(), group.cables.to_string(), rate(group.bytes_per_sec), latency]);
    }
    table
}

fn cable_table<'a>(cables: impl Iterator<Item = CableRow<'a>>) -> String {
    let names = ["from", "to", "class"].map(|title| (title, Align::Left));
    let figures = ["bandwidth", "latency", "state"].map(|title| (title, Align::Right));
    let mut table = Columns::new(names.into_iter().chain(figures));
    for CableRow { from, to, class, bytes_per_sec, latency_ps, down } in cables {
        let state = if down { "down" } else { "" };
        table.push([from, to, class.into(), rate(bytes_per_sec), Time(latency_ps).to_string(), state.into()]);
    }
    table.to_string()
}
