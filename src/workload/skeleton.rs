//! A user's async function, run on every rank.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::{Application, Label, Run, Step};
use crate::mpi_api::{self, Comm, Setup};
use crate::sumi::Failure;
use crate::sumi::observer::SharedObserver;

struct Skeleton<P>(P);

impl Step {
    pub fn skeleton<F: Future<Output = ()> + 'static>(
        name: &str,
        program: impl Fn(Comm) -> F + Send + Sync + 'static,
    ) -> Self {
        Self::Application(Label::new("skeleton", Some(name.to_owned())), Arc::new(Skeleton(program)))
    }
}

impl<P: Fn(Comm) -> F + Send + Sync, F: Future<Output = ()> + 'static> Application for Skeleton<P> {
    fn run(&self, setup: &Setup, observer: Option<SharedObserver>) -> Result<Run, Failure> {
        let run = || mpi_api::run(setup, observer, |world| Box::pin(self.0(world.into())));
        // A failed assertion is the simulated program's failure, and has printed its own message.
        let outcome = catch_unwind(AssertUnwindSafe(run));
        outcome.map_err(|_| Failure::Program("a rank panicked".to_owned()))?.map(Run::from)
    }

    fn is_program(&self) -> bool {
        true
    }
}
