//! The typed calls give what MPI defines. Each algorithm is checked in the algorithms' own tests.

use collsim::mpi_api::{BitOr, Buffer, Comm, Custom, Layout, Max, Min, Product, Setup, Sum};

use crate::{plain_star, run};

async fn every_collective(comm: Comm, payload: bool) {
    let me = comm.rank() as i32;
    let at_root = |values: &[i32]| if me == 1 { values.to_vec() } else { Vec::new() };
    let results = [
        (comm.bcast(&[me, 9], 1).await, vec![1, 9]),
        (comm.reduce(&[me + 2], Product, 1).await, at_root(&[24])),
        (comm.allreduce(&[me, -me], Max).await, vec![2, 0]),
        (comm.allreduce(&[1 << me], BitOr).in_place().start().wait().await, vec![7]),
        (comm.allreduce(&[me + 5], Custom::in_rank_order(|first, _| first)).await, vec![5]),
        (comm.scan(&[me + 1], Sum).await, vec![[1, 3, 6][comm.rank()]]),
        (comm.exscan(&[5 - me], Min).await, [vec![], vec![5], vec![4]][comm.rank()].clone()),
        (comm.gather(&[me], 1).await, at_root(&[0, 1, 2])),
        (comm.gatherv(&vec![me; comm.rank()], &[0, 1, 2], 1).await, at_root(&[1, 2, 2])),
        (comm.scatter(&[4, 5, 6], 1, 1).await, vec![4 + me]),
        (comm.scatterv(&[1, 2, 2], &[0, 1, 2], comm.rank(), 1).await, vec![me; comm.rank()]),
        (comm.allgather(&[me]).await, vec![0, 1, 2]),
        (comm.allgatherv(&vec![me; comm.rank()], &[0, 1, 2]).await, vec![1, 2, 2]),
        (comm.alltoall(&[me, 10 + me, 20 + me]).await, vec![10 * me, 10 * me + 1, 10 * me + 2]),
        (comm.alltoallv(&vec![me; 3 * comm.rank()], &[comm.rank(); 3], &[0, 1, 2]).await, vec![1, 2, 2]),
        (comm.reduce_scatter(&[1, 2, 2], &[0, 1, 2], Sum).await, vec![3 * me; comm.rank()]),
        (comm.reduce_scatter_block(&[0, 1, 2], Sum).await, vec![3 * me]),
    ];
    for (position, (got, expected)) in results.into_iter().enumerate() {
        let expected = if payload { expected } else { vec![0; expected.len()] };
        assert_eq!(got, expected, "call {position} on rank {me}");
    }
    comm.barrier().await;
}

#[test]
fn every_collective_gives_its_result_and_takes_as_long_without_payload() {
    let finish = |payload| {
        run(&Setup { payload, ..plain_star(3) }, async move |comm| every_collective(comm, payload).await)
            .finish
    };
    assert_eq!(finish(true), finish(false));
}

#[test]
fn displacements_pick_blocks_and_leave_gaps_alone() {
    let program = async |comm: Comm| {
        let layout = || Layout::displaced(&[1, 2, 1], &[5, 0, 3]);
        let mine = comm.scatterv(&[10, 11, -1, 20, -1, 30], layout(), [1, 2, 1][comm.rank()], 2).await;
        assert_eq!(mine, [vec![30], vec![10, 11], vec![20]][comm.rank()]);

        let mut all = [-1, -1, -1, 20, -1, -1];
        if comm.rank() == 2 {
            comm.gatherv(&all[3..4], layout(), 2).in_place().write_to(&mut all).await;
            assert_eq!(all, [10, 11, -1, 20, -1, 30]);
        } else {
            comm.gatherv(&mine, Layout::default(), 2).await;
        }
        assert_eq!(comm.allgatherv(&mine, layout()).await, [10, 11, 0, 20, 0, 30]);
    };
    run(&plain_star(3), program);
}

#[test]
fn two_nonblocking_collectives_can_finish_in_either_order() {
    let program = async |comm: Comm| {
        let sums = comm.allreduce(&[comm.rank(); 20_000], Sum).start();
        let ranks = comm.allgather(&[comm.rank()]).start();
        assert_eq!(ranks.wait().await, [0, 1, 2, 3, 4]);
        assert_eq!(sums.wait().await, [10; 20_000]);
    };
    run(&plain_star(5), program);
}

#[test]
fn null_buffers_of_any_size_hold_no_memory() {
    // Real buffers would be 64 TiB on each rank. Each gets 63 blocks, whatever the algorithm.
    let program = async |comm: Comm| assert!(comm.allgather(Buffer::<u8>::null(1 << 40)).await.is_empty());
    assert_eq!(run(&plain_star(64), program).bytes, (64 * 63) << 40);
}
