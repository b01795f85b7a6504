//! Whom rules are for: what each can be told to run, and what its rules can test.

use itertools::Itertools;
use serde_json::Value;
use strum::Display;

use super::{mpich, openmpi};
use crate::sumi::algorithms::Algorithm;
use crate::sumi::{Library, Native, Op};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, clap::ValueEnum)]
#[strum(serialize_all = "lowercase")]
pub enum Target {
    /// The config's library, with any algorithm that collsim has
    Collsim,
    /// Open MPI 4.1: a dynamic rules file
    Openmpi,
    /// MPICH 4.0: selection files in JSON
    Mpich,
}

/// The quantity of a call that rules compare with their bounds, by its name in collsim's rules.
#[derive(Clone, Copy, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Measure {
    Size,
    Total,
}

/// An algorithm with its parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// As `mpi.algorithms` takes it.
    pub written: Value,
    /// The calls that it can serve, as a condition.
    pub(super) needs: Option<&'static str>,
}

impl Candidate {
    pub(super) fn name(&self) -> &str {
        self.written.get("name").unwrap_or(&self.written).as_str().unwrap_or_default()
    }

    pub(super) fn native(&self, library: Library, op: Op) -> Native {
        library.natives(op).find(|native| native.name == self.name()).expect("it came from this library")
    }
}

impl Target {
    pub fn library(self) -> Option<Library> {
        match self {
            Self::Collsim => None,
            Self::Openmpi => Some(Library::Openmpi),
            Self::Mpich => Some(Library::Mpich),
        }
    }

    /// With `commutative`, also those that the library would misuse on a non-commutative op.
    pub fn candidates(self, op: Op, commutative: bool) -> Vec<Candidate> {
        let of_library = |library: Library, variants: &dyn Fn(&Native) -> Vec<Value>| {
            let variants = library.natives(op).flat_map(|native| variants(&native));
            variants.map(|written| Candidate { written, needs: None }).collect_vec()
        };
        match self {
            Self::Collsim => {
                let variants = Algorithm::serving(op).flat_map(|algorithm| {
                    algorithm
                        .variants()
                        .into_iter()
                        .map(|written| Candidate { written, needs: algorithm.needs })
                });
                variants.collect()
            }
            Self::Openmpi => {
                of_library(Library::Openmpi, &|native| openmpi::variants(op, native, commutative))
            }
            Self::Mpich => of_library(Library::Mpich, &|native| mpich::variants(op, native)),
        }
    }

    pub fn tests_size(self, op: Op) -> bool {
        self.measure(op).is_some()
    }

    /// `None` if its rules cannot tell this op's sizes apart.
    pub(super) fn measure(self, op: Op) -> Option<Measure> {
        match self {
            Self::Collsim => (op != Op::Barrier && !op.has_private_counts()).then_some(Measure::Size),
            Self::Openmpi => openmpi::measure(op),
            Self::Mpich => mpich::measure(op),
        }
    }
}
