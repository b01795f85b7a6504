//! An algorithm picked for a call, and why.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use crate::engine::LocalFuture;
use crate::sumi::algorithms::{Algorithm, Arguments};
use crate::sumi::{Call, Data, Team};

/// Cheap to clone. It displays as its name, with the parameters that differ from their defaults.
#[derive(Clone)]
pub struct Choice(Arc<Chosen>);

#[derive(Clone)]
struct Chosen {
    algorithm: &'static Algorithm,
    arguments: Arguments,
    rule: String,
    fallback: Option<String>,
}

impl Choice {
    /// With every parameter at its default.
    pub fn new(algorithm: &'static Algorithm) -> Self {
        let arguments = Arguments::defaults(algorithm.parameters);
        Self(Arc::new(Chosen { algorithm, arguments, rule: String::new(), fallback: None }))
    }

    /// Sets a parameter. A word's value is `variant as u64`.
    pub fn with(mut self, parameter: &str, value: u64) -> Self {
        self.arguments_mut().set(parameter, value);
        self
    }

    pub fn because(mut self, rule: impl Into<String>) -> Self {
        Arc::make_mut(&mut self.0).rule = rule.into();
        self
    }

    /// Notes that this runs in place of what was asked for.
    pub fn as_fallback(mut self, note: String) -> Self {
        Arc::make_mut(&mut self.0).fallback = Some(note);
        self
    }

    pub fn algorithm(&self) -> &'static Algorithm {
        self.0.algorithm
    }

    pub fn name(&self) -> &str {
        self.0.algorithm.name
    }

    pub fn arguments(&self) -> &Arguments {
        &self.0.arguments
    }

    pub(super) fn arguments_mut(&mut self) -> &mut Arguments {
        &mut Arc::make_mut(&mut self.0).arguments
    }

    /// What chose it, such as `MPICH 4.0: allreduce: size <= 8` or `mpi.algorithms.bcast`.
    pub fn rule(&self) -> &str {
        &self.0.rule
    }

    /// A sentence for the results, if the library runs this in place of what was asked for.
    pub fn fallback(&self) -> Option<&str> {
        self.0.fallback.as_deref()
    }

    /// Whether results should list the two as one.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let (one, other) = (&*self.0, &*other.0);
        std::ptr::eq(one, other)
            || std::ptr::eq(one.algorithm, other.algorithm)
                && (&one.arguments, &one.rule, &one.fallback)
                    == (&other.arguments, &other.rule, &other.fallback)
    }

    pub fn run<'a>(&'a self, team: &'a Team, call: &'a Call, data: Data) -> LocalFuture<'a, Data> {
        (self.0.algorithm.run)(team, call, data, &self.0.arguments)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changed = self.arguments().changed().map(|(name, value)| format!("{name} {value}")).join(", ");
        if changed.is_empty() { f.write_str(self.name()) } else { write!(f, "{} ({changed})", self.name()) }
    }
}
