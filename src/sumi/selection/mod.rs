//! Which algorithm serves a call.

use std::collections::BTreeMap;

use super::algorithms::{ALGORITHMS, Algorithm};
use super::{Call, Data, Failure, MpiConfig, Op, Team};
use crate::engine::LocalFuture;
use crate::input::InputError;

/// The `mpi` section's choices, resolved. Shared by many runs.
pub struct Selector {
    forced: BTreeMap<Op, &'static Algorithm>,
}

/// An algorithm picked for a call.
#[derive(Clone)]
pub struct Choice {
    algorithm: &'static Algorithm,
}

impl Selector {
    pub fn new(config: &MpiConfig) -> Result<Self, InputError> {
        let resolve = |(&op, name): (&Op, &String)| match serving(op).find(|algorithm| algorithm.name == name)
        {
            Some(algorithm) => Ok((op, algorithm)),
            None => {
                let names: Vec<_> = serving(op).map(|algorithm| algorithm.name).collect();
                let remedy = format!("choose one of {}", names.join(", "));
                Err(InputError::new(format!("{op} has no algorithm `{name}`"), remedy)
                    .at_key(format!("mpi.algorithms.{op}")))
            }
        };
        Ok(Self { forced: config.algorithms.iter().map(resolve).collect::<Result<_, _>>()? })
    }

    /// Asked once for each collective, by the first rank that can tell.
    pub fn choose(&self, _team: &Team, call: &Call) -> Result<Choice, Failure> {
        let algorithm = self.forced.get(&call.op).copied().or_else(|| serving(call.op).next());
        let missing = || Failure::Program(format!("no algorithm serves {}", call.op));
        Ok(Choice { algorithm: algorithm.ok_or_else(missing)? })
    }
}

fn serving(op: Op) -> impl Iterator<Item = &'static Algorithm> {
    ALGORITHMS.iter().filter(move |algorithm| algorithm.ops.contains(&op))
}

impl Choice {
    pub fn name(&self) -> &str {
        self.algorithm.name
    }

    /// Whether results should list the two as one.
    pub fn is_same_as(&self, other: &Self) -> bool {
        std::ptr::eq(self.algorithm, other.algorithm)
    }

    pub fn run<'a>(&'a self, team: &'a Team, call: &'a Call, data: Data) -> LocalFuture<'a, Data> {
        (self.algorithm.run)(team, call, data)
    }
}
