//! The predefined datatypes, with their handles in the MPI 5.0 standard ABI.

use std::cell::{Cell, RefCell};
use std::ffi::c_char;
use std::rc::Rc;

use super::{Bounds, Datatype, Part};

const FIRST_HANDLE: usize = 0x200;

/// What a type's bytes mean to a reduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Signed,
    Unsigned,
    Float,
    Complex,
    Bool,
    Byte,
    /// Nothing can reduce it.
    Opaque,
    /// A value of the named type, and the `int` that `MPI_MINLOC` and `MPI_MAXLOC` carry with it.
    Located(&'static str),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Basic {
    pub name: &'static str,
    pub handle: usize,
    pub kind: Kind,
    /// Bytes when packed.
    pub size: u32,
}

const fn basic(name: &'static str, handle: usize, kind: Kind, size: u32) -> Basic {
    Basic { name, handle, kind, size }
}

const CHAR: Kind = if c_char::MIN == 0 { Kind::Unsigned } else { Kind::Signed };

pub static BASICS: &[Basic] = &[
    basic("MPI_AINT", 0x201, Kind::Signed, 8),
    basic("MPI_COUNT", 0x202, Kind::Signed, 8),
    basic("MPI_OFFSET", 0x203, Kind::Signed, 8),
    basic("MPI_PACKED", 0x207, Kind::Opaque, 1),
    basic("MPI_SHORT", 0x208, Kind::Signed, 2),
    basic("MPI_INT", 0x209, Kind::Signed, 4),
    basic("MPI_LONG", 0x20a, Kind::Signed, 8),
    basic("MPI_LONG_LONG", 0x20b, Kind::Signed, 8),
    basic("MPI_UNSIGNED_SHORT", 0x20c, Kind::Unsigned, 2),
    basic("MPI_UNSIGNED", 0x20d, Kind::Unsigned, 4),
    basic("MPI_UNSIGNED_LONG", 0x20e, Kind::Unsigned, 8),
    basic("MPI_UNSIGNED_LONG_LONG", 0x20f, Kind::Unsigned, 8),
    basic("MPI_FLOAT", 0x210, Kind::Float, 4),
    basic("MPI_C_FLOAT_COMPLEX", 0x212, Kind::Complex, 8),
    basic("MPI_CXX_FLOAT_COMPLEX", 0x213, Kind::Complex, 8),
    basic("MPI_DOUBLE", 0x214, Kind::Float, 8),
    basic("MPI_C_DOUBLE_COMPLEX", 0x216, Kind::Complex, 16),
    basic("MPI_CXX_DOUBLE_COMPLEX", 0x217, Kind::Complex, 16),
    basic("MPI_LOGICAL", 0x218, Kind::Bool, 4),
    basic("MPI_INTEGER", 0x219, Kind::Signed, 4),
    basic("MPI_REAL", 0x21a, Kind::Float, 4),
    basic("MPI_COMPLEX", 0x21b, Kind::Complex, 8),
    basic("MPI_DOUBLE_PRECISION", 0x21c, Kind::Float, 8),
    basic("MPI_DOUBLE_COMPLEX", 0x21d, Kind::Complex, 16),
    basic("MPI_CHARACTER", 0x21e, Kind::Opaque, 1),
    basic("MPI_LONG_DOUBLE", 0x220, Kind::Float, 16),
    basic("MPI_C_LONG_DOUBLE_COMPLEX", 0x224, Kind::Complex, 32),
    basic("MPI_CXX_LONG_DOUBLE_COMPLEX", 0x225, Kind::Complex, 32),
    basic("MPI_FLOAT_INT", 0x228, Kind::Located("MPI_FLOAT"), 8),
    basic("MPI_DOUBLE_INT", 0x229, Kind::Located("MPI_DOUBLE"), 12),
    basic("MPI_LONG_INT", 0x22a, Kind::Located("MPI_LONG"), 12),
    basic("MPI_2INT", 0x22b, Kind::Located("MPI_INT"), 8),
    basic("MPI_SHORT_INT", 0x22c, Kind::Located("MPI_SHORT"), 6),
    basic("MPI_LONG_DOUBLE_INT", 0x22d, Kind::Located("MPI_LONG_DOUBLE"), 20),
    basic("MPI_2REAL", 0x230, Kind::Opaque, 8),
    basic("MPI_2DOUBLE_PRECISION", 0x231, Kind::Opaque, 16),
    basic("MPI_2INTEGER", 0x232, Kind::Located("MPI_INT"), 8),
    basic("MPI_C_BOOL", 0x238, Kind::Bool, 1),
    basic("MPI_CXX_BOOL", 0x239, Kind::Bool, 1),
    basic("MPI_WCHAR", 0x23c, Kind::Opaque, 4),
    basic("MPI_INT8_T", 0x240, Kind::Signed, 1),
    basic("MPI_UINT8_T", 0x241, Kind::Unsigned, 1),
    basic("MPI_CHAR", 0x243, CHAR, 1),
    basic("MPI_SIGNED_CHAR", 0x244, Kind::Signed, 1),
    basic("MPI_UNSIGNED_CHAR", 0x245, Kind::Unsigned, 1),
    basic("MPI_BYTE", 0x247, Kind::Byte, 1),
    basic("MPI_INT16_T", 0x248, Kind::Signed, 2),
    basic("MPI_UINT16_T", 0x249, Kind::Unsigned, 2),
    basic("MPI_INT32_T", 0x250, Kind::Signed, 4),
    basic("MPI_UINT32_T", 0x251, Kind::Unsigned, 4),
    basic("MPI_INT64_T", 0x258, Kind::Signed, 8),
    basic("MPI_UINT64_T", 0x259, Kind::Unsigned, 8),
    basic("MPI_INTEGER1", 0x2c1, Kind::Signed, 1),
    basic("MPI_INTEGER2", 0x2c9, Kind::Signed, 2),
    basic("MPI_INTEGER4", 0x2d1, Kind::Signed, 4),
    basic("MPI_REAL4", 0x2d2, Kind::Float, 4),
    basic("MPI_INTEGER8", 0x2d9, Kind::Signed, 8),
    basic("MPI_REAL8", 0x2da, Kind::Float, 8),
    basic("MPI_COMPLEX8", 0x2db, Kind::Complex, 8),
    basic("MPI_COMPLEX16", 0x2e3, Kind::Complex, 16),
];

/// One value of each predefined type, by handle, for all the ranks of a run.
pub struct Predefined(Vec<Option<Rc<Datatype>>>);

impl Predefined {
    pub fn new() -> Self {
        let mut types = Self(vec![None; 0x100]);
        for basic in BASICS {
            let datatype = Datatype {
                basic: Some(basic),
                is_committed: Cell::new(true),
                name: RefCell::new(basic.name.to_owned()),
                ..types.layout(basic)
            };
            types.0[basic.handle - FIRST_HANDLE] = Some(Rc::new(datatype));
        }
        types
    }

    fn layout(&self, basic: &Basic) -> Datatype {
        let size = i64::from(basic.size);
        if let Kind::Located(value) = basic.kind {
            let index_at = (size - 4).max(4);
            let parts =
                vec![Part::block(0, 1, self.named(value)), Part::block(index_at, 1, self.named("MPI_INT"))];
            return Datatype::measure(parts).unwrap_or_default().padded();
        }
        let bounds = Bounds { lower: 0, upper: size };
        Datatype {
            size: basic.size.into(),
            bounds,
            true_bounds: bounds,
            alignment: if basic.kind == Kind::Complex { size / 2 } else { size },
            is_one_run: true,
            ..Datatype::default()
        }
    }

    #[inline]
    pub fn get(&self, handle: usize) -> Option<&Rc<Datatype>> {
        self.0.get(handle.wrapping_sub(FIRST_HANDLE))?.as_ref()
    }

    pub fn named(&self, name: &str) -> &Rc<Datatype> {
        let basic = BASICS.iter().find(|basic| basic.name == name);
        basic.and_then(|basic| self.get(basic.handle)).expect("only listed names are asked for")
    }
}
