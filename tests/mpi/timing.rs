//! Times that hold to the picosecond.

use collsim::engine::Time;
use collsim::mpi_api::{Buffer, Comm, Setup, Sum, wait_all};
use collsim::network::ModelKind;

use crate::{nanos, plain_star, run, setup, star};

const MODELS: [ModelKind; 2] = [ModelKind::Flow, ModelKind::Logp];

fn bytes(count: usize) -> Buffer<'static, u8> {
    Buffer::null(count)
}

/// When the last of some simultaneous messages of `size` bytes has been received.
fn time_of(setup: &Setup, pairs: &'static [(usize, usize)], size: usize) -> Time {
    let program = async move |comm: Comm| {
        let sends =
            pairs.iter().filter(|pair| pair.0 == comm.rank()).map(|pair| comm.isend(bytes(size), pair.1, 0));
        let receives = pairs.iter().filter(|pair| pair.1 == comm.rank()).map(|pair| comm.irecv(pair.0, 0));
        wait_all(sends.chain(receives)).await;
    };
    run(setup, program).slowest()
}

#[test]
fn one_message_on_two_four_and_six_links() {
    let machine = "
        topology: { kind: fat-tree, down: [2, 2, 2] }
        link: { bandwidth: 100 Gb/s, latency: 100 ns }
        switch: { latency: 30 ns }
        nic: { overhead: 250 ns }";
    for model in MODELS {
        // 1,001 B at 80 ps each take 80,080 ps; two overheads 500 ns; k links have k - 1 switches.
        let setup = setup(machine, "{}", model);
        assert_eq!(time_of(&setup, &[(0, 1)], 1001), Time(580_080 + 200_000 + 30_000));
        assert_eq!(time_of(&setup, &[(0, 2)], 1001), Time(580_080 + 400_000 + 90_000));
        assert_eq!(time_of(&setup, &[(0, 7)], 1001), Time(580_080 + 600_000 + 150_000));
    }
}

async fn late_receiver(comm: Comm) {
    if comm.rank() == 0 {
        comm.send(bytes(10_000), 1, 0).await;
    } else {
        comm.compute(Time::micros(50)).await;
        comm.recv::<u8>(0, 0).await;
    }
}

#[test]
fn a_rendezvous_waits_for_a_late_receiver() {
    // The reply leaves at 50 µs and arrives at 51. The data has left by 61, arrives at 62, and
    // costs the receiver 0.2 more.
    let setup = star(2, "{ overhead: 200 ns, eager_limit: 9999 B }", "{}");
    assert_eq!(run(&setup, late_receiver).finish, nanos([61_000, 62_200]));
}

#[test]
fn an_eager_send_does_not() {
    // Sent from 0.2 to 10.2 µs. The receiver finds it there at 50 and pays its overhead.
    let setup = star(2, "{ overhead: 200 ns, eager_limit: 10000 B }", "{}");
    assert_eq!(run(&setup, late_receiver).finish, nanos([10_200, 50_200]));
}

#[test]
fn a_posted_receive_answers_during_compute_only_with_async_progress() {
    let program = async |comm: Comm| {
        if comm.rank() == 0 {
            return comm.send(bytes(10_000), 1, 0).await;
        }
        let receive = comm.irecv::<u8>(0, 0);
        // Two computes in a row are one stretch outside MPI.
        comm.compute(Time::micros(20)).await;
        comm.compute(Time::micros(30)).await;
        receive.wait().await;
    };
    // Request 1 µs, reply 1 µs, data 10 µs; the reply waits until 50 µs or goes at once.
    let nic = "{ eager_limit: 1 KiB }";
    assert_eq!(run(&star(2, nic, "progress: in-calls"), program).finish, nanos([61_000, 62_000]));
    assert_eq!(run(&star(2, nic, "progress: async"), program).finish, nanos([12_000, 50_000]));
}

#[test]
fn seven_senders_share_one_receivers_link() {
    // 7 x 10,000 B at 1 B/ns, and the path's 1 µs.
    let machine = "{ topology: { kind: star, nodes: 8 }, link: { bandwidth: 1 GB/s, latency: 500 ns } }";
    let incast = &[(1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (7, 0)];
    for model in MODELS {
        assert_eq!(time_of(&setup(machine, "{}", model), incast, 10_000), Time::micros(71));
    }
}

#[test]
fn two_flows_share_a_tapered_uplink_but_not_under_logp() {
    // Each leaf has one uplink. Four links of 100 ns; 10,000 B at half of 1 B/ns, or at all of it.
    let machine = "{ topology: { kind: fat-tree, down: [2, 2], up: [1] }, link: { bandwidth: 1 GB/s, latency: 100 ns } }";
    let time = |model| time_of(&setup(machine, "{}", model), &[(0, 2), (1, 3)], 10_000);
    assert_eq!(MODELS.map(time), nanos([20_400, 10_400]));
}

#[test]
fn a_dragonfly_path_crosses_one_global_link() {
    // With one router in each group the path is node, global, node: 100 + 1,000 + 100 ns and two
    // switches of 50 ns. The global link's 0.5 B/ns is the slowest.
    let machine = "
        topology: { kind: dragonfly, nodes_per_router: 2, routers_per_group: 1, global_links_per_router: 2, groups: 3 }
        link: { bandwidth: 1 GB/s, latency: 100 ns, classes: { global: { bandwidth: 0.5 GB/s, latency: 1 us } } }
        switch: { latency: 50 ns }";
    for model in MODELS {
        assert_eq!(time_of(&setup(machine, "{}", model), &[(0, 5)], 1_000), Time::nanos(1_300 + 2_000));
    }
}

#[test]
fn a_transfer_within_a_node_stays_on_nvlink() {
    // 50,000 B at 250 B/ns, and the fabric's latency. The network would take 52 µs.
    let machine = "
        topology: { kind: star, nodes: 2 }
        link: { bandwidth: 1 GB/s, latency: 1 us }
        node: { ranks: 4, fabric: { kind: nvswitch, bandwidth: 250 GB/s, latency: 300 ns } }";
    for model in MODELS {
        assert_eq!(time_of(&setup(machine, "{}", model), &[(0, 3)], 50_000), Time::nanos(200 + 300));
    }
}

#[test]
fn a_nonblocking_allreduce_overlaps_compute_only_with_async_progress() {
    let program = async |comm: Comm| {
        let sum = comm.allreduce(Buffer::<f32>::null(250), Sum).start();
        comm.compute(Time::micros(100)).await;
        sum.wait().await;
    };
    // Three rounds of 2 µs. The first is posted by the call; the others wait for MPI_Wait.
    let time = |progress| {
        let mpi = format!("{{ algorithms: {{ allreduce: recursive-doubling }}, progress: {progress} }}");
        run(&star(8, "{}", &mpi), program).slowest()
    };
    assert_eq!(["in-calls", "async"].map(time), nanos([104_000, 100_000]));
}

#[test]
fn a_large_and_then_a_small_message_can_be_received_in_the_other_order() {
    let program = async |comm: Comm| {
        if comm.rank() == 0 {
            wait_all([comm.isend(bytes(100_000), 1, 1), comm.isend(bytes(100), 1, 2)]).await;
        } else {
            assert_eq!(comm.recv::<u8>(0, 2).await.1.bytes, 100);
            assert_eq!(comm.recv::<u8>(0, 1).await.1.bytes, 100_000);
        }
    };
    // The small one arrives at 1.1 µs; then the reply takes 1, and the large one 100 and 1.
    assert_eq!(run(&plain_star(2), program).finish, nanos([102_100, 103_100]));
}

#[test]
fn overheads_queue_on_the_cpu_and_the_gap_spaces_a_nics_messages() {
    let fan_out = &[(0, 1), (0, 2), (0, 3)];
    // The third leaves after three overheads, travels 1 µs, and costs one more.
    assert_eq!(time_of(&star(4, "{ overhead: 300 ns }", "{}"), fan_out, 0), Time::nanos(900 + 1_000 + 300));
    assert_eq!(time_of(&star(4, "{ gap: 400 ns }", "{}"), fan_out, 0), Time::nanos(800 + 1_000));
}

#[test]
fn messages_between_one_pair_flow_one_after_another() {
    let program = async |comm: Comm| {
        if comm.rank() == 0 {
            wait_all([comm.isend(bytes(1_000), 1, 0), comm.isend(bytes(3_000), 1, 0)]).await;
        } else {
            // Sharing the link, the first would arrive at 3 µs.
            comm.recv::<u8>(0, 0).await;
            assert_eq!(comm.now(), Time::micros(2));
            comm.recv::<u8>(0, 0).await;
        }
    };
    assert_eq!(run(&plain_star(2), program).finish, nanos([4_000, 5_000]));
}

#[test]
fn a_synchronous_send_ends_when_its_receipt_is_known() {
    let program = async |comm: Comm| {
        if comm.rank() == 0 {
            return comm.ssend(bytes(100), 1, 0).await;
        }
        comm.compute(Time::micros(5)).await;
        comm.recv::<u8>(0, 0).await;
    };
    assert_eq!(run(&plain_star(2), program).finish, nanos([6_000, 5_000]));
}

#[test]
fn a_loop_of_tests_ends_when_a_wait_would() {
    let program = async |comm: Comm| {
        if comm.rank() == 0 {
            comm.compute(Time::secs(30)).await;
            return comm.send(bytes(234), 1, 0).await;
        }
        let receive = comm.irecv::<u8>(0, 0);
        while !receive.test().await {}
        receive.wait().await;
    };
    assert_eq!(run(&plain_star(2), program).slowest(), Time::secs(30) + Time::nanos(1_234));
}
