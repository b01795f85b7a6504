//! Any topology as tiers of boxes, from the ranks up, joined by bundles of links.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::network::{LinkId, Machine, Vertex};
use crate::report::explain::Loads;

const MOST_BOXES: usize = 32;
const NIC_TIER: u8 = 2;
/// Switches further than this from any node share the top tier.
const TOP_TIER: u8 = 9;

/// A tier, and a box in it.
type Place = [u8; 2];

/// What stays the same from step to step.
pub struct Layout {
    /// The names of each tier's boxes.
    tiers: BTreeMap<u8, Vec<String>>,
    bundles: Vec<[Place; 2]>,
    /// By link.
    bundle_of: Vec<u32>,
}

#[derive(Serialize)]
pub struct Diagram<'a> {
    tiers: &'a BTreeMap<u8, Vec<String>>,
    bundles: Vec<Bundle>,
}

#[derive(Serialize)]
struct Bundle {
    ends: [Place; 2],
    links: u32,
    /// The name of its busiest link, and that link's load in percent. None if all are idle.
    busiest: Option<(String, f32)>,
}

impl Layout {
    pub fn new(machine: &Machine) -> Self {
        let ends = |id| [machine.link(id).from, machine.link(id).to];
        let links = (0..machine.link_count()).map(ends).collect_vec();
        let (mut tiers, mut places) = (BTreeMap::new(), FxHashMap::default());
        for (tier, vertices) in &tiers_of(&links).into_iter().sorted_unstable().chunk_by(|&(tier, _)| tier) {
            let vertices = vertices.map(|(_, vertex)| vertex).collect_vec();
            let boxes = vertices.chunks(vertices.len().div_ceil(MOST_BOXES));
            for (held, number) in boxes.clone().zip(0..) {
                places.extend(held.iter().map(|&vertex| (vertex, [tier, number])));
            }
            let name = |held: &[Vertex]| {
                [held[0], held[held.len() - 1]]
                    .into_iter()
                    .dedup()
                    .map(|end| machine.vertex_name(end))
                    .join(" … ")
            };
            tiers.insert(tier, boxes.map(name).collect());
        }
        let (mut bundles, mut numbers) = (Vec::new(), FxHashMap::default());
        let number = |ends: &[Vertex; 2]| {
            let [one, other] = ends.map(|end| places[&end]);
            *numbers.entry([one.min(other), one.max(other)]).or_insert_with_key(|&ends| {
                bundles.push(ends);
                bundles.len() as u32 - 1
            })
        };
        let bundle_of = links.iter().map(number).collect();
        Self { tiers, bundles, bundle_of }
    }

    pub fn coloured(&self, loads: &Loads<'_>) -> Diagram<'_> {
        let mut busiest: Vec<Option<(LinkId, f64)>> = vec![None; self.bundles.len()];
        for (id, ..) in loads.used() {
            let (most, load) = (&mut busiest[self.bundle_of[id as usize] as usize], loads.load(id));
            if most.is_none_or(|(_, most)| load > most) {
                *most = Some((id, load));
            }
        }
        let describe =
            |(id, load): (_, f64)| (loads.machine.link_name(id), (1e3 * load).round() as f32 / 10.0);
        let bundle = |(&ends, most): (_, Option<_>)| Bundle { ends, links: 0, busiest: most.map(describe) };
        let mut bundles = self.bundles.iter().zip(busiest).map(bundle).collect_vec();
        self.bundle_of.iter().for_each(|&number| bundles[number as usize].links += 1);
        Diagram { tiers: &self.tiers, bundles }
    }
}

/// Seats, hubs and NICs have a tier each; a switch lies as many tiers above the NICs as it is links away.
fn tiers_of(links: &[[Vertex; 2]]) -> Vec<(u8, Vertex)> {
    let lowest = |vertex| match vertex {
        Vertex::Seat(_) => 0,
        Vertex::Hub(_) => 1,
        Vertex::Nic(_) => NIC_TIER,
        Vertex::Switch(_) => TOP_TIER,
    };
    let mut tiers: FxHashMap<_, _> = links.iter().flatten().map(|&vertex| (vertex, lowest(vertex))).collect();
    let mut upward = links.iter().filter(|[_, to]| matches!(to, Vertex::Switch(_))).collect_vec();
    for tier in NIC_TIER..TOP_TIER {
        let reached = upward
            .iter()
            .filter(|[from, _]| tiers[from] == tier)
            .map(|[_, to]| (*to, tier + 1))
            .collect_vec();
        tiers.extend(reached);
        upward.retain(|[_, to]| tiers[to] == TOP_TIER);
    }
    tiers.into_iter().map(|(vertex, tier)| (tier, vertex)).collect()
}
