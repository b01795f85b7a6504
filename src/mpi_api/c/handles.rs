//! The handles by which a program names MPI's objects, and each rank's tables of them.

use std::cell::{Ref, RefCell, RefMut};
use std::marker::PhantomData;

use super::abi::spell;
use super::error::{Class, Error, Result};

/// A handle that a rank made is its place in a table, above the null handle of its kind. Predefined
/// handles have no bits that high.
const KIND_BITS: u32 = 12;

pub trait Handle: Copy + PartialEq {
    const NULL: Self;
    const CLASS: Class;
    const NOUN: &str;

    fn from_bits(bits: usize) -> Self;
    fn bits(self) -> usize;

    #[cold]
    fn invalid(self) -> Error {
        let fault = if self == Self::NULL { "null" } else { "not valid, or has been freed" };
        Self::CLASS.because(format_args!("the {} is {fault}", Self::NOUN))
    }
}

macro_rules! handles {
    ($($name:ident: $c:literal, $null:literal, $class:ident, $noun:literal;)+) => {$(
        #[derive(Clone, Copy, PartialEq, Eq)]
        #[repr(transparent)]
        pub struct $name(pub usize);

        spell!($name = $c);

        impl Handle for $name {
            const NULL: Self = Self($null);
            const CLASS: Class = Class::$class;
            const NOUN: &str = $noun;

            fn from_bits(bits: usize) -> Self {
                Self(bits)
            }

            fn bits(self) -> usize {
                self.0
            }
        }
    )+};
}

handles! {
    OpHandle: "MPI_Op", 0x20, Op, "operation";
    CommHandle: "MPI_Comm", 0x100, Comm, "communicator";
    GroupHandle: "MPI_Group", 0x108, Group, "group";
    MessageHandle: "MPI_Message", 0x128, Request, "message";
    InfoHandle: "MPI_Info", 0x130, Info, "info object";
    HandlerHandle: "MPI_Errhandler", 0x140, Errhandler, "error handler";
    RequestHandle: "MPI_Request", 0x180, Request, "request";
    TypeHandle: "MPI_Datatype", 0x200, Type, "datatype";
}

impl CommHandle {
    pub const WORLD: Self = Self(0x101);
    pub const SELF: Self = Self(0x102);
}

impl TypeHandle {
    pub const BYTE: Self = Self(0x247);
}

impl GroupHandle {
    pub const EMPTY: Self = Self(0x109);
}

impl MessageHandle {
    pub const NO_PROC: Self = Self(0x129);
}

impl InfoHandle {
    pub const ENV: Self = Self(0x131);
}

impl HandlerHandle {
    pub const FATAL: Self = Self(0x141);
    pub const ABORT: Self = Self(0x142);
    pub const RETURN: Self = Self(0x143);
}

/// The objects of one kind that a rank has made.
pub struct Table<H, T> {
    slots: RefCell<Vec<Option<T>>>,
    free: RefCell<Vec<u32>>,
    kind: PhantomData<H>,
}

impl<H, T> Default for Table<H, T> {
    fn default() -> Self {
        Self { slots: RefCell::default(), free: RefCell::default(), kind: PhantomData }
    }
}

impl<H: Handle, T> Table<H, T> {
    #[inline]
    pub fn insert(&self, object: T) -> H {
        let mut slots = self.slots.borrow_mut();
        let index = self.free.borrow_mut().pop().map_or(slots.len(), |index| index as usize);
        match slots.get_mut(index) {
            Some(slot) => *slot = Some(object),
            None => slots.push(Some(object)),
        }
        H::from_bits((index + 1) << KIND_BITS | H::NULL.bits())
    }

    /// Out of range for a handle of another kind.
    #[inline]
    fn index(handle: H) -> usize {
        (handle.bits() ^ H::NULL.bits()).rotate_right(KIND_BITS).wrapping_sub(1)
    }

    #[inline]
    pub fn get(&self, handle: H) -> Result<Ref<'_, T>> {
        Ref::filter_map(self.slots.borrow(), |slots| slots.get(Self::index(handle))?.as_ref())
            .map_err(|_| handle.invalid())
    }

    #[inline]
    pub fn get_mut(&self, handle: H) -> Result<RefMut<'_, T>> {
        RefMut::filter_map(self.slots.borrow_mut(), |slots| slots.get_mut(Self::index(handle))?.as_mut())
            .map_err(|_| handle.invalid())
    }

    #[inline]
    pub fn remove(&self, handle: H) -> Result<T> {
        let index = Self::index(handle);
        let object = self.slots.borrow_mut().get_mut(index).and_then(Option::take);
        let object = object.ok_or_else(|| handle.invalid())?;
        self.free.borrow_mut().push(index as u32);
        Ok(object)
    }
}
