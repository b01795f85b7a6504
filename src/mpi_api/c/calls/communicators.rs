//! Making communicators, and asking about them.

use std::hash::{DefaultHasher, Hasher};

use super::groups::compare;
use super::prelude::*;
use crate::mpi_api::PackedComm;
use crate::mpi_api::c::operation::{Kind, Operation};
use crate::sumi::{Call, Data, Group};

pub fn exports() -> Vec<Export> {
    vec![
        export!("MPI_Comm_rank", own_rank),
        export!("MPI_Comm_size", size),
        export!("MPI_Comm_group", group),
        export!("MPI_Comm_compare", compare_comms),
        export!("MPI_Comm_dup", dup),
        export!("MPI_Comm_dup_with_info", dup_with_info),
        export!("MPI_Comm_idup", idup),
        export!("MPI_Comm_idup_with_info", idup_with_info),
        export!("MPI_Comm_split", split),
        export!("MPI_Comm_split_type", split_type),
        export!("MPI_Comm_create", create),
        export!("MPI_Comm_create_group", create_group),
        export!("MPI_Comm_free", free),
        export!("MPI_Comm_disconnect", free),
        export!("MPI_Comm_get_name", get_name),
        export!("MPI_Comm_set_name", set_name),
        export!("MPI_Comm_get_info", get_info),
        export!("MPI_Comm_set_info", set_info),
    ]
}

impl Process {
    /// Splits each group of an intercommunicator; a colour needs ranks from both.
    pub(super) fn split(&self, parent: &Comm, colour: Option<u32>, key: c_int) -> Option<Comm> {
        let side = i64::from(parent.sides()[0].start > 0);
        let packed =
            self.block_on(parent.packed.split_as(self.call.get(), colour, (side << 32) + i64::from(key)))?;
        let mut child = parent.child(packed);
        if let Some(boundary) = parent.boundary {
            let is_low = |&rank: &u32| parent.packed.group().position_of(rank) < Some(boundary);
            let low = child.packed.group().ranks().take_while(is_low).count() as u32;
            child.boundary = Some((1..child.packed.size()).contains(&low).then_some(low)?);
        }
        Some(child)
    }

    /// The same ranks in the same order, and nothing else of the parent's but its error handler.
    pub(super) fn copy_of(&self, parent: &Comm) -> Comm {
        let packed = self.block_on(parent.packed.split_as(self.call.get(), Some(0), 0));
        let mut child = parent.child(packed.expect("a rank with a colour gets a communicator"));
        child.boundary = parent.boundary;
        child
    }

    /// A communicator that only its members make, at the cost of a barrier. That barrier also keeps
    /// one use of the key from running into the next.
    pub(super) fn assemble(&self, members: Group) -> Option<PackedComm> {
        members.position_of(self.world().port().rank())?;
        let mut key = DefaultHasher::new();
        members.ranks().for_each(|member| key.write_u32(member));
        let packed = self.world().derive(key.finish(), || members)?;
        self.block_on(packed.collective(&Call::barrier(packed.size()), Data::EMPTY));
        Some(packed)
    }
}

fn own_rank(rank: &Process, comm: CommHandle, result: Out<c_int>) -> Result {
    result.set(rank.comm(comm)?.rank())
}

fn size(rank: &Process, comm: CommHandle, result: Out<c_int>) -> Result {
    result.set(rank.comm(comm)?.size())
}

fn group(rank: &Process, comm: CommHandle, result: Out<GroupHandle>) -> Result {
    let [local, _] = rank.comm(comm)?.groups();
    rank.register_group(local, result)
}

fn compare_comms(rank: &Process, one: CommHandle, other: CommHandle, result: Out<c_int>) -> Result {
    let ([local, remote], theirs) = (rank.comm(one)?.groups(), rank.comm(other)?.groups());
    let groups = compare(&local, &theirs[0]).max(compare(&remote, &theirs[1]));
    result.set(if one == other { IDENT } else { groups.max(CONGRUENT) })
}

fn register_duplicate(
    rank: &Process,
    old: CommHandle,
    mut child: Comm,
    info: InfoHandle,
    new: Out<CommHandle>,
) -> Result {
    let parent = rank.comm(old)?;
    (child.boundary, child.topology) = (parent.boundary, parent.topology.clone());
    rank.copy_attributes(old, &child)?;
    if info != Handle::NULL {
        child.labels().borrow_mut().hints = rank.hints(info)?;
    }
    rank.register(Some(child), new)
}

fn dup(rank: &Process, comm: CommHandle, new: Out<CommHandle>) -> Result {
    dup_with_info(rank, comm, Handle::NULL, new)
}

fn dup_with_info(rank: &Process, comm: CommHandle, info: InfoHandle, new: Out<CommHandle>) -> Result {
    register_duplicate(rank, comm, rank.copy_of(&*rank.comm(comm)?), info, new)
}

fn idup(rank: &Process, comm: CommHandle, new: Out<CommHandle>, request: Out<RequestHandle>) -> Result {
    idup_with_info(rank, comm, Handle::NULL, new, request)
}

/// The duplicate exists at once; the request only takes the time.
fn idup_with_info(
    rank: &Process,
    comm: CommHandle,
    info: InfoHandle,
    new: Out<CommHandle>,
    request: Out<RequestHandle>,
) -> Result {
    let parent = rank.comm(comm)?;
    register_duplicate(rank, comm, parent.twin(), info, new)?;
    request.set(rank.start(Operation::new(rank, parent, Kind::Agreement))?)
}

fn split(rank: &Process, comm: CommHandle, colour: c_int, key: c_int, new: Out<CommHandle>) -> Result {
    let parent = rank.comm(comm)?;
    require!(colour >= 0 || colour == UNDEFINED, Arg, "the color {colour} is negative");
    rank.register(rank.split(&parent, colour.try_into().ok(), key), new)
}

/// Of the kinds of split, only that by node is known. As MPI allows, the others give no communicator.
fn split_type(
    rank: &Process,
    comm: CommHandle,
    kind: c_int,
    key: c_int,
    _: InfoHandle,
    new: Out<CommHandle>,
) -> Result {
    split(rank, comm, if kind == COMM_TYPE_SHARED { rank.node() as c_int } else { UNDEFINED }, key, new)
}

fn subgroup(rank: &Process, parent: &Comm, group: GroupHandle) -> Result<Group> {
    let group = rank.group(group)?;
    let is_inside = parent.packed.size() == rank.world().size()
        || group.ranks().all(|member| parent.packed.group().position_of(member).is_some());
    require!(is_inside, Group, "the group has ranks from outside the communicator");
    Ok(group)
}

fn create(rank: &Process, comm: CommHandle, group: GroupHandle, new: Out<CommHandle>) -> Result {
    let parent = rank.comm(comm)?;
    let group = subgroup(rank, &parent, group)?;
    let position = group.position_of(rank.world().port().rank());
    // Ranks of an intracommunicator may pass different groups, which then have no rank in common.
    let colour = position.map(|_| if parent.boundary.is_some() { 0 } else { group.rank_at(0) });
    rank.register(rank.split(&parent, colour, position.unwrap_or(0) as c_int), new)
}

fn create_group(
    rank: &Process,
    comm: CommHandle,
    group: GroupHandle,
    _tag: c_int,
    new: Out<CommHandle>,
) -> Result {
    let parent = rank.intracomm(comm)?;
    let packed = rank.assemble(subgroup(rank, &parent, group)?);
    rank.register(packed.map(|packed| parent.child(packed)), new)
}

fn free(rank: &Process, comm: Out<CommHandle>) -> Result {
    let handle = comm.get()?;
    require!(
        ![CommHandle::WORLD, CommHandle::SELF].contains(&handle),
        Comm,
        "a predefined communicator cannot be freed"
    );
    rank.delete_attributes(handle)?;
    rank.objects().comms.remove(handle)?;
    comm.set(Handle::NULL)
}

fn get_name(rank: &Process, comm: CommHandle, name: Out<c_char>, length: Out<c_int>) -> Result {
    let default = match comm {
        CommHandle::WORLD => "MPI_COMM_WORLD",
        CommHandle::SELF => "MPI_COMM_SELF",
        _ => "",
    };
    let given = rank.comm(comm)?.labels().borrow().name.clone();
    length.set(name.set_text(given.as_deref().unwrap_or(default), MAX_OBJECT_NAME)?)
}

fn set_name(rank: &Process, comm: CommHandle, name: In<c_char>) -> Result {
    rank.comm(comm)?.labels().borrow_mut().name = Some(name.text()?.trim_end().to_owned());
    Ok(())
}

fn get_info(rank: &Process, comm: CommHandle, info: Out<InfoHandle>) -> Result {
    info.set(rank.objects().infos.insert(rank.comm(comm)?.labels().borrow().hints.clone()))
}

fn set_info(rank: &Process, comm: CommHandle, info: InfoHandle) -> Result {
    rank.comm(comm)?.labels().borrow_mut().hints.append(&mut rank.hints(info)?);
    Ok(())
}
