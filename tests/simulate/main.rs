//! From a config to its outputs, as a user of `collsim simulate` sees it.

#[path = "../common/mod.rs"]
pub mod common;

mod command_line;
mod errors;
mod outputs;
mod steps;
