//! Which port a packet takes next.

use smallvec::SmallVec;

use super::nic::Message;
use super::port::{PortId, Ports};
use super::{NONE, Packet};
use crate::engine::Time;
use crate::network::routing::{Router, mix, pick};
use crate::network::{Endpoint, LinkId, Machine, Path, Routing, Transfer, Vertex};

pub type RouteId = u32;

#[derive(Default)]
#[repr(align(64))]
struct Route(SmallVec<PortId, 12>);

pub struct Routes {
    routing: Routing,
    /// Whether each packet is routed by itself, from its first switch on.
    is_per_packet: bool,
    router: Router,
    /// Released ones keep their storage, so that long routes are not allocated again.
    routes: Vec<Route>,
    released: Vec<RouteId>,
    last_draw: u64,
    onward: Vec<LinkId>,
}

impl Routes {
    pub fn new(machine: &Machine) -> Self {
        let routing = machine.routing();
        Self {
            routing,
            is_per_packet: matches!(
                routing,
                Routing::Adaptive | Routing::Sprayed | Routing::Valiant | Routing::Ugal
            ),
            router: Router::new(machine),
            routes: Vec::new(),
            released: Vec::new(),
            last_draw: machine.seed(),
            onward: Vec::new(),
        }
    }

    /// The path of all of a message's packets, or the one that they start from if each chooses.
    #[inline]
    pub fn path_of(&mut self, machine: &Machine, transfer: &Transfer) -> Path {
        if self.is_per_packet { Path::Standard } else { self.router.choose(machine, transfer, |_| 0) }
    }

    /// The route that a message's packets start with.
    #[inline]
    pub fn for_message(&mut self, machine: &Machine, ports: &mut Ports, transfer: &Transfer) -> RouteId {
        let path = self.path_of(machine, transfer);
        self.add(machine, ports, (transfer.from, transfer.to), path)
    }

    fn add(
        &mut self,
        machine: &Machine,
        ports: &mut Ports,
        ends: (Endpoint, Endpoint),
        path: Path,
    ) -> RouteId {
        let id = self.released.pop().unwrap_or_else(|| {
            self.routes.push(Route::default());
            self.routes.len() as u32 - 1
        });
        let Route(route) = &mut self.routes[id as usize];
        route.clear();
        machine.walk(ends.0, ends.1, path, |hop| route.push(ports.open(machine, hop.link)));
        id
    }

    #[inline]
    pub fn release(&mut self, id: RouteId) {
        self.released.push(id);
    }

    /// The ports of a route that a packet has still to take.
    #[inline]
    pub fn ahead(&self, id: RouteId, packet: &Packet) -> &[PortId] {
        self.routes.get(id as usize).map_or(&[], |route| &route.0[packet.hops as usize..])
    }

    /// Also notes in `packet` whether that link is its last.
    #[inline(always)]
    pub fn next_port(
        &mut self,
        machine: &Machine,
        ports: &mut Ports,
        messages: &[Message],
        now: Time,
        packet: &mut Packet,
    ) -> PortId {
        if self.is_per_packet && packet.held_in.port != NONE {
            let message = &messages[packet.message as usize];
            if self.routing == Routing::Adaptive {
                if let Some(port) = self.adapt(machine, ports, message, now, packet) {
                    (packet.route, packet.is_on_last_link) = (NONE, ports.kind(port).stage.enters_nic());
                    return port;
                }
            } else if ports.kind(packet.held_in.port).stage.leaves_nic() {
                self.redraw(machine, ports, message, packet);
            }
        }
        let ahead = self.ahead(packet.route, packet);
        packet.is_on_last_link = ahead.len() == 1;
        ahead[0]
    }

    fn draw(&mut self) -> u64 {
        self.last_draw = mix(self.last_draw, 1);
        self.last_draw
    }

    /// Draws a route for a packet at its first switch. UGAL takes it only if it looks quicker.
    fn redraw(&mut self, machine: &Machine, ports: &mut Ports, message: &Message, packet: &mut Packet) {
        let path = Path::Drawn(self.draw());
        let drawn = self.add(machine, ports, (message.from, message.to), path);
        let (minimal, detour) = (self.ahead(packet.route, packet), self.ahead(drawn, packet));
        if self.routing != Routing::Ugal || looks_quicker(detour, minimal, ports) {
            packet.route = drawn;
        } else {
            self.release(drawn);
        }
    }

    /// Among the ports on shortest paths: an idle one or else the least deep. None if that is the
    /// one on the packet's route.
    fn adapt(
        &mut self,
        machine: &Machine,
        ports: &mut Ports,
        message: &Message,
        now: Time,
        packet: &Packet,
    ) -> Option<PortId> {
        let ahead = self.ahead(packet.route, packet);
        let planned = ahead.first().copied();
        if ahead.len() == 1 || planned.is_some_and(|port| ports[port].is_idle(now)) {
            return None;
        }
        let Vertex::Switch(switch) = machine.link(ports.link(packet.held_in.port)).to else {
            return None;
        };
        self.onward.clear();
        machine.onward_links(switch, message.to.rank(), &mut self.onward);
        let start = pick(self.draw(), self.onward.len() as u32) as usize;
        let mut best = planned.map(|port| (ports[port].depth(), port));
        for &link in self.onward[start..].iter().chain(&self.onward[..start]) {
            let port = ports.open(machine, link);
            if ports[port].is_idle(now) {
                return Some(port);
            }
            let depth = ports[port].depth();
            if best.is_none_or(|(least, _)| depth < least) {
                best = Some((depth, port));
            }
        }
        best.map(|(_, port)| port).filter(|&port| Some(port) != planned)
    }
}

/// UGAL's estimate: the hops between routers, times the depth of the port where the routes part.
fn looks_quicker(detour: &[PortId], minimal: &[PortId], ports: &Ports) -> bool {
    let delay = |route: &[PortId], fork: PortId| (route.len() as u64 - 1) * ports[fork].depth();
    let fork = detour.iter().zip(minimal).find(|(one, other)| one != other);
    fork.is_some_and(|(&one, &other)| delay(detour, one) < delay(minimal, other))
}
