//! The links between two endpoints, and what they add up to.

use smallvec::SmallVec;

use super::machine::Home;
use super::node::Stop;
use super::routing::mix;
use super::topology::{SwitchGraph, Topology};
use super::{Endpoint, Hop, LinkId, Machine, Path, Rank};
use crate::engine::{Rate, Time};
use crate::input::InputError;

/// How many of the topology's own paths are tried before a way round dead links is searched for.
const REDRAWS: u64 = 32;

type Hops = SmallVec<Hop, 12>;

impl Machine {
    /// Of the standard path when it is idle. It is all that a control message costs.
    #[inline]
    pub fn latency(&self, from: Rank, to: Rank) -> Time {
        let mut latency = Time::ZERO;
        self.walk(Endpoint::Rank(from), Endpoint::Rank(to), Path::Standard, |hop| latency += hop.latency);
        latency
    }

    /// Of the slowest link of the standard path.
    pub fn bandwidth(&self, from: Rank, to: Rank) -> Rate {
        let mut slowest = Rate::UNLIMITED;
        self.walk(Endpoint::Rank(from), Endpoint::Rank(to), Path::Standard, |hop| {
            slowest = slowest.min(hop.bandwidth)
        });
        slowest
    }

    /// No path is longer, even round dead links.
    pub(super) fn most_hops(&self) -> usize {
        const AT_THE_ENDS: usize = 16;
        let shape = self.interconnect.topology.shape();
        let between_switches = match self.interconnect.topology {
            Topology::Custom(_) => shape.switches(),
            _ if self.link_faults.any_down() => shape.switches(),
            _ => 2 * shape.diameter(),
        };
        between_switches as usize + AT_THE_ENDS
    }

    /// Visits the links of a path in order. There are none from a rank to itself.
    #[inline(always)]
    pub fn walk(&self, from: Endpoint, to: Endpoint, path: Path, mut visit: impl FnMut(Hop)) {
        if self.link_faults.is_empty() {
            self.walk_as_built(from, to, path, &mut visit);
        } else {
            for hop in self.live_hops(from, to, path) {
                visit(hop);
            }
        }
    }

    #[inline(always)]
    fn walk_as_built(&self, from: Endpoint, to: Endpoint, path: Path, visit: &mut impl FnMut(Hop)) {
        let (source, target) = (self.home(from.rank()), self.home(to.rank()));
        let stop = |end, home: Home| match end {
            Endpoint::Rank(_) => Stop::Slot(home.seat.slot),
            Endpoint::SwitchOf(_) => Stop::Hub,
        };
        if source.seat.node != target.seat.node {
            let port = self.walk_to_nic(source, target, visit);
            self.interconnect.walk(port, target.port, path, visit);
        } else if from != to {
            self.walk_inside(source.seat.node, stop(from, source), stop(to, target), visit);
        }
    }

    #[inline(always)]
    fn walk_inside(&self, node: u32, from: Stop, to: Stop, visit: &mut impl FnMut(Hop)) {
        if let Some(fabric) = &self.node.fabric {
            fabric.walk(self.first_node_link + node * fabric.links(), from, to, visit);
        }
    }

    /// Returns the port by which a message leaves its node.
    #[inline(always)]
    fn walk_to_nic(&self, source: Home, target: Home, visit: &mut impl FnMut(Hop)) -> u32 {
        let (node, slot, relay) = (source.seat.node, source.seat.slot, target.seat.slot);
        if !self.node.pxn || self.node.nic_of(slot) == self.node.nic_of(relay) {
            return source.port;
        }
        self.walk_inside(node, Stop::Slot(slot), Stop::Slot(relay), visit);
        self.live_port(node, relay)
    }

    /// The port by which a message leaves its node, if it does.
    #[inline(always)]
    pub(super) fn sending_port(&self, from: Rank, to: Rank) -> Option<u32> {
        let (source, target) = (self.home(from), self.home(to));
        (source.seat.node != target.seat.node).then(|| self.walk_to_nic(source, target, &mut |_| {}))
    }

    /// The port of a slot's NIC or, if its cable is down, of the node's next NIC that works.
    pub(super) fn live_port(&self, node: u32, slot: u32) -> u32 {
        let (own, nics) = (self.node.nic_of(slot), self.node.nics);
        let port = |nic| self.interconnect.port_of(node, nic);
        let mut ports = (own..nics).chain(0..own).map(port);
        ports.find(|&port| !self.link_faults.is_down(port)).unwrap_or_else(|| port(own))
    }

    /// A path that avoids dead links, with the costs that slow links have.
    #[inline(never)]
    fn live_hops(&self, from: Endpoint, to: Endpoint, path: Path) -> Hops {
        let (seed, redraws) = match (path, &self.interconnect.topology) {
            (Path::Drawn(draw), _) => (draw, REDRAWS),
            (Path::Standard, Topology::FatTree(_) | Topology::Torus(_)) => (to.rank().into(), REDRAWS),
            (Path::Standard, _) => (0, 0),
        };
        let others = (0..redraws).map(|attempt| Path::Drawn(mix(mix(seed, 0), attempt)));
        let mut paths = [path].into_iter().chain(others).map(|path| {
            let mut hops = Hops::new();
            self.walk_as_built(from, to, path, &mut |hop| hops.push(hop));
            hops
        });
        let mut hops = paths
            .find(|hops| !hops.iter().any(|hop| self.link_faults.is_down(hop.link)))
            .unwrap_or_else(|| self.detour(self.home(from.rank()), self.home(to.rank()), path));
        hops.iter_mut().for_each(|hop| self.link_faults.degrade(hop));
        hops
    }

    fn detour(&self, source: Home, target: Home, path: Path) -> Hops {
        let (network, mut hops) = (&self.interconnect, Hops::new());
        let port = self.walk_to_nic(source, target, &mut |hop| hops.push(hop));
        let (from, to) = (self.switch_at(port), self.switch_at(target.port));
        hops.push(network.hop_out_of(port));
        self.live_graph()
            .walk(from, to, network.address(target.port), path, |step| hops.push(network.hop(step)));
        hops.push(network.hop_into(target.port));
        hops
    }

    /// Appends the live links out of a switch that lie on a shortest path to a rank.
    pub fn onward_links(&self, switch: u32, to: Rank, links: &mut Vec<LinkId>) {
        let (network, port) = (&self.interconnect, self.home(to).port);
        let last = self.switch_at(port);
        match &network.topology {
            _ if switch == last => links.push(network.link_into(port)),
            Topology::FatTree(tree) if !self.link_faults.any_down() => {
                links.extend(tree.wires_towards(switch, port).map(|wire| network.wire_link(wire)));
            }
            _ => links
                .extend(self.live_graph().wires_towards(switch, last).map(|wire| network.wire_link(wire))),
        }
    }

    fn switch_at(&self, port: u32) -> u32 {
        self.interconnect.topology.shape().switch_of(port)
    }

    fn live_graph(&self) -> &SwitchGraph {
        let network = &self.interconnect;
        match &network.topology {
            Topology::Custom(custom) if !self.link_faults.any_down() => &custom.graph,
            topology => self.live_graph.get_or_init(|| {
                let shape = topology.shape();
                let live =
                    (0..shape.wires()).filter(|&wire| !self.link_faults.is_down(network.wire_link(wire)));
                SwitchGraph::new(shape.switches(), live.map(|wire| (wire, shape.wire(wire))))
            }),
        }
    }

    pub(super) fn check_connected(&self) -> Result<(), InputError> {
        let (key, remedy) = match self.interconnect.topology {
            _ if self.link_faults.any_down() => {
                ("machine.faults.links", "take fewer cables down or, if they are random, change `seed`")
            }
            Topology::Custom(_) => ("machine.topology", "add a cable between the parts"),
            _ => return Ok(()),
        };
        let distances = self.live_graph().distances_to(self.switch_at(self.home(0).port));
        let joined = |from: Rank, to: Rank| {
            self.sending_port(from, to).is_none_or(|port| {
                [port, self.home(to).port].into_iter().all(|port| {
                    !self.link_faults.is_down(port) && distances[self.switch_at(port) as usize].is_some()
                })
            })
        };
        // Every rank is tried against rank 0 or, if it shares that node, against a rank elsewhere.
        let outsider = (0..self.ranks()).find(|&rank| self.node_of(rank) != self.node_of(0)).unwrap_or(0);
        let partner = |rank| {
            if self.node_of(rank) == self.node_of(0) { outsider } else { 0 }
        };
        let pairs = (outsider..self.ranks()).chain(0..outsider).map(|rank| (partner(rank), rank));
        match pairs
            .flat_map(|(one, other)| [(one, other), (other, one)])
            .find(|&(from, to)| !joined(from, to))
        {
            None => Ok(()),
            Some((from, to)) => {
                let (near, far) = (self.node_of(from), self.node_of(to));
                let problem = format!(
                    "the machine is cut in two: no path leads from rank {from} (node{near}) to rank {to} (node{far})"
                );
                Err(InputError::new(problem, remedy).at_key(key))
            }
        }
    }
}
