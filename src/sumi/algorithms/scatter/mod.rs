//! Algorithms for scatter and scatterv.

mod linear;
mod tree;

use super::Algorithm;
use super::parts::RADIX;
use super::parts::sending::Pace;
use crate::algorithm;
use crate::sumi::shape::Tree;

pub(super) static TABLE: &[Algorithm] = &[
    algorithm! {
        Scatter: "binomial" => tree::tree(Tree::Binomial, Pace::OneByOne);
        about: "down a binomial tree, the farthest child first",
        cost: "⌈log₂ p⌉ α + (p-1) bβ",
    },
    algorithm! {
        Scatter: "knomial" => tree::tree(Tree::Preorder(radix), Pace::Together), radix = RADIX;
        about: "down MPICH's lopsided k-nomial tree, to all children at once",
        cost: "⌈logₖ p⌉ α + about (p-1) bβ",
    },
    algorithm! {
        Scatter | Scatterv: "linear" => linear::linear(Pace::Together);
        about: "the root posts every send at once",
        cost: "α + (p-1) bβ",
    },
    algorithm! {
        Scatter | Scatterv: "sequential" => linear::linear(Pace::OneByOne);
        about: "the root sends to one rank after another",
        cost: "α + (p-1) bβ if eager, else (p-1)(2α + bβ)",
    },
];
