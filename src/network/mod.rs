//! Topologies, nodes, and the models that time transfers over them. Knows nothing of MPI.
//!
//! A [`Machine`] is what the config describes, and never changes. A [`Network`] is one run's
//! traffic on it.

mod allocation;
mod cables;
mod config;
mod describe;
mod divisor;
mod faults;
mod flow;
mod gpu;
mod interconnect;
mod lanes;
mod link;
mod logp;
mod machine;
mod model;
mod names;
mod node;
mod packet;
mod placement;
mod protocols;
mod routes;
mod routing;
mod seat_file;
mod topology;
mod traffic;
mod usage;

pub use allocation::{Allocation, NodeRange};
pub use config::{MachineConfig, MachineSpec};
pub use describe::{CableGroup, CableRow, Description};
pub use flow::FlowConfig;
pub use gpu::{ChannelCosts, Generation, Gpu, HostCpu, ProxyCosts};
pub use link::{Hop, Link, LinkId, Vertex};
pub use machine::{HostCosts, Machine};
pub use model::{Endpoint, ModelKind, Notice, Transfer};
pub use node::FabricKind;
pub use packet::PacketConfig;
pub use placement::{Placement, Seat};
pub use protocols::MessageCosts;
pub use routing::{Path, Routing};
pub use traffic::Network;
pub use usage::LinkUsage;

pub type Rank = u32;
pub(crate) use topology::MOST_PARTS;
