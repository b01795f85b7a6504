//! Fat-trees of any depth. A star is one of a single level.
//!
//! A subtree of height h is `width` switches of level h above `span` ports. Its switch `i` has the
//! parents `i`, `i + width`, `i + 2 width`... among the switches of the next subtree up, so the
//! number of a top switch, modulo each width, names a whole way up.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    ClassSpec, Demand, MOST_LINKS, MOST_PARTS, Shape, Step, Wire, count, product_within, refuse, within,
};
use crate::input::InputError;
use crate::network::divisor::Divisor;
use crate::network::routing::pick;
use crate::network::{Path, Routing};

const MOST_LEVELS: usize = 24;
const CLOSE_RATIO: f64 = 0.025;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FatTreeConfig {
    /// Children per switch, from the leaves up. The first number counts nodes.
    down: Option<Vec<u32>>,
    /// Parents per switch at each level below the top. By default as many as it has cables down.
    up: Option<Vec<u32>>,
    /// Ports per switch. The tree is then just large enough for `ranks`.
    radix: Option<u32>,
    /// A leaf switch's cables down for each cable up, as `2` or `2:1`. 1 by default.
    oversubscription: Option<Ratio>,
    pub(super) routing: Option<Routing>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "`oversubscription` as a ratio, such as `2` or `2:1`")]
enum Ratio {
    Number(f64),
    Text(String),
}

impl Ratio {
    fn value(&self) -> Result<f64, InputError> {
        let number = |text: &str| text.trim().parse().unwrap_or(f64::NAN);
        let (value, written) = match self {
            Self::Number(value) => (*value, value.to_string()),
            Self::Text(text) => {
                let (down, up) = text.split_once(':').unwrap_or((text, "1"));
                (number(down) / number(up), text.clone())
            }
        };
        if value.is_finite() && value > 0.0 {
            return Ok(value);
        }
        Err(refuse(
            "oversubscription",
            format!("{written} is not a ratio"),
            "write 2 for twice as many cables down as up",
        ))
    }
}

/// Cables per switch, from the leaves up.
struct Fan {
    down: Vec<u32>,
    up: Vec<u32>,
}

impl Fan {
    /// Says so if whole cables are far from giving the `ratio` that was asked for.
    fn rounding(&self, ratio: f64) -> Option<String> {
        let (down, up) = (self.down[0], *self.up.first()?);
        let built = f64::from(down) / f64::from(up);
        ((built / ratio - 1.0).abs() > CLOSE_RATIO).then(|| {
            format!("oversubscription is {built:.2}, not {ratio}: a leaf has {down} cables down and {up} up")
        })
    }
}

impl FatTreeConfig {
    pub(super) fn plain(&self, demand: Demand) -> Result<FatTree, InputError> {
        self.resolve(demand, false)
    }

    pub(super) fn railed(&self, demand: Demand) -> Result<FatTree, InputError> {
        self.resolve(demand, demand.nics > 1)
    }

    fn resolve(&self, demand: Demand, railed: bool) -> Result<FatTree, InputError> {
        let ratio = self.oversubscription.as_ref().map_or(Ok(1.0), Ratio::value)?;
        let (fan, nodes) = match (&self.down, self.radix) {
            (Some(down), None) => {
                let fan = self.listed_fan(down, ratio, demand.nics, railed)?;
                (fan, product_within(MOST_PARTS, "nodes", down.iter().copied())?)
            }
            (None, Some(radix)) if self.up.is_none() => {
                let nodes = demand.nodes_to_size_for()?;
                (sized_fan(radix, ratio, nodes, demand.nics, railed)?, nodes)
            }
            (None, None) => {
                return Err(refuse(
                    "down",
                    "the tree has no size",
                    "add `down: [16, 8, 8]`, or `radix: 32` for a tree that sizes itself",
                ));
            }
            _ => {
                return Err(refuse(
                    "radix",
                    "is given together with `down` or `up`",
                    "keep either `radix`, or `down` and `up`",
                ));
            }
        };
        let note = self.oversubscription.as_ref().and_then(|_| fan.rounding(ratio));
        Ok(FatTree { note, ..FatTree::new(&fan, nodes, railed && fan.down.len() > 1)? })
    }

    fn listed_fan(&self, listed: &[u32], ratio: f64, nics: u32, railed: bool) -> Result<Fan, InputError> {
        if !(1..=MOST_LEVELS).contains(&listed.len()) {
            let remedy = format!("list from 1 to {MOST_LEVELS} levels, as in `down: [16, 8, 8]`");
            return Err(refuse("down", format!("has {} levels", listed.len()), remedy));
        }
        let mut down: Vec<u32> =
            listed.iter().map(|&children| count("down", children)).collect::<Result<_, _>>()?;
        // With rails it is the leaves that multiply, and even one set of them needs spines.
        if railed && down.len() == 1 {
            down.push(1);
        }
        let multiplied = &mut down[usize::from(railed)];
        *multiplied = multiplied.saturating_mul(nics);
        let mut up = down[..down.len() - 1].to_vec();
        match (&self.up, up.first_mut()) {
            (Some(_), _) if self.oversubscription.is_some() => {
                return Err(refuse("oversubscription", "is given together with `up`", "keep one of the two"));
            }
            (Some(listed), _) if listed.len() != down.len() - 1 => {
                let problem =
                    format!("has {} numbers, but {} levels lie below the top", listed.len(), up.len());
                return Err(refuse(
                    "up",
                    problem,
                    format!("for full bisection write `up: {up:?}`, or leave it out"),
                ));
            }
            (Some(listed), _) => {
                up = listed.iter().map(|&parents| count("up", parents)).collect::<Result<_, _>>()?
            }
            (None, Some(leaf)) => *leaf = ((f64::from(*leaf) / ratio).round() as u32).max(1),
            (None, None) => {}
        }
        Ok(Fan { down, up })
    }
}

/// The shallowest tree of switches with `radix` ports that holds the nodes.
fn sized_fan(radix: u32, ratio: f64, nodes: u32, nics: u32, railed: bool) -> Result<Fan, InputError> {
    if radix < 4 {
        return Err(refuse("radix", format!("switches with {radix} ports make no tree"), "write 4 or more"));
    }
    let ports = product_within(MOST_PARTS, "NICs", [nodes, nics])?;
    if ports <= radix {
        return Ok(Fan { down: vec![ports], up: Vec::new() });
    }
    let leaf_up = ((f64::from(radix) / (ratio + 1.0)).round() as u32).clamp(1, radix - 1);
    let leaf_down = radix - leaf_up;
    let mut fan = Fan { down: vec![leaf_down], up: vec![leaf_up] };
    let mut subtrees = if railed { nodes.div_ceil(leaf_down) * nics } else { ports.div_ceil(leaf_down) };
    while subtrees > radix {
        fan.down.push(radix / 2);
        fan.up.push(radix / 2);
        subtrees = subtrees.div_ceil(radix / 2);
    }
    fan.down.push(subtrees);
    Ok(fan)
}

/// The cables between one level of switches and the next.
#[derive(Debug)]
struct Tier {
    /// Ports under each lower subtree.
    span: Divisor,
    lower_width: u32,
    /// Also how many cables leave each lower subtree.
    upper_width: Divisor,
    /// Lower subtrees under each upper one.
    children: u32,
    first_lower_switch: u32,
    first_upper_switch: u32,
    /// The wires up come first, then the same cables' wires down.
    first_wire: u32,
    cables: u32,
}

impl Tier {
    /// The cable out of a lower subtree on the way to a top switch.
    #[inline(always)]
    fn cable(&self, subtree: u32, top: u32) -> u32 {
        subtree * self.upper_width.get() + self.upper_width.remainder(top)
    }
}

#[derive(Debug)]
pub struct FatTree {
    nodes: u32,
    leaf_ports: u32,
    railed: bool,
    tiers: Vec<Tier>,
    note: Option<String>,
}

impl FatTree {
    pub(super) fn star(nodes: u32, nics: u32) -> Result<Self, InputError> {
        Self::new(&Fan { down: vec![nodes.saturating_mul(nics)], up: Vec::new() }, nodes, false)
    }

    fn new(fan: &Fan, nodes: u32, railed: bool) -> Result<Self, InputError> {
        let ports = product_within(MOST_PARTS, "NICs", fan.down.iter().copied())?;
        let mut tiers = Vec::new();
        let (mut span, mut width, mut first_switch, mut first_wire) = (fan.down[0], 1, 0, 0);
        for (&children, &parents) in fan.down[1..].iter().zip(&fan.up) {
            let subtrees = ports / span;
            let cables = product_within(MOST_LINKS, "links", [subtrees, width, parents])?;
            let first_upper_switch = first_switch + subtrees * width;
            tiers.push(Tier {
                span: Divisor::new(span),
                lower_width: width,
                upper_width: Divisor::new(width * parents),
                children,
                first_lower_switch: first_switch,
                first_upper_switch,
                first_wire,
                cables,
            });
            first_wire = within(MOST_LINKS, "links", first_wire + 2 * cables)?;
            (span, width, first_switch) = (span * children, width * parents, first_upper_switch);
        }
        Ok(Self { nodes, leaf_ports: fan.down[0], railed, tiers, note: None })
    }

    #[inline(always)]
    pub(super) fn walk(&self, from: u32, to: u32, address: u32, path: Path, mut visit: impl FnMut(Step)) {
        let top = match (path, self.tiers.last()) {
            (Path::Drawn(draw), Some(tier)) => pick(draw, tier.upper_width.get()),
            _ => address,
        };
        let mut height = 0;
        for tier in &self.tiers {
            let subtree = tier.span.quotient(from);
            if subtree == tier.span.quotient(to) {
                break;
            }
            visit(Step::over(tier.first_wire + tier.cable(subtree, top), height as u32 + 1));
            height += 1;
        }
        for (class, tier) in self.tiers[..height].iter().enumerate().rev() {
            visit(Step {
                wire: tier.first_wire + tier.cables + tier.cable(tier.span.quotient(to), top),
                class: class as u32 + 1,
                one_destination: tier.span.get() <= tier.upper_width.get(),
            });
        }
    }
}

impl FatTree {
    /// The wires out of a switch towards a port that is not its own: all that go up, or one down.
    pub fn wires_towards(&self, switch: u32, port: u32) -> impl Iterator<Item = u32> {
        let (level, index) = self.level_of(switch);
        let (wires, stride): (Range<u32>, u32) = match self.tiers.get(level) {
            Some(tier) if index / tier.lower_width != tier.span.quotient(port) => {
                let first = tier.first_wire + index / tier.lower_width * tier.upper_width.get();
                (first + index % tier.lower_width..first + tier.upper_width.get(), tier.lower_width)
            }
            _ => {
                let tier = &self.tiers[level - 1];
                let wire = tier.first_wire + tier.cables + tier.cable(tier.span.quotient(port), index);
                (wire..wire + 1, 1)
            }
        };
        wires.step_by(stride as usize)
    }

    /// A switch's level, from 0, and its number in that level.
    fn level_of(&self, switch: u32) -> (usize, u32) {
        let level = self.tiers.partition_point(|tier| tier.first_upper_switch <= switch);
        (level, switch - self.tiers[..level].last().map_or(0, |tier| tier.first_upper_switch))
    }
}

impl Shape for FatTree {
    fn nodes(&self) -> u32 {
        self.nodes
    }

    fn wires(&self) -> u32 {
        self.tiers.last().map_or(0, |tier| tier.first_wire + 2 * tier.cables)
    }

    fn wire(&self, index: u32) -> Wire {
        let class = self.tiers.partition_point(|tier| tier.first_wire <= index) - 1;
        let tier = &self.tiers[class];
        let index = index - tier.first_wire;
        let (subtree, parent) = tier.upper_width.split(index % tier.cables);
        let lower = tier.first_lower_switch + subtree * tier.lower_width + parent % tier.lower_width;
        let upper = tier.first_upper_switch + subtree / tier.children * tier.upper_width.get() + parent;
        let (from, to) = if index < tier.cables { (lower, upper) } else { (upper, lower) };
        Wire { from, to, class: class as u32 + 1 }
    }

    fn switches(&self) -> u32 {
        self.tiers.last().map_or(1, |tier| tier.first_upper_switch + tier.upper_width.get())
    }

    fn classes(&self) -> Vec<ClassSpec> {
        ClassSpec::node_and((1..=self.tiers.len()).map(|level| format!("level-{level}")))
    }

    fn switch_name(&self, switch: u32) -> String {
        match self.level_of(switch) {
            _ if self.tiers.is_empty() => "switch".into(),
            (0, index) => format!("leaf{index}"),
            (1, index) => format!("spine{index}"),
            (2, index) => format!("core{index}"),
            (level, index) => format!("level{}.switch{index}", level + 1),
        }
    }

    fn summary(&self) -> String {
        if self.tiers.is_empty() {
            return "star".into();
        }
        let down: Vec<u32> =
            [self.leaf_ports].into_iter().chain(self.tiers.iter().map(|tier| tier.children)).collect();
        let up: Vec<u32> = self.tiers.iter().map(|tier| tier.upper_width.get() / tier.lower_width).collect();
        let kind = if self.railed { "rail-optimised fat-tree" } else { "fat-tree" };
        format!("{kind}; each switch has {down:?} cables down and {up:?} up")
    }

    fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    fn diameter(&self) -> u32 {
        let splits = self.tiers.iter().rposition(|tier| tier.children > 1);
        splits.map_or(0, |tier| 2 * (tier as u32 + 1))
    }

    fn switch_of(&self, port: u32) -> u32 {
        port / self.leaf_ports
    }

    fn rail_length(&self) -> u32 {
        if self.railed { self.leaf_ports } else { 1 }
    }
}
