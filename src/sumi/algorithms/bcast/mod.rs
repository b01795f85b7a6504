//! Algorithms for bcast.

mod scatter_allgather;
mod smp;
mod split_binary;
mod tree;

pub(super) use tree::linear;

use self::scatter_allgather::UNIT;
use self::tree::{NUMBERING, PARENT};
use super::Algorithm;
use super::parts::segments::SEGMENT;
use super::parts::{FANOUT, RADIX};
use crate::algorithm;
use crate::sumi::shape::Tree;

pub(super) static TABLE: &[Algorithm] = &[
    algorithm! {
        Bcast: "binomial" => tree::binomial(parent, segment), parent = PARENT, segment = SEGMENT;
        about: "down a binomial tree",
        cost: "⌈log₂ p⌉ (α + nβ)",
    },
    algorithm! {
        Bcast: "knomial" => tree::knomial(radix, numbering, segment),
        radix = RADIX, numbering = NUMBERING, segment = SEGMENT;
        about: "down a k-nomial tree",
        cost: "⌈logₖ p⌉ (α + (k-1) nβ)",
    },
    algorithm! {
        Bcast: "binary" => tree::pipelined(Tree::Binary, segment), segment = SEGMENT;
        about: "down a binary tree",
        cost: "⌊log₂ p⌋ (α + 2sβ) + 2(n-s) β",
    },
    algorithm! {
        Bcast: "split-binary" => split_binary::split_binary(segment), segment = SEGMENT;
        about: "each half down one side of a binary tree, then the sides swap",
        cost: "⌊log₂ p⌋ (α + 2sβ) + (n-2s) β + α + nβ/2",
        settle: Some(split_binary::settle),
    },
    algorithm! {
        Bcast: "chain" => tree::pipelined(Tree::Chains(fanout), segment), fanout = FANOUT, segment = SEGMENT;
        about: "along several chains from the root",
        cost: "⌈(p-1)/k⌉ (α + sβ) + (kn-s) β",
    },
    algorithm! {
        Bcast: "pipeline" => tree::pipelined(Tree::Chains(1), segment), segment = SEGMENT;
        about: "along one chain",
        cost: "(p-1)(α + sβ) + (n-s) β",
    },
    algorithm! {
        Bcast: "linear" => tree::linear();
        about: "the root sends to all at once",
        cost: "α + (p-1) nβ",
    },
    algorithm! {
        Bcast: "scatter-doubling" => scatter_allgather::doubling(unit), unit = UNIT;
        about: "a binomial scatter, then an allgather by recursive doubling",
        cost: "2⌈log₂ p⌉ α + 2(p-1)/p nβ",
    },
    algorithm! {
        Bcast: "scatter-ring" => scatter_allgather::ring(unit), unit = UNIT;
        about: "a binomial scatter, then an allgather round a ring",
        cost: "(⌈log₂ p⌉ + p-1) α + 2(p-1)/p nβ",
    },
    algorithm! {
        Bcast: "smp" => smp::smp();
        about: "to the root's leader, among the leaders, then in each node",
        cost: "the sum of its phases",
        needs: Some("shared_nodes"),
    },
    algorithm! {
        Bcast: "smp-root-first" => smp::root_first();
        about: "in the root's node, among the leaders, then in the other nodes",
        cost: "the sum of its phases",
        needs: Some("shared_nodes"),
    },
];
