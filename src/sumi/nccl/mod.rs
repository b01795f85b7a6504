//! NCCL: kernels whose channels pass slots of data round rings, along trees and through NVSwitches.

mod choice;
mod config;
mod connection;
mod cycles;
mod early_ring;
mod graph;
mod group;
mod kernel;
mod lone_send;
mod nvls;
mod pairs;
mod protocol;
mod ring;
mod tree;
mod tuning;
mod wiring;
mod worker;

pub(crate) use choice::choose;
pub use config::NcclConfig;
pub(crate) use config::Settings;
pub(crate) use kernel::Queues;
pub(crate) use lone_send::launch_send;

use self::config::{MOST_CHANNELS, Pattern};
use self::protocol::Protocol;
use self::ring::{Release, Ring};
use super::algorithms::{Algorithm, Parameter};
use super::{Call, Data, Op, Team};
use crate::algorithm;

const CHANNELS: Parameter = Parameter::count(
    "channels",
    1,
    MOST_CHANNELS,
    "workers that each take a share; by default as NCCL chooses",
)
.tries(&[1, 4]);
const PROTOCOL: Parameter = Parameter::word::<Protocol>("protocol", "by default as NCCL chooses");

/// The first entries are in the order of [`Pattern`].
pub(crate) static TABLE: &[Algorithm] = &[
    algorithm! {
        Allreduce: "nccl-tree" => tree::tree(protocol, channels), protocol = PROTOCOL, channels = CHANNELS;
        about: "NCCL's double binary tree over the nodes, with a chain in each, pipelined",
        cost: "2 (log nodes + ranks per node)(α + sβ) + 2 nβ",
        needs: Some("commutative"),
        settle: Some(|team, call, choice| choice::settle(Pattern::Tree, team, call, choice)),
    },
    algorithm! {
        Allreduce | Allgather | Allgatherv | ReduceScatter | ReduceScatterBlock | Bcast | Reduce:
        "nccl-ring" => ring::ring(Ring::new(release, protocol, channels, buffer, slot)),
        protocol = PROTOCOL,
        channels = CHANNELS,
        buffer = Parameter::size("buffer", 256, "of each connection; by default NCCL's for the protocol"),
        slot = Parameter::size("slot", 128, "what one credit pays for; by default NCCL's part of the buffer"),
        release = Parameter::word::<Release>("release", "early (2.3) is the default for reduce-scatter outside NCCL");
        about: "NCCL's rings, pipelined through buffers of slots with credits",
        cost: "(p-1)(α + bβ); twice that for allreduce",
        needs: Some("commutative"),
        settle: Some(choice::settle_ring),
    },
    algorithm! {
        Allreduce | Allgather | ReduceScatter | ReduceScatterBlock: "nccl-nvls" => nvls::nvls(channels), channels = CHANNELS;
        about: "one node's NVSwitch reduces and multicasts",
        cost: "2α + (1 + 1/p) nβ",
        needs: Some("commutative"),
        settle: Some(|team, call, choice| choice::settle(Pattern::Nvls, team, call, choice)),
    },
    algorithm! {
        Allreduce: "nccl-nvls-tree" => nvls::nvls(channels), channels = CHANNELS;
        about: "NVLS in each node, and a double binary tree along each rail",
        cost: "2 log nodes (α + sβ) + 2 nβ / rails",
        needs: Some("commutative"),
        settle: Some(|team, call, choice| choice::settle(Pattern::NvlsTree, team, call, choice)),
    },
    algorithm! {
        Alltoall | Alltoallv | Alltoallw | Gather | Gatherv | Scatter | Scatterv: "nccl-sendrecv" => group::group();
        about: "one group of NCCL sends and receives, in rounds spread over channels",
        cost: "α + (p-1) bβ",
    },
    algorithm! {
        Barrier: "nccl-allreduce" => barrier();
        about: "an allreduce of one element, as frameworks make up for NCCL's lack of a barrier",
        cost: "that allreduce's",
    },
];

async fn barrier(team: &Team, _: &Call, data: Data) -> Data {
    team.run(&Call { element: 4, ..Call::uniform(Op::Allreduce, team.size(), 4) }, Data::sized(4)).await;
    data
}
