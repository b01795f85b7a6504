//! Algorithms for barrier.

mod dissemination;
mod double_ring;
mod recursive_doubling;
mod rooted;
mod smp;

use super::Algorithm;
use crate::algorithm;

pub(super) static TABLE: &[Algorithm] = &[
    algorithm! {
        Barrier: "dissemination" => dissemination::dissemination();
        about: "signals the ranks 1, 2, 4, ... ahead",
        cost: "⌈log₂ p⌉ α",
    },
    algorithm! {
        Barrier: "recursive-doubling" => recursive_doubling::recursive_doubling();
        about: "exchanges along a hypercube; ranks beyond it report first and are released last",
        cost: "⌊log₂ p⌋ α, + 2α unless p is a power of two",
    },
    algorithm! {
        Barrier: "linear" => rooted::linear();
        about: "all report to rank 0, which releases each",
        cost: "2α, with 2(p-1) messages at rank 0",
    },
    algorithm! {
        Barrier: "tree" => rooted::tree();
        about: "up and down a binomial tree",
        cost: "2⌈log₂ p⌉ α",
    },
    algorithm! {
        Barrier: "double-ring" => double_ring::double_ring();
        about: "a token goes round twice",
        cost: "2p α",
    },
    algorithm! {
        Barrier: "smp" => smp::smp();
        about: "a barrier in each node, one among their leaders, then a bcast in each node",
        cost: "the sum of its phases",
        needs: Some("shared_nodes"),
    },
];
