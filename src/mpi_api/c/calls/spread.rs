//! Buffers that hold a block for each of several ranks.

use super::prelude::*;
use crate::mpi_api::c::buffer::{Backing, Buffer, IN_PLACE};
use crate::mpi_api::c::operation::Buffers;
use crate::sumi::Blocks;

/// One side of a collective: the blocks' lengths, and where they lie.
#[derive(Clone)]
pub struct Spread {
    pub blocks: Blocks,
    /// All the blocks in order; none if their bytes do not move.
    pub buffers: Buffers,
    pub is_null: bool,
    pub element: u32,
}

/// A buffer as a call's arguments give it, before the number of blocks is known.
pub trait Layout: Copy {
    fn address(self) -> i64;
    fn block(self, rank: &Process, index: usize) -> Result<Buffer>;
    fn spread(self, rank: &Process, blocks: u32) -> Result<Spread>;

    fn is_in_place(self) -> bool {
        self.address() == IN_PLACE
    }
}

/// Equal blocks, one after another: an address, a count and a datatype.
#[derive(Clone, Copy)]
pub struct Even(pub i64, pub i64, pub TypeHandle);

/// The layout of the v-forms: an address, counts, displacements and a datatype.
#[derive(Clone, Copy)]
pub struct Varied<C: Count>(pub i64, pub In<C>, pub In<C::Displacement>, pub TypeHandle);

/// The layout of the w-forms: an address, counts, displacements in bytes and datatypes.
#[derive(Clone, Copy)]
pub struct Mixed<C: Count, D: Integer>(pub i64, pub In<C>, pub In<D>, pub In<TypeHandle>);

impl Spread {
    /// `blocks` that together are `buffer`.
    pub fn of(blocks: Blocks, buffer: Buffer) -> Self {
        let (is_null, element) = (buffer.backing == Backing::Null, buffer.element());
        let buffers = Some(buffer).filter(|buffer| buffer.backing == Backing::Memory).into_iter().collect();
        Self { blocks, buffers, is_null, element }
    }
}

impl Buffer {
    fn element(&self) -> u32 {
        self.datatype.basic.map_or(1, |basic| basic.size)
    }
}

impl Even {
    pub fn first(self, rank: &Process) -> Result<Buffer> {
        rank.buffer(self.0, self.1, self.2)
    }
}

impl Layout for Even {
    fn address(self) -> i64 {
        self.0
    }

    fn block(self, rank: &Process, index: usize) -> Result<Buffer> {
        let first = self.first(rank)?;
        first.part(self.1.saturating_mul(index as i64), first.count)
    }

    fn spread(self, rank: &Process, blocks: u32) -> Result<Spread> {
        let first = self.first(rank)?;
        Ok(Spread::of(
            Blocks::uniform(blocks, first.bytes()),
            first.part(0, first.count.saturating_mul(blocks.into()))?,
        ))
    }
}

/// The blocks' lengths, for `counts` values of the buffer's datatype.
pub fn lengths<C: Count>(buffer: &Buffer, counts: &[C]) -> Result<Blocks> {
    let total = counts.iter().try_fold(0_u64, |total, &count| Ok(total.saturating_add(natural(count)?)))?;
    buffer.datatype.checked_bytes(total)?;
    Ok(Blocks::table(counts.iter().map(|&count| count.into() as u64 * buffer.datatype.size)))
}

impl<C: Count> Layout for Varied<C> {
    fn address(self) -> i64 {
        self.0
    }

    fn block(self, rank: &Process, index: usize) -> Result<Buffer> {
        let Self(address, counts, displacements, datatype) = self;
        let array = rank.buffer(address, counts.at(index)?.into(), datatype)?;
        // A skeleton that has no buffer need not say where in it the blocks lie.
        if array.backing == Backing::Null {
            Ok(array)
        } else {
            array.part(displacements.at(index)?.wide(), array.count)
        }
    }

    fn spread(self, rank: &Process, blocks: u32) -> Result<Spread> {
        let Self(address, counts, displacements, datatype) = self;
        let (array, counts) = (rank.array(address, datatype)?, counts.slice(blocks)?);
        let mut spread = Spread::of(lengths(&array, counts)?, array);
        if let Some(array) = spread.buffers.pop() {
            let places = counts.iter().map(|&count| count.into() as u64).zip(displacements.slice(blocks)?);
            let parts =
                places.filter(|&(count, _)| count > 0).map(|(count, at)| array.part(at.wide(), count));
            spread.buffers = parts.collect::<Result<_>>()?;
        }
        Ok(spread)
    }
}

impl<C: Count, D: Integer> Layout for Mixed<C, D> {
    fn address(self) -> i64 {
        self.0
    }

    fn block(self, rank: &Process, index: usize) -> Result<Buffer> {
        let Self(address, counts, displacements, datatypes) = self;
        let count = counts.at(index)?.into();
        // The datatype of an empty block is often left unset.
        let datatype = if count == 0 { TypeHandle::NULL } else { datatypes.at(index)? };
        let displacement =
            if address == 0 && displacements.address() == 0 { 0 } else { displacements.at(index)?.wide() };
        rank.displaced_buffer(address, displacement, count, datatype)
    }

    fn spread(self, rank: &Process, blocks: u32) -> Result<Spread> {
        let buffers: Buffers =
            (0..blocks as usize).map(|index| self.block(rank, index)).collect::<Result<_>>()?;
        let is_null =
            buffers.iter().all(|buffer| buffer.backing == Backing::Null || buffer.count == 0) && self.0 == 0;
        Ok(Spread { blocks: Blocks::table(buffers.iter().map(Buffer::bytes)), buffers, is_null, element: 1 })
    }
}
