//! The Rust mock MPI, against times worked out by hand and results that MPI defines.

mod collectives;
mod failures;
mod null_buffers;
mod point_to_point;
mod skeletons;
mod timing;

use std::sync::Arc;

use collsim::engine::Time;
use collsim::mpi_api::{self, Comm, Outcome, Setup};
use collsim::network::{Machine, MachineConfig, MachineSpec, ModelKind};
use collsim::sumi::Failure;

/// `machine` and `mpi` are those sections of a config.
fn setup(machine: &str, mpi: &str, model: ModelKind) -> Setup {
    let machine: MachineConfig = serde_yaml::from_str(machine).unwrap();
    let machine = Machine::new(MachineSpec { model, ..machine.into() }).unwrap();
    Setup::new(Arc::new(machine), &serde_yaml::from_str(mpi).unwrap(), true).unwrap()
}

/// Two 500 ns links between any two ranks, at 1 B/ns: n bytes take 1 µs + n ns.
fn star(ranks: u32, nic: &str, mpi: &str) -> Setup {
    let link = "link: { bandwidth: 1 GB/s, latency: 500 ns }";
    setup(
        &format!("{{ topology: {{ kind: star, nodes: {ranks} }}, {link}, nic: {nic} }}"),
        mpi,
        ModelKind::Flow,
    )
}

fn plain_star(ranks: u32) -> Setup {
    star(ranks, "{}", "{}")
}

fn try_run(setup: &Setup, program: impl AsyncFn(Comm) + Copy + 'static) -> Result<Outcome, Failure> {
    mpi_api::run(setup, None, |world| Box::pin(async move { program(world.into()).await }))
}

fn run(setup: &Setup, program: impl AsyncFn(Comm) + Copy + 'static) -> Outcome {
    try_run(setup, program).unwrap()
}

fn nanos<const N: usize>(times: [u64; N]) -> [Time; N] {
    times.map(Time::nanos)
}
