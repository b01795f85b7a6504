//! MPI's functions. Each takes the calling rank and then the arguments of the C binding.

#![expect(clippy::too_many_arguments, reason = "the standard fixes them")]

mod attributes;
mod collectives;
mod communicators;
mod completion;
mod datatypes;
mod environment;
mod graphs;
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
        graphs::exports,
        info::exports,
    ];
    chapters.into_iter().flat_map(|chapter| chapter())
}

/// What nearly every chapter needs.
mod prelude {
    pub use std::ffi::{c_char, c_int};
    pub use std::rc::Rc;

    pub use crate::mpi_api::c::Process;
    pub(in crate::mpi_api::c) use crate::mpi_api::c::abi::spell;
    pub use crate::mpi_api::c::abi::{Count, In, Integer, Out, Source, Status, Target};
    pub use crate::mpi_api::c::comm::Comm;
    pub use crate::mpi_api::c::constants::*;
    pub(in crate::mpi_api::c) use crate::mpi_api::c::error::require;
    pub use crate::mpi_api::c::error::{Class, Result, natural};
    pub use crate::mpi_api::c::exports::Export;
    pub(in crate::mpi_api::c) use crate::mpi_api::c::exports::export;
    pub use crate::mpi_api::c::handles::*;
}
