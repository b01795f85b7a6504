//! Address space that costs memory only where it is touched.

use std::io;
use std::ops::Range;
use std::ptr;

/// How many of the kernel's memory maps one purpose may take. A process has 65,530 by default.
pub const MAP_BUDGET: usize = 20_000;

pub fn page_bytes() -> usize {
    // SAFETY: `sysconf` only reads.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

/// Zeroed memory, released on drop.
pub struct Mapping {
    pub start: usize,
    bytes: usize,
}

impl Mapping {
    pub fn new(bytes: usize) -> io::Result<Self> {
        // SAFETY: the kernel chooses the place, so nothing is replaced.
        let start = unsafe { map(ptr::null_mut(), bytes, 0) }?;
        Ok(Self { start, bytes })
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the range is this mapping's own.
        unsafe { libc::munmap(self.start as _, self.bytes) };
    }
}

/// Replaces whole pages with zeroed ones.
///
/// # Safety
/// The caller must own the pages.
pub unsafe fn replace(pages: &Range<usize>) -> io::Result<()> {
    // SAFETY: the caller owns what is replaced.
    unsafe { map(pages.start as _, pages.len(), libc::MAP_FIXED) }.map(drop)
}

/// Moves pages without copying them. Their old place stays reserved, so that no other thread can
/// take it.
///
/// # Safety
/// The caller must own both ranges.
pub unsafe fn relocate(from: usize, to: usize, bytes: usize) -> io::Result<()> {
    let flags = libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED | libc::MREMAP_DONTUNMAP;
    // SAFETY: the caller owns both ranges.
    checked(unsafe { libc::mremap(from as _, bytes, bytes, flags, to) }).map(drop)
}

unsafe fn map(at: *mut libc::c_void, bytes: usize, flags: i32) -> io::Result<usize> {
    let flags = flags | libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
    let access = libc::PROT_READ | libc::PROT_WRITE;
    // SAFETY: the caller owns whatever a fixed mapping replaces. A huge page would make a barely
    // touched stack cost 2 MiB.
    unsafe {
        let start = checked(libc::mmap(at, bytes, access, flags, -1, 0))?;
        libc::madvise(start as _, bytes, libc::MADV_NOHUGEPAGE);
        Ok(start)
    }
}

fn checked(address: *mut libc::c_void) -> io::Result<usize> {
    if address == libc::MAP_FAILED {
        return Err(io::Error::last_os_error());
    }
    Ok(address as usize)
}
