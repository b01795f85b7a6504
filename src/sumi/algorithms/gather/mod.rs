//! Algorithms for gather and gatherv.

mod linear;
mod tree;

use super::parts::RADIX;
use super::parts::sending::Pace;
use super::{Algorithm, Parameter};
use crate::algorithm;

pub(super) static TABLE: &[Algorithm] = &[
    algorithm! {
        Gather: "binomial" => tree::binomial();
        about: "up a binomial tree, the nearest child first",
        cost: "⌈log₂ p⌉ α + (p-1) bβ",
    },
    algorithm! {
        Gather: "knomial" => tree::knomial(radix), radix = RADIX;
        about: "up MPICH's lopsided k-nomial tree, from all children at once",
        cost: "⌈logₖ p⌉ α + about (p-1) bβ",
    },
    algorithm! {
        Gather | Gatherv: "linear" => linear::linear(Pace::Together, ssend_from),
        ssend_from = Parameter::count("ssend_from", 1, u32::MAX, "on this many ranks or more, sends are synchronous");
        about: "the root posts every receive at once",
        cost: "α + (p-1) bβ",
    },
    algorithm! {
        Gather | Gatherv: "sequential" => linear::linear(Pace::OneByOne, None);
        about: "the root receives from one rank after another",
        cost: "α + (p-1) bβ if eager, else (p-1)(2α + bβ)",
    },
    algorithm! {
        Gather: "linear-sync" => linear::synchronized(segment),
        segment = Parameter::size("segment", 0, "bytes in the first part; 0 is the whole").default(0).tries(&[0, 1 << 10]);
        about: "the root calls on each rank in turn, which sends a first part and then the rest",
        cost: "(p-1)(2α + bβ)",
    },
];
