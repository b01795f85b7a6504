//! The links between the seats of one node.

use schemars::JsonSchema;
use serde::Deserialize;

use super::cube_mesh::{self, CubeMesh};
use super::sockets::{Sockets, SocketsConfig};
use crate::engine::{Rate, Time};
use crate::input::{Bytes, InputError};
use crate::network::config::ZeroCosts;
use crate::network::link::LinkClass;
use crate::network::protocols::ProtocolsConfig;
use crate::network::{Hop, Link, LinkId, Vertex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FabricKind {
    /// Each rank writes to and reads from the node's memory.
    SharedMemory,
    /// Each GPU has a link to and a link from one switch.
    Nvswitch,
    /// The NVLinks of a DGX-1 with eight V100 GPUs.
    CubeMesh,
    /// Up to eight GPUs, each two joined directly by links of `bandwidth` in all.
    FullMesh,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::network) struct FabricConfig {
    kind: FabricKind,
    /// Each way: of one rank, or in a cube mesh of one NVLink.
    bandwidth: Rate,
    /// From one rank to another, or in a cube mesh to a neighbour.
    latency: Option<Time>,
    /// Into one rank, if that differs: its core does the copying. Not for a cube mesh.
    receive_bandwidth: Option<Rate>,
    /// Of a message within a node. By default the NIC's.
    pub overhead: Option<Time>,
    /// Of a message within a node. By default the NIC's.
    pub eager_limit: Option<Bytes>,
    /// Of a message within a node.
    #[serde(default)]
    pub protocols: ProtocolsConfig,
}

/// Where a path inside a node starts or ends.
#[derive(Clone, Copy)]
pub enum Stop {
    Slot(u32),
    Hub,
}

#[derive(Debug)]
pub struct Fabric {
    pub kind: FabricKind,
    slots: u32,
    wiring: Wiring,
    /// Their links follow the hub's.
    pub sockets: Option<Sockets>,
}

#[derive(Debug)]
enum Wiring {
    /// Links `0..slots` lead to the hub, and the next `slots` from it.
    Hub { inward: LinkClass, outward: LinkClass },
    /// A class for single NVLinks and one for pairs.
    Mesh { mesh: CubeMesh, classes: [LinkClass; 2] },
}

impl Fabric {
    pub(super) fn new(
        config: &FabricConfig,
        sockets: Option<&SocketsConfig>,
        slots: u32,
        zeros: &mut ZeroCosts,
    ) -> Result<Self, InputError> {
        let FabricConfig { kind, bandwidth, .. } = *config;
        let latency = zeros.time("machine.node.fabric.latency", config.latency);
        let name = if kind == FabricKind::SharedMemory { "memory" } else { "nvlink" };
        let class = |bandwidth, latency| LinkClass { name: name.to_owned(), bandwidth, latency };
        let wiring = match kind {
            FabricKind::SharedMemory | FabricKind::Nvswitch => {
                let half = Time(latency.0 / 2);
                Wiring::Hub {
                    inward: class(bandwidth, half),
                    outward: class(config.receive_bandwidth.unwrap_or(bandwidth), latency - half),
                }
            }
            FabricKind::CubeMesh if slots == cube_mesh::GPUS => {
                let doubled = Rate::bytes_per_sec(2.0 * bandwidth.as_bytes_per_sec());
                Wiring::Mesh {
                    mesh: CubeMesh::new(),
                    classes: [class(bandwidth, latency), class(doubled, latency)],
                }
            }
            FabricKind::FullMesh if slots <= cube_mesh::GPUS => Wiring::Mesh {
                mesh: CubeMesh::full(slots),
                classes: [0; 2].map(|_| class(bandwidth, latency)),
            },
            FabricKind::FullMesh => {
                let problem = format!("a full mesh joins at most 8 GPUs, not {slots}");
                return Err(InputError::new(problem, "write `kind: nvswitch`").at_key("machine.node.ranks"));
            }
            FabricKind::CubeMesh => {
                let problem = format!("a cube mesh joins 8 GPUs, not {slots}");
                let remedy = "write `ranks: 8` under `machine.node`; the top-level `ranks` may use fewer";
                return Err(InputError::new(problem, remedy).at_key("machine.node.ranks"));
            }
        };
        if sockets.is_some() && kind != FabricKind::SharedMemory {
            let problem = format!("a `{kind}` fabric does not pass through the sockets");
            let remedy = "remove `sockets`, or write `kind: shared-memory`";
            return Err(InputError::new(problem, remedy).at_key("machine.node.sockets"));
        }
        Ok(Self {
            sockets: sockets.map(|config| Sockets::new(config, slots, zeros)).transpose()?,
            kind,
            slots,
            wiring,
        })
    }

    pub fn links(&self) -> u32 {
        match &self.wiring {
            Wiring::Hub { .. } => {
                (self.slots.saturating_mul(2)).saturating_add(self.sockets.as_ref().map_or(0, Sockets::links))
            }
            Wiring::Mesh { mesh, .. } => mesh.links(),
        }
    }

    /// `first` is the id of the node's first link.
    #[inline(always)]
    pub fn walk(&self, first: LinkId, from: Stop, to: Stop, visit: &mut impl FnMut(Hop)) {
        match &self.wiring {
            Wiring::Hub { inward, outward } => {
                if let Stop::Slot(slot) = from {
                    visit(inward.hop(first + slot, Time::ZERO));
                }
                if let (Some(sockets), Stop::Slot(from), Stop::Slot(to)) = (&self.sockets, from, to) {
                    sockets.walk(first + 2 * self.slots, from, to, visit);
                }
                if let Stop::Slot(slot) = to {
                    visit(outward.hop(first + self.slots + slot, Time::ZERO));
                }
            }
            Wiring::Mesh { mesh, classes } => {
                let (Stop::Slot(from), Stop::Slot(to)) = (from, to) else {
                    unreachable!("a cube mesh has no switch to send to");
                };
                for &link in mesh.route(from, to) {
                    visit(classes[mesh.width(link) as usize - 1].hop(first + link, Time::ZERO));
                }
            }
        }
    }

    /// The link with this number inside `node`.
    pub fn link(&self, node: u32, index: u32) -> Link<'_> {
        if let (Some(sockets), Some(index)) = (&self.sockets, index.checked_sub(2 * self.slots)) {
            return sockets.link(node, index);
        }
        let seat = |slot| Vertex::Seat(node * self.slots + slot);
        match &self.wiring {
            Wiring::Hub { inward, outward } => match index.checked_sub(self.slots) {
                None => inward.link(seat(index), Vertex::Hub(node), Time::ZERO),
                Some(slot) => outward.link(Vertex::Hub(node), seat(slot), Time::ZERO),
            },
            Wiring::Mesh { mesh, classes } => {
                let (from, to) = mesh.ends(index);
                classes[mesh.width(index) as usize - 1].link(seat(from), seat(to), Time::ZERO)
            }
        }
    }

    /// How many NVLinks of a cube mesh join two slots directly.
    pub fn direct_links(&self, from: u32, to: u32) -> u32 {
        match &self.wiring {
            Wiring::Mesh { mesh, .. } => match mesh.route(from, to) {
                &[link] => mesh.width(link),
                _ => 0,
            },
            Wiring::Hub { .. } => 0,
        }
    }
}
