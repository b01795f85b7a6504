//! Steps made of point-to-point messages.

use super::payload;
use crate::mpi_api::{Message, PackedComm};
use crate::sumi::Data;

#[derive(Clone, Copy)]
pub enum Pattern {
    /// From the first rank to the second.
    Send((u32, u32)),
    Pingpong((u32, u32)),
    /// Every rank sends to the one this much further on, round the ring.
    Shift(u32),
    /// Every rank exchanges with its six neighbours on a periodic grid.
    Halo([u32; 3]),
}

impl Pattern {
    pub async fn perform(self, comm: &PackedComm, size: u64) {
        match self {
            Self::Send(pair) => one_way(comm, pair, size).await,
            Self::Pingpong((from, to)) => {
                one_way(comm, (from, to), size).await;
                one_way(comm, (to, from), size).await;
            }
            Self::Shift(distance) => {
                let (rank, ranks) = (comm.rank(), comm.size());
                let (to, from) = ((rank + distance) % ranks, (rank + ranks - distance) % ranks);
                check(comm, &comm.sendrecv((to, 0), contents(comm, 0, size), (from, 0)).await, size);
            }
            Self::Halo(grid) => halo(comm, grid, size).await,
        }
    }

    /// How many messages each rank sends. A lone pair's count for nothing among all ranks.
    pub fn width(self) -> u64 {
        match self {
            Self::Send(_) | Self::Pingpong(_) => 0,
            Self::Shift(_) => 1,
            Self::Halo(_) => 6,
        }
    }
}

async fn one_way(comm: &PackedComm, (from, to): (u32, u32), size: u64) {
    if comm.rank() == from {
        comm.send(to, 0, contents(comm, 0, size)).await;
    } else if comm.rank() == to {
        check(comm, &comm.recv(from, 0).await, size);
    }
}

async fn halo(comm: &PackedComm, grid: [u32; 3], size: u64) {
    let requests = [0, 1, 2, 3, 4, 5].map(|face| {
        let peer = neighbour(comm.rank(), grid, face);
        [comm.irecv(peer, face ^ 1), comm.isend(peer, face, contents(comm, face, size))]
    });
    let mut is_receive = false;
    let each = |message| {
        is_receive = !is_receive;
        if is_receive {
            check(comm, &message, size);
        }
    };
    comm.wait_all(requests.into_iter().flatten(), each).await;
}

/// Even faces look down an axis, and odd ones up. The first axis varies fastest.
fn neighbour(rank: u32, grid: [u32; 3], face: u32) -> u32 {
    let axis = face as usize / 2;
    let (side, stride) = (grid[axis], grid[..axis].iter().product::<u32>());
    let at = rank / stride % side;
    let next = (at + if face.is_multiple_of(2) { side - 1 } else { 1 }) % side;
    rank - at * stride + next * stride
}

/// The three sides of `ranks` with the least sum, longest first.
pub fn near_cube(ranks: u32) -> [u32; 3] {
    let divisors = |whole: u32| (1..=whole.isqrt()).filter(move |&part| whole.is_multiple_of(part));
    let grids = divisors(ranks).flat_map(|z| divisors(ranks / z).map(move |y| [ranks / z / y, y, z]));
    grids.min_by_key(|grid| grid.iter().sum::<u32>()).unwrap_or([ranks, 1, 1])
}

fn contents(comm: &PackedComm, tag: u32, size: u64) -> Data {
    if comm.moves_payload() { payload::noise(comm.rank(), tag, size).into() } else { Data::sized(size) }
}

fn check(comm: &PackedComm, Message { status, data }: &Message, size: u64) {
    if comm.moves_payload() {
        payload::check(comm, "a receive", data, &payload::noise(status.source, status.tag, size));
    }
}
