//! Which rank sits where.

use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use schemars::JsonSchema;
use serde::Deserialize;

use super::allocation::{self, Allocation};
use crate::input::{InputError, Row, Table};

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
            Self::File(path) => read_seats(path, ranks, room, &mut vec![false; room.seats() as usize])?,
            Self::Jobs(jobs) => allocation::seats(jobs, room, seed)?,
        })
    }
}

pub(super) fn read_seats(
    path: &Path,
    ranks: u32,
    room: Room,
    taken: &mut [bool],
) -> Result<Vec<Seat>, InputError> {
    let table = Table::read(path)?;
    let take = |row: Row| take_seat(&row, room, taken).map_err(|error| error.in_file(path).at_line(row.line));
    let seats: Vec<Seat> = table.body().take(ranks as usize).map(take).collect::<Result<_, _>>()?;
    if seats.len() < ranks as usize {
        let problem = format!("places {} ranks, but there are {ranks}", seats.len());
        return Err(InputError::new(problem, "give each rank a row, or lower `ranks`").in_file(path));
    }
    Ok(seats)
}

fn take_seat(row: &Row, room: Room, taken: &mut [bool]) -> Result<Seat, InputError> {
    let (node, slot) = match row.cells.as_slice() {
        [node] => (node, None),
        [node, slot] => (node, Some(number_below(room.slots, "slot", slot)?)),
        cells => {
            let problem = format!("the row has {} cells", cells.len());
            return Err(InputError::new(problem, "write one row for each rank: `NODE` or `NODE,SLOT`"));
        }
    };
    let node = number_below(room.nodes, "node", node)?;
    let taken = &mut taken[(node * room.slots) as usize..][..room.slots as usize];
    let mut wanted = slot.map_or(0..room.slots, |slot| slot..slot + 1);
    let Some(slot) = wanted.find(|&slot| !taken[slot as usize]) else {
        let problem = match slot {
            Some(slot) => format!("slot {slot} of node {node} is taken by an earlier row"),
            None => format!("node {node} is full: it holds {} ranks", room.slots),
        };
        return Err(InputError::new(problem, "move the rank, or raise `machine.node.ranks`"));
    };
    taken[slot as usize] = true;
    Ok(Seat { node, slot })
}

fn number_below(count: u32, what: &str, text: &str) -> Result<u32, InputError> {
    text.parse().ok().filter(|&number| number < count).ok_or_else(|| {
        let remedy = format!(
            "write one row for each rank, `NODE` or `NODE,SLOT`, with a {what} from 0 to {}",
            count - 1
        );
        InputError::new(format!("`{text}` is not a {what} of this machine"), remedy)
    })
}
