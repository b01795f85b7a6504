//! One rank's description of a collective.

use super::Op;
use crate::sumi::{Blocks, Data, Reduction};

/// The arguments of a collective, less its data.
///
/// An algorithm takes and gives packed [`Data`]:
///
/// | op | takes | gives |
/// |---|---|---|
/// | bcast | the vector; off the root only its length matters | the vector |
/// | reduce | the vector | the result at the root, elsewhere anything |
/// | allreduce, scan, exscan | the vector | the result; for exscan nothing on rank 0 |
/// | gather(v) | the rank's block | all blocks at the root, elsewhere anything |
/// | scatter(v) | all blocks at the root, elsewhere nothing | the rank's block |
/// | allgather(v) | the rank's block | all blocks |
/// | alltoall(v, w) | `blocks` | `incoming` |
/// | reduce_scatter(_block) | all blocks | the rank's block of the result |
#[derive(Clone)]
pub struct Call {
    pub op: Op,
    pub root: u32,
    /// One block for each rank; in an op on one vector each has that vector's length. Off the root
    /// of a gatherv or scatterv only the rank's own block is known, and all have its length.
    pub blocks: Blocks,
    /// What an alltoall receives. Other ops ignore it.
    pub incoming: Blocks,
    /// Bytes in one element, at least 1. Reductions cut data only between elements.
    pub element: u32,
    pub reduction: Reduction,
    pub buffers: Buffers,
    /// The caller passed `MPI_IN_PLACE`, so its own block needs no copy.
    pub in_place: bool,
    pub nonblocking: bool,
}

/// What a rank passed for the buffers that matter to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffers {
    /// Real ones, whether or not the simulation moves their bytes.
    Real,
    /// Null pointers: "time this, move nothing".
    Null,
}

impl Call {
    pub fn new(op: Op, blocks: Blocks) -> Self {
        Self {
            op,
            root: 0,
            incoming: blocks.clone(),
            blocks,
            element: 1,
            reduction: Reduction::NONE,
            buffers: Buffers::Real,
            in_place: false,
            nonblocking: false,
        }
    }

    /// A call on `ranks` ranks whose vector, or every block, has `size` bytes.
    pub fn uniform(op: Op, ranks: u32, size: u64) -> Self {
        Self::new(op, Blocks::uniform(ranks, size))
    }

    pub fn barrier(ranks: u32) -> Self {
        Self::uniform(Op::Barrier, ranks, 0)
    }

    /// The length of the vector or of a block; the mean, if blocks differ.
    pub fn size(&self) -> u64 {
        self.blocks.uniform_len().unwrap_or_else(|| self.blocks.total() / u64::from(self.blocks.count()))
    }

    /// The length of the data that `rank` brings.
    pub fn input_len(&self, rank: u32) -> u64 {
        match self.op {
            Op::Scatter | Op::Scatterv if rank != self.root => 0,
            Op::Gather | Op::Gatherv | Op::Allgather | Op::Allgatherv => self.blocks.len(rank),
            op if op.has_blocks() => self.blocks.total(),
            _ => self.blocks.len(rank),
        }
    }

    /// The length of the result that `rank` gets.
    pub fn output_len(&self, rank: u32) -> u64 {
        match self.op {
            Op::Reduce | Op::Gather | Op::Gatherv if rank != self.root => 0,
            Op::Exscan if rank == 0 => 0,
            Op::Gather | Op::Gatherv | Op::Allgather | Op::Allgatherv => self.blocks.total(),
            Op::Alltoall | Op::Alltoallv | Op::Alltoallw => self.incoming.total(),
            _ => self.blocks.len(rank),
        }
    }

    /// Input of the right length, with no bytes.
    pub fn sized_input(&self, rank: u32) -> Data {
        Data::sized(self.input_len(rank))
    }

    /// Null buffers with nothing to move are ordinary MPI, and say nothing of the other ranks'.
    pub(super) fn declared_buffers(&self, rank: u32) -> Option<Buffers> {
        let idle = || self.input_len(rank) == 0 && self.output_len(rank) == 0;
        let says_nothing = self.op == Op::Barrier || (self.buffers == Buffers::Null && idle());
        (!says_nothing).then_some(self.buffers)
    }
}
