//! The inside of a node: its seats, its NICs and the fabric between the seats. All nodes are alike.

mod cube_mesh;
mod fabric;
mod sockets;

use schemars::JsonSchema;
use serde::Deserialize;

use super::config::{ZeroCosts, at_least_one};
use crate::engine::{Rate, Time};
use crate::input::InputError;
use fabric::FabricConfig;
pub use fabric::FabricKind;
pub(super) use fabric::{Fabric, Stop};
use sockets::{Sockets, SocketsConfig};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NodeConfig {
    /// How many ranks a node holds. 1 by default.
    ranks: Option<u32>,
    /// Each NIC has its own cable, and serves an equal run of the node's ranks. 1 by default.
    nics: Option<u32>,
    /// How fast a rank copies within its own memory.
    pub copy: Option<Rate>,
    /// How fast a rank combines two buffers.
    pub reduce: Option<Rate>,
    /// Added to a copy for each block that has to be picked out singly, as in Bruck's alltoall.
    pub block_overhead: Option<Time>,
    /// What a rank spends in a collective before its first message, to check and plan it.
    pub collective_overhead: Option<Time>,
    /// What joins the ranks of a node. Needed if there are several.
    pub fabric: Option<FabricConfig>,
    /// What the ranks of a `shared-memory` node share.
    pub sockets: Option<SocketsConfig>,
    /// Whether a message for another rail first crosses the fabric, and leaves by that rail's NIC.
    #[serde(default)]
    pxn: bool,
}

#[derive(Debug)]
pub(super) struct Node {
    pub slots: u32,
    pub nics: u32,
    pub fabric: Option<Fabric>,
    pub pxn: bool,
}

impl Node {
    pub fn new(config: &NodeConfig, zeros: &mut ZeroCosts) -> Result<Self, InputError> {
        let slots = at_least_one("machine.node.ranks", config.ranks.unwrap_or(1))?;
        let nics = at_least_one("machine.node.nics", config.nics.unwrap_or(1))?;
        let fabric = match &config.fabric {
            Some(fabric) => Some(Fabric::new(fabric, config.sockets.as_ref(), slots, zeros)?),
            None if slots == 1 => None,
            None => {
                let problem = format!("nothing joins the {slots} ranks of a node");
                let remedy = "add `fabric: { kind: shared-memory, bandwidth: 10 GB/s }` under `machine.node`";
                return Err(InputError::new(problem, remedy).at_key("machine.node.fabric"));
            }
        };
        Ok(Self { slots, nics, fabric, pxn: config.pxn })
    }

    pub fn nic_of(&self, slot: u32) -> u32 {
        let core = self.sockets().map_or(slot, |sockets| sockets.core_of(slot));
        (u64::from(core) * u64::from(self.nics) / u64::from(self.slots)) as u32
    }

    #[inline]
    fn sockets(&self) -> Option<&Sockets> {
        self.fabric.as_ref()?.sockets.as_ref()
    }

    #[inline]
    pub fn socket_of(&self, slot: u32) -> u32 {
        self.sockets().map_or(0, |sockets| sockets.of(slot))
    }

    /// How many links one node holds.
    pub fn links(&self) -> u32 {
        self.fabric.as_ref().map_or(0, Fabric::links)
    }
}
