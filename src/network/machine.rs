//! The resolved machine, with its ranks placed.

use std::sync::OnceLock;

use super::config::{ZeroCosts, at_least_one};
use super::faults::{LinkFaults, RankFaults};
use super::interconnect::Interconnect;
use super::node::Node;
use super::placement::Room;
use super::protocols::{MessageCosts, Protocols};
use super::topology::{Demand, MOST_PARTS, SwitchGraph, product_within};
use super::{FabricKind, Link, LinkId, MachineSpec, ModelKind, Placement, Rank, Routing, Seat};
use crate::engine::{Rate, Time};
use crate::input::InputError;

const DEFAULT_EAGER_LIMIT: u64 = 64 << 10;

/// What sending, receiving and local work cost a rank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HostCosts {
    pub overhead: Time,
    pub eager_limit: u64,
    pub copy: Rate,
    pub reduce: Rate,
    pub block_overhead: Time,
    pub collective_overhead: Time,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Home {
    pub seat: Seat,
    pub port: u32,
}

/// Link ids run through the interconnect's links, and then node by node through the fabrics'.
#[derive(Debug)]
pub struct Machine {
    spec: MachineSpec,
    pub(super) interconnect: Interconnect,
    pub(super) node: Node,
    pub(super) first_node_link: LinkId,
    pub(super) link_faults: LinkFaults,
    pub(super) rank_faults: Option<RankFaults>,
    /// The switches and live wires, if a route has had to be searched for.
    pub(super) live_graph: OnceLock<SwitchGraph>,
    homes: Vec<Home>,
    host: HostCosts,
    protocols: Option<Protocols>,
    gap: Time,
    zero_costs: ZeroCosts,
}

impl Machine {
    pub fn new(spec: MachineSpec) -> Result<Self, InputError> {
        let mut machine = Self::empty_and_sound(spec)?;
        let (spec, room) = (&machine.spec, Room { nodes: machine.nodes(), slots: machine.slots_per_node() });
        let seats = match (&spec.placement, spec.ranks) {
            (Placement::File(path), None) => room.read(path, None)?,
            (placement, ranks) => placement.seats(rank_count(ranks, room)?, room, spec.seed)?,
        };
        machine.link_faults = LinkFaults::new(&machine)?;
        let home = |seat: Seat| Home { seat, port: machine.live_port(seat.node, seat.slot) };
        machine.homes = seats.into_iter().map(home).collect();
        machine.rank_faults = RankFaults::new(&machine)?;
        machine.check_connected()?;
        Ok(machine)
    }

    fn empty_and_sound(spec: MachineSpec) -> Result<Self, InputError> {
        spec.flow.check()?;
        spec.packet.check()?;
        spec.machine.gpu.check()?;
        let config = &spec.machine;
        let mut zeros = ZeroCosts::default();
        let node = Node::new(&config.node, &mut zeros)?;
        let asked = spec.ranks.map(|ranks| at_least_one("ranks", ranks)).transpose()?;
        let demand = Demand {
            nics: node.nics,
            slots: node.slots,
            nodes: asked.map(|ranks| spec.placement.nodes_for(ranks, node.slots)),
        };
        let interconnect = Interconnect::new(config, demand, &mut zeros)?;
        check_routing(interconnect.routing, spec.model)?;
        let host = HostCosts {
            overhead: zeros.time("machine.nic.overhead", config.nic.overhead),
            eager_limit: config.nic.eager_limit.map_or(DEFAULT_EAGER_LIMIT, |limit| limit.0),
            copy: zeros.rate("machine.node.copy", config.node.copy),
            reduce: zeros.rate("machine.node.reduce", config.node.reduce),
            block_overhead: config.node.block_overhead.unwrap_or_default(),
            collective_overhead: config.node.collective_overhead.unwrap_or_default(),
        };
        product_within(MOST_PARTS, "ranks", [interconnect.nodes, node.slots])?;
        Ok(Self {
            homes: Vec::new(),
            link_faults: LinkFaults::default(),
            rank_faults: None,
            live_graph: OnceLock::new(),
            protocols: Protocols::new(&host, &config.nic.protocols, &config.node),
            host,
            gap: zeros.time("machine.nic.gap", config.nic.gap),
            zero_costs: zeros,
            first_node_link: interconnect.links(),
            interconnect,
            node,
            spec,
        })
    }

    /// What the machine was made from.
    pub fn spec(&self) -> &MachineSpec {
        &self.spec
    }

    #[inline]
    pub fn gpu(&self) -> &super::Gpu {
        &self.spec.machine.gpu
    }

    pub fn model(&self) -> ModelKind {
        self.spec.model
    }

    pub fn seed(&self) -> u64 {
        self.spec.seed
    }

    pub fn routing(&self) -> Routing {
        self.interconnect.routing
    }

    #[inline]
    pub fn host(&self) -> &HostCosts {
        &self.host
    }

    /// What a message between two ranks costs them; `None` if it is only [`Self::host`]'s overhead.
    #[inline(always)]
    pub fn message_costs(&self, from: Rank, to: Rank) -> Option<&MessageCosts> {
        Some(self.costs_between(self.protocols.as_ref()?, from, to))
    }

    #[inline(never)]
    fn costs_between<'a>(&self, protocols: &'a Protocols, from: Rank, to: Rank) -> &'a MessageCosts {
        let (from, to) = (self.seat_of(from), self.seat_of(to));
        if from.node != to.node {
            &protocols.between_nodes
        } else if self.node.socket_of(from.slot) == self.node.socket_of(to.slot) {
            &protocols.within_socket
        } else {
            &protocols.between_sockets
        }
    }

    /// The least time between the starts of two messages that leave one NIC.
    #[inline]
    pub fn gap(&self) -> Time {
        self.gap
    }

    /// How it differs from what was asked for.
    pub fn note(&self) -> Option<&str> {
        self.interconnect.topology.shape().note()
    }

    /// The keys of the costs that the config does not name.
    pub fn zero_costs(&self) -> &[&'static str] {
        &self.zero_costs.0
    }

    #[inline]
    pub fn ranks(&self) -> u32 {
        self.homes.len() as u32
    }

    /// Those without ranks too.
    pub fn nodes(&self) -> u32 {
        self.interconnect.nodes
    }

    /// How many ranks a node can hold.
    pub fn slots_per_node(&self) -> u32 {
        self.node.slots
    }

    pub fn nics_per_node(&self) -> u32 {
        self.node.nics
    }

    pub fn fabric(&self) -> Option<FabricKind> {
        self.node.fabric.as_ref().map(|fabric| fabric.kind)
    }

    #[inline]
    pub fn seat_of(&self, rank: Rank) -> Seat {
        self.homes[rank as usize].seat
    }

    #[inline]
    pub fn node_of(&self, rank: Rank) -> u32 {
        self.seat_of(rank).node
    }

    /// Which of its node's NICs the rank uses.
    pub fn rail_of(&self, rank: Rank) -> u32 {
        self.interconnect.nic_at(self.homes[rank as usize].port).1
    }

    /// How many NVLinks of a cube mesh join two ranks directly; 0 on any other fabric.
    pub fn nvlinks_between(&self, one: Rank, other: Rank) -> u32 {
        let (one, other) = (self.seat_of(one), self.seat_of(other));
        match &self.node.fabric {
            Some(fabric) if one.node == other.node => fabric.direct_links(one.slot, other.slot),
            _ => 0,
        }
    }

    pub(super) fn ports(&self) -> u32 {
        self.interconnect.ports
    }

    #[inline]
    pub(super) fn home(&self, rank: Rank) -> Home {
        self.homes[rank as usize]
    }

    /// When a rank ends work that would take `work` on a machine without stragglers or noise.
    #[inline]
    pub fn work_ends(&self, rank: Rank, start: Time, work: Time) -> Time {
        match &self.rank_faults {
            None => start + work,
            Some(faults) => faults.work_ends(rank, start, work),
        }
    }

    /// The ranks whose NIC has this port. Slow: for reports.
    pub fn ranks_at(&self, port: u32) -> Vec<Rank> {
        (0..self.ranks()).filter(|&rank| self.home(rank).port == port).collect()
    }

    pub fn link_count(&self) -> u32 {
        self.first_node_link + self.nodes() * self.node.links()
    }

    pub fn link(&self, id: LinkId) -> Link<'_> {
        let link = match (id.checked_sub(self.first_node_link), &self.node.fabric) {
            (Some(index), Some(fabric)) => fabric.link(index / fabric.links(), index % fabric.links()),
            _ => self.interconnect.link(id),
        };
        self.link_faults.degraded(id, link)
    }
}

fn rank_count(asked: Option<u32>, room: Room) -> Result<u32, InputError> {
    let seats = room.seats();
    match asked {
        Some(ranks) if ranks > seats => {
            let Room { nodes, slots } = room;
            let problem =
                format!("{ranks} ranks do not fit: the machine holds {seats} ({nodes} nodes of {slots})");
            let remedy =
                format!("write at most {seats}, or enlarge `machine.topology` or `machine.node.ranks`");
            Err(InputError::new(problem, remedy).at_key("ranks"))
        }
        _ => Ok(asked.unwrap_or(seats)),
    }
}

fn check_routing(routing: Routing, model: ModelKind) -> Result<(), InputError> {
    if routing == Routing::Sprayed && model == ModelKind::Flow {
        let problem = "`sprayed` routes each packet by itself, and `model: flow` has no packets";
        let remedy = "write `model: packet`, or route whole messages with `adaptive` or `ecmp`";
        return Err(InputError::new(problem, remedy).at_key("machine.topology.routing"));
    }
    Ok(())
}
