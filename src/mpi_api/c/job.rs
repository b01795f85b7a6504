//! What the ranks of one run of a program share.

use std::cell::Cell;
use std::ffi::c_int;

use super::datatype::Predefined;
use super::operators::{self, LongDoubleReducer};
use crate::engine::Time;
use crate::network::Rank;

pub struct Job {
    pub(super) datatypes: Predefined,
    /// Simulated seconds for each second of the host's CPU, if that is charged.
    pub(super) cpu_scale: Option<f64>,
    pub(super) longest_spin: Cell<Time>,
    suspect: Cell<Option<Exit>>,
}

/// How a rank ended.
#[derive(Clone, Copy)]
pub struct Exit {
    pub rank: Rank,
    pub status: c_int,
    pub has_finalized: bool,
    pub has_aborted: bool,
}

impl Job {
    pub fn new(cpu_scale: Option<f64>, long_double: LongDoubleReducer) -> Self {
        operators::LONG_DOUBLE.set(Some(long_double));
        Self {
            datatypes: Predefined::new(),
            cpu_scale,
            longest_spin: Cell::default(),
            suspect: Cell::new(None),
        }
    }

    pub(super) fn note(&self, exit: Exit) {
        let gravity = |exit: Exit| (exit.has_aborted, exit.status != 0, !exit.has_finalized);
        if gravity(exit) > self.suspect.get().map(gravity).unwrap_or_default() {
            self.suspect.set(Some(exit));
        }
    }

    /// The first rank to abort, or else to exit with a status, or else to skip `MPI_Finalize`.
    pub fn suspect(&self) -> Option<Exit> {
        self.suspect.get()
    }

    /// The most time that any rank was charged for reading the clock over and over.
    pub fn longest_spin(&self) -> Time {
        self.longest_spin.get()
    }
}
