//! The algorithms and their selection, against what MPI defines and what real libraries send.

mod case;
#[path = "../common/mod.rs"]
pub mod common;
mod every_entry;
mod known_answers;
mod real;
mod selection;

use std::sync::Arc;

use collsim::mpi_api::Setup;
use collsim::network::{Machine, MachineConfig, MachineSpec, ModelKind, Placement};
use serde_json::{Value, json};

/// Nodes on one switch. Between nodes n bytes take 1 µs + n ns.
#[derive(Clone, Debug)]
struct Cluster {
    ranks: u32,
    per_node: u32,
    placement: Placement,
    /// More keys of `machine`.
    costs: Value,
}

impl Cluster {
    fn flat(ranks: u32) -> Self {
        Self { ranks, per_node: 1, placement: Placement::InOrder, costs: json!({}) }
    }

    /// `mpi` is that section of a config.
    fn setup(&self, mpi: Value) -> Setup {
        let mut machine = json!({
            "topology": { "kind": "star", "nodes": self.ranks.div_ceil(self.per_node) },
            "link": { "bandwidth": "1 GB/s", "latency": "500 ns" },
            "node": { "ranks": self.per_node, "fabric": { "kind": "nvswitch", "bandwidth": "10 GB/s", "latency": "50 ns" } },
        });
        for (key, value) in self.costs.as_object().unwrap() {
            collsim::input::key_path::set(&mut machine, key, value.clone()).unwrap();
        }
        let machine: MachineConfig = collsim::input::decode(&machine).unwrap();
        let (ranks, placement) = (Some(self.ranks), self.placement.clone());
        let spec = MachineSpec { ranks, placement, model: ModelKind::Logp, ..machine.into() };
        Setup::new(Arc::new(Machine::new(spec).unwrap()), &collsim::input::decode(&mpi).unwrap(), true)
            .unwrap()
    }
}
