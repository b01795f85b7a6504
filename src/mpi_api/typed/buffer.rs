//! What typed calls send, and where their blocks lie.

use std::ops::Range;

use bytemuck::Pod;

use crate::sumi::{Blocks, Buffers, Data};

/// Values to send, or only their count. Slices, arrays and vectors convert to it.
#[derive(Clone, Copy)]
pub struct Buffer<'a, T> {
    values: Option<&'a [T]>,
    count: usize,
}

impl<T: Pod> Buffer<'_, T> {
    /// A null buffer of `count` elements: the call is timed, moves nothing and gives an empty vector.
    pub fn null(count: usize) -> Self {
        Self { values: None, count }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn kind(&self) -> Buffers {
        if self.values.is_some() { Buffers::Real } else { Buffers::Null }
    }

    pub(in crate::mpi_api) fn pack(&self, payload: bool) -> Data {
        match self.values {
            Some(values) if payload => bytemuck::cast_slice(values).to_vec().into(),
            _ => Data::sized(bytes_of::<T>(self.count)),
        }
    }

    /// Packs the blocks that `layout` picks out.
    pub(super) fn pack_blocks(&self, layout: &Layout, payload: bool) -> Result<Data, String> {
        let mut packed = Data::EMPTY;
        for range in layout.ranges() {
            let outside =
                || format!("the block at {range:?} lies outside the buffer of {} elements", self.count);
            let values =
                self.values.map(|values| values.get(range.clone()).ok_or_else(outside)).transpose()?;
            packed.append(&Buffer { values, count: range.len() }.pack(payload));
        }
        Ok(packed)
    }
}

impl<'a, T, S: AsRef<[T]> + ?Sized> From<&'a S> for Buffer<'a, T> {
    fn from(values: &'a S) -> Self {
        Self { values: Some(values.as_ref()), count: values.as_ref().len() }
    }
}

/// Each rank's block of a v-collective's buffer, in elements. A list of counts converts to it.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    counts: Vec<usize>,
    displacements: Option<Vec<usize>>,
}

impl Layout {
    /// Blocks that start at `displacements`, rather than one after another.
    pub fn displaced(counts: &[usize], displacements: &[usize]) -> Self {
        Self { counts: counts.to_vec(), displacements: Some(displacements.to_vec()) }
    }

    pub(super) fn blocks<T>(&self) -> Blocks {
        Blocks::table(self.ranges().map(|range| bytes_of::<T>(range.len())))
    }

    pub(super) fn is_displaced(&self) -> bool {
        self.displacements.is_some()
    }

    /// One for each count that has a displacement.
    pub(super) fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        self.counts.iter().enumerate().map_while(move |(rank, &count)| {
            let start = self.displacements.as_ref().map_or(Some(end), |starts| starts.get(rank).copied())?;
            end = start.saturating_add(count);
            Some(start..end)
        })
    }
}

impl<S: AsRef<[usize]> + ?Sized> From<&S> for Layout {
    fn from(counts: &S) -> Self {
        Self { counts: counts.as_ref().to_vec(), displacements: None }
    }
}

pub(super) fn bytes_of<T>(count: usize) -> u64 {
    (count as u64).saturating_mul(size_of::<T>() as u64)
}

/// The values in `data`. Bytes that did not travel read as zeros if the buffers are real.
pub(super) fn unpack<T: Pod>(data: &Data, buffers: Buffers) -> Vec<T> {
    match (data.bytes(), buffers) {
        (Some(bytes), _) => bytemuck::pod_collect_to_vec(bytes),
        (None, Buffers::Real) => bytemuck::zeroed_vec(data.len() as usize / size_of::<T>().max(1)),
        (None, Buffers::Null) => Vec::new(),
    }
}
