//! MPI's error classes, and what a call reports when it fails.

use std::ffi::c_int;
use std::fmt;

use strum::{EnumIter, EnumMessage, FromRepr, IntoStaticStr};

/// The classes that a program may test for. Values are those of the MPI 5.0 standard ABI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumMessage, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", prefix = "MPI_ERR_")]
#[repr(i32)]
pub enum Class {
    /// invalid buffer
    Buffer = 1,
    /// invalid count
    Count,
    /// invalid datatype
    Type,
    /// invalid tag
    Tag,
    /// invalid communicator
    Comm,
    /// invalid rank
    Rank,
    /// invalid request
    Request,
    /// invalid root
    Root,
    /// invalid group
    Group,
    /// invalid operation
    Op,
    /// invalid topology
    Topology,
    /// invalid dimensions
    Dims,
    /// invalid argument
    Arg,
    /// unknown error
    Unknown,
    /// message truncated
    Truncate,
    /// other error
    Other,
    /// internal error
    Intern,
    /// request still pending
    Pending,
    /// see the statuses for the errors
    InStatus,
    /// invalid info key
    InfoKey = 31,
    /// no such info key
    InfoNokey,
    /// invalid info value
    InfoValue,
    /// invalid info object
    Info,
    /// input or output failed
    Io,
    /// invalid attribute key
    Keyval,
    /// out of memory
    NoMem = 39,
    /// unsupported operation
    UnsupportedOperation = 55,
    /// invalid error handler
    Errhandler = 61,
}

/// Boxed, so that a `Result` comes back in registers.
#[derive(Debug)]
pub struct Error(Box<(Class, String)>);

pub type Result<T = ()> = std::result::Result<T, Error>;

impl Class {
    #[cold]
    pub fn because(self, problem: impl fmt::Display) -> Error {
        Error(Box::new((self, problem.to_string())))
    }
}

impl Error {
    pub fn code(&self) -> c_int {
        self.0.0 as c_int
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (class, problem) = &*self.0;
        write!(f, "{}: {problem}", <&str>::from(class))
    }
}

/// Returns an error of a class, with a formatted reason, unless a condition holds.
macro_rules! require {
    ($condition:expr, $class:ident, $($reason:tt)+) => {
        if !$condition {
            return Err($crate::mpi_api::c::error::Class::$class.because(format_args!($($reason)+)));
        }
    };
}
pub(super) use require;

/// A count, length or size that must not be negative.
#[inline]
pub fn natural(count: impl Into<i64>) -> Result<u64> {
    let count = count.into();
    require!(count >= 0, Count, "the count {count} is negative");
    Ok(count as u64)
}
