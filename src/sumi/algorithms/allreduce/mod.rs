//! Algorithms for allreduce.

mod composed;
mod rabenseifner;
mod recursive_doubling;
mod ring;

use super::Algorithm;
use super::parts::halving::CUT;
use super::parts::segments::SEGMENT;
use crate::algorithm;

pub(super) static TABLE: &[Algorithm] = &[
    algorithm! {
        Allreduce: "recursive-doubling" => recursive_doubling::recursive_doubling();
        about: "swaps whole vectors along a hypercube",
        cost: "⌊log₂ p⌋ (α + nβ + nγ), + 2(α + nβ) + nγ unless p is a power of two",
    },
    algorithm! {
        Allreduce: "rabenseifner" => rabenseifner::rabenseifner(cut), cut = CUT;
        about: "recursive halving, then recursive doubling",
        cost: "2 log₂ p α + (p-1)/p n(2β + γ)",
    },
    algorithm! {
        Allreduce: "ring" => ring::ring(0);
        about: "a reduce-scatter and an allgather round a ring",
        cost: "2(p-1) α + (p-1)/p n(2β + γ)",
        needs: Some("commutative"),
    },
    algorithm! {
        Allreduce: "segmented-ring" => ring::ring(segment),
        segment = SEGMENT.default(1 << 20).tries(&[64 << 10, 1 << 20]);
        about: "as ring, but the reduce-scatter goes round once for each segment of a block",
        cost: "(n/(ps) + 1)(p-1) α + (p-1)/p n(2β + γ)",
        needs: Some("commutative"),
    },
    algorithm! {
        Allreduce: "linear" => composed::linear();
        about: "a linear reduce and a linear bcast",
        cost: "2α + (p-1) n(2β + γ)",
    },
    algorithm! {
        Allreduce: "reduce-bcast" => composed::reduce_bcast();
        about: "the library's reduce, then its bcast",
        cost: "the sum of its phases",
    },
    algorithm! {
        Allreduce: "smp" => composed::smp();
        about: "a reduce in each node, an allreduce among their leaders, then a bcast in each node",
        cost: "the sum of its phases",
        needs: Some("shared_nodes and commutative"),
    },
];
