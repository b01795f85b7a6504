//! Buffers as calls describe them, and their contents as packed data.

use std::ptr;
use std::rc::Rc;
use std::sync::OnceLock;

use super::Process;
use super::datatype::{Datatype, too_large};
use super::error::{Result, natural, require};
use super::handles::{Handle, TypeHandle};
use crate::input::Bytes;
use crate::sumi::Data;

pub const IN_PLACE: i64 = 1;
/// A displacement this large is an address. Programs, heaps and stacks all lie higher.
const LOWEST_ADDRESS: i64 = 1 << 36;

/// The addresses of every `collsim_buffer`: one reserved range that nothing can touch.
static UNBACKED: OnceLock<usize> = OnceLock::new();
pub const UNBACKED_BYTES: usize = 1 << 40;
/// Reserved before the buffers too, where `free` would look.
const MARGIN: usize = 1 << 16;

pub fn unbacked() -> Option<usize> {
    let start = *UNBACKED.get_or_init(|| {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: the kernel chooses the place, so nothing is replaced.
        unsafe {
            libc::mmap(ptr::null_mut(), MARGIN + UNBACKED_BYTES, libc::PROT_NONE, flags, -1, 0) as usize
        }
    });
    start.checked_add(MARGIN)
}

#[inline]
pub fn is_unbacked(address: usize) -> bool {
    let offset = UNBACKED.get().and_then(|&start| address.checked_sub(start));
    offset.is_some_and(|offset| offset <= MARGIN + UNBACKED_BYTES)
}

/// What lies behind a buffer's address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backing {
    Memory,
    /// It counts as a real buffer, but its bytes do not move.
    Unmoved,
    Null,
}

/// `count` values of a datatype. The program answers for the memory until the operation ends.
#[derive(Clone)]
pub struct Buffer {
    pub address: i64,
    pub count: u64,
    pub datatype: Rc<Datatype>,
    pub backing: Backing,
}

impl Process {
    #[inline]
    pub(super) fn datatype(&self, handle: TypeHandle) -> Result<Rc<Datatype>> {
        match self.job.datatypes.get(handle.0) {
            Some(predefined) => Ok(predefined.clone()),
            None => Ok(self.objects().datatypes.get(handle)?.clone()),
        }
    }

    #[inline]
    pub(super) fn buffer(&self, address: i64, count: i64, datatype: TypeHandle) -> Result<Buffer> {
        self.displaced_buffer(address, 0, count, datatype)
    }

    pub(super) fn displaced_buffer(
        &self,
        base: i64,
        displacement: i64,
        count: i64,
        datatype: TypeHandle,
    ) -> Result<Buffer> {
        // Programs pass no datatype where they pass no data.
        let datatype = if count == 0 && datatype == TypeHandle::NULL { TypeHandle::BYTE } else { datatype };
        let (count, datatype) = (natural(count)?, self.datatype(datatype)?);
        require!(datatype.is_committed.get(), Type, "the datatype has not been committed");
        require!(base != IN_PLACE, Buffer, "MPI_IN_PLACE is not allowed for this buffer");
        datatype.checked_bytes(count)?;
        let address = base.wrapping_add(displacement);
        let first_byte = address.wrapping_add(datatype.true_bounds.lower);
        let backing = match base {
            0 if first_byte < LOWEST_ADDRESS => Backing::Null,
            _ if is_unbacked(first_byte as usize) || !self.world().moves_payload() => Backing::Unmoved,
            _ => Backing::Memory,
        };
        Ok(Buffer { address, count, datatype, backing })
    }

    /// A buffer whose counts are given apart, for [`Buffer::part`].
    pub(super) fn array(&self, address: i64, datatype: TypeHandle) -> Result<Buffer> {
        self.buffer(address, 1, datatype)?.part(0, 0)
    }

    /// For a call that copies within the rank, which no payload setting stops.
    pub(super) fn local_buffer(&self, address: i64, count: i64, datatype: TypeHandle) -> Result<Buffer> {
        let mut buffer = self.buffer(address, count, datatype)?;
        if buffer.backing == Backing::Unmoved && !is_unbacked(address as usize) {
            buffer.backing = Backing::Memory;
        }
        Ok(buffer)
    }
}

impl Datatype {
    #[inline]
    pub fn checked_bytes(&self, count: u64) -> Result<u64> {
        self.size.checked_mul(count).filter(|&bytes| bytes <= Bytes::LIMIT.0).ok_or_else(too_large)
    }
}

impl Buffer {
    #[inline]
    pub fn bytes(&self) -> u64 {
        self.count * self.datatype.size
    }

    /// `count` values that start `offset` values into the same array.
    pub fn part(&self, offset: i64, count: u64) -> Result<Self> {
        self.datatype.checked_bytes(count)?;
        Ok(Self {
            address: self.address.wrapping_add(self.datatype.offset_of(offset)?),
            count,
            ..self.clone()
        })
    }

    /// Appends the values, which must be in memory.
    fn pack_onto(&self, packed: &mut Vec<u8>) {
        // SAFETY: the program answers for the values, and its rank is the one that runs.
        unsafe { self.datatype.pack(self.address, self.count, packed) };
    }

    /// Takes as much of `packed` as the buffer holds. It must be in memory.
    fn unpack_from(&self, packed: &[u8]) {
        // SAFETY: as for `pack_onto`.
        unsafe { self.datatype.unpack(&packed[..packed.len().min(self.bytes() as usize)], self.address) };
    }
}

/// The contents of `buffers`, one after another.
#[inline]
pub fn pack(buffers: &[Buffer]) -> Data {
    let bytes = buffers.iter().map(Buffer::bytes).sum();
    if buffers.iter().all(|buffer| buffer.backing != Backing::Memory) {
        return Data::sized(bytes);
    }
    let mut packed = Vec::with_capacity(bytes as usize);
    for buffer in buffers {
        match buffer.backing {
            Backing::Memory => buffer.pack_onto(&mut packed),
            _ => packed.resize(packed.len() + buffer.bytes() as usize, 0),
        }
    }
    packed.into()
}

/// Fills `buffers` in turn, as far as `data` goes. Data without bytes leaves them as they are.
#[inline]
pub fn unpack(data: &Data, buffers: &[Buffer]) {
    let Some(mut packed) = data.bytes() else {
        return;
    };
    for buffer in buffers {
        if buffer.backing == Backing::Memory {
            buffer.unpack_from(packed);
        }
        packed = packed.get(buffer.bytes() as usize..).unwrap_or_default();
    }
}
