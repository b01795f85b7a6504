//! Groups. Each holds world ranks.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::sumi::Group;

pub fn exports() -> Vec<Export> {
    vec![
        export!("MPI_Group_size", size),
        export!("MPI_Group_rank", own_rank),
        export!("MPI_Group_translate_ranks", translate_ranks),
        export!("MPI_Group_compare", compare_groups),
        export!("MPI_Group_union", union),
        export!("MPI_Group_intersection", filter::<true>),
        export!("MPI_Group_difference", filter::<false>),
        export!("MPI_Group_incl", listed::<true>),
        export!("MPI_Group_excl", listed::<false>),
        export!("MPI_Group_range_incl", ranged::<true>),
        export!("MPI_Group_range_excl", ranged::<false>),
        export!("MPI_Group_free", free),
    ]
}

impl Process {
    pub(super) fn group(&self, handle: GroupHandle) -> Result<Group> {
        match handle {
            GroupHandle::EMPTY => Ok(Group::strided(0, 1, 0)),
            _ => Ok(self.objects().groups.get(handle)?.clone()),
        }
    }

    pub(super) fn register_group(&self, group: Group, handle: Out<GroupHandle>) -> Result {
        handle.set(if group.size() == 0 { GroupHandle::EMPTY } else { self.objects().groups.insert(group) })
    }
}

fn position_in(group: &Group, world_rank: u32) -> c_int {
    group.position_of(world_rank).map_or(UNDEFINED, |position| position as c_int)
}

fn member(group: &Group, position: i64) -> Result<u32> {
    let size = group.size();
    require!(
        (0..size.into()).contains(&position),
        Rank,
        "rank {position} is not among the group's {size} ranks"
    );
    Ok(group.rank_at(position as u32))
}

fn size(rank: &Process, group: GroupHandle, size: Out<c_int>) -> Result {
    size.set(rank.group(group)?.size() as c_int)
}

fn own_rank(rank: &Process, group: GroupHandle, position: Out<c_int>) -> Result {
    position.set(position_in(&rank.group(group)?, rank.world().port().rank()))
}

fn translate_ranks(
    rank: &Process,
    from: GroupHandle,
    count: c_int,
    ranks: In<c_int>,
    to: GroupHandle,
    results: Out<c_int>,
) -> Result {
    let (from, to) = (rank.group(from)?, rank.group(to)?);
    (0..natural(count)? as usize).try_for_each(|index| match ranks.at(index)? {
        PROC_NULL => results.at(index).set(PROC_NULL),
        position => results.at(index).set(position_in(&to, member(&from, position.into())?)),
    })
}

pub fn compare(one: &Group, other: &Group) -> c_int {
    if one.ranks().eq(other.ranks()) {
        IDENT
    } else if one.size() == other.size() && one.ranks().all(|rank| other.position_of(rank).is_some()) {
        SIMILAR
    } else {
        UNEQUAL
    }
}

fn compare_groups(rank: &Process, one: GroupHandle, other: GroupHandle, result: Out<c_int>) -> Result {
    result.set(compare(&rank.group(one)?, &rank.group(other)?))
}

fn union(rank: &Process, one: GroupHandle, other: GroupHandle, new: Out<GroupHandle>) -> Result {
    let (one, other) = (rank.group(one)?, rank.group(other)?);
    rank.register_group(one.ranks().chain(other.ranks()).unique().collect(), new)
}

fn filter<const SHARED: bool>(
    rank: &Process,
    one: GroupHandle,
    other: GroupHandle,
    new: Out<GroupHandle>,
) -> Result {
    let (one, other) = (rank.group(one)?, rank.group(other)?);
    rank.register_group(
        one.ranks().filter(|&rank| other.position_of(rank).is_some() == SHARED).collect(),
        new,
    )
}

fn select(
    rank: &Process,
    group: GroupHandle,
    positions: impl Iterator<Item = i64>,
    keeps: bool,
    new: Out<GroupHandle>,
) -> Result {
    let (group, mut seen, mut chosen) = (rank.group(group)?, FxHashSet::default(), Vec::new());
    for position in positions {
        let world_rank = member(&group, position)?;
        require!(seen.insert(world_rank), Rank, "rank {position} is named twice");
        chosen.push(world_rank);
    }
    let rest = group.ranks().filter(|rank| !seen.contains(rank));
    rank.register_group(if keeps { chosen.into_iter().collect() } else { rest.collect() }, new)
}

fn listed<const KEEPS: bool>(
    rank: &Process,
    group: GroupHandle,
    count: c_int,
    ranks: In<c_int>,
    new: Out<GroupHandle>,
) -> Result {
    select(rank, group, ranks.slice(count)?.iter().map(|&position| position.into()), KEEPS, new)
}

fn ranged<const KEEPS: bool>(
    rank: &Process,
    group: GroupHandle,
    count: c_int,
    ranges: Out<[c_int; 3]>,
    new: Out<GroupHandle>,
) -> Result {
    let ranges = ranges.as_in();
    let ranges = ranges.slice(count)?;
    require!(ranges.iter().all(|&[.., stride]| stride != 0), Arg, "a stride is zero");
    let positions = ranges.iter().flat_map(|range| {
        let [first, last, stride] = range.map(i64::from);
        (0..).map(move |step| first + step * stride).take_while(move |&at| (last - at) * stride.signum() >= 0)
    });
    select(rank, group, positions, KEEPS, new)
}

fn free(rank: &Process, group: Out<GroupHandle>) -> Result {
    if group.get()? != GroupHandle::EMPTY {
        rank.objects().groups.remove(group.get()?)?;
    }
    group.set(Handle::NULL)
}
