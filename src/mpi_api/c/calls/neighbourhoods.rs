//! Collectives along the edges of a virtual topology.

use super::collectives::family;
use super::prelude::*;
use super::spread::{Even, Layout, Mixed, Varied};
use crate::mpi_api::Neighbour;
use crate::mpi_api::c::buffer::Buffer;
use crate::mpi_api::c::operation::{Kind, Neighbours, Operation};
use crate::mpi_api::c::topology::Topology;

pub fn exports() -> Vec<Export> {
    let families = [
        family!("MPI_Neighbor_allgather", "MPI_Ineighbor_allgather", allgather),
        family!("MPI_Neighbor_allgatherv", "MPI_Ineighbor_allgatherv", allgatherv),
        family!("MPI_Neighbor_alltoall", "MPI_Ineighbor_alltoall", alltoall),
        family!("MPI_Neighbor_alltoallv", "MPI_Ineighbor_alltoallv", alltoallv),
        family!("MPI_Neighbor_alltoallw", "MPI_Ineighbor_alltoallw", alltoallw),
    ];
    families.into_iter().flatten().collect()
}

/// `sent` gives the block for the neighbour at a position.
fn exchange(
    rank: &Process,
    sent: impl Fn(usize) -> Result<Buffer>,
    room: impl Layout,
    comm: CommHandle,
) -> Result<Operation> {
    let comm = rank.comm(comm)?;
    let topology = comm.topology()?;
    // On a short periodic axis both neighbours are one rank, and only the direction tells its blocks apart.
    let tag =
        |direction: usize| if matches!(topology, Topology::Cartesian(_)) { direction as u32 } else { 0 };
    let [sources, destinations] = topology.neighbours(comm.rank()).map(|ranks| {
        ranks
            .into_iter()
            .enumerate()
            .filter(|&(_, rank)| rank != PROC_NULL)
            .map(|(index, rank)| (index, rank as u32))
    });
    let mut edges = Neighbours::default();
    for (index, source) in sources {
        edges.sources.push(Neighbour { rank: source, tag: tag(index ^ 1) });
        edges.output.push(room.block(rank, index)?);
    }
    for (index, destination) in destinations {
        edges.sends.push((Neighbour { rank: destination, tag: tag(index) }, sent(index)?));
    }
    Ok(Operation::new(rank, comm, Kind::Neighbours(Box::new(edges))))
}

fn allgather<C: Count>(
    rank: &Process,
    data: Source,
    count: C,
    datatype: TypeHandle,
    room: Target,
    room_count: C,
    room_type: TypeHandle,
    comm: CommHandle,
) -> Result<Operation> {
    let room = Even(room.address(), room_count.into(), room_type);
    exchange(rank, |_| rank.buffer(data.address(), count.into(), datatype), room, comm)
}

fn allgatherv<C: Count>(
    rank: &Process,
    data: Source,
    count: C,
    datatype: TypeHandle,
    room: Target,
    counts: In<C>,
    offsets: In<C::Displacement>,
    room_type: TypeHandle,
    comm: CommHandle,
) -> Result<Operation> {
    let room = Varied(room.address(), counts, offsets, room_type);
    exchange(rank, |_| rank.buffer(data.address(), count.into(), datatype), room, comm)
}

fn transpose<L: Layout>(rank: &Process, data: L, room: L, comm: CommHandle) -> Result<Operation> {
    exchange(rank, |index| data.block(rank, index), room, comm)
}

fn alltoall<C: Count>(
    rank: &Process,
    data: Source,
    count: C,
    datatype: TypeHandle,
    room: Target,
    room_count: C,
    room_type: TypeHandle,
    comm: CommHandle,
) -> Result<Operation> {
    let room = Even(room.address(), room_count.into(), room_type);
    transpose(rank, Even(data.address(), count.into(), datatype), room, comm)
}

fn alltoallv<C: Count>(
    rank: &Process,
    data: Source,
    counts: In<C>,
    offsets: In<C::Displacement>,
    datatype: TypeHandle,
    room: Target,
    room_counts: In<C>,
    room_offsets: In<C::Displacement>,
    room_type: TypeHandle,
    comm: CommHandle,
) -> Result<Operation> {
    let room = Varied(room.address(), room_counts, room_offsets, room_type);
    transpose(rank, Varied(data.address(), counts, offsets, datatype), room, comm)
}

fn alltoallw<C: Count>(
    rank: &Process,
    data: Source,
    counts: In<C>,
    offsets: In<isize>,
    datatypes: In<TypeHandle>,
    room: Target,
    room_counts: In<C>,
    room_offsets: In<isize>,
    room_types: In<TypeHandle>,
    comm: CommHandle,
) -> Result<Operation> {
    let room = Mixed(room.address(), room_counts, room_offsets, room_types);
    transpose(rank, Mixed(data.address(), counts, offsets, datatypes), room, comm)
}
