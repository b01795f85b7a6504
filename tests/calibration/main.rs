//! Nodes and protocols, the fitting of them, and the comparison with published measurements.

mod accuracy;
#[path = "../common/mod.rs"]
pub mod common;
mod headlines;
mod logs;
mod nodes;
mod recovery;
