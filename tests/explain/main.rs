//! `--explain`, `--links` and `--report`.

#[path = "../common/mod.rs"]
pub mod common;
mod page;
mod parts;
mod properties;
mod verdicts;

use collsim::input::Document;
use collsim::report::Explainer;
use collsim::simulation::{Results, Simulation};
use serde_json::Value;

fn explained(config: &str) -> Results {
    let simulation = Document::parse(&common::repository("test.yaml"), config).and_then(Simulation::new);
    let simulation = simulation.unwrap_or_else(|error| panic!("{error}\n{config}"));
    let explainer = Box::new(Explainer::new(true, None, None).unwrap());
    simulation.record(vec![explainer], || {}).unwrap_or_else(|failure| panic!("{failure}\n{config}")).0
}

/// Of the first step.
fn explanation(config: &str) -> Value {
    explained(config).steps[0].details["explanation"].clone()
}

/// Compute, overhead, copy and reduce, latency, transfer and sharing, in picoseconds.
fn parts_of(explanation: &Value) -> [u64; 6] {
    ["compute_ps", "overhead_ps", "copy_and_reduce_ps", "latency_ps", "transfer_ps", "sharing_ps"]
        .map(|part| explanation["parts"][part].as_u64().unwrap())
}
