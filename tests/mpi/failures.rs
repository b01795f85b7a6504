//! A wrong program stops with the ranks and calls at fault.

use collsim::engine::Time;
use collsim::mpi_api::{Buffer, Comm, Sum};

use crate::{plain_star, try_run};

#[track_caller]
fn assert_fails(ranks: u32, expected: &str, program: impl AsyncFn(Comm) + Copy + 'static) {
    let message = try_run(&plain_star(ranks), program).err().expect("the run should fail").to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn an_unmatched_receive_is_named_before_the_ranks_that_it_holds_up() {
    let expected = ":\n  rank 17 waits in MPI_Recv; nothing matches a receive from rank 3 with tag 8\n  rank 0 waits in MPI_Barrier";
    assert_fails(20, expected, async |comm| {
        if comm.rank() == 17 {
            comm.recv::<u8>(3, 8).await;
        }
        comm.barrier().await;
    });
}

#[test]
fn two_large_sends_that_face_each_other_deadlock() {
    assert_fails(2, "rank 1 waits in MPI_Send; nothing matches a send to rank 0 with tag 0", async |comm| {
        comm.send(Buffer::<u8>::null(1 << 20), 1 - comm.rank(), 0).await;
    });
}

#[test]
fn polling_for_ever_is_a_deadlock() {
    assert_fails(
        2,
        "rank 0 waits in MPI_Iprobe",
        async |comm| {
            while comm.iprobe(None, None).await.is_none() {}
        },
    );
}

#[test]
fn ranks_must_agree_on_op_root_and_size() {
    assert_fails(2, "rank 0 called MPI_Barrier, but rank 1 called MPI_Allreduce of 4 B", async |comm| {
        match comm.rank() {
            0 => drop(comm.barrier().await),
            _ => drop(comm.allreduce(&[1], Sum).await),
        }
    });
    assert_fails(2, "with root 0, but rank 1 called MPI_Bcast of 4 B with root 1", async |comm| {
        comm.bcast(&[1], comm.rank()).await;
    });
    assert_fails(2, "of 4 B, but rank 1 called MPI_Allgather of 8 B", async |comm| {
        comm.allgather(&vec![1; 1 + comm.rank()]).await;
    });
    assert_fails(2, "rank 0 expects 4 B from rank 1, which sends 8 B", async |comm| {
        comm.gatherv(&vec![1; 1 + comm.rank()], &[1, 1], 0).await;
    });
}

#[test]
fn every_rank_must_call_a_collective() {
    assert_fails(
        2,
        "rank 0 called MPI_Bcast of 4 B with root 0, but rank 1 finished without",
        async |comm| {
            if comm.rank() == 0 {
                comm.bcast(&[1], 0).await;
            }
        },
    );
}

#[test]
fn real_and_null_buffers_do_not_mix() {
    assert_fails(2, "rank 1 passed null buffers but rank 0 passed real ones", async |comm| {
        comm.allreduce(if comm.rank() == 0 { Buffer::from(&[1]) } else { Buffer::null(1) }, Sum).await;
    });
}

#[test]
fn bad_arguments_name_the_rank_and_the_call() {
    assert_fails(2, "rank 0: MPI_Send: destination 2 is not among", async |comm| comm.send(&[1], 2, 0).await);
    assert_fails(2, "rank 0: MPI_Probe: source 5", async |comm| _ = comm.probe(5, 0).await);
    assert_fails(2, "rank 0: MPI_Ibcast: root 9", async |comm| {
        drop(comm.bcast(&[1], 9).start().wait().await)
    });
    assert_fails(2, "3 counts were given for 2 ranks", async |comm| {
        drop(comm.allgatherv(&[1], &[1, 1, 1]).await)
    });
    assert_fails(2, "sends 12 B where its counts call for 8 B", async |comm| {
        drop(comm.alltoall(&[1, 2, 3]).await)
    });
    assert_fails(2, "lies outside the buffer", async |comm| drop(comm.scatterv(&[1], &[1, 1], 1, 0).await));
    assert_fails(2, "needs 2 elements", async |comm| comm.allgather(&[1]).write_to(&mut [0]).await);
}

#[test]
fn a_dropped_request_is_an_error() {
    assert_fails(1, "rank 0: the request from MPI_Irecv was dropped", async |comm| {
        drop(comm.irecv::<u8>(0, 0))
    });
}

#[test]
fn time_has_a_limit() {
    assert_fails(1, "limit of 100 simulated days", async |comm| comm.compute(Time::MAX).await);
}
