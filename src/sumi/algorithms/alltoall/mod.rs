//! Algorithms for alltoall, alltoallv and alltoallw.

mod batched;
mod bruck;
mod in_place;
mod pairwise;
mod windowed;

use self::batched::ORDER;
use self::pairwise::PEERS;
use super::parts::sending::start_with_own;
use super::{Algorithm, Parameter};
use crate::algorithm;
use crate::sumi::{Call, Data, Team};

pub(super) static TABLE: &[Algorithm] = &[
    algorithm! {
        Alltoall | Alltoallv | Alltoallw: "pairwise" => pairwise::pairwise(peers), peers = PEERS;
        about: "one exchange at a time, empty ones too",
        cost: "(p-1)(α + bβ)",
    },
    algorithm! {
        Alltoall | Alltoallv | Alltoallw: "linear" => batched::linear(order), order = ORDER;
        about: "every receive and send at once",
        cost: "α + (p-1) bβ",
        settle: Some(|team, call, choice| batched::check_room(team, call, 0).map(|()| choice)),
    },
    algorithm! {
        Alltoall | Alltoallv | Alltoallw: "scattered" => batched::scattered(batch),
        batch = Parameter::count("batch", 0, u32::MAX, "peers at a time; 0 is all").default(32).tries(&[4, 32]);
        about: "posts a batch of receives and sends, and waits for all of them",
        cost: "⌈p/k⌉ α + (p-1) bβ",
        settle: Some(|team, call, choice| batched::check_room(team, call, choice.arguments().get("batch")).map(|()| choice)),
    },
    algorithm! {
        Alltoall | Alltoallv | Alltoallw: "linear-sync" => windowed::windowed(window),
        window = Parameter::count("window", 0, u32::MAX, "sends in flight, and receives; 0 is all").default(0).tries(&[2, 16]);
        about: "a sliding window: each send or receive that completes admits the next",
        cost: "⌈(p-1)/k⌉ α + (p-1) bβ",
        settle: Some(|team, call, choice| batched::check_room(team, call, choice.arguments().get("window")).map(|()| choice)),
    },
    algorithm! {
        Alltoall: "bruck" => bruck::bruck();
        about: "forwards half of all blocks to the ranks 1, 2, 4, ... ahead",
        cost: "⌈log₂ p⌉ (α + p/2 bβ)",
    },
    algorithm! {
        Alltoall | Alltoallv | Alltoallw: "sendrecv-replace" => in_place::sendrecv_replace();
        about: "swaps a block with rank 0, then 1, 2, ...; needs no second buffer",
        cost: "(2p-3)(α + bβ)",
    },
    algorithm! {
        Alltoall | Alltoallv | Alltoallw: "swap-outward" => in_place::swap_outward();
        about: "swaps blocks with the two ranks 1, 2, 3, ... away; needs no second buffer",
        cost: "(p-1)(α + bβ)",
    },
];

/// The result, holding so far the block that this rank sends itself.
fn keep_own_block(team: &Team, call: &Call, data: &Data) -> Data {
    start_with_own(team, call, &call.incoming, &call.blocks.get(data, team.rank()))
}

/// The v-forms of most algorithms send no empty blocks.
fn is_sent(call: &Call, len: u64) -> bool {
    len > 0 || !call.op.has_counts()
}
