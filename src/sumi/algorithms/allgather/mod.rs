//! Algorithms for allgather and allgatherv.

mod bruck;
mod gather_bcast;
mod neighbor_exchange;
mod recursive_doubling;
mod ring;
mod smp;

pub use bruck::bruck;

use super::Algorithm;
use super::parts::segments::SEGMENT;
use crate::algorithm;

pub(super) static TABLE: &[Algorithm] = &[
    algorithm! {
        Allgather | Allgatherv: "ring" => ring::ring(segment), segment = SEGMENT.tries(&[0, 32 << 10]);
        about: "each block goes round a ring; in segments, empty blocks are not sent",
        cost: "(p-1)(α + bβ)",
    },
    algorithm! {
        Allgather | Allgatherv: "bruck" => bruck::bruck();
        about: "sends all it has to the ranks 1, 2, 4, ... behind, then rotates",
        cost: "⌈log₂ p⌉ α + (p-1) bβ",
    },
    algorithm! {
        Allgather | Allgatherv: "recursive-doubling" => recursive_doubling::recursive_doubling();
        about: "swaps all it has along a hypercube",
        cost: "log₂ p α + (p-1) bβ",
        needs: Some("power_of_two"),
    },
    algorithm! {
        Allgather | Allgatherv: "neighbor-exchange" => neighbor_exchange::neighbor_exchange();
        about: "swaps two blocks with each neighbour in turn",
        cost: "p/2 α + (p-1) bβ",
        needs: Some("even_ranks"),
    },
    algorithm! {
        Allgather | Allgatherv: "gather-bcast" => gather_bcast::gather_bcast();
        about: "the library's gather, then its bcast",
        cost: "the sum of its phases",
    },
    algorithm! {
        Allgather | Allgatherv: "smp" => smp::smp();
        about: "a gather in each node, an allgather among their leaders, then a bcast in each node",
        cost: "the sum of its phases",
        needs: Some("shared_nodes and consecutive_nodes"),
    },
];
