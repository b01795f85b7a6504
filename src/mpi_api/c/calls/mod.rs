//! MPI's functions. Each takes the calling rank and then the arguments of the C binding.

#![expect(clippy::too_many_arguments, reason = "the standard fixes them")]

mod attributes;
mod collectives;
mod communicators;
mod completion;
mod datatypes;
mod environment;
mod groups;
mod info;
mod intercommunicators;
mod neighbourhoods;
mod point_to_point;
mod reductions;
mod spread;
mod topologies;
mod type_constructors;

pub use attributes::Keyval;
pub use info::Hints;

use super::exports::Export;

/// Every function of `mpi.h` and `collsim.h` that works.
pub fn exports() -> impl Iterator<Item = Export> {
    let chapters = [
        environment::exports,
        point_to_point::exports,
        completion::exports,
        collectives::exports,
        reductions::exports,
        neighbourhoods::exports,
        type_constructors::exports,
        datatypes::exports,
        groups::exports,
        communicators::exports,
        intercommunicators::exports,
        attributes::exports,
        topologies::exports,
        info::exports,
    ];
    chapters.into_iter().flat_map(|chapter| chapter())
}

/// What nearly every chapter needs.
mod prelude {
    pub use std::ffi::{c_char, c_int};
    pub use std::rc::Rc;

    pub use super::super::Process;
    pub(in super::super) use super::super::abi::spell;
    pub use super::super::abi::{Count, In, Integer, Out, Source, Status, Target};
    pub use super::super::comm::Comm;
    pub use super::super::constants::*;
    pub(in super::super) use super::super::error::require;
    pub use super::super::error::{Class, Result, natural};
    pub use super::super::exports::Export;
    pub(in super::super) use super::super::exports::export;
    pub use super::super::handles::*;
}
