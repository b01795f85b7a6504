//! Algorithms for reduce.

mod linear;
mod rabenseifner;
mod smp;
mod tree;

pub(super) use linear::linear;

use self::tree::RECEIVES;
use super::Algorithm;
use super::parts::halving::CUT;
use super::parts::segments::SEGMENT;
use super::parts::{FANOUT, RADIX};
use crate::algorithm;
use crate::sumi::shape::Tree;

pub(super) static TABLE: &[Algorithm] = &[
    algorithm! {
        Reduce: "binomial" => tree::binomial(receives, segment), receives = RECEIVES, segment = SEGMENT;
        about: "up a binomial tree, the nearest child first",
        cost: "⌈log₂ p⌉ (α + nβ + nγ)",
    },
    algorithm! {
        Reduce: "knomial" => tree::knomial(radix, segment), radix = RADIX, segment = SEGMENT;
        about: "up MPICH's k-nomial tree",
        cost: "⌈logₖ p⌉ (α + (k-1) n(β + γ))",
    },
    algorithm! {
        Reduce: "binary" => tree::pipelined(Tree::Binary, segment), segment = SEGMENT;
        about: "up a binary tree",
        cost: "⌊log₂ p⌋ (α + 2s(β + γ)) + 2(n-s) max(β, γ)",
        needs: Some("commutative"),
    },
    algorithm! {
        Reduce: "in-order-binary" => tree::in_order_binary(segment), segment = SEGMENT;
        about: "up a binary tree to the last rank, in rank order, and on to the root",
        cost: "as binary, + α + nβ",
    },
    algorithm! {
        Reduce: "chain" => tree::pipelined(Tree::Chains(fanout), segment), fanout = FANOUT, segment = SEGMENT;
        about: "along several chains to the root",
        cost: "⌈(p-1)/k⌉ (α + sβ + sγ) + (kn-s) max(β, γ)",
    },
    algorithm! {
        Reduce: "pipeline" => tree::pipelined(Tree::Chains(1), segment), segment = SEGMENT;
        about: "along one chain",
        cost: "(p-1)(α + sβ + sγ) + (n-s) max(β, γ)",
    },
    algorithm! {
        Reduce: "linear" => linear::linear();
        about: "the root takes in one rank after another, from the last",
        cost: "α + (p-1) n(β + γ)",
    },
    algorithm! {
        Reduce: "rabenseifner" => rabenseifner::rabenseifner(cut), cut = CUT;
        about: "recursive halving, then a binomial gather",
        cost: "2 log₂ p α + (p-1)/p n(2β + γ)",
    },
    algorithm! {
        Reduce: "smp" => smp::smp();
        about: "in the other nodes, among the leaders, then in the root's node",
        cost: "the sum of its phases",
        needs: Some("shared_nodes and commutative"),
    },
    algorithm! {
        Reduce: "smp-via-first" => smp::via_first();
        about: "in each node, among the leaders to rank 0, and on to the root",
        cost: "the sum of its phases",
        needs: Some("shared_nodes and commutative"),
    },
];
