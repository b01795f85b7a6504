//! The little of the ELF format that loading a program needs. Positions are from `<elf.h>`.

use std::ops::Range;

pub const MAGIC_64_BIT: &[u8] = b"\x7fELF\x02";
const SEGMENT_HEADER_BYTES: usize = 56;
const DYNAMIC_ENTRY_BYTES: usize = 16;

/// The tags of a dynamic section that give the address and the size of an array of functions.
pub struct FunctionArray(usize, usize);

pub const CONSTRUCTORS: FunctionArray = FunctionArray(25, 27);
pub const DESTRUCTORS: FunctionArray = FunctionArray(26, 28);

#[derive(Clone)]
struct Segment {
    kind: u32,
    flags: u32,
    in_file: Range<usize>,
    in_memory: Range<usize>,
}

/// A file's segments. Addresses are relative to wherever it is loaded.
#[derive(Clone)]
pub struct Segments(Vec<Segment>);

fn field<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    field(bytes, at).map(usize::from_ne_bytes)
}

impl Segment {
    fn read(header: &[u8]) -> Option<Self> {
        let range = |start, size| {
            let start = word(header, start)?;
            Some(start..start.checked_add(word(header, size)?)?)
        };
        Some(Self {
            kind: u32::from_ne_bytes(field(header, 0)?),
            flags: u32::from_ne_bytes(field(header, 4)?),
            in_file: range(8, 32)?,
            in_memory: range(16, 40)?,
        })
    }
}

impl Segments {
    /// `None` unless `file` is a whole 64-bit ELF file.
    pub fn read(file: &[u8]) -> Option<Self> {
        file.strip_prefix(MAGIC_64_BIT)?;
        let count = u16::from_ne_bytes(field(file, 56)?);
        file.get(word(file, 32)?..)?
            .chunks(SEGMENT_HEADER_BYTES)
            .take(count.into())
            .map(|header| Segment::read(header).filter(|it| it.in_file.end <= file.len()))
            .collect::<Option<_>>()
            .map(Self)
    }

    fn of_kind(&self, kind: u32) -> impl DoubleEndedIterator<Item = &Segment> {
        self.0.iter().filter(move |segment| segment.kind == kind)
    }

    pub fn end(&self) -> usize {
        let last = self.of_kind(libc::PT_LOAD).next_back();
        last.map_or(0, |segment| segment.in_memory.end)
    }

    /// What stays writable once the program is loaded.
    pub fn globals(&self) -> Vec<Range<usize>> {
        let sealed = self.of_kind(libc::PT_GNU_RELRO).next();
        let sealed_end = sealed.map_or(0, |segment| segment.in_memory.end);
        self.of_kind(libc::PT_LOAD)
            .filter(|segment| segment.flags & libc::PF_W != 0)
            .map(|segment| segment.in_memory.start.max(sealed_end)..segment.in_memory.end)
            .filter(|range| !range.is_empty())
            .collect()
    }

    pub fn thread_local_bytes(&self) -> usize {
        self.of_kind(libc::PT_TLS).map(|it| it.in_memory.len()).sum()
    }

    /// Hides an array of functions from the system's loader, and says where it lies.
    pub fn take(&self, file: &mut [u8], array: &FunctionArray) -> Option<Range<usize>> {
        let dynamic = self.of_kind(libc::PT_DYNAMIC).next()?;
        let (mut start, mut bytes) = (0, 0);
        for entry in file[dynamic.in_file.clone()].as_chunks_mut::<DYNAMIC_ENTRY_BYTES>().0 {
            let (tag, value) = (word(entry, 0)?, word(entry, 8)?);
            if tag == array.0 {
                start = value;
            } else if tag == array.1 {
                bytes = value;
                entry[8..].fill(0);
            }
        }
        Some(start..start.checked_add(bytes)?)
    }
}
