//! Every collective of MPI (section 6 of the standard), on typed buffers.

use bytemuck::Pod;

use super::buffer::bytes_of;
use super::{Buffer, Layout, Operation, Operator, narrow};
use crate::mpi_api::Comm;
use crate::sumi::{Blocks, Call, Data, Op};

impl Comm {
    pub fn barrier(&self) -> Operation<'_, u8> {
        Operation::new(self.packed(), Call::barrier(self.packed().size()), Data::EMPTY)
    }

    /// Off the root, only the length of `values` matters.
    pub fn bcast<'v, T: Pod>(&self, values: impl Into<Buffer<'v, T>>, root: usize) -> Operation<'_, T> {
        let values = values.into();
        let data = values.pack(self.packed().moves_payload() && self.rank() == root);
        Operation::new(self.packed(), rooted(self.uniform(Op::Bcast, values, values.count()), root), data)
    }

    pub fn reduce<'v, T: Pod>(
        &self,
        values: impl Into<Buffer<'v, T>>,
        operator: impl Operator<T>,
        root: usize,
    ) -> Operation<'_, T> {
        self.reduction(Op::Reduce, values.into(), operator, root)
    }

    pub fn allreduce<'v, T: Pod>(
        &self,
        values: impl Into<Buffer<'v, T>>,
        operator: impl Operator<T>,
    ) -> Operation<'_, T> {
        self.reduction(Op::Allreduce, values.into(), operator, 0)
    }

    pub fn scan<'v, T: Pod>(
        &self,
        values: impl Into<Buffer<'v, T>>,
        operator: impl Operator<T>,
    ) -> Operation<'_, T> {
        self.reduction(Op::Scan, values.into(), operator, 0)
    }

    pub fn exscan<'v, T: Pod>(
        &self,
        values: impl Into<Buffer<'v, T>>,
        operator: impl Operator<T>,
    ) -> Operation<'_, T> {
        self.reduction(Op::Exscan, values.into(), operator, 0)
    }

    pub fn gather<'v, T: Pod>(&self, block: impl Into<Buffer<'v, T>>, root: usize) -> Operation<'_, T> {
        let block = block.into();
        self.operation(rooted(self.uniform(Op::Gather, block, block.count()), root), block)
    }

    /// `layout` matters at the root alone.
    pub fn gatherv<'v, T: Pod>(
        &self,
        block: impl Into<Buffer<'v, T>>,
        layout: impl Into<Layout>,
        root: usize,
    ) -> Operation<'_, T> {
        let (block, layout) = (block.into(), layout.into());
        if self.rank() != root {
            return self.operation(rooted(self.uniform(Op::Gatherv, block, block.count()), root), block);
        }
        self.operation(rooted(typed(Op::Gatherv, layout.blocks::<T>(), block), root), block).laid_out(layout)
    }

    /// Every rank gets `count` elements. Off the root, only whether `all` is null matters.
    pub fn scatter<'v, T: Pod>(
        &self,
        all: impl Into<Buffer<'v, T>>,
        count: usize,
        root: usize,
    ) -> Operation<'_, T> {
        let all = all.into();
        let call = rooted(self.uniform(Op::Scatter, all, count), root);
        if self.rank() == root {
            self.operation(call, all)
        } else {
            Operation::new(self.packed(), call, Data::EMPTY)
        }
    }

    /// This rank gets `count` elements. Off the root, only that matters, and whether `all` is null.
    pub fn scatterv<'v, T: Pod>(
        &self,
        all: impl Into<Buffer<'v, T>>,
        layout: impl Into<Layout>,
        count: usize,
        root: usize,
    ) -> Operation<'_, T> {
        let (all, layout) = (all.into(), layout.into());
        if self.rank() != root {
            return Operation::new(
                self.packed(),
                rooted(self.uniform(Op::Scatterv, all, count), root),
                Data::EMPTY,
            );
        }
        self.laid_out_operation(rooted(typed(Op::Scatterv, layout.blocks::<T>(), all), root), all, &layout)
    }

    pub fn allgather<'v, T: Pod>(&self, block: impl Into<Buffer<'v, T>>) -> Operation<'_, T> {
        let block = block.into();
        self.operation(self.uniform(Op::Allgather, block, block.count()), block)
    }

    pub fn allgatherv<'v, T: Pod>(
        &self,
        block: impl Into<Buffer<'v, T>>,
        layout: impl Into<Layout>,
    ) -> Operation<'_, T> {
        let (block, layout) = (block.into(), layout.into());
        self.operation(typed(Op::Allgatherv, layout.blocks::<T>(), block), block).laid_out(layout)
    }

    /// `all` holds an equal block for each rank.
    pub fn alltoall<'v, T: Pod>(&self, all: impl Into<Buffer<'v, T>>) -> Operation<'_, T> {
        let all = all.into();
        self.operation(self.uniform(Op::Alltoall, all, all.count() / self.size()), all)
    }

    pub fn alltoallv<'v, T: Pod>(
        &self,
        all: impl Into<Buffer<'v, T>>,
        sent: impl Into<Layout>,
        received: impl Into<Layout>,
    ) -> Operation<'_, T> {
        self.exchange(Op::Alltoallv, all.into(), sent.into(), received.into())
    }

    /// Blocks of different types are given as their bytes, with layouts in bytes.
    pub fn alltoallw<'v>(
        &self,
        all: impl Into<Buffer<'v, u8>>,
        sent: impl Into<Layout>,
        received: impl Into<Layout>,
    ) -> Operation<'_, u8> {
        self.exchange(Op::Alltoallw, all.into(), sent.into(), received.into())
    }

    /// Rank i gets `counts[i]` elements of the result.
    pub fn reduce_scatter<'v, T: Pod>(
        &self,
        all: impl Into<Buffer<'v, T>>,
        counts: &[usize],
        operator: impl Operator<T>,
    ) -> Operation<'_, T> {
        let all = all.into();
        let call = typed(Op::ReduceScatter, Layout::from(counts).blocks::<T>(), all);
        self.operation(Call { reduction: operator.reduction(), ..call }, all)
    }

    /// Each rank gets an equal block of the result.
    pub fn reduce_scatter_block<'v, T: Pod>(
        &self,
        all: impl Into<Buffer<'v, T>>,
        operator: impl Operator<T>,
    ) -> Operation<'_, T> {
        let all = all.into();
        let call = self.uniform(Op::ReduceScatterBlock, all, all.count() / self.size());
        self.operation(Call { reduction: operator.reduction(), ..call }, all)
    }

    fn reduction<T: Pod>(
        &self,
        op: Op,
        values: Buffer<'_, T>,
        operator: impl Operator<T>,
        root: usize,
    ) -> Operation<'_, T> {
        let call = rooted(self.uniform(op, values, values.count()), root);
        self.operation(Call { reduction: operator.reduction(), ..call }, values)
    }

    fn exchange<T: Pod>(
        &self,
        op: Op,
        all: Buffer<'_, T>,
        sent: Layout,
        received: Layout,
    ) -> Operation<'_, T> {
        let call = Call { incoming: received.blocks::<T>(), ..typed(op, sent.blocks::<T>(), all) };
        self.laid_out_operation(call, all, &sent).laid_out(received)
    }

    fn uniform<T: Pod>(&self, op: Op, buffer: Buffer<'_, T>, count: usize) -> Call {
        typed(op, Blocks::uniform(self.packed().size(), bytes_of::<T>(count)), buffer)
    }

    fn operation<T: Pod>(&self, call: Call, input: Buffer<'_, T>) -> Operation<'_, T> {
        Operation::new(self.packed(), call, input.pack(self.packed().moves_payload()))
    }

    fn laid_out_operation<T: Pod>(
        &self,
        call: Call,
        input: Buffer<'_, T>,
        layout: &Layout,
    ) -> Operation<'_, T> {
        let data = input.pack_blocks(layout, self.packed().moves_payload()).unwrap_or_else(|problem| {
            self.packed().fail(format_args!("{}: {problem}", call.op.mpi_name(false)));
            Data::EMPTY
        });
        Operation::new(self.packed(), call, data)
    }
}

fn typed<T: Pod>(op: Op, blocks: Blocks, buffer: Buffer<'_, T>) -> Call {
    Call { element: size_of::<T>().max(1) as u32, buffers: buffer.kind(), ..Call::new(op, blocks) }
}

fn rooted(call: Call, root: usize) -> Call {
    Call { root: narrow(root), ..call }
}
