//! UCC's one-sided alltoall. Each rank puts to, or gets from, the ranks after it and last itself.

use std::cell::RefCell;

use itertools::Itertools;
use strum::{VariantArray, VariantNames};

use crate::input::InputError;
use crate::sumi::algorithms::Word;
use crate::sumi::transport::{Outgoing, Pending, Protocol};
use crate::sumi::{Call, Choice, Data, Team};

const GETS_FROM_RANKS_PER_NODE: usize = 8;
const BARRIER_RADIX: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    Put,
    Get,
    Auto,
}

impl Word for Mode {}

/// One mode and one window for all ranks: were some to put and others to get, blocks would be lost.
pub fn settle(team: &Team, call: &Call, choice: Choice) -> Result<Choice, InputError> {
    let (machine, group, given) = (team.port().machine(), team.group(), choice.arguments());
    let on_a_node = group.ranks().counts_by(|rank| machine.node_of(rank)).into_values().max().unwrap_or(1);
    let mode = match given.get("mode") {
        Mode::Auto if on_a_node >= GETS_FROM_RANKS_PER_NODE => Mode::Get,
        Mode::Auto => Mode::Put,
        mode => mode,
    };
    let window = match (given.get::<Option<u64>>("window"), given.get::<Option<u32>>("percent_bw")) {
        (Some(_), Some(_)) => {
            return Err(InputError::new("`window` and `percent_bw` both set the window", "keep one"));
        }
        (Some(window), None) => window,
        (None, percent) => {
            let (first, last) = (group.rank_at(0), group.rank_at(team.size() - 1));
            let round_trip = machine.latency(first, last) + machine.latency(last, first);
            let in_the_path =
                (machine.bandwidth(first, last).as_bytes_per_sec() * round_trip.as_secs_f64()).round() as u64;
            let wanted = in_the_path.saturating_mul(percent.unwrap_or(100).into()) / 100 / on_a_node as u64;
            wanted.checked_div(call.size()).unwrap_or(u64::MAX).clamp(1, team.size().into())
        }
    };
    Ok(choice.with("mode", mode as u64).with("window", window))
}

/// What each rank exposes, if there is payload: its output for puts, or its input for gets.
struct Exposed(RefCell<Vec<Data>>);

enum Stage {
    /// A put to this peer is on its way. Its flush follows right behind.
    Putting(u32),
    /// A get's data, or a flush's answer, is on its way back.
    Returning,
}

pub async fn onesided(
    team: &Team,
    call: &Call,
    data: Data,
    mode: Mode,
    window: u32,
    _percent_bw: Option<u32>,
) -> Data {
    let (port, rank, own) = (team.port(), team.rank(), team.rank() as usize);
    let (protocol, empty) =
        (if mode == Mode::Get { Protocol::Get } else { Protocol::Put }, Data::sized(data.len()));
    let exposed = data.has_bytes().then(|| {
        team.shared(team.group().rank_at(0), || Exposed(vec![empty.clone(); team.size() as usize].into()))
    });
    if let (Some(exposed), Mode::Get) = (&exposed, mode) {
        exposed.0.borrow_mut()[own] = data.clone();
    }
    let (mut peers, mut in_flight) = ((1..=team.size()).map(|step| team.after(step)), Pending::new(port));
    loop {
        for peer in peers.by_ref().take(window as usize - in_flight.len()) {
            let block = call.blocks.get(if mode == Mode::Get { &empty } else { &data }, peer);
            let (left, arrived) = port.transfer(Outgoing { protocol, ..team.outgoing(peer, block) });
            port.forget(left);
            in_flight.add(arrived, if mode == Mode::Get { Stage::Returning } else { Stage::Putting(peer) });
        }
        match in_flight.next_done().await {
            Some((Stage::Putting(peer), put)) => {
                if let Some(exposed) = &exposed {
                    call.blocks.set(&mut exposed.0.borrow_mut()[peer as usize], rank, &put.data);
                }
                let way_back = port.machine().latency(team.group().rank_at(peer), port.rank());
                in_flight.add(port.timer(port.now() + way_back), Stage::Returning);
            }
            Some((Stage::Returning, _)) => {}
            None => break,
        }
    }
    barrier(team).await;
    match (exposed, mode) {
        (None, _) => empty,
        // No barrier opens the exchange, so only now is every rank's input sure to be exposed.
        (Some(exposed), Mode::Get) => exposed.0.borrow().iter().fold(Data::EMPTY, |mut all, input| {
            all.append(&call.blocks.get(input, rank));
            all
        }),
        (Some(exposed), _) => exposed.0.borrow()[own].clone(),
    }
}

/// UCC's recursive k-nomial barrier. Ranks beyond a multiple of the largest power of the radix are
/// the odd ones among the first, and each is stood in for by the rank before it.
async fn barrier(team: &Team) {
    let (rank, size) = (team.rank(), team.size());
    let extras = size % BARRIER_RADIX.pow(size.ilog(BARRIER_RADIX));
    let is_paired = rank < 2 * extras;
    if is_paired && rank % 2 == 1 {
        team.send_recv(rank - 1, Data::EMPTY, rank - 1).await;
        return;
    }
    if is_paired {
        team.recv(rank + 1).await;
    }
    let (place, places) = (if is_paired { rank / 2 } else { rank - extras }, size - extras);
    let mut stride = 1;
    while stride < places {
        let span = stride * BARRIER_RADIX;
        let others = (1..BARRIER_RADIX).map(|step| place / span * span + (place + step * stride) % span);
        let peers = others.filter(|&other| other < places).map(|other| other + other.min(extras));
        team.wait_all(peers.flat_map(|peer| [team.isend(peer, Data::EMPTY), team.irecv(peer)]).collect_vec())
            .await;
        stride = span;
    }
    if is_paired {
        team.send(rank + 1, Data::EMPTY).await;
    }
}
