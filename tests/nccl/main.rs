//! NCCL, the GPU presets, and the exchanges of UCC, SST and KaMPIng.

mod choices;
#[path = "../common/mod.rs"]
pub mod common;
mod exchanges;
mod invariants;
mod schedules;
mod timing;

use collsim::engine::Time;
use collsim::input::Document;
use collsim::mpi_api::Comm;
use collsim::simulation::{Results, Simulation};
use collsim::workload::Step;
use common::{Scratch, simulate};

/// A row of `--messages`.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
struct Message {
    start_ps: u64,
    end_ps: u64,
    source: u32,
    destination: u32,
    bytes: u64,
}

/// In the order in which they started.
fn messages(config: &str) -> Vec<Message> {
    let scratch = Scratch::with_config(config);
    scratch.collsim(&["simulate", "config.yaml", "--messages", "messages.csv"]).success();
    let mut rows = csv::Reader::from_path(scratch.path("messages.csv")).unwrap();
    let mut messages: Vec<Message> = rows.deserialize().map(Result::unwrap).collect();
    messages.sort_by_key(|message| message.start_ps);
    messages
}

fn sizes_between(messages: &[Message], source: u32, destination: u32) -> Vec<u64> {
    let between =
        messages.iter().filter(|message| (message.source, message.destination) == (source, destination));
    between.map(|message| message.bytes).collect()
}

/// Of a config with one step.
fn time(config: &str) -> Time {
    simulate(config).steps[0].time
}

/// Runs `main` in place of the config's workload.
fn skeleton<F: Future<Output = ()> + 'static>(
    config: &str,
    main: impl Fn(Comm) -> F + Send + Sync + 'static,
) -> Results {
    let document = Document::parse(&common::repository("test.yaml"), config).unwrap();
    Simulation::of_step(document, Step::skeleton("skeleton", main)).unwrap().run_on(1, || {}).unwrap()
}

/// One rank a node, on one switch: a message of n kB takes 2 + n µs.
fn star(ranks: u32, algorithms: &str, step: &str) -> String {
    format!(
        "machine: {{ topology: {{ kind: star }}, link: {{ bandwidth: 1 GB/s, latency: 1 us }} }}
ranks: {ranks}
mpi: {{ algorithms: {{ {algorithms} }} }}
workload: [{{ {step} }}]"
    )
}

fn preset(name: &str, ranks: u32, mpi: &str, step: &str) -> String {
    format!("machine: {{ preset: {name} }}\nranks: {ranks}\nmpi: {{ {mpi} }}\nworkload: [{{ {step} }}]\n")
}

fn example(name: &str) -> String {
    std::fs::read_to_string(common::repository(&format!("configs/systems/{name}.yaml"))).unwrap()
}
