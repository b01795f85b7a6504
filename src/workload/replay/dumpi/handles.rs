//! One rank's datatypes, groups and grids, followed through the calls that make them.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::records::Record;
use crate::input::InputError;
use crate::network::Rank;
use crate::sumi::Group;
use crate::workload::replay::form::{Action, CommId, Communicators, FIRST_USER_COMM, SELF, WORLD};
use crate::workload::replay::shortfalls::Lack;
use crate::workload::replay::window::misfit;

const COMM_WORLD: i32 = 2;
const COMM_SELF: i32 = 3;
const FIRST_COMM: i32 = 4;
const GROUP_EMPTY: i32 = 2;

pub fn comm_id(handle: i32) -> CommId {
    match handle {
        COMM_WORLD => WORLD,
        COMM_SELF => SELF,
        _ => FIRST_USER_COMM + handle as CommId,
    }
}

pub struct Handles {
    pub rank: Rank,
    /// As the file lists them: for each handle, the size of the first type that had it.
    listed_sizes: Vec<u64>,
    built_sizes: FxHashMap<i32, u64>,
    groups: FxHashMap<i32, Group>,
    grids: FxHashMap<i32, Vec<i32>>,
}

impl Handles {
    pub fn new(rank: Rank, listed_sizes: Vec<u64>) -> Self {
        let (built_sizes, groups, grids) = Default::default();
        Self { rank, listed_sizes, built_sizes, groups, grids }
    }

    pub fn type_size(&self, datatype: i32) -> Option<u64> {
        self.built_sizes.get(&datatype).or(self.listed_sizes.get(datatype as usize)).copied()
    }

    /// The rank's place in a communicator, and its members, unless the trace has not shown them.
    pub fn place(&self, held: &dyn Communicators, comm: i32) -> Option<(Rank, Group)> {
        match comm {
            COMM_SELF => Some((0, Group::strided(held.place(WORLD)?.1.rank_at(self.rank), 1, 1))),
            _ => held.place(comm_id(comm)).map(|(place, members)| (place, members.clone())),
        }
    }

    /// Notes the size of the datatype that `record` makes, if it makes one.
    pub fn build_type(&mut self, record: &Record) {
        let times = |count: i32, size: u64| size.saturating_mul(count.max(0) as u64);
        let copies = |count: i32, old: i32| self.type_size(old).map(|size| times(count, size));
        let name = record.name.trim_start_matches("MPI_Type_").trim_start_matches("create_");
        let (new, size) = match (name, &record.scalars[..], &record.lists[..]) {
            ("dup" | "resized", &[old, .., new], _) => (new, copies(1, old)),
            ("contiguous", &[count, old, new], _) => (new, copies(count, old)),
            ("vector" | "hvector" | "indexed_block", &[count, length, .., old, new], _) => {
                (new, copies(length, old).map(|block| times(count, block)))
            }
            ("indexed" | "hindexed", &[_, old, new], [lengths, _]) => {
                (new, sum(lengths.iter().map(|&length| copies(length, old))))
            }
            ("struct", &[_, new], [lengths, _, types]) => {
                (new, sum(lengths.iter().zip(types).map(|(&length, &old)| copies(length, old))))
            }
            ("subarray", &[.., old, new], [_, sides, _]) => {
                (new, copies(1, old).map(|size| sides.iter().fold(size, |size, &side| times(side, size))))
            }
            ("free", &[old], _) => (old, None),
            _ => return,
        };
        match size {
            Some(size) => self.built_sizes.insert(new, size),
            None => self.built_sizes.remove(&new),
        };
    }

    /// Notes the members of the group that `record` makes, if it makes one.
    pub fn build_group(&mut self, record: &Record, held: &dyn Communicators) {
        let (new, members) = match (record.name.trim_start_matches("MPI_Group_"), &record.scalars[..]) {
            ("MPI_Comm_group", &[comm, new]) => (new, self.place(held, comm).map(|(_, members)| members)),
            (how @ ("union" | "intersection" | "difference"), &[one, other, new]) => {
                (new, self.group(one).zip(self.group(other)).map(|(one, other)| combine(how, &one, &other)))
            }
            (how @ ("incl" | "excl" | "range_incl" | "range_excl"), &[old, _, new]) => {
                (new, self.group(old).and_then(|old| select(how, &old, &record.lists[0])))
            }
            ("free", &[old]) => (old, None),
            _ => return,
        };
        match members {
            Some(members) => self.groups.insert(new, members),
            None => self.groups.remove(&new),
        };
    }

    fn group(&self, handle: i32) -> Option<Group> {
        if handle == GROUP_EMPTY { Some(Group::strided(0, 1, 0)) } else { self.groups.get(&handle).cloned() }
    }

    /// The split that gives the communicators of `record`, if it makes any.
    pub fn build_comm(
        &mut self,
        record: &Record,
        held: &dyn Communicators,
    ) -> Result<Option<Action>, InputError> {
        let call = record.name;
        let (parent, new) = match (call, &record.scalars[..]) {
            ("MPI_Comm_dup" | "MPI_Comm_split" | "MPI_Comm_create" | "MPI_Cart_create", &[old, .., new])
            | ("MPI_Cart_sub" | "MPI_Graph_create", &[_, old, .., new]) => (old, new),
            _ => return Ok(None),
        };
        let unknown = Ok(Some(Action::Lacks { call, lack: Lack::Communicator }));
        let Some((place, members)) = self.place(held, parent) else { return unknown };
        let mut grid = self.grids.get(&parent).cloned();
        let (colour, key) = match (call, &record.scalars[..]) {
            ("MPI_Comm_split", &[_, colour, key, _]) => (colour as u32, key),
            ("MPI_Comm_create", &[_, group, _]) if new >= FIRST_COMM => {
                let Some(group) = self.group(group) else { return unknown };
                let position = group.position_of(members.rank_at(place));
                let position = position.ok_or_else(|| misfit("the rank is not in its new group".into()))?;
                (group.rank_at(0), position as i32)
            }
            ("MPI_Cart_create", _) => {
                grid = Some(record.lists[0].clone());
                (0, 0)
            }
            ("MPI_Cart_sub", _) => {
                let Some(sides) = grid else { return unknown };
                let kept = sides.iter().zip(&record.lists[0]).filter(|&(_, &keep)| keep != 0);
                grid = Some(kept.map(|(&side, _)| side).collect());
                (corner(place, &sides, &record.lists[0]), 0)
            }
            _ => (0, 0),
        };
        self.grids.extend(grid.map(|grid| (new, grid)));
        let new = (new >= FIRST_COMM).then(|| comm_id(new));
        Ok(Some(Action::Split { call, parent: comm_id(parent), colour: new.map(|_| colour), key, new }))
    }
}

fn sum(mut sizes: impl Iterator<Item = Option<u64>>) -> Option<u64> {
    sizes.try_fold(0, |sum: u64, size| Some(sum.saturating_add(size?)))
}

fn combine(how: &str, one: &Group, other: &Group) -> Group {
    let holds = |group: &Group, rank: Rank| group.position_of(rank).is_some();
    match how {
        "union" => one.ranks().chain(other.ranks().filter(|&rank| !holds(one, rank))).collect(),
        _ => one.ranks().filter(|&rank| holds(other, rank) == (how == "intersection")).collect(),
    }
}

/// `listed` holds positions in `old`, or triples of first, last and stride.
fn select(how: &str, old: &Group, listed: &[i32]) -> Option<Group> {
    let range = |(&first, &last, &stride): (&i32, &i32, &i32)| {
        let (first, last, stride) = (i64::from(first), i64::from(last), i64::from(stride));
        (0..=(last - first).checked_div(stride).unwrap_or(0)).map(move |step| first + step * stride)
    };
    let positions: Vec<i64> = match how.starts_with("range") {
        true => listed.iter().tuples().flat_map(range).take(old.size() as usize).collect(),
        false => listed.iter().map(|&position| position.into()).collect(),
    };
    let rank =
        |position| u32::try_from(position).ok().filter(|&at| at < old.size()).map(|at| old.rank_at(at));
    let chosen: Group = positions.into_iter().map(rank).collect::<Option<_>>()?;
    Some(if how.ends_with("incl") { chosen } else { combine("difference", old, &chosen) })
}

/// The lowest rank of a row-major grid that differs from `place` along the kept axes only.
fn corner(place: Rank, sides: &[i32], kept: &[i32]) -> Rank {
    let (mut corner, mut stride) = (place, 1u32);
    for (&side, &keep) in sides.iter().zip(kept).rev() {
        let side = side.max(1) as u32;
        if keep != 0 {
            corner -= place / stride % side * stride;
        }
        stride = stride.saturating_mul(side);
    }
    corner
}
