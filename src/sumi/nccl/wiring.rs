//! How a team's GPUs are joined, and the order in which each channel passes through them.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHasher};

use super::cycles::most_cycles;
use super::graph::{Graph, Hardware};
use super::pairs::Rounds;
use crate::network::{FabricKind, Generation, Machine, Rank};
use crate::sumi::{Communicator, Group, Team};

/// NVLS shares a vector among no more GPUs of a node than this.
const MOST_HEADS: u32 = 32;

/// All ranks in it are positions in the team.
pub struct Wiring {
    /// Node by node, and within a node by seat.
    pub seated: Order,
    /// Where each node starts in any [`Order`], and then the team's size.
    starts: Vec<u32>,
    /// The distinct rings.
    rings: Vec<Order>,
    /// Which ring each of the first channels follows. The later ones repeat them.
    ring_of: Vec<usize>,
    /// For each node, the GPUs that lead a share of NVLS's work. Between nodes each has its own NIC.
    pub heads: Vec<Vec<u32>>,
    pub graph: Graph,
    rounds: OnceCell<Rounds>,
}

/// All the team's ranks, with those of one node together.
pub struct Order {
    pub ranks: Vec<u32>,
    pub places: Vec<u32>,
}

impl Order {
    fn new(ranks: Vec<u32>) -> Self {
        let mut places = vec![0; ranks.len()];
        ranks.iter().zip(0..).for_each(|(&rank, place)| places[rank as usize] = place);
        Self { ranks, places }
    }
}

impl Wiring {
    pub fn of(team: &Team) -> Rc<Self> {
        Self::of_group(team.communicator(), team.group(), team.port().machine())
    }

    pub fn of_group(communicator: &Communicator, group: &Group, machine: &Machine) -> Rc<Self> {
        let mut key = FxHasher::default();
        if group.size() != communicator.group.size() {
            group.ranks().for_each(|rank| rank.hash(&mut key));
        }
        communicator.cached(key.finish(), || Self::new(group, machine))
    }

    fn new(group: &Group, machine: &Machine) -> Self {
        let nodes = by_node(group, machine);
        let mut known: FxHashMap<Vec<u32>, Rc<Inside>> = FxHashMap::default();
        let mut inside = |node: &Vec<u32>| {
            let ranks = node.iter().map(|&position| group.rank_at(position)).collect_vec();
            let seats = ranks.iter().map(|&rank| machine.seat_of(rank).slot).collect();
            known
                .entry(seats)
                .or_insert_with(|| Rc::new(Inside::new(&ranks, machine, nodes.len() > 1)))
                .clone()
        };
        let insides = nodes.iter().map(&mut inside).collect_vec();
        let fewest =
            |count: fn(&Inside) -> usize| insides.iter().map(|inside| count(inside)).min().unwrap_or(1);
        let pick = |places: &[usize], node: &[u32]| places.iter().map(|&place| node[place]).collect_vec();
        let ring = |channel: usize| {
            nodes
                .iter()
                .zip(&insides)
                .flat_map(|(node, inside)| pick(&inside.orders[channel], node))
                .collect_vec()
        };
        let channels = (0..fewest(|inside| inside.orders.len())).map(ring).collect_vec();
        let rings = channels.iter().unique().collect_vec();
        let heads = fewest(|inside| inside.heads.len()).min(MOST_HEADS as usize);
        let hardware = Hardware {
            generation: generation(machine),
            ranks: group.size(),
            nodes: nodes.len() as u32,
            rails: fewest(|inside| inside.heads.len()) as u32,
            heads: heads as u32,
            nvlink: insides.iter().map(|inside| inside.bandwidth).fold(f64::INFINITY, f64::min),
            nic: nodes.get(1).map_or(f64::INFINITY, |other| {
                gigabytes(machine, group.rank_at(nodes[0][0]), group.rank_at(other[0]))
            }),
            rings_differ: rings.len() > 1,
            multicasts: machine.fabric() == Some(FabricKind::Nvswitch)
                && nodes.iter().all(|node| node.len() > 2),
        };
        Self {
            starts: [0]
                .into_iter()
                .chain(nodes.iter().scan(0, |end, node| {
                    *end += node.len() as u32;
                    Some(*end)
                }))
                .collect(),
            ring_of: channels
                .iter()
                .filter_map(|order| rings.iter().position(|ring| *ring == order))
                .collect(),
            rings: rings.into_iter().cloned().map(Order::new).collect(),
            heads: nodes
                .iter()
                .zip(&insides)
                .map(|(node, inside)| pick(&inside.heads[..heads], node))
                .collect(),
            seated: Order::new(nodes.concat()),
            graph: Graph::new(hardware),
            rounds: OnceCell::new(),
        }
    }

    pub fn rounds(&self) -> &Rounds {
        self.rounds.get_or_init(|| Rounds::new(self))
    }

    pub fn nodes(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    pub fn node_of(&self, rank: u32) -> u32 {
        self.starts.partition_point(|&start| start <= self.seated.places[rank as usize]) as u32 - 1
    }

    /// The places of a node's ranks in any [`Order`].
    pub fn places_of(&self, node: u32) -> Range<u32> {
        self.starts[node as usize]..self.starts[node as usize + 1]
    }

    /// Equal for two channels if they follow the same ring.
    pub fn ring_number(&self, channel: u32) -> usize {
        self.ring_of[channel as usize % self.ring_of.len()]
    }

    pub fn ring(&self, channel: u32) -> &Order {
        &self.rings[self.ring_number(channel)]
    }
}

fn generation(machine: &Machine) -> Generation {
    let usual =
        if machine.fabric() == Some(FabricKind::CubeMesh) { Generation::Volta } else { Generation::Hopper };
    machine.gpu().generation.unwrap_or(usual)
}

fn gigabytes(machine: &Machine, from: Rank, to: Rank) -> f64 {
    machine.bandwidth(from, to).as_bytes_per_sec() / 1e9
}

/// Nodes in the order of their first ranks.
fn by_node(group: &Group, machine: &Machine) -> Vec<Vec<u32>> {
    let seat = |&position: &u32| machine.seat_of(group.rank_at(position));
    let nodes = (0..group.size()).into_group_map_by(|position| seat(position).node).into_values();
    let mut nodes = nodes.sorted_by_key(|node| node[0]).collect_vec();
    nodes.iter_mut().for_each(|node| node.sort_by_key(|position| seat(position).slot));
    nodes
}

/// One node's part of the wiring. Its GPUs are numbered by seat from 0.
struct Inside {
    /// One for each cycle of NVLinks or, between nodes, for each NIC, which its first GPU is on.
    orders: Vec<Vec<usize>>,
    heads: Vec<usize>,
    /// What all the cycles carry together, in GB/s.
    bandwidth: f64,
}

impl Inside {
    fn new(ranks: &[Rank], machine: &Machine, between_nodes: bool) -> Self {
        let (mut cycles, bandwidth) = cycles(ranks, machine);
        let gpus = 0..ranks.len();
        if !between_nodes {
            return Self { orders: cycles, heads: gpus.collect(), bandwidth };
        }
        // Going backwards, a ring that comes in at the first GPU of a NIC leaves from its second.
        cycles.iter_mut().for_each(|cycle| cycle.reverse());
        let rail = |gpu: usize| machine.rail_of(ranks[gpu]);
        let heads = gpus.unique_by(|&gpu| rail(gpu)).collect_vec();
        let order = |(turn, &head): (usize, &usize)| {
            let in_turn = cycles.iter().cycle().skip(turn).take(cycles.len());
            let orders = in_turn.flat_map(|cycle| {
                let entries = cycle.iter().positions(move |&gpu| rail(gpu) == rail(head));
                entries.map(|entry| [&cycle[entry..], &cycle[..entry]].concat())
            });
            orders.min_by_key(|order| rail(order[order.len() - 1]) != rail(head))
        };
        Self { orders: heads.iter().enumerate().filter_map(order).collect(), heads, bandwidth }
    }
}

/// At least one cycle through a node's GPUs, and the bandwidth of all together.
fn cycles(ranks: &[Rank], machine: &Machine) -> (Vec<Vec<usize>>, f64) {
    let in_order = vec![(0..ranks.len()).collect()];
    let &[first, second, ..] = ranks else {
        return (in_order, f64::INFINITY);
    };
    // Four GPUs that are all joined can use every link only if each carries two cycles.
    let shares = match machine.fabric() {
        Some(FabricKind::CubeMesh) => 1,
        Some(FabricKind::FullMesh) => 2,
        _ => return (in_order, gigabytes(machine, first, second)),
    };
    let room = |from, to| shares * machine.nvlinks_between(from, to);
    let found =
        most_cycles(ranks.iter().map(|&from| ranks.iter().map(|&to| room(from, to)).collect()).collect());
    let Some(next) = found.first().map(|cycle| ranks[cycle[1]]) else {
        return (in_order, gigabytes(machine, first, second));
    };
    let bandwidth = gigabytes(machine, first, next) / f64::from(room(first, next)) * found.len() as f64;
    (found, bandwidth)
}
