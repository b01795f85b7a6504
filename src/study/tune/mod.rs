//! The fastest algorithm for each collective, size and rank count, as rules that a library can load.

mod mpich;
mod openmpi;
mod report;
mod rules;
mod search;
mod target;

pub use report::{TunedPoint, Tuning};
pub use rules::{Rule, RuleSet};
pub use search::Tuner;
pub use target::{Candidate, Target};
