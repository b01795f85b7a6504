//! The collectives that only move data.

use super::prelude::*;
use super::spread::{Even, Layout, Mixed, Spread, Varied};
use crate::mpi_api::c::buffer::Buffer;
use crate::mpi_api::c::operation::{Collective, Kind, Operation};
use crate::sumi::{Blocks, Buffers, Call, Op};

/// A collective's blocking, non-blocking and persistent forms, and the first two with large counts.
macro_rules! family {
    ($name:literal, $nonblocking:literal, $function:ident) => {
        [
            export!($name, $function::<c_int>, blocking),
            export!($nonblocking, $function::<c_int>, immediate),
            export!(concat!($name, "_init"), $function::<c_int>, persistent_with_info),
            export!(concat!($name, "_c"), $function::<i64>, blocking),
            export!(concat!($nonblocking, "_c"), $function::<i64>, immediate),
        ]
    };
}
pub(super) use family;

pub fn exports() -> Vec<Export> {
    let barriers = [
        export!("MPI_Barrier", barrier, blocking),
        export!("MPI_Ibarrier", barrier, immediate),
        export!("MPI_Barrier_init", barrier, persistent_with_info),
    ];
    let families = [
        family!("MPI_Bcast", "MPI_Ibcast", bcast),
        family!("MPI_Gather", "MPI_Igather", gather),
        family!("MPI_Gatherv", "MPI_Igatherv", gatherv),
        family!("MPI_Scatter", "MPI_Iscatter", scatter),
        family!("MPI_Scatterv", "MPI_Iscatterv", scatterv),
        family!("MPI_Allgather", "MPI_Iallgather", allgather),
        family!("MPI_Allgatherv", "MPI_Iallgatherv", allgatherv),
        family!("MPI_Alltoall", "MPI_Ialltoall", alltoall),
        family!("MPI_Alltoallv", "MPI_Ialltoallv", alltoallv),
        family!("MPI_Alltoallw", "MPI_Ialltoallw", alltoallw),
    ];
    barriers.into_iter().chain(families.into_iter().flatten()).collect()
}

/// Completes `call` with the buffers that matter on this rank.
pub fn collective(
    rank: &Process,
    comm: Rc<Comm>,
    mut call: Call,
    input: Option<Spread>,
    output: Option<Spread>,
) -> Result<Operation> {
    let sides = || input.iter().chain(&output);
    let has_data = |is_null| sides().any(|side| side.is_null == is_null && side.blocks.total() > 0);
    require!(!(has_data(true) && has_data(false)), Buffer, "one buffer is null and the other is not");
    if has_data(true) || sides().all(|side| side.is_null) {
        call.buffers = Buffers::Null;
    }
    let [input, output] = [input, output].map(|side| side.map(|side| side.buffers).unwrap_or_default());
    Ok(Operation::new(rank, comm, Kind::Collective(Box::new(Collective { call, input, output }))))
}

/// A vector, or one rank's block, as a collective on `comm` sees it.
pub fn single(comm: &Comm, buffer: Buffer) -> Spread {
    Spread::of(Blocks::uniform(comm.packed.size(), buffer.bytes()), buffer)
}

fn call_on(op: Op, spread: &Spread, root: u32, in_place: bool) -> Call {
    Call { root, in_place, element: spread.element, ..Call::new(op, spread.blocks.clone()) }
}

fn require_equal(sent: u64, expected: u64) -> Result {
    require!(sent <= expected, Truncate, "the rank sends itself {sent} B, but has room for {expected} B");
    require!(sent == expected, Count, "the rank sends itself {sent} B, but expects {expected} B");
    Ok(())
}

/// On an intercommunicator it joins both groups, which is all that MPI asks.
fn barrier(rank: &Process, comm: CommHandle) -> Result<Operation> {
    let comm = rank.comm(comm)?;
    let (call, (input, output)) = (Call::barrier(comm.packed.size()), Default::default());
    Ok(Operation::new(rank, comm, Kind::Collective(Box::new(Collective { call, input, output }))))
}

fn bcast<C: Count>(
    rank: &Process,
    data: Target,
    count: C,
    datatype: TypeHandle,
    root: c_int,
    comm: CommHandle,
) -> Result<Operation> {
    let comm = rank.intracomm(comm)?;
    let vector = single(&comm, rank.buffer(data.address(), count.into(), datatype)?);
    let call = call_on(Op::Bcast, &vector, comm.root(root)?, false);
    let (input, output) = if comm.rank() == root { (Some(vector), None) } else { (None, Some(vector)) };
    collective(rank, comm, call, input, output)
}

/// A gather, a scatter or, with no root, an allgather: between each rank's `own` block and `all` of them.
fn blockwise(
    rank: &Process,
    op: Op,
    own: Even,
    all: impl Layout,
    root: Option<c_int>,
    comm: CommHandle,
) -> Result<Operation> {
    let comm = rank.intracomm(comm)?;
    let (me, root) = (comm.packed.rank(), root.map(|root| comm.root(root)).transpose()?);
    let scatters = matches!(op, Op::Scatter | Op::Scatterv);
    let whole =
        root.is_none_or(|root| root == me).then(|| all.spread(rank, comm.packed.size())).transpose()?;
    let in_place = whole.is_some() && own.is_in_place();
    let block = single(&comm, if in_place { all.block(rank, me as usize)? } else { own.first(rank)? });
    let call = call_on(op, whole.as_ref().unwrap_or(&block), root.unwrap_or(0), in_place);
    let lengths = (block.blocks.len(me), call.blocks.len(me));
    if scatters {
        require_equal(lengths.1, lengths.0)?;
        return collective(rank, comm, call, whole, (!in_place).then_some(block));
    }
    require_equal(lengths.0, lengths.1)?;
    collective(rank, comm, call, Some(block), whole)
}

fn gather<C: Count>(
    rank: &Process,
    data: Source,
    count: C,
    datatype: TypeHandle,
    room: Target,
    room_count: C,
    room_type: TypeHandle,
    root: c_int,
    comm: CommHandle,
) -> Result<Operation> {
    let all = Even(room.address(), room_count.into(), room_type);
    blockwise(rank, Op::Gather, Even(data.address(), count.into(), datatype), all, Some(root), comm)
}

fn gatherv<C: Count>(
    rank: &Process,
    data: Source,
    count: C,
    datatype: TypeHandle,
    room: Target,
    counts: In<C>,
    offsets: In<C::Displacement>,
    room_type: TypeHandle,
    root: c_int,
    comm: CommHandle,
) -> Result<Operation> {
    let all = Varied(room.address(), counts, offsets, room_type);
    blockwise(rank, Op::Gatherv, Even(data.address(), count.into(), datatype), all, Some(root), comm)
}

fn scatter<C: Count>(
    rank: &Process,
    data: Source,
    count: C,
    datatype: TypeHandle,
    room: Target,
    room_count: C,
    room_type: TypeHandle,
    root: c_int,
    comm: CommHandle,
) -> Result<Operation> {
    let own = Even(room.address(), room_count.into(), room_type);
    blockwise(rank, Op::Scatter, own, Even(data.address(), count.into(), datatype), Some(root), comm)
}

fn scatterv<C: Count>(
    rank: &Process,
    data: Source,
    counts: In<C>,
    offsets: In<C::Displacement>,
    datatype: TypeHandle,
    room: Target,
    room_count: C,
    room_type: TypeHandle,
    root: c_int,
    comm: CommHandle,
) -> Result<Operation> {
    let own = Even(room.address(), room_count.into(), room_type);
    blockwise(rank, Op::Scatterv, own, Varied(data.address(), counts, offsets, datatype), Some(root), comm)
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
    let all = Even(room.address(), room_count.into(), room_type);
    blockwise(rank, Op::Allgather, Even(data.address(), count.into(), datatype), all, None, comm)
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
    let all = Varied(room.address(), counts, offsets, room_type);
    blockwise(rank, Op::Allgatherv, Even(data.address(), count.into(), datatype), all, None, comm)
}

fn transpose<L: Layout>(rank: &Process, op: Op, data: L, room: L, comm: CommHandle) -> Result<Operation> {
    let comm = rank.intracomm(comm)?;
    let (me, output) = (comm.packed.rank(), room.spread(rank, comm.packed.size())?);
    let input = if data.is_in_place() { output.clone() } else { data.spread(rank, comm.packed.size())? };
    require_equal(input.blocks.len(me), output.blocks.len(me))?;
    let call = Call { incoming: output.blocks.clone(), ..call_on(op, &input, 0, data.is_in_place()) };
    collective(rank, comm, call, Some(input), Some(output))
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
    transpose(rank, Op::Alltoall, Even(data.address(), count.into(), datatype), room, comm)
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
    transpose(rank, Op::Alltoallv, Varied(data.address(), counts, offsets, datatype), room, comm)
}

fn alltoallw<C: Count>(
    rank: &Process,
    data: Source,
    counts: In<C>,
    offsets: In<C::Displacement>,
    datatypes: In<TypeHandle>,
    room: Target,
    room_counts: In<C>,
    room_offsets: In<C::Displacement>,
    room_types: In<TypeHandle>,
    comm: CommHandle,
) -> Result<Operation> {
    let room = Mixed(room.address(), room_counts, room_offsets, room_types);
    transpose(rank, Op::Alltoallw, Mixed(data.address(), counts, offsets, datatypes), room, comm)
}
