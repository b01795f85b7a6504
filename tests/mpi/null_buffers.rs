//! Which schedule a v-collective with null buffers runs.

use collsim::engine::Time;
use collsim::mpi_api::{Buffer, Comm, Outcome};
use collsim::sumi::{Fallback, Op};

use crate::{run, star};

fn null(count: usize) -> Buffer<'static, u8> {
    Buffer::null(count)
}

fn run_in(mode: &str, ranks: u32, program: impl AsyncFn(Comm) + Copy + 'static) -> Outcome {
    let mpi = format!("{{ null_buffers: {mode}, algorithms: {{ alltoallv: linear, alltoall: pairwise }} }}");
    run(&star(ranks, "{ overhead: 70 ns, eager_limit: 2000 B }", &mpi), program)
}

fn summary(outcome: Outcome) -> (u64, u64, Option<Fallback>) {
    (outcome.messages, outcome.bytes, outcome.usage[0].fallback)
}

#[test]
fn equal_counts_time_exactly_as_the_plain_forms_do() {
    async fn stagger(comm: &Comm) {
        comm.compute(Time::nanos(comm.rank() as u64 * 7_919 % 5_000)).await;
    }
    let gather = run_in("fallback", 11, async |comm: Comm| {
        stagger(&comm).await;
        comm.gather(null(900), 3).await;
        comm.scatter(null(9_900), 900, 5).await;
    });
    let gatherv = run_in("fallback", 11, async |comm: Comm| {
        stagger(&comm).await;
        comm.gatherv(null(900), &[900; 11], 3).await;
        comm.scatterv(null(9_900), &[900; 11], 900, 5).await;
    });
    assert_eq!(gatherv.finish, gather.finish);
}

#[test]
fn each_mode_moves_its_own_counts() {
    const COUNTS: [usize; 4] = [100, 0, 300, 401];
    let gatherv = async |comm: Comm| drop(comm.gatherv(null(COUNTS[comm.rank()]), &COUNTS, 0).await);
    let scatterv = async |comm: Comm| drop(comm.scatterv(null(801), &COUNTS, COUNTS[comm.rank()], 0).await);
    for (mode, averaged, messages, bytes) in [
        // The binomial tree's edges are 1-0, 3-2 and 2-0; the last carries two blocks.
        ("fallback", Some(false), 3, 401 + 701),
        ("average", Some(true), 3, 200 + 200 + 400),
        // Linear, with no message for the empty block.
        ("exact", None, 2, 701),
    ] {
        let fallback = |ran_as| averaged.map(|averaged| Fallback { ran_as, averaged });
        assert_eq!(summary(run_in(mode, 4, gatherv)), (messages, bytes, fallback(Op::Gather)));
        assert_eq!(summary(run_in(mode, 4, scatterv)), (messages, bytes, fallback(Op::Scatter)));
    }
}

#[test]
fn an_alltoallv_is_averaged_over_all_ranks_or_not_at_all() {
    // Only rank 0 sends: 9,000 B to rank 1, which is 1,000 B for each of the 9 pairs.
    let program = async |comm: Comm| {
        let (sent, received) =
            [([0, 9_000, 0], [0; 3]), ([0; 3], [9_000, 0, 0]), ([0; 3], [0; 3])][comm.rank()];
        comm.alltoallv(null(sent[1]), &sent, &received).await;
    };
    assert_eq!(summary(run_in("fallback", 3, program)), (1, 9_000, None));
    let as_alltoall = Some(Fallback { ran_as: Op::Alltoall, averaged: true });
    assert_eq!(summary(run_in("average", 3, program)), (6, 6_000, as_alltoall));
}

#[test]
fn a_null_buffer_with_a_zero_count_follows_ranks_with_real_ones() {
    let program = async |comm: Comm| {
        if comm.rank() == 0 {
            return drop(comm.gatherv(null(0), &[], 2).await);
        }
        comm.compute(Time::micros(5)).await;
        let all = comm.gatherv(&[comm.rank() as u8], &[0, 1, 1], 2).await;
        assert!(comm.rank() != 2 || all == [1, 2]);
    };
    let outcome = run_in("fallback", 3, program);
    assert_eq!(outcome.finish[0], Time::micros(5));
    assert_eq!(summary(outcome), (1, 1, None));
}

#[test]
fn all_counts_zero_runs_the_ops_own_algorithm() {
    let program = async |comm: Comm| drop(comm.gatherv(null(0), &[0; 4], 1).await);
    for mode in ["fallback", "average", "exact"] {
        assert_eq!(summary(run_in(mode, 4, program)), (0, 0, None));
    }
}
