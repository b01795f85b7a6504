//! The ranks' stacks: one mapping, cut into equal parts, each with a guard below it.

use std::io;
use std::ops::Range;

use corosensei::stack::StackPointer;

use super::mapping::{MAP_BUDGET, Mapping, page_bytes};
use crate::network::Rank;

/// Since Linux 6.13, this makes a guard page that needs no memory map of its own.
const MADV_GUARD_INSTALL: i32 = 102;
const CANARY: [u64; 8] = [0x5eed_0f57_acc0_ffee; 8];

/// 8 MiB as usual, but less for many ranks, since wider stacks need more page tables.
pub fn default_bytes(ranks: u32) -> u64 {
    ((8 << 30) / u64::from(ranks.max(1))).clamp(256 << 10, 8 << 20)
}

pub struct Stacks {
    memory: Mapping,
    /// From one guard page to the next.
    stride: usize,
    page: usize,
    /// Set where there are no guard pages. A rank's canary lies just under its unused guard page,
    /// at the top of the stack below, so it takes no page of its own.
    has_canaries: bool,
}

pub struct Stack(Range<usize>);

// SAFETY: the range is mapped and aligned, and an overflow meets a guard page or a canary.
unsafe impl corosensei::stack::Stack for Stack {
    fn base(&self) -> StackPointer {
        StackPointer::MIN.saturating_add(self.0.end - 1)
    }

    fn limit(&self) -> StackPointer {
        StackPointer::MIN.saturating_add(self.0.start - 1)
    }
}

impl Stacks {
    pub fn new(ranks: u32, bytes: usize) -> io::Result<Self> {
        let mut stacks = Self::unguarded(ranks, bytes)?;
        // SAFETY: each guard page lies in the mapping, which nothing uses yet.
        let guarded = unsafe {
            let guards = || (0..ranks).map(|rank| stacks.guard(rank).start as *mut libc::c_void);
            guards().all(|guard| libc::madvise(guard, stacks.page, MADV_GUARD_INSTALL) == 0)
                || (2 * ranks as usize <= MAP_BUDGET
                    && guards().all(|guard| libc::mprotect(guard, stacks.page, 0) == 0))
        };
        if !guarded {
            stacks.add_canaries(ranks);
        }
        Ok(stacks)
    }

    fn unguarded(ranks: u32, bytes: usize) -> io::Result<Self> {
        let page = page_bytes();
        let stride = bytes.next_multiple_of(page) + page;
        Ok(Self {
            // A spare stack at the bottom holds rank 0's canary.
            memory: Mapping::new(stride.saturating_mul(ranks as usize + 1))?,
            stride,
            page,
            has_canaries: false,
        })
    }

    fn add_canaries(&mut self, ranks: u32) {
        self.has_canaries = true;
        for rank in 0..ranks {
            // SAFETY: the canary lies in the mapping, outside every stack.
            unsafe { self.canary(rank).write(CANARY) };
        }
    }

    pub fn bytes(&self) -> usize {
        self.stride - self.page
    }

    pub fn guard(&self, rank: Rank) -> Range<usize> {
        let start = self.memory.start + (rank as usize + 1) * self.stride;
        start..start + self.page
    }

    fn canary(&self, rank: Rank) -> *mut [u64; 8] {
        (self.guard(rank).start - size_of_val(&CANARY)) as _
    }

    pub fn stack(&self, rank: Rank) -> Stack {
        Stack(self.guard(rank).start..self.canary(rank + 1) as usize)
    }

    #[inline]
    pub fn canary_is_dead(&self, rank: Rank) -> bool {
        // SAFETY: the canary lies in the mapping.
        self.has_canaries && unsafe { self.canary(rank).read_volatile() } != CANARY
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_canary_dies_only_when_its_own_rank_overflows() -> io::Result<()> {
        let mut stacks = Stacks::unguarded(3, 16 << 10)?;
        stacks.add_canaries(3);
        let dead = || [0, 1, 2].map(|rank| stacks.canary_is_dead(rank));
        let Stack(stack) = stacks.stack(1);
        // SAFETY: both writes stay inside the mapping.
        unsafe {
            (stack.start as *mut u8).write_bytes(0, stack.len());
            assert_eq!(dead(), [false; 3]);
            ((stack.start - 8) as *mut u8).write_bytes(0, 8);
        }
        assert_eq!(dead(), [false, true, false]);
        Ok(())
    }
}
