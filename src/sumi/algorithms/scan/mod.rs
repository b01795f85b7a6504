//! Algorithms for scan and exscan.

mod linear;
mod recursive_doubling;
mod smp;

use super::Algorithm;
use crate::algorithm;

pub(super) static TABLE: &[Algorithm] = &[
    algorithm! {
        Scan | Exscan: "recursive-doubling" => recursive_doubling::recursive_doubling();
        about: "swaps the sums of subcubes along a hypercube",
        cost: "⌈log₂ p⌉ (α + nβ + 2nγ)",
    },
    algorithm! {
        Scan | Exscan: "linear" => linear::linear();
        about: "each rank adds to the result of the rank before",
        cost: "(p-1)(α + nβ + nγ)",
    },
    algorithm! {
        Scan: "smp" => smp::smp();
        about: "a scan in each node, one among their leaders, then a bcast in each node",
        cost: "the sum of its phases",
        needs: Some("shared_nodes and consecutive_nodes"),
    },
];
