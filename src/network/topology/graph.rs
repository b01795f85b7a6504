//! Shortest paths over any set of wires, for custom networks and for ways round dead links.

use std::collections::VecDeque;
use std::iter;
use std::sync::OnceLock;

use super::{Step, Wire};
use crate::network::Path;
use crate::network::routing::{mix, pick};

const WORD: usize = u64::BITS as usize;

#[derive(Clone, Copy, Debug)]
struct Exit {
    to: u32,
    step: Step,
}

/// Every wire has a twin in the other direction.
#[derive(Debug)]
pub struct SwitchGraph {
    /// By switch.
    exits: Vec<Vec<Exit>>,
    /// Where each switch's words start in a table of `onward`, and where the last one's end.
    first_words: Vec<u32>,
    /// For each target, a bit for each exit: whether it leads nearer. Worked out when first needed.
    onward: Vec<OnceLock<Box<[u64]>>>,
}

impl SwitchGraph {
    pub fn new(switches: u32, wires: impl Iterator<Item = (u32, Wire)>) -> Self {
        let mut exits = vec![Vec::new(); switches as usize];
        for (index, wire) in wires {
            exits[wire.from as usize].push(Exit { to: wire.to, step: Step::over(index, wire.class) });
        }
        let ends = exits.iter().scan(0, |words, exits| {
            *words += exits.len().div_ceil(WORD) as u32;
            Some(*words)
        });
        let first_words = iter::once(0).chain(ends).collect();
        Self { exits, first_words, onward: (0..switches).map(|_| OnceLock::new()).collect() }
    }

    /// In wires, from each switch that has a path.
    pub fn distances_to(&self, target: u32) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.exits.len()];
        distances[target as usize] = Some(0);
        let mut front = VecDeque::from([(target, 0)]);
        while let Some((switch, distance)) = front.pop_front() {
            for exit in &self.exits[switch as usize] {
                distances[exit.to as usize].get_or_insert_with(|| {
                    front.push_back((exit.to, distance + 1));
                    distance + 1
                });
            }
        }
        distances
    }

    /// The bits of a switch's exits.
    #[inline]
    fn onward(&self, at: u32, target: u32) -> &[u64] {
        let table = self.onward[target as usize].get_or_init(|| {
            let distances = self.distances_to(target);
            let word = |exits: &[Exit], own| {
                exits.iter().rfold(0, |bits, exit| bits << 1 | u64::from(distances[exit.to as usize] < own))
            };
            let switches = self.exits.iter().zip(&distances);
            switches.flat_map(|(exits, &own)| exits.chunks(WORD).map(move |exits| word(exits, own))).collect()
        });
        &table[self.first_words[at as usize] as usize..self.first_words[at as usize + 1] as usize]
    }

    /// The wires out of a switch that lie on a shortest path to another.
    pub fn wires_towards(&self, at: u32, target: u32) -> impl Iterator<Item = u32> {
        set_bits(self.onward(at, target)).map(move |exit| self.exits[at as usize][exit].step.wire)
    }

    /// Visits a shortest path between two switches. On the standard path the digits of `port`,
    /// the destination, make the choices, as they do in a fat-tree.
    #[inline(always)]
    pub fn walk(&self, mut at: u32, to: u32, mut port: u32, path: Path, mut visit: impl FnMut(Step)) {
        while at != to {
            let onward = self.onward(at, to);
            let count = onward.iter().map(|bits| bits.count_ones()).sum();
            let choice = match path {
                _ if count <= 1 => 0,
                Path::Standard => {
                    let digit = port % count;
                    port /= count;
                    digit
                }
                Path::Drawn(draw) => pick(mix(draw, at.into()), count),
            };
            let Some(exit) = set_bits(onward).nth(choice as usize) else { return };
            let exit = self.exits[at as usize][exit];
            visit(exit.step);
            at = exit.to;
        }
    }
}

#[inline]
fn set_bits(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let rests = iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| index * WORD + rest.trailing_zeros() as usize)
    })
}
