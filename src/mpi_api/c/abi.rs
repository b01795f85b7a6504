//! The types that cross the C boundary.
//!
//! Only a C caller can make one of these pointers, and MPI's contract makes it answer for them. So
//! their methods are safe, and the calls need no `unsafe` of their own.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::slice;

use super::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use super::error::{Result, natural, require};

/// A type that `mpi.h` can name.
pub trait CType: Copy {
    fn spelling() -> String;
}

macro_rules! spell {
    ($($rust:ty = $c:literal),+ $(,)?) => {$(
        impl $crate::mpi_api::c::abi::CType for $rust {
            fn spelling() -> String {
                $c.to_owned()
            }
        }
    )+};
}
pub(super) use spell;

spell!(c_int = "int", c_char = "char", isize = "MPI_Aint", i64 = "MPI_Count", Status = "MPI_Status");
spell!(Source = "const void *", Target = "void *", [c_int; 3] = "collsim_range");

/// `int` in the usual calls, and `MPI_Count` in those that end in `_c`.
pub trait Count: CType + Into<i64> + TryFrom<u64> + From<c_int> + 'static {
    type Displacement: Integer;
}

impl Count for c_int {
    type Displacement = c_int;
}

impl Count for i64 {
    type Displacement = isize;
}

pub trait Integer: CType {
    fn wide(self) -> i64;
}

impl Integer for c_int {
    fn wide(self) -> i64 {
        self.into()
    }
}

impl Integer for isize {
    fn wide(self) -> i64 {
        self as i64
    }
}

/// The address of data to read.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Source(*const c_void);

/// The address of data to write, or a value that only the program understands.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Target(*mut c_void);

impl Source {
    pub fn address(self) -> i64 {
        self.0 as i64
    }
}

impl Target {
    pub fn address(self) -> i64 {
        self.0 as i64
    }

    /// For the arguments that MPI declares as `void *` although they point to something known.
    pub fn cast<T>(self) -> Out<T> {
        Out(self.0.cast())
    }

    pub fn as_source(self) -> Source {
        Source(self.0)
    }
}

/// A pointer to values that a call reads.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct In<T>(*const T);

/// A pointer to values that a call may write.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T: CType> CType for In<T> {
    fn spelling() -> String {
        format!("const {} *", T::spelling())
    }
}

impl<T: CType> CType for Out<T> {
    fn spelling() -> String {
        format!("{} *", T::spelling())
    }
}

impl<T: Copy> In<T> {
    /// The slice must not be read while the rank waits, as other ranks' globals are then in place.
    #[inline]
    pub fn slice(&self, count: impl Into<i64>) -> Result<&[T]> {
        let count = natural(count)? as usize;
        if count == 0 {
            return Ok(&[]);
        }
        require!(!self.0.is_null(), Arg, "a pointer is null");
        // SAFETY: the caller passed an array of that length.
        Ok(unsafe { slice::from_raw_parts(self.0, count) })
    }

    #[inline]
    pub fn get(self) -> Result<T> {
        self.at(0)
    }

    #[inline]
    pub fn at(self, index: usize) -> Result<T> {
        Ok(self.slice(index as i64 + 1)?[index])
    }

    pub fn address(self) -> usize {
        self.0 as usize
    }
}

impl In<c_char> {
    pub fn text(self) -> Result<String> {
        require!(!self.0.is_null(), Arg, "a string is null");
        // SAFETY: the caller passed a C string.
        Ok(unsafe { CStr::from_ptr(self.0) }.to_string_lossy().into_owned())
    }
}

impl<T: Copy> Out<T> {
    #[inline]
    pub fn get(self) -> Result<T> {
        self.as_in().get()
    }

    #[inline]
    pub fn set(self, value: T) -> Result {
        require!(!self.0.is_null(), Arg, "the pointer for a result is null");
        // SAFETY: the caller passed room for one.
        unsafe { self.0.write(value) };
        Ok(())
    }

    /// The caller must have said that there is room for them all.
    pub fn fill(self, values: impl IntoIterator<Item = T>) -> Result {
        values.into_iter().enumerate().try_for_each(|(index, value)| self.at(index).set(value))
    }

    pub fn fill_up_to(self, room: c_int, values: impl IntoIterator<Item = T>) -> Result {
        self.fill(values.into_iter().take(natural(room)? as usize))
    }

    /// An element of the array; null if the array is.
    #[inline]
    pub fn at(self, index: usize) -> Self {
        if self.0.is_null() { self } else { Self(self.0.wrapping_add(index)) }
    }

    #[inline]
    pub fn as_in(self) -> In<T> {
        In(self.0)
    }
}

impl Out<c_int> {
    pub fn set_flag(self, flag: bool) -> Result {
        self.set(flag.into())
    }
}

impl Out<c_char> {
    /// Writes as much of `text` as fits in `room` with a final zero, and gives that length.
    pub fn set_text(self, text: &str, room: c_int) -> Result<c_int> {
        let kept = text.len().min((room - 1).max(0) as usize);
        self.fill(text.bytes().take(kept).chain([0]).map(|byte| byte as c_char))?;
        Ok(kept as c_int)
    }
}

/// `MPI_Status`, with our use of its five private words.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Status {
    pub source: c_int,
    pub tag: c_int,
    pub error: c_int,
    pub bytes: u64,
    pub cancelled: c_int,
    unused: [c_int; 2],
}

impl Status {
    pub const EMPTY: Self = Self::new(ANY_SOURCE, ANY_TAG, 0);
    pub const FROM_NOBODY: Self = Self::new(PROC_NULL, ANY_TAG, 0);

    pub const fn new(source: c_int, tag: c_int, bytes: u64) -> Self {
        Self { source, tag, error: 0, bytes, cancelled: 0, unused: [0; 2] }
    }
}

impl Out<Status> {
    /// Does nothing for `MPI_STATUS_IGNORE`. As MPI demands, it leaves `MPI_ERROR` alone.
    #[inline]
    pub fn report(self, status: Status) {
        self.change(|old| *old = Status { error: old.error, ..status });
    }

    #[inline]
    pub fn change(self, change: impl FnOnce(&mut Status)) {
        // SAFETY: the caller passed a status or null.
        unsafe { self.0.as_mut() }.map(change);
    }
}
