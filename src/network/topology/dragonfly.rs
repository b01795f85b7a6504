//! Dragonflies, after Kim, Dally, Scott and Abts (ISCA 2008).
//!
//! A group's global links are numbered router by router. They lead to the following groups in
//! turn, and go round as often as every other group can be served equally.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ClassSpec, Demand, MOST_LINKS, MOST_PARTS, Shape, Step, Wire, count, product_within, refuse};
use crate::input::InputError;
use crate::network::divisor::Divisor;
use crate::network::routing::pick;
use crate::network::{Path, Routing};

const LOCAL: u32 = 1;
const GLOBAL: u32 = 2;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DragonflyConfig {
    nodes_per_router: u32,
    routers_per_group: u32,
    global_links_per_router: u32,
    /// By default the most that the global links can join; `auto` for just enough to hold `ranks`.
    groups: Option<Groups>,
    pub(super) routing: Option<Routing>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "write a number of groups, or `auto`")]
enum Groups {
    Count(u32),
    Word(Auto),
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Auto {
    Auto,
}

#[derive(Debug)]
pub struct Dragonfly {
    nodes: u32,
    router_ports: Divisor,
    group_routers: Divisor,
    router_globals: Divisor,
    groups: u32,
    /// Cables between each two groups.
    parallel: Divisor,
    /// Local wires come first, then the global ones.
    local_wires: u32,
}

#[derive(Clone, Copy)]
struct Router {
    group: u32,
    index: u32,
}

impl Dragonfly {
    pub(super) fn new(config: &DragonflyConfig, demand: Demand) -> Result<Self, InputError> {
        let nics = demand.nics;
        let router_nodes = count("nodes_per_router", config.nodes_per_router)?;
        let routers = count("routers_per_group", config.routers_per_group)?;
        let globals = count("global_links_per_router", config.global_links_per_router)?;
        let group_globals = product_within(MOST_LINKS, "links", [routers, globals])?;
        let groups = match config.groups {
            None => group_globals + 1,
            Some(Groups::Count(groups)) => count("groups", groups)?,
            Some(Groups::Word(Auto::Auto)) => demand
                .nodes_to_size_for()?
                .div_ceil(router_nodes.saturating_mul(routers))
                .min(group_globals + 1),
        };
        if groups > group_globals + 1 {
            let problem =
                format!("a group's {group_globals} global links cannot reach {} other groups", groups - 1);
            let remedy = format!("write at most {}, or raise `global_links_per_router`", group_globals + 1);
            return Err(refuse("groups", problem, remedy));
        }
        let ports = product_within(MOST_PARTS, "NICs", [groups, routers, router_nodes, nics])?;
        product_within(MOST_LINKS, "links", [groups, routers, routers - 1 + globals])?;
        Ok(Self {
            nodes: ports / nics,
            router_ports: Divisor::new(router_nodes * nics),
            group_routers: Divisor::new(routers),
            router_globals: Divisor::new(globals),
            groups,
            parallel: Divisor::new(group_globals / (groups - 1).max(1)),
            local_wires: groups * routers * (routers - 1),
        })
    }

    #[inline(always)]
    pub(super) fn walk(&self, from: u32, to: u32, address: u32, path: Path, mut visit: impl FnMut(Step)) {
        let (mut at, target) = (self.router_of(from), self.router_of(to));
        let mut copy = self.parallel.remainder(address);
        if let Path::Drawn(draw) = path {
            copy = pick(draw << 32, self.parallel.get());
            at = self.detour(at, target, draw, copy, &mut visit);
        }
        if at.group != target.group {
            at = self.cross_to_group(at, target.group, copy, &mut visit);
        }
        self.cross_group(at, target.index, &mut visit);
    }

    /// Goes to a third group or, between routers of one group, to a third router.
    #[inline(always)]
    fn detour(
        &self,
        at: Router,
        target: Router,
        draw: u64,
        copy: u32,
        visit: &mut impl FnMut(Step),
    ) -> Router {
        if at.group == target.group {
            let index = third(draw, self.group_routers.get(), at.index, target.index).unwrap_or(at.index);
            self.cross_group(at, index, visit);
            return Router { index, ..at };
        }
        let Some(group) = third(draw, self.groups, at.group, target.group) else { return at };
        self.cross_to_group(at, group, copy, visit)
    }

    #[inline(always)]
    fn cross_to_group(&self, at: Router, group: u32, copy: u32, visit: &mut impl FnMut(Step)) -> Router {
        let exit = self.exit(at.group, group, copy);
        self.cross_group(at, self.router_globals.quotient(exit), visit);
        visit(Step::over(self.local_wires + at.group * self.group_exits() + exit, GLOBAL));
        self.gateway(group, at.group, copy)
    }

    #[inline(always)]
    fn cross_group(&self, at: Router, index: u32, visit: &mut impl FnMut(Step)) {
        if index != at.index {
            let neighbour = index - u32::from(index > at.index);
            visit(Step::over(self.number(at) * (self.group_routers.get() - 1) + neighbour, LOCAL));
        }
    }

    /// Which of its global links takes one group to another.
    #[inline]
    fn exit(&self, from: u32, to: u32, copy: u32) -> u32 {
        let ahead = if to > from { to - from } else { to + self.groups - from };
        copy * (self.groups - 1) + ahead - 1
    }

    /// The router of `group` that has that link.
    #[inline]
    fn gateway(&self, group: u32, other: u32, copy: u32) -> Router {
        Router { group, index: self.router_globals.quotient(self.exit(group, other, copy)) }
    }

    #[inline]
    fn group_exits(&self) -> u32 {
        self.parallel.get() * (self.groups - 1)
    }

    #[inline]
    fn router_of(&self, port: u32) -> Router {
        let (group, index) = self.group_routers.split(self.router_ports.quotient(port));
        Router { group, index }
    }

    #[inline]
    fn number(&self, router: Router) -> u32 {
        router.group * self.group_routers.get() + router.index
    }
}

/// A random number below `count` other than two different ones.
fn third(draw: u64, count: u32, one: u32, other: u32) -> Option<u32> {
    (one != other && count > 2).then(|| {
        let skip = |number: u32, taken: u32| number + u32::from(number >= taken);
        skip(skip(pick(draw, count - 2), one.min(other)), one.max(other))
    })
}

impl Shape for Dragonfly {
    fn nodes(&self) -> u32 {
        self.nodes
    }

    fn wires(&self) -> u32 {
        self.local_wires + self.groups * self.group_exits()
    }

    fn wire(&self, index: u32) -> Wire {
        let Some(index) = index.checked_sub(self.local_wires) else {
            let neighbours = self.group_routers.get() - 1;
            let (from, neighbour) = (index / neighbours, index % neighbours);
            let own = self.group_routers.remainder(from);
            return Wire { from, to: from - own + neighbour + u32::from(neighbour >= own), class: LOCAL };
        };
        let (group, exit) = (index / self.group_exits(), index % self.group_exits());
        let (copy, ahead) = (exit / (self.groups - 1), exit % (self.groups - 1) + 1);
        let other = (group + ahead) % self.groups;
        Wire {
            from: self.number(self.gateway(group, other, copy)),
            to: self.number(self.gateway(other, group, copy)),
            class: GLOBAL,
        }
    }

    fn switches(&self) -> u32 {
        self.groups * self.group_routers.get()
    }

    fn classes(&self) -> Vec<ClassSpec> {
        ClassSpec::node_and(["local".into(), "global".into()])
    }

    fn switch_name(&self, switch: u32) -> String {
        let (group, index) = self.group_routers.split(switch);
        format!("group{group}.router{index}")
    }

    fn summary(&self) -> String {
        let (groups, routers) = (self.groups, self.group_routers.get());
        let parallel = if groups > 1 { self.parallel.get() } else { 0 };
        format!(
            "dragonfly of {groups} groups of {routers} routers; cables between each two groups: {parallel}"
        )
    }

    fn diameter(&self) -> u32 {
        // Some source and some destination are both away from the gateways, if there is another router.
        let local = u32::from(self.group_routers.get() > 1);
        if self.groups > 1 { 2 * local + 1 } else { local }
    }

    fn switch_of(&self, port: u32) -> u32 {
        self.router_ports.quotient(port)
    }
}
