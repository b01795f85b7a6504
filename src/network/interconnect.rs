//! The network between NICs: a topology whose links have ids, bandwidths and latencies.

use std::iter;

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
    rail_length: u32,
    pub ports: u32,
    port_class: LinkClass,
    wire_classes: Vec<LinkClass>,
    switch_latency: Time,
    /// Whether a wire that leads to one port only is never more crowded than that port's link.
    ports_shield_wires: bool,
}

impl Interconnect {
    pub fn new(config: &MachineConfig, demand: Demand, zeros: &mut ZeroCosts) -> Result<Self, InputError> {
        let topology = config.topology.resolve(demand)?;
        let routing = config.topology.routing()?;
        let shape = topology.shape();
        let names: Vec<String> = iter::once("node".to_owned()).chain(shape.classes()).collect();
        let mut wire_classes = config.link.resolve(&names, zeros)?;
        let port_class = wire_classes.remove(0);
        let (nodes, rail_length) = (shape.nodes(), shape.rail_length());
        Ok(Self {
            routing,
            nodes,
            nics: demand.nics,
            rail_length,
            ports: nodes.next_multiple_of(rail_length) * demand.nics,
            switch_latency: zeros.time("machine.switch.latency", config.switch.latency),
            ports_shield_wires: routing == Routing::DestinationModK
                && wire_classes.iter().all(|class| class.bandwidth >= port_class.bandwidth),
            port_class,
            wire_classes,
            topology,
        })
    }

    pub fn links(&self) -> u32 {
        2 * self.ports + self.topology.shape().wires()
    }

    pub fn port_of(&self, node: u32, nic: u32) -> u32 {
        (node / self.rail_length * self.nics + nic) * self.rail_length + node % self.rail_length
    }

    /// The node, and the NIC in it.
    pub fn nic_at(&self, port: u32) -> (u32, u32) {
        let rail = port / self.rail_length;
        (rail / self.nics * self.rail_length + port % self.rail_length, rail % self.nics)
    }

    #[inline(always)]
    pub fn walk(&self, from: u32, to: u32, path: Path, visit: &mut impl FnMut(Hop)) {
        visit(self.port_class.hop(from, self.switch_latency));
        self.topology.walk(from, to, path, |step| visit(self.hop(step)));
        visit(self.port_class.hop(self.ports + to, Time::ZERO));
    }

    #[inline(always)]
    fn hop(&self, step: Step) -> Hop {
        let class = &self.wire_classes[step.class as usize];
        let mut hop = class.hop(2 * self.ports + step.wire, self.switch_latency);
        hop.can_limit &= !(step.one_destination && self.ports_shield_wires);
        hop
    }

    pub fn link(&self, id: LinkId) -> Link<'_> {
        let shape = self.topology.shape();
        if let Some(index) = id.checked_sub(2 * self.ports) {
            let wire = shape.wire(index);
            let class = &self.wire_classes[wire.class as usize];
            return class.link(Vertex::Switch(wire.from), Vertex::Switch(wire.to), self.switch_latency);
        }
        let port = id % self.ports;
        let (nic, switch) = (Vertex::Nic(port), Vertex::Switch(shape.switch_of(port)));
        if id < self.ports {
            self.port_class.link(nic, switch, self.switch_latency)
        } else {
            self.port_class.link(switch, nic, Time::ZERO)
        }
    }
}
