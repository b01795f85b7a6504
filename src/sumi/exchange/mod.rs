//! All-to-all exchanges from libraries other than MPI's: UCC, SST and KaMPIng.

mod direct;
mod dispatch;
mod grid;
mod onesided;
mod sparse;

use self::dispatch::ReceiveCounts;
use self::onesided::Mode;
use super::algorithms::{Algorithm, Parameter};
use crate::algorithm;

pub(crate) static TABLE: &[Algorithm] = &[
    algorithm! {
        Alltoall: "onesided" => onesided::onesided(mode, window, percent),
        mode = Parameter::word::<Mode>("mode", "auto is get from 8 ranks on a node, else put").default(Mode::Auto as u64),
        window = Parameter::count("window", 1, u32::MAX, "transfers in flight from each rank").tries(&[1, 8]),
        percent = Parameter::count("percent_bw", 1, 100, "in place of window: this share of the one that fills the path; by default 100");
        about: "UCC's puts or gets through a window, then a barrier",
        cost: "p (2α + bβ) / window + α log8 p",
        needs: Some("not in_place"),
        settle: Some(onesided::settle),
    },
    algorithm! {
        Alltoall | Alltoallv | Alltoallw: "direct" => direct::direct(window),
        window = Parameter::count("window", 1, u32::MAX, "each send or receive waits for the one this far before it").default(3);
        about: "SST's exchange with every rank, empty blocks too, in fixed lanes",
        cost: "p (α / window + bβ)",
    },
    algorithm! {
        Alltoallv: "dispatch" => dispatch::dispatch(threshold, receive_counts),
        threshold = Parameter::size("threshold", 0, "grid serves if every rank sends less than this in all").default(2000),
        receive_counts = Parameter::word::<ReceiveCounts>("receive_counts", "whether an alltoall must first tell them").default(ReceiveCounts::Exchanged as u64);
        about: "KaMPIng's choice, after an allreduce, between grid and the library's alltoallv",
        cost: "α log p + the one chosen",
        outermost: true,
    },
    algorithm! {
        Alltoallv: "grid" => grid::grid();
        about: "KaMPIng's two hops, along a row and down a column, with an envelope on each element",
        cost: "4 √p α + 2 p bβ × envelope / element",
        outermost: true,
    },
    algorithm! {
        Alltoallv: "sparse" => sparse::sparse();
        about: "KaMPIng's NBX: synchronous sends of the non-empty blocks, and two barriers",
        cost: "peers (α + bβ) + 2 α log p",
    },
];
