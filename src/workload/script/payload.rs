//! What `payload: true` puts into buffers, and what MPI says must then come out.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::mpi_api::PackedComm;
use crate::sumi::{Call, Data, Op, Reduction, elementwise};

/// Bytes are summed with wrapping whatever the datatype, so the order of a sum cannot change it.
pub const SUM: Reduction = Reduction::built_in(|left, right| elementwise(left, right, u8::wrapping_add));

/// Bytes that tell which rank and block they belong to.
pub fn noise(rank: u32, block: u32, len: u64) -> Vec<u8> {
    let mut bytes = vec![0; len as usize];
    Pcg64Mcg::seed_from_u64(u64::from(rank) << 32 | u64::from(block)).fill_bytes(&mut bytes);
    bytes
}

/// The difference of two neighbours' noise. Sums of these telescope, so checking one costs no more
/// than making it: the terms of ranks 0 to r add up to the noise of r.
fn term(rank: u32, block: u32, len: u64) -> Vec<u8> {
    let mut bytes = noise(rank, block, len);
    if let Some(before) = rank.checked_sub(1) {
        elementwise(&noise(before, block, len), &mut bytes, |before: u8, own: u8| own.wrapping_sub(before));
    }
    bytes
}

fn all_blocks(call: &Call, block: impl Fn(u32) -> Vec<u8>) -> Vec<u8> {
    (0..call.blocks.count()).flat_map(block).collect()
}

pub fn input(call: &Call, rank: u32) -> Data {
    let len = |block| call.blocks.len(block);
    let bytes = match call.op {
        Op::Bcast | Op::Scatter | Op::Scatterv if rank != call.root => {
            return call.sized_input(rank);
        }
        Op::Barrier | Op::Bcast | Op::Gather | Op::Gatherv | Op::Allgather | Op::Allgatherv => {
            noise(rank, 0, len(rank))
        }
        Op::Reduce | Op::Allreduce | Op::Scan | Op::Exscan => term(rank, 0, len(rank)),
        Op::ReduceScatter | Op::ReduceScatterBlock => all_blocks(call, |block| term(rank, block, len(block))),
        Op::Scatter | Op::Scatterv | Op::Alltoall | Op::Alltoallv | Op::Alltoallw => {
            all_blocks(call, |block| noise(rank, block, len(block)))
        }
    };
    bytes.into()
}

/// Fails the run unless `result` is what MPI defines for the inputs that [`input`] makes.
pub fn check_result(comm: &PackedComm, call: &Call, result: &Data) {
    let (rank, last, len) = (comm.rank(), comm.size() - 1, call.output_len(comm.rank()));
    let expected = match call.op {
        _ if len == 0 => return,
        Op::Barrier | Op::Bcast => noise(call.root, 0, len),
        Op::Reduce | Op::Allreduce => noise(last, 0, len),
        Op::Scan => noise(rank, 0, len),
        Op::Exscan => noise(rank - 1, 0, len),
        Op::ReduceScatter | Op::ReduceScatterBlock => noise(last, rank, len),
        Op::Scatter | Op::Scatterv => noise(call.root, rank, len),
        Op::Gather | Op::Gatherv | Op::Allgather | Op::Allgatherv => {
            all_blocks(call, |from| noise(from, 0, call.blocks.len(from)))
        }
        Op::Alltoall | Op::Alltoallv | Op::Alltoallw => {
            all_blocks(call, |from| noise(from, rank, call.incoming.len(from)))
        }
    };
    check(comm, call.op.into(), result, &expected);
}

pub fn check(comm: &PackedComm, what: &str, result: &Data, expected: &[u8]) {
    let found = result.bytes().unwrap_or_default();
    if found != expected {
        let right = found.iter().zip(expected).take_while(|(found, expected)| found == expected).count();
        comm.fail(format_args!("{what} gave a wrong result from byte {right} of {} on", expected.len()));
    }
}
