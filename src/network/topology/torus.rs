//! Tori and meshes of any dimension. The first dimension varies fastest in a router's number.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    ClassSpec, MOST_HOPS, MOST_LINKS, MOST_PARTS, Shape, Step, Wire, count, product_within, refuse, within,
};
use crate::input::InputError;
use crate::network::divisor::Divisor;
use crate::network::{Path, Routing};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TorusConfig {
    /// Routers along each dimension.
    size: Vec<u32>,
    /// 1 by default.
    nodes_per_router: Option<u32>,
    pub(super) routing: Option<Routing>,
}

/// Cable `c` of a line of routers joins those at `c` and `c + 1`.
#[derive(Debug)]
struct Dimension {
    size: Divisor,
    /// The difference in number between neighbours.
    stride: u32,
    /// As many as routers if the line is closed into a ring, and else one fewer.
    line_cables: u32,
    /// The forward wires come first, then the same cables' backward wires.
    first_wire: u32,
    cables: u32,
}

impl Dimension {
    /// Whether to go forward, and how far.
    #[inline]
    fn way(&self, from: u32, to: u32) -> (bool, u32) {
        let (size, direct) = (self.size.get(), from.abs_diff(to));
        // Halfway round a ring, even routers go one way and odd ones the other.
        let wraps = self.line_cables == size
            && (2 * direct > size || (2 * direct == size && (from < to) != from.is_multiple_of(2)));
        if wraps { (to < from, size - direct) } else { (from < to, direct) }
    }
}

#[derive(Debug)]
pub struct Torus {
    routers: u32,
    router_nodes: u32,
    router_ports: Divisor,
    dimensions: Vec<Dimension>,
    wraps: bool,
}

impl Torus {
    pub(super) fn new(config: &TorusConfig, nics: u32, wraps: bool) -> Result<Self, InputError> {
        if config.size.is_empty()
            || config.size.iter().map(|&size| u64::from(size)).sum::<u64>() > MOST_HOPS.into()
        {
            let remedy = format!(
                "list the routers along each dimension, as in `size: [8, 8, 4]`; they may add up to {MOST_HOPS}"
            );
            return Err(refuse("size", "is empty or too large", remedy));
        }
        let router_nodes = count("nodes_per_router", config.nodes_per_router.unwrap_or(1))?;
        let routers = product_within(MOST_PARTS, "switches", config.size.iter().copied())?;
        product_within(MOST_PARTS, "NICs", [routers, router_nodes, nics])?;
        config.size.iter().try_for_each(|&size| count("size", size).map(drop))?;
        let mut dimensions = Vec::new();
        let (mut stride, mut first_wire) = (1, 0);
        for &size in &config.size {
            let line_cables = if wraps && size > 2 { size } else { size - 1 };
            let cables = routers / size * line_cables;
            dimensions.push(Dimension { size: Divisor::new(size), stride, line_cables, first_wire, cables });
            first_wire = within(MOST_LINKS, "links", first_wire + 2 * cables)?;
            stride *= size;
        }
        Ok(Self { routers, router_nodes, router_ports: Divisor::new(router_nodes * nics), dimensions, wraps })
    }

    /// A drawn path, as tried round a dead link, crosses a random choice of the dimensions first.
    #[inline(always)]
    pub(super) fn walk(&self, from: u32, to: u32, path: Path, mut visit: impl FnMut(Step)) {
        let (mut source, target) = (self.router_ports.quotient(from), self.router_ports.quotient(to));
        if let Path::Drawn(draw) = path {
            let part = |(bit, dimension): (u32, &Dimension)| {
                let router = if draw.rotate_right(bit) & 1 == 1 { target } else { source };
                self.coordinate(router, dimension) * dimension.stride
            };
            let corner = (0..).zip(&self.dimensions).map(part).sum();
            self.walk_in_order(source, corner, &mut visit);
            source = corner;
        }
        self.walk_in_order(source, target, &mut visit);
    }

    #[inline(always)]
    fn walk_in_order(&self, mut source: u32, mut target: u32, visit: &mut impl FnMut(Step)) {
        // The part of the router's number that the dimensions already crossed make up.
        let mut crossed = 0;
        for (class, dimension) in (1..).zip(&self.dimensions) {
            let (mut at, goal);
            (source, at) = dimension.size.split(source);
            (target, goal) = dimension.size.split(target);
            let (forward, distance) = dimension.way(at, goal);
            let last = dimension.size.get() - 1;
            let first = dimension.first_wire + if forward { 0 } else { dimension.cables } + crossed;
            for _ in 0..distance {
                let next = if forward {
                    if at == last { 0 } else { at + 1 }
                } else {
                    at.checked_sub(1).unwrap_or(last)
                };
                let cable = source * dimension.line_cables + if forward { at } else { next };
                visit(Step::over(first + cable * dimension.stride, class));
                at = next;
            }
            crossed += goal * dimension.stride;
        }
    }

    fn coordinate(&self, router: u32, dimension: &Dimension) -> u32 {
        dimension.size.remainder(router / dimension.stride)
    }
}

impl Shape for Torus {
    fn nodes(&self) -> u32 {
        self.routers * self.router_nodes
    }

    fn switches(&self) -> u32 {
        self.routers
    }

    fn wires(&self) -> u32 {
        self.dimensions.iter().map(|dimension| 2 * dimension.cables).sum()
    }

    fn wire(&self, index: u32) -> Wire {
        let class = self.dimensions.partition_point(|dimension| dimension.first_wire <= index);
        let Dimension { size, stride, line_cables, first_wire, cables } = self.dimensions[class - 1];
        let index = index - first_wire;
        let (cable, low) = (index % cables / stride, index % cables % stride);
        let (line, at) = (cable / line_cables, cable % line_cables);
        let router = |at| (line * size.get() + size.remainder(at)) * stride + low;
        let (from, to) = if index < cables { (at, at + 1) } else { (at + 1, at) };
        Wire { from: router(from), to: router(to), class: class as u32 }
    }

    fn classes(&self) -> Vec<ClassSpec> {
        ClassSpec::node_and((1..=self.dimensions.len()).map(|number| format!("dimension-{number}")))
    }

    fn switch_of(&self, port: u32) -> u32 {
        self.router_ports.quotient(port)
    }

    fn switch_name(&self, switch: u32) -> String {
        let mut coordinates = self.dimensions.iter().map(|dimension| self.coordinate(switch, dimension));
        format!("router{}", coordinates.join("."))
    }

    fn summary(&self) -> String {
        let sizes = self.dimensions.iter().map(|dimension| dimension.size.get()).join(" x ");
        format!("{} of {sizes} routers", if self.wraps { "torus" } else { "mesh" })
    }

    fn diameter(&self) -> u32 {
        let reach = |dimension: &Dimension| {
            if self.wraps { dimension.size.get() / 2 } else { dimension.size.get() - 1 }
        };
        self.dimensions.iter().map(reach).sum()
    }

    /// The cut is narrowest across the longest dimension.
    fn in_first_half(&self, node: u32) -> bool {
        let longest = self.dimensions.iter().max_by_key(|dimension| dimension.size.get());
        match longest.filter(|_| self.routers > 1) {
            Some(longest) => self.coordinate(node / self.router_nodes, longest) < longest.size.get() / 2,
            None => node < self.nodes() / 2,
        }
    }
}
