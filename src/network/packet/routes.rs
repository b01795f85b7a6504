//! Which link a packet takes next.

use smallvec::SmallVec;

use super::Packet;
use super::nic::Message;
use super::port::Ports;
use crate::engine::{Slab, Time};
use crate::network::routing::{Router, mix};
use crate::network::{Endpoint, LinkId, Machine, Path, Routing, Transfer};

pub type RouteId = u32;

type Route = SmallVec<[LinkId; 6]>;

pub struct Routes {
    routing: Routing,
    router: Router,
    routes: Slab<Route>,
    last_draw: u64,
}

impl Routes {
    pub fn new(machine: &Machine) -> Self {
        Self {
            routing: machine.routing(),
            router: Router::new(machine),
            routes: Slab::default(),
            last_draw: machine.seed(),
        }
    }

    /// The route that a message's packets start with.
    pub fn for_message(&mut self, machine: &Machine, transfer: &Transfer) -> RouteId {
        let path = match self.routing {
            Routing::Adaptive | Routing::Sprayed | Routing::Valiant | Routing::Ugal => Path::Standard,
            _ => self.router.choose(machine, transfer, |_| 0),
        };
        self.routes.insert(route(machine, transfer.from, transfer.to, path))
    }

    pub fn release(&mut self, id: RouteId) {
        self.routes.release(id);
    }

    /// Also notes in `packet` whether that link is its last.
    #[inline]
    pub fn next_link(
        &mut self,
        machine: &Machine,
        ports: &Ports,
        now: Time,
        message: &Message,
        packet: &mut Packet,
    ) -> LinkId {
        match (self.routing, packet.hops) {
            (Routing::Sprayed | Routing::Valiant, 0) => {
                let drawn = self.draw(machine, message);
                packet.route = self.routes.insert(drawn);
            }
            (Routing::Ugal, 1) => self.consider_detour(machine, ports, now, message, packet),
            _ => {}
        }
        let route = &self.routes[packet.route];
        packet.is_on_last_link = packet.hops as usize + 1 == route.len();
        route[packet.hops as usize]
    }

    fn draw(&mut self, machine: &Machine, message: &Message) -> Route {
        self.last_draw = mix(self.last_draw, 1);
        route(machine, message.from, message.to, Path::Drawn(self.last_draw))
    }

    /// UGAL, at a packet's first switch: it draws one detour, and takes it if its hops times its
    /// queue depth is the smaller. Depths are read at the ports where the two routes part.
    fn consider_detour(
        &mut self,
        machine: &Machine,
        ports: &Ports,
        now: Time,
        message: &Message,
        packet: &mut Packet,
    ) {
        let detour = self.draw(machine, message);
        let minimal = &self.routes[packet.route];
        let Some(fork) = minimal.iter().zip(&detour).position(|(one, other)| one != other) else {
            return;
        };
        // The first and last links join NICs, and are no hops between routers.
        let delay = |route: &Route| (route.len() as u64 - 2) * ports.depth(route[fork], now);
        if delay(&detour) < delay(minimal) {
            packet.route = self.routes.insert(detour);
        }
    }
}

#[inline]
fn route(machine: &Machine, from: Endpoint, to: Endpoint, path: Path) -> Route {
    let mut links = Route::new();
    machine.walk(from, to, path, |hop| links.push(hop.link));
    links
}
