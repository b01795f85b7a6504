//! Which nodes each of several jobs gets. The machine's ranks are theirs, one job after another.

use std::num::NonZeroU32;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use schemars::JsonSchema;
use serde::Deserialize;

use super::placement::Room;
use super::routing::mix;
use super::{Machine, MachineSpec, Placement, Seat};
use crate::input::InputError;

/// What one job asks of the machine.
#[derive(Clone, Debug, PartialEq)]
pub struct Allocation {
    pub ranks: u32,
    pub placement: Placement,
    pub nodes: Option<NodeRange>,
}

/// Node `first`, and every `stride`th node after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NodeRange {
    first: u32,
    stride: NonZeroU32,
}

impl Default for NodeRange {
    fn default() -> Self {
        Self { first: 0, stride: NonZeroU32::MIN }
    }
}

impl Machine {
    /// With the ranks and placement of `jobs` in place of those of `spec`.
    pub fn for_jobs(spec: MachineSpec, jobs: Vec<Allocation>) -> Result<Self, InputError> {
        let ranks = jobs.iter().map(|job| job.ranks).reduce(u32::saturating_add);
        let machine = Self::new(MachineSpec { ranks, placement: Placement::Jobs(jobs), ..spec });
        machine.map_err(|error| match error.key.as_str() {
            "ranks" => InputError::new(error.problem, "use fewer ranks, or enlarge `machine.topology`")
                .at_key("jobs"),
            _ => error,
        })
    }
}

/// How many nodes a machine that sizes itself needs.
pub(super) fn nodes_needed(jobs: &[Allocation], slots: u32) -> u32 {
    let own = |job: &Allocation| job.ranks.div_ceil(slots);
    let reach = |job| {
        let NodeRange { first, stride } = Allocation::range(job);
        (own(job) - 1).saturating_mul(stride.get()).saturating_add(first).saturating_add(1)
    };
    jobs.iter().map(reach).fold(jobs.iter().map(own).fold(0, u32::saturating_add), u32::max)
}

/// Jobs with a file choose first, then those with `nodes`, then the others.
pub(super) fn seats(jobs: &[Allocation], room: Room, seed: u64) -> Result<Vec<Seat>, InputError> {
    let mut order: Vec<usize> = (0..jobs.len()).collect();
    order.sort_by_key(|&index| {
        (!matches!(jobs[index].placement, Placement::File(_)), jobs[index].nodes.is_none())
    });
    let (mut taken, mut seats) = (vec![false; room.seats() as usize], vec![Vec::new(); jobs.len()]);
    for index in order {
        let chosen = jobs[index].take(&mut taken, room, mix(seed, index as u64));
        seats[index] = chosen.map_err(|error| match error.file {
            Some(_) => error,
            None => error.under(&format!("jobs[{index}]")),
        })?;
    }
    Ok(seats.concat())
}

impl Allocation {
    fn range(&self) -> NodeRange {
        self.nodes.unwrap_or_default()
    }

    fn take(&self, taken: &mut [bool], room: Room, seed: u64) -> Result<Vec<Seat>, InputError> {
        if let Placement::File(path) = &self.placement {
            if self.nodes.is_some() {
                let error = InputError::new("the placement file already names the nodes", "remove `nodes`");
                return Err(error.at_key("nodes"));
            }
            return super::seat_file::read_seats(path, Some(self.ranks), room, taken);
        }
        let slots_of = |node: u32| (node * room.slots) as usize..((node + 1) * room.slots) as usize;
        let NodeRange { first, stride } = self.range();
        let candidates = (first..room.nodes).step_by(stride.get() as usize);
        let mut free: Vec<u32> = candidates.filter(|&node| !taken[slots_of(node)].contains(&true)).collect();
        let needed = self.ranks.div_ceil(room.slots);
        if free.len() < needed as usize {
            let problem = format!(
                "the job needs {needed} nodes, and {} of the machine's {} are left to it",
                free.len(),
                room.nodes
            );
            let remedy = "use fewer ranks, widen its `nodes`, or enlarge `machine.topology`";
            return Err(InputError::new(problem, remedy).at_key("ranks"));
        }
        if self.placement == Placement::Random {
            free.shuffle(&mut Pcg64::seed_from_u64(seed));
        }
        free[..needed as usize].iter().for_each(|&node| taken[slots_of(node)].fill(true));
        let within = if self.placement == Placement::Cyclic { Placement::Cyclic } else { Placement::InOrder };
        let seats = within.seats(self.ranks, Room { nodes: needed, ..room }, seed)?;
        Ok(seats.into_iter().map(|seat| Seat { node: free[seat.node as usize], ..seat }).collect())
    }
}
