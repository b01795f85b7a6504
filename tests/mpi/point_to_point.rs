//! Matching, probes and requests.

use collsim::engine::Time;
use collsim::mpi_api::{Comm, Status, wait_all, wait_any};
use collsim::sumi::{Label, Unmatched};

use crate::{plain_star, run, star};

#[test]
fn wildcards_take_messages_as_they_arrive() {
    let program = async |comm: Comm| {
        if comm.rank() > 0 {
            comm.compute(Time::micros(10 - comm.rank() as u64)).await;
            return comm.send(&[comm.rank() as u64], 0, 40 + comm.rank() as u32).await;
        }
        for source in [3, 2, 1] {
            let status = Status { source, tag: 40 + source, bytes: 8 };
            assert_eq!(comm.recv::<u64>(None, None).await, (vec![source.into()], status));
        }
    };
    assert_eq!(run(&plain_star(4), program).messages, 3);
}

#[test]
fn a_small_message_does_not_overtake_a_large_one() {
    let program = async |comm: Comm| {
        if comm.rank() == 0 {
            wait_all([
                comm.isend(&[1u8; 5_000], 1, 0),
                comm.isend(&[2u8], 1, 0),
                comm.isend(&[3u8; 900], 1, 0),
            ])
            .await;
        } else {
            let received = wait_all::<u8>([(); 3].map(|()| comm.irecv(None, None))).await;
            assert_eq!(received, [vec![1; 5_000], vec![2], vec![3; 900]]);
        }
    };
    assert_eq!(run(&star(2, "{ eager_limit: 1 KiB, overhead: 10 ns }", "{}"), program).bytes, 5_901);
}

#[test]
fn a_probe_sees_the_envelope_one_latency_after_the_send() {
    let program = async |comm: Comm| {
        if comm.rank() == 0 {
            return comm.send(&[7u32; 1_000], 1, 9).await;
        }
        assert_eq!(comm.iprobe(0, 9).await, None);
        assert_eq!(comm.probe(None, None).await, Status { source: 0, tag: 9, bytes: 4_000 });
        assert_eq!(comm.now(), Time::micros(1));
        assert_eq!(comm.recv::<u32>(0, 9).await.0, [7; 1_000]);
    };
    assert_eq!(run(&plain_star(2), program).slowest(), Time::micros(5));
}

#[test]
fn wait_any_gives_requests_as_they_finish() {
    let program = async |comm: Comm| {
        if comm.rank() > 0 {
            comm.compute(Time::micros([0, 20, 30, 10][comm.rank()])).await;
            return comm.send(&[comm.rank()], 0, 0).await;
        }
        let mut requests: Vec<_> = (1..4).map(|from| comm.irecv::<usize>(from, 0)).collect();
        for expected in [Some((2, vec![3])), Some((0, vec![1])), Some((0, vec![2])), None] {
            assert_eq!(wait_any(&mut requests).await, expected);
        }
    };
    assert_eq!(run(&plain_star(4), program).messages, 3);
}

#[test]
fn a_message_to_oneself_arrives_and_is_not_counted() {
    let outcome =
        run(&plain_star(1), async |comm: Comm| assert_eq!(comm.sendrecv(&[5i16], 0, 0, 0).await, [5]));
    assert_eq!((outcome.messages, outcome.slowest()), (0, Time::ZERO));
}

#[test]
fn split_orders_by_key_and_keeps_messages_apart() {
    let program = async |world: Comm| {
        let colour = (world.rank() < 6).then_some(world.rank() % 2);
        let Some(half) = world.split(colour, -(world.rank() as i64)).await else {
            return assert_eq!(world.rank(), 6);
        };
        let members = [[4, 2, 0], [5, 3, 1]][world.rank() % 2];
        assert_eq!(half.allgather(&[world.rank()]).await, members);
        let copy = half.dup().await;
        let (next, previous) = ((half.rank() + 1) % 3, (half.rank() + 2) % 3);
        let sends = [half.isend(&[1u8], next, 0), copy.isend(&[2u8], next, 0)];
        let (values, status) = copy.recv::<u8>(None, None).await;
        assert_eq!((values, status.source as usize), (vec![2], previous));
        assert_eq!(half.recv::<u8>(None, None).await.0, [1]);
        wait_all(sends).await;
    };
    assert_eq!(run(&plain_star(7), program).unmatched, []);
}

#[test]
fn a_message_that_nobody_receives_is_reported() {
    let program = async |comm: Comm| {
        if comm.rank() == 1 {
            comm.send(&[0u8], 0, 4).await;
        }
    };
    assert_eq!(
        run(&plain_star(2), program).unmatched,
        [Unmatched::Send { from: 1, to: 0, label: Label::Tag(4) }]
    );
}
