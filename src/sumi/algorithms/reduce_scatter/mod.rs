//! Algorithms for reduce_scatter and reduce_scatter_block.

mod butterfly;
mod pairwise;
mod recursive_doubling;
mod recursive_halving;
mod reduce_then_scatter;
mod ring;

use super::Algorithm;
use crate::algorithm;

pub(super) static TABLE: &[Algorithm] = &[
    algorithm! {
        ReduceScatter | ReduceScatterBlock: "pairwise" => pairwise::pairwise();
        about: "sends each rank its block, one exchange at a time",
        cost: "(p-1)(α + bβ + bγ)",
    },
    algorithm! {
        ReduceScatter | ReduceScatterBlock: "recursive-halving" => recursive_halving::recursive_halving();
        about: "gives away half of what is left, to the farthest rank first",
        cost: "log₂ p α + (p-1) b(β + γ)",
        needs: Some("commutative"),
    },
    algorithm! {
        ReduceScatter | ReduceScatterBlock: "recursive-doubling" => recursive_doubling::recursive_doubling();
        about: "swaps all blocks but its own subcube's along a hypercube",
        cost: "log₂ p α + (p log₂ p - p + 1) b(β + γ)",
    },
    algorithm! {
        ReduceScatter | ReduceScatterBlock: "noncommutative" => butterfly::noncommutative();
        about: "reorders the blocks, then halves with the nearest rank first",
        cost: "log₂ p α + (p-1) b(β + γ)",
        needs: Some("power_of_two and equal_counts"),
    },
    algorithm! {
        ReduceScatter | ReduceScatterBlock: "butterfly" => butterfly::butterfly();
        about: "halves with the nearest rank first, then sends the block to its owner",
        cost: "(log₂ p + 1) α + pbβ + (p-1) bγ",
    },
    algorithm! {
        ReduceScatter | ReduceScatterBlock: "ring" => ring::ring();
        about: "each block's partial result goes round a ring",
        cost: "(p-1)(α + bβ + bγ)",
        needs: Some("commutative"),
    },
    algorithm! {
        ReduceScatter | ReduceScatterBlock: "reduce-then-scatter" => reduce_then_scatter::reduce_then_scatter();
        about: "the library's reduce, then its scatter",
        cost: "the sum of its phases",
    },
];
