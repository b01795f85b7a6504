//! How packed data divides into consecutive blocks, usually one for each rank.

use std::iter;
use std::ops::Range;
use std::rc::Rc;

use super::Data;

/// Block lengths in bytes. One layout serves a plain collective and its v-form; clones share tables.
#[derive(Clone)]
pub struct Blocks(Lengths);

#[derive(Clone)]
enum Lengths {
    /// The first `longer` blocks have `extra` bytes more than `base`.
    Even {
        count: u32,
        base: u64,
        longer: u32,
        extra: u32,
    },
    /// Where each block starts, and then the total.
    Offsets(Rc<[u64]>),
    Computed {
        count: u32,
        len: Rc<dyn Fn(u32) -> u64>,
    },
}

impl Blocks {
    pub const fn uniform(count: u32, len: u64) -> Self {
        Self(Lengths::Even { count, base: len, longer: 0, extra: 0 })
    }

    /// `total` bytes cut into whole elements, the first blocks one element longer than the rest.
    pub fn split(total: u64, element: u32, count: u32) -> Self {
        let elements = total / u64::from(element);
        let base = elements / u64::from(count) * u64::from(element);
        Self(Lengths::Even { count, base, longer: (elements % u64::from(count)) as u32, extra: element })
    }

    pub fn table(lengths: impl IntoIterator<Item = u64>) -> Self {
        let ends = lengths.into_iter().scan(0, |end: &mut u64, len| {
            *end = end.saturating_add(len);
            Some(*end)
        });
        Self(Lengths::Offsets(iter::once(0).chain(ends).collect()))
    }

    /// Lengths that need no storage, such as a row or column of a shared matrix. Offsets then cost
    /// a sum, so data with bytes is better served by [`Blocks::table`].
    pub fn computed(count: u32, len: impl Fn(u32) -> u64 + 'static) -> Self {
        Self(Lengths::Computed { count, len: Rc::new(len) })
    }

    #[inline]
    pub fn count(&self) -> u32 {
        match &self.0 {
            Lengths::Even { count, .. } | Lengths::Computed { count, .. } => *count,
            Lengths::Offsets(offsets) => offsets.len() as u32 - 1,
        }
    }

    #[inline]
    pub fn len(&self, block: u32) -> u64 {
        self.span(block..block + 1)
    }

    /// The length of every block, if they are equal by construction.
    #[inline]
    pub fn uniform_len(&self) -> Option<u64> {
        match self.0 {
            Lengths::Even { base, longer: 0, .. } => Some(base),
            _ => None,
        }
    }

    /// The length of some consecutive blocks.
    #[inline]
    pub fn span(&self, blocks: Range<u32>) -> u64 {
        let Range { start, end } = blocks;
        match &self.0 {
            &Lengths::Even { base, longer, extra, .. } => {
                base * u64::from(end - start)
                    + u64::from(extra) * u64::from(end.min(longer) - start.min(longer))
            }
            Lengths::Offsets(offsets) => offsets[end as usize] - offsets[start as usize],
            Lengths::Computed { len, .. } => blocks.map(&**len).sum(),
        }
    }

    #[inline]
    pub fn offset(&self, block: u32) -> u64 {
        self.span(0..block)
    }

    #[inline]
    pub fn total(&self) -> u64 {
        self.offset(self.count())
    }

    #[inline]
    pub fn get(&self, data: &Data, block: u32) -> Data {
        self.get_range(data, block..block + 1)
    }

    #[inline]
    pub fn get_range(&self, data: &Data, blocks: Range<u32>) -> Data {
        let start = if data.has_bytes() { self.offset(blocks.start) } else { 0 };
        data.slice(start..start + self.span(blocks))
    }

    /// Writes `part` over `data` from the start of `block` on.
    #[inline]
    pub fn set(&self, data: &mut Data, block: u32, part: &Data) {
        if part.has_bytes() {
            data.write(self.offset(block), part);
        }
    }

    /// The length of `count` blocks from `first` on, where the first block follows the last.
    #[inline]
    pub fn wrapping_span(&self, first: u32, count: u32) -> u64 {
        let wrapped = (first + count).saturating_sub(self.count());
        self.span(first..first + count - wrapped) + self.span(0..wrapped)
    }
}
