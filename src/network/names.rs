//! What users call the parts of a machine.

use super::{FabricKind, LinkId, Machine, Vertex};

/// Of `node3`, also as `Node-03`.
pub(super) fn node_number(name: &str) -> Option<u32> {
    name.to_ascii_lowercase().strip_prefix("node")?.trim_start_matches(['-', '_', ' ']).parse().ok()
}

impl Machine {
    /// Such as `node3`, `node3.nic1`, `node3.gpu0`, `leaf2` or `group1.router4`.
    pub fn vertex_name(&self, vertex: Vertex) -> String {
        let (seat, hub) = match self.fabric() {
            Some(FabricKind::Nvswitch | FabricKind::CubeMesh | FabricKind::FullMesh) => ("gpu", "nvswitch"),
            Some(FabricKind::SharedMemory) | None => ("core", "memory"),
        };
        match vertex {
            Vertex::Seat(index) => {
                format!("node{}.{seat}{}", index / self.node.slots, index % self.node.slots)
            }
            Vertex::Hub(node) => format!("node{node}.{hub}"),
            Vertex::Nic(port) => match self.interconnect.nic_at(port) {
                (node, _) if self.node.nics == 1 => format!("node{node}"),
                (node, nic) => format!("node{node}.nic{nic}"),
            },
            Vertex::Switch(switch) => self.interconnect.topology.shape().switch_name(switch),
        }
    }

    /// Such as `leaf2 to spine0`. Parallel cables share a name.
    pub fn link_name(&self, id: LinkId) -> String {
        let link = self.link(id);
        match (link.from, link.to) {
            (Vertex::Hub(node), Vertex::Hub(_)) => format!("node{node}.{}", link.class),
            (from, to) => format!("{} to {}", self.vertex_name(from), self.vertex_name(to)),
        }
    }
}
