//! Where the reduce-scatter ring of NCCL 2.3 differs from today's: its sizes and its choices.

use std::iter;
use std::ops::Range;

use super::Protocol;
use super::ring::Ring;
use super::wiring::Wiring;

const MOST_RINGS: u32 = 16;
const THREADS: u64 = 256;
/// What one thread takes at a time.
const WORD: u64 = 8;

pub fn buffer(protocol: Protocol) -> u64 {
    if protocol == Protocol::Ll { 256 << 10 } else { protocol.buffer() }
}

/// The protocol and the number of rings for blocks of `bytes`, where the user has left them open.
pub fn choose(
    wiring: &Wiring,
    bytes: u64,
    protocol: Option<Protocol>,
    rings: Option<u32>,
) -> (Protocol, u32) {
    let most = rings.unwrap_or(wiring.graph.channels.min(MOST_RINGS));
    let for_each_thread = if wiring.nodes() > 1 { 128 } else { 64 };
    let is_small = bytes <= u64::from(most) * THREADS * for_each_thread;
    let protocol = protocol.unwrap_or(if is_small { Protocol::Ll } else { Protocol::Simple });
    let threads = threads(protocol, bytes, wiring.graph.hardware.ranks);
    let needed = bytes.div_ceil(WORD * threads).clamp(1, most.into()) as u32;
    (protocol, rings.unwrap_or(if protocol == Protocol::Ll { needed } else { most }))
}

/// LL takes as few as can do with one word each, on up to four rings.
fn threads(protocol: Protocol, bytes: u64, ranks: u32) -> u64 {
    let rings = if ranks <= 4 { 1 } else { 4 };
    let suffice = |&threads: &u64| protocol == Protocol::Ll && bytes <= WORD * threads * rings;
    [64, 128].into_iter().find(suffice).unwrap_or(THREADS)
}

/// The parts of a block of `bytes` that `channel` carries. Each loop deals one to every ring, and
/// the last loop's may be short or empty.
pub fn chunks(
    ring: Ring,
    ranks: u32,
    channel: u32,
    bytes: u64,
    longest: u64,
    grain: u64,
) -> impl Iterator<Item = Range<u64>> {
    let (rings, mut done) = (u64::from(ring.channels), 0);
    let unit = WORD * threads(ring.protocol, bytes, ranks);
    iter::from_fn(move || {
        let left = bytes.checked_sub(done).filter(|&left| left > 0)?;
        let chunk = left.div_ceil(rings).next_multiple_of(unit).next_multiple_of(grain).min(longest);
        let start = (done + u64::from(channel) * chunk).min(bytes);
        done += rings * chunk;
        Some(start..bytes.min(start + chunk))
    })
}
