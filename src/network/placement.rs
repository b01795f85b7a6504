//! Which rank sits where.

use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use schemars::JsonSchema;
use serde::Deserialize;

use super::allocation::{self, Allocation};
use super::seat_file::read_seats;
use crate::input::InputError;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Placement {
    /// Fills one node after another.
    #[default]
    InOrder,
    /// Deals the ranks out to the machine's nodes in turn.
    Cyclic,
    /// Anywhere in the machine, by `seed`.
    Random,
    /// A file with a row for each rank: its node and, if it matters, its slot in that node.
    File(PathBuf),
    /// One job after another, each by its own placement.
    #[serde(skip)]
    Jobs(Vec<Allocation>),
}

/// Where a rank runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub node: u32,
    /// Which of its node's cores or GPUs.
    pub slot: u32,
}

/// The seats to choose from.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub nodes: u32,
    pub slots: u32,
}

impl Room {
    pub fn seats(self) -> u32 {
        self.nodes * self.slots
    }

    pub fn read(self, path: &Path, ranks: Option<u32>) -> Result<Vec<Seat>, InputError> {
        read_seats(path, ranks, self, &mut vec![false; self.seats() as usize])
    }

    fn seat(self, index: u32) -> Seat {
        Seat { node: index / self.slots, slot: index % self.slots }
    }
}

impl Placement {
    /// How many nodes a machine that sizes itself needs.
    pub(super) fn nodes_for(&self, ranks: u32, slots: u32) -> u32 {
        match self {
            Self::Jobs(jobs) => allocation::nodes_needed(jobs, slots),
            _ => ranks.div_ceil(slots),
        }
    }

    pub(super) fn seats(&self, ranks: u32, room: Room, seed: u64) -> Result<Vec<Seat>, InputError> {
        Ok(match self {
            Self::InOrder => (0..ranks).map(|rank| room.seat(rank)).collect(),
            Self::Cyclic => {
                (0..ranks).map(|rank| Seat { node: rank % room.nodes, slot: rank / room.nodes }).collect()
            }
            Self::Random => {
                let mut indices: Vec<u32> = (0..room.seats()).collect();
                let (chosen, _) = indices.partial_shuffle(&mut Pcg64::seed_from_u64(seed), ranks as usize);
                chosen.iter().map(|&index| room.seat(index)).collect()
            }
            Self::File(path) => room.read(path, Some(ranks))?,
            Self::Jobs(jobs) => allocation::seats(jobs, room, seed)?,
        })
    }
}
