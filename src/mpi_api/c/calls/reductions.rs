//! The collectives that reduce, and their operators.

use std::slice;

use super::collectives::{collective, family, single};
use super::prelude::*;
use super::spread::{Even, Layout, Spread, lengths};
use crate::mpi_api::c::buffer::{IN_PLACE, pack, unpack};
use crate::mpi_api::c::operation::Operation;
use crate::mpi_api::c::operators::{BuiltIn, Callback, UserFunction, UserOperator};
use crate::sumi::{Call, Op};

spell!(Option<UserFunction<c_int>> = "MPI_User_function *", Option<UserFunction<i64>> = "MPI_User_function_c *");

pub fn exports() -> Vec<Export> {
    let operators = [
        export!("MPI_Op_create", op_create),
        export!("MPI_Op_create_c", op_create_wide),
        export!("MPI_Op_free", op_free),
        export!("MPI_Op_commutative", op_commutative),
        export!("MPI_Reduce_local", reduce_local::<c_int>),
        export!("MPI_Reduce_local_c", reduce_local::<i64>),
    ];
    let families = [
        family!("MPI_Reduce", "MPI_Ireduce", reduce),
        family!("MPI_Allreduce", "MPI_Iallreduce", allreduce),
        family!("MPI_Scan", "MPI_Iscan", scan),
        family!("MPI_Exscan", "MPI_Iexscan", exscan),
        family!("MPI_Reduce_scatter", "MPI_Ireduce_scatter", reduce_scatter),
        family!("MPI_Reduce_scatter_block", "MPI_Ireduce_scatter_block", reduce_scatter_block),
    ];
    operators.into_iter().chain(families.into_iter().flatten()).collect()
}

/// The arguments that all reductions have.
#[derive(Clone, Copy)]
struct Arguments(Source, Target, TypeHandle, OpHandle);

impl Arguments {
    fn input_address(self) -> i64 {
        if self.0.address() == IN_PLACE { self.1.address() } else { self.0.address() }
    }

    /// `count` is that of this rank's result, if it gets one.
    fn operation(
        self,
        rank: &Process,
        comm: Rc<Comm>,
        call: (Op, u32),
        input: Spread,
        count: Option<i64>,
    ) -> Result<Operation> {
        let (Self(data, room, datatype, operator), (op, root)) = (self, call);
        let (reduction, element) = rank.reduction(operator, datatype)?;
        let in_place = data.address() == IN_PLACE;
        let call = Call { root, in_place, reduction, element, ..Call::new(op, input.blocks.clone()) };
        let output = count.map(|count| rank.buffer(room.address(), count, datatype)).transpose()?;
        let output = output.map(|buffer| single(&comm, buffer));
        collective(rank, comm, call, Some(input), output)
    }

    fn on_vector(
        self,
        rank: &Process,
        op: Op,
        count: i64,
        root: c_int,
        comm: CommHandle,
    ) -> Result<Operation> {
        let comm = rank.intracomm(comm)?;
        let (is_root, root) = (comm.rank() == root, comm.root(root)?);
        let address = if op == Op::Reduce && !is_root { self.0.address() } else { self.input_address() };
        let input = single(&comm, rank.buffer(address, count, self.2)?);
        let has_result = if op == Op::Reduce { is_root } else { !(op == Op::Exscan && is_root) };
        self.operation(rank, comm, (op, root), input, has_result.then_some(count))
    }
}

fn reduce<C: Count>(
    rank: &Process,
    data: Source,
    room: Target,
    count: C,
    datatype: TypeHandle,
    op: OpHandle,
    root: c_int,
    comm: CommHandle,
) -> Result<Operation> {
    Arguments(data, room, datatype, op).on_vector(rank, Op::Reduce, count.into(), root, comm)
}

fn allreduce<C: Count>(
    rank: &Process,
    data: Source,
    room: Target,
    count: C,
    datatype: TypeHandle,
    op: OpHandle,
    comm: CommHandle,
) -> Result<Operation> {
    Arguments(data, room, datatype, op).on_vector(rank, Op::Allreduce, count.into(), 0, comm)
}

fn scan<C: Count>(
    rank: &Process,
    data: Source,
    room: Target,
    count: C,
    datatype: TypeHandle,
    op: OpHandle,
    comm: CommHandle,
) -> Result<Operation> {
    Arguments(data, room, datatype, op).on_vector(rank, Op::Scan, count.into(), 0, comm)
}

fn exscan<C: Count>(
    rank: &Process,
    data: Source,
    room: Target,
    count: C,
    datatype: TypeHandle,
    op: OpHandle,
    comm: CommHandle,
) -> Result<Operation> {
    Arguments(data, room, datatype, op).on_vector(rank, Op::Exscan, count.into(), 0, comm)
}

fn reduce_scatter<C: Count>(
    rank: &Process,
    data: Source,
    room: Target,
    counts: In<C>,
    datatype: TypeHandle,
    op: OpHandle,
    comm: CommHandle,
) -> Result<Operation> {
    let (comm, arguments) = (rank.intracomm(comm)?, Arguments(data, room, datatype, op));
    let (array, counts) = (rank.array(arguments.input_address(), datatype)?, counts.slice(comm.size())?);
    let blocks = lengths(&array, counts)?;
    let vector = array.part(0, blocks.total() / array.datatype.size.max(1))?;
    let own = counts[comm.rank() as usize].into();
    arguments.operation(rank, comm, (Op::ReduceScatter, 0), Spread::of(blocks, vector), Some(own))
}

fn reduce_scatter_block<C: Count>(
    rank: &Process,
    data: Source,
    room: Target,
    count: C,
    datatype: TypeHandle,
    op: OpHandle,
    comm: CommHandle,
) -> Result<Operation> {
    let (comm, arguments) = (rank.intracomm(comm)?, Arguments(data, room, datatype, op));
    let input = Even(arguments.input_address(), count.into(), datatype).spread(rank, comm.packed.size())?;
    arguments.operation(rank, comm, (Op::ReduceScatterBlock, 0), input, Some(count.into()))
}

fn reduce_local<C: Count>(
    rank: &Process,
    left: Source,
    right: Target,
    count: C,
    datatype: TypeHandle,
    op: OpHandle,
) -> Result {
    let left = rank.local_buffer(left.address(), count.into(), datatype)?;
    let right = rank.local_buffer(right.address(), count.into(), datatype)?;
    let result = rank.reduction(op, datatype)?.0.apply(&pack(&[left]), pack(slice::from_ref(&right)));
    unpack(&result, &[right]);
    Ok(())
}

fn create(rank: &Process, callback: Option<Callback>, commutes: c_int, op: Out<OpHandle>) -> Result {
    let callback = callback.ok_or_else(|| Class::Arg.because("the function is null"))?;
    op.set(rank.objects().operators.insert(UserOperator { callback, is_commutative: commutes != 0 }))
}

fn op_create(
    rank: &Process,
    function: Option<UserFunction<c_int>>,
    commutes: c_int,
    op: Out<OpHandle>,
) -> Result {
    create(rank, function.map(Callback::Narrow), commutes, op)
}

fn op_create_wide(
    rank: &Process,
    function: Option<UserFunction<i64>>,
    commutes: c_int,
    op: Out<OpHandle>,
) -> Result {
    create(rank, function.map(Callback::Wide), commutes, op)
}

fn op_free(rank: &Process, op: Out<OpHandle>) -> Result {
    rank.objects().operators.remove(op.get()?)?;
    op.set(Handle::NULL)
}

fn op_commutative(rank: &Process, op: OpHandle, flag: Out<c_int>) -> Result {
    flag.set_flag(match BuiltIn::from_repr(op.0) {
        Some(op) => !matches!(op, BuiltIn::Replace | BuiltIn::NoOp),
        None => rank.objects().operators.get(op)?.is_commutative,
    })
}
