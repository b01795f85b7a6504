//! Sorts keys that are spread unevenly over the ranks, and checks the result.
//!
//!     cargo run --release --example sample_sort -- configs/dragonfly.yaml --ranks 256

use std::process::ExitCode;

use collsim::engine::Time;
use collsim::mpi_api::Comm;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const MOST_KEYS: usize = 4_000;
const KEYS_PER_SAMPLE: usize = 100;
const TIME_PER_COMPARISON: Time = Time::nanos(3);
const ROOT: usize = 0;

fn main() -> ExitCode {
    collsim::skeleton(sample_sort)
}

pub async fn sample_sort(world: Comm) {
    if !world.moves_payload() {
        return world.abort("what a sort sends depends on its keys; remove `payload: false`").await;
    }
    let keys = sorted(&world, keys_of(world.rank())).await;

    // All ranks see the same samples, so all cut the range of keys at the same places.
    let own_samples: Vec<_> = keys.iter().copied().step_by(KEYS_PER_SAMPLE).collect();
    let sample_counts = world.allgather(&[own_samples.len()]).await;
    let samples = sorted(&world, world.allgatherv(&own_samples, &sample_counts).await).await;
    let splitters: Vec<_> =
        (1..world.size()).map(|rank| samples[rank * samples.len() / world.size()]).collect();

    let mut send_counts = vec![0; world.size()];
    for key in &keys {
        send_counts[splitters.partition_point(|splitter| splitter <= key)] += 1;
    }
    let receive_counts = world.alltoall(&send_counts).await;
    let bucket = sorted(&world, world.alltoallv(&keys, &send_counts, &receive_counts).await).await;

    let bucket_sizes = world.gather(&[bucket.len()], ROOT).await;
    let all = world.gatherv(&bucket, &bucket_sizes, ROOT).await;
    if world.rank() == ROOT {
        let mut expected: Vec<_> = (0..world.size()).flat_map(keys_of).collect();
        expected.sort_unstable();
        if all != expected {
            world.abort("the keys are not in order, or some were lost").await
        }
    }
}

fn keys_of(rank: usize) -> Vec<u64> {
    let mut random = Pcg64::seed_from_u64(rank as u64);
    (0..random.random_range(1..=MOST_KEYS)).map(|_| random.random()).collect()
}

/// Sorts on the host, and spends the simulated time of n log n comparisons.
async fn sorted(world: &Comm, mut keys: Vec<u64>) -> Vec<u64> {
    keys.sort_unstable();
    let count = keys.len() as u64;
    world.compute(TIME_PER_COMPARISON * (count * u64::from(count.max(1).ilog2()))).await;
    keys
}
