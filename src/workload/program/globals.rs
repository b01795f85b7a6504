//! A copy of the program's globals for each rank, put in place when that rank runs.

use std::cell::Cell;
use std::io;
use std::ops::Range;
use std::ptr::copy_nonoverlapping;

use super::mapping::{self, MAP_BUDGET, Mapping, page_bytes};
use crate::network::Rank;

/// Above this, two system calls that move pages are cheaper than two copies.
pub const LARGEST_COPY: usize = 128 << 10;

/// One range of private memory, with a slot for each rank that is not running.
struct Region {
    home: Range<usize>,
    /// The parts that do not start as zeros, by their offsets.
    initial: Vec<(usize, Box<[u8]>)>,
    _slots: Mapping,
    first_slot: usize,
    stride: usize,
    moves_pages: bool,
}

impl Region {
    /// # Safety
    /// As for [`Globals::new`].
    unsafe fn new(mut home: Range<usize>, ranks: usize) -> io::Result<Self> {
        let page = page_bytes();
        let moves_pages = home.len() > LARGEST_COPY && home.start.is_multiple_of(page);
        if moves_pages {
            if ranks > 2 * MAP_BUDGET {
                return Err(io::Error::other(format!(
                    "with over {} KiB of globals it can have at most {} ranks",
                    LARGEST_COPY >> 10,
                    2 * MAP_BUDGET
                )));
            }
            home.end = home.end.next_multiple_of(page);
        }
        // SAFETY: the range is mapped, and so is the rest of its last page.
        let contents = unsafe { std::slice::from_raw_parts(home.start as *const u8, home.len()) };
        let zeros = vec![0; page];
        let initial = (0..)
            .step_by(page)
            .zip(contents.chunks(page))
            .filter(|(_, part)| !zeros.starts_with(part))
            .map(|(offset, part)| (offset, part.into()))
            .collect();
        // Between places that are aligned alike, the kernel moves whole page tables.
        let alignment = if moves_pages { page / size_of::<usize>() * page } else { 1 };
        let stride = home.len().next_multiple_of(alignment);
        let slots = Mapping::new(stride.saturating_mul(ranks).saturating_add(alignment))?;
        let first_slot = slots.start + home.start.wrapping_sub(slots.start) % alignment;
        if moves_pages {
            // SAFETY: both ranges are ours. The move finds out now if the kernel is too old.
            unsafe {
                mapping::replace(&home)?;
                mapping::relocate(first_slot, home.start, home.len())?;
            }
        }
        Ok(Self { home, initial, _slots: slots, first_slot, stride, moves_pages })
    }

    fn slot(&self, rank: Rank) -> usize {
        self.first_slot + rank as usize * self.stride
    }

    fn initialise(&self, rank: Rank) {
        for (offset, part) in &self.initial {
            let to = (self.slot(rank) + offset) as *mut u8;
            // SAFETY: the part lies within the slot.
            unsafe { copy_nonoverlapping(part.as_ptr(), to, part.len()) };
        }
    }

    #[inline]
    fn transfer(&self, from: usize, to: usize) {
        // SAFETY: one is the home and the other a slot; both are ours and have this length.
        unsafe {
            if self.moves_pages {
                mapping::relocate(from, to, self.home.len())
                    .expect("the kernel should have memory maps to spare");
            } else {
                copy_nonoverlapping(from as *const u8, to as *mut u8, self.home.len());
            }
        }
    }
}

pub struct Globals {
    regions: Vec<Region>,
    in_place: Cell<Option<Rank>>,
}

impl Globals {
    /// Takes what the ranges hold now as every rank's starting values.
    ///
    /// # Safety
    /// The ranges must be writable, and the caller's to overwrite for as long as this is used. One
    /// that starts on a page must own its last page too.
    pub unsafe fn new(ranges: Vec<Range<usize>>, ranks: u32) -> io::Result<Self> {
        let regions = ranges
            .into_iter()
            // SAFETY: the caller vouches for each range.
            .map(|range| unsafe { Region::new(range, ranks as usize) })
            .collect::<io::Result<_>>()?;
        Ok(Self { regions, in_place: Cell::new(None) })
    }

    /// Gives a rank its starting values, before it first runs.
    pub fn initialise(&self, rank: Rank) {
        for region in &self.regions {
            region.initialise(rank);
        }
    }

    #[inline]
    pub fn put_in_place(&self, rank: Rank) {
        let previous = self.in_place.replace(Some(rank));
        if previous == Some(rank) {
            return;
        }
        for region in &self.regions {
            if let Some(previous) = previous {
                region.transfer(region.home.start, region.slot(previous));
            }
            region.transfer(region.slot(rank), region.home.start);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_keep_their_own_values_whether_copied_or_moved() -> io::Result<()> {
        for bytes in [100, 10 << 20] {
            let memory = Mapping::new(bytes)?;
            let last = (memory.start + bytes - 1) as *mut u8;
            // SAFETY: the mapping is this test's own.
            unsafe {
                last.write_volatile(7);
                let range = memory.start..memory.start + bytes;
                let globals = Globals::new(vec![range], 3)?;
                assert_eq!(globals.regions[0].moves_pages, bytes > 100);
                for rank in 0..3 {
                    globals.initialise(rank);
                    globals.put_in_place(rank);
                    last.write_volatile(last.read_volatile() + rank as u8);
                }
                for rank in [1, 0, 0, 2] {
                    globals.put_in_place(rank);
                    assert_eq!(last.read_volatile(), 7 + rank as u8);
                }
            }
        }
        Ok(())
    }
}
