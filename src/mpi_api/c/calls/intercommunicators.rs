//! Intercommunicators. Each is one communicator of both groups, with a boundary between them.

use super::point_to_point::send_tag;
use super::prelude::*;
use crate::mpi_api::PackedComm;
use crate::sumi::{Call, Data, Group, Op};

pub fn exports() -> Vec<Export> {
    vec![
        export!("MPI_Intercomm_create", create),
        export!("MPI_Intercomm_merge", merge),
        export!("MPI_Comm_test_inter", test_inter),
        export!("MPI_Comm_remote_size", remote_size),
        export!("MPI_Comm_remote_group", remote_group),
    ]
}

fn intercomm(rank: &Process, handle: CommHandle) -> Result<Rc<Comm>> {
    let comm = rank.comm(handle)?;
    require!(comm.boundary.is_some(), Comm, "the communicator is not an intercommunicator");
    Ok(comm)
}

/// The library's own values as data, which travels under any payload setting.
pub fn encode(words: impl IntoIterator<Item = u32>) -> Data {
    words.into_iter().flat_map(u32::to_ne_bytes).collect::<Vec<u8>>().into()
}

pub fn decode(data: &Data) -> Vec<u32> {
    bytemuck::pod_collect_to_vec(data.bytes().unwrap_or_default())
}

/// Only the root knows the length of `data`.
fn broadcast(rank: &Process, comm: &PackedComm, root: u32, data: Option<Data>) -> Data {
    let send = |data: Data| {
        rank.block_on(
            comm.collective(&Call { root, ..Call::uniform(Op::Bcast, comm.size(), data.len()) }, data),
        )
    };
    let length = decode(&send(encode([data.as_ref().map_or(0, Data::len) as u32])));
    send(data.unwrap_or(Data::sized(length[0].into())))
}

fn create(
    rank: &Process,
    local: CommHandle,
    leader: c_int,
    bridge: CommHandle,
    remote_leader: c_int,
    tag: c_int,
    new: Out<CommHandle>,
) -> Result {
    let local = rank.intracomm(local)?;
    let (ours, root) = (local.packed.group(), local.root(leader)?);
    let mut heard = None;
    if local.rank() == leader {
        let bridge = rank.comm(bridge)?;
        let peer =
            bridge.peer(remote_leader)?.ok_or_else(|| Class::Rank.because("the remote leader is null"))?;
        let end = (peer, send_tag(tag)?);
        heard = Some(rank.block_on(bridge.packed.sendrecv(end, encode(ours.ranks()), end)).data);
    }
    let theirs: Group = decode(&broadcast(rank, &local.packed, root, heard)).into_iter().collect();
    let is_apart =
        |member| rank.world().group().position_of(member).is_some() && ours.position_of(member).is_none();
    require!(
        theirs.size() > 0 && theirs.ranks().all(is_apart),
        Comm,
        "the two groups overlap, or the tag is in use"
    );
    let [low, high] = if ours.rank_at(0) < theirs.rank_at(0) { [ours, &theirs] } else { [&theirs, ours] };
    let mut comm = rank.assemble(low.ranks().chain(high.ranks()).collect()).map(|packed| local.child(packed));
    comm.iter_mut().for_each(|comm| comm.boundary = Some(low.size()));
    rank.register(comm, new)
}

fn merge(rank: &Process, comm: CommHandle, is_high: c_int, new: Out<CommHandle>) -> Result {
    let parent = intercomm(rank, comm)?;
    let packed = rank.block_on(parent.packed.split_as(rank.call.get(), Some(0), (is_high != 0).into()));
    rank.register(packed.map(|packed| parent.child(packed)), new)
}

fn test_inter(rank: &Process, comm: CommHandle, flag: Out<c_int>) -> Result {
    flag.set_flag(rank.comm(comm)?.boundary.is_some())
}

fn remote_size(rank: &Process, comm: CommHandle, size: Out<c_int>) -> Result {
    size.set(intercomm(rank, comm)?.sides()[1].len() as c_int)
}

fn remote_group(rank: &Process, comm: CommHandle, group: Out<GroupHandle>) -> Result {
    let [_, remote] = intercomm(rank, comm)?.groups();
    rank.register_group(remote, group)
}
