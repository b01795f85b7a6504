//! The network between NICs: a topology whose links have ids, bandwidths and latencies.

use super::config::{MachineConfig, ZeroCosts};
use super::link::LinkClass;
use super::topology::{Demand, Step, Topology};
use super::{Hop, Link, LinkId, Path, Routing, Vertex};
use crate::engine::Time;
use crate::input::InputError;

/// Link ids run through the links out of the ports, the links into them, and the topology's wires.
#[derive(Debug)]
pub(super) struct Interconnect {
    pub topology: Topology,
    pub routing: Routing,
    pub nodes: u32,
    nics: u32,
    /// How many of a node's NICs there are for each that a rank uses.
    nic_stride: u32,
    rail_length: u32,
    pub ports: u32,
    classes: Vec<LinkClass>,
    /// For each class, a hop into a switch that lacks only its link.
    hops: Vec<Hop>,
    switch_latency: Time,
    /// Whether a wire that leads to one port only is never more crowded than that port's link.
    ports_shield_wires: bool,
}

impl Interconnect {
    pub fn new(config: &MachineConfig, demand: Demand, zeros: &mut ZeroCosts) -> Result<Self, InputError> {
        let topology = config.topology.resolve(demand)?;
        let routing = config.topology.routing()?;
        let shape = topology.shape();
        let classes = config.link.resolve(&shape.classes(), zeros)?;
        let (nodes, rail_length) = (shape.nodes(), shape.rail_length());
        let switch_latency = zeros.time("machine.switch.latency", config.switch.latency);
        Ok(Self {
            routing,
            nodes,
            nics: demand.nics,
            nic_stride: (demand.nics / demand.slots).max(1),
            rail_length,
            ports: nodes.next_multiple_of(rail_length) * demand.nics,
            hops: classes.iter().map(|class| class.hop(0, switch_latency)).collect(),
            switch_latency,
            ports_shield_wires: routing == Routing::DestinationModK
                && classes.iter().all(|class| class.bandwidth >= classes[0].bandwidth),
            classes,
            topology,
        })
    }

    pub fn links(&self) -> u32 {
        self.wire_link(self.topology.shape().wires())
    }

    #[inline]
    pub fn link_into(&self, port: u32) -> LinkId {
        self.ports + port
    }

    #[inline]
    pub fn wire_link(&self, wire: u32) -> LinkId {
        2 * self.ports + wire
    }

    pub fn port_of(&self, node: u32, nic: u32) -> u32 {
        (node / self.rail_length * self.nics + nic) * self.rail_length + node % self.rail_length
    }

    /// The node, and the NIC in it.
    pub fn nic_at(&self, port: u32) -> (u32, u32) {
        let rail = port / self.rail_length;
        (rail / self.nics * self.rail_length + port % self.rail_length, rail % self.nics)
    }

    /// A port's number among those that ranks use. Counting idle NICs too would send all routes over a
    /// few of the cables.
    #[inline(always)]
    pub fn address(&self, port: u32) -> u32 {
        match self.nic_stride {
            1 => port,
            stride => port / self.rail_length / stride * self.rail_length + port % self.rail_length,
        }
    }

    #[inline(always)]
    pub fn walk(&self, from: u32, to: u32, path: Path, visit: &mut impl FnMut(Hop)) {
        visit(self.hop_out_of(from));
        self.topology.walk(
            from,
            to,
            self.address(to),
            path,
            #[inline(always)]
            |step| visit(self.hop(step)),
        );
        visit(self.hop_into(to));
    }

    #[inline(always)]
    pub fn hop_out_of(&self, port: u32) -> Hop {
        Hop { link: port, leaves_nic: true, ..self.hops[self.topology.port_class(port) as usize] }
    }

    #[inline(always)]
    pub fn hop_into(&self, port: u32) -> Hop {
        self.port_class(port).hop(self.link_into(port), Time::ZERO)
    }

    #[inline(always)]
    pub fn hop(&self, step: Step) -> Hop {
        let hop = self.hops[step.class as usize];
        let can_limit = hop.can_limit & !(step.one_destination & self.ports_shield_wires);
        Hop { link: self.wire_link(step.wire), can_limit, leaves_nic: false, ..hop }
    }

    #[inline(always)]
    fn port_class(&self, port: u32) -> &LinkClass {
        &self.classes[self.topology.port_class(port) as usize]
    }

    pub fn link(&self, id: LinkId) -> Link<'_> {
        let shape = self.topology.shape();
        if let Some(index) = id.checked_sub(self.wire_link(0)) {
            let wire = shape.wire(index);
            let class = &self.classes[wire.class as usize];
            return class.link(Vertex::Switch(wire.from), Vertex::Switch(wire.to), self.switch_latency);
        }
        let port = id % self.ports;
        let (nic, switch) = (Vertex::Nic(port), Vertex::Switch(shape.switch_of(port)));
        if id < self.ports {
            self.port_class(port).link(nic, switch, self.switch_latency)
        } else {
            self.port_class(port).link(switch, nic, Time::ZERO)
        }
    }
}
