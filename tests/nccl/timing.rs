//! Times worked out by hand.

use collsim::engine::Time;
use collsim::mpi_api::{Buffer, Comm, wait_all};

use crate::{example, skeleton, star, time};

/// Four GPUs on a switch of 1 GB/s and 1 µs.
fn node(gpu: &str, algorithms: &str, step: &str) -> String {
    format!(
        "machine:
  topology: {{ kind: star, nodes: 1 }}
  link: {{ bandwidth: 1 GB/s }}
  node: {{ ranks: 4, fabric: {{ kind: nvswitch, bandwidth: 1 GB/s, latency: 1 us }} }}
  gpu: {{ {gpu} }}
mpi: {{ library: nccl, algorithms: {{ {algorithms} }} }}
workload: [{{ {step} }}]"
    )
}

fn allgather(gpu: &str, parameters: &str) -> Time {
    time(&node(gpu, &format!("allgather: {{ name: Ring, {parameters} }}"), "op: allgather, size: 2400 B"))
}

#[test]
fn each_protocol_pays_for_its_flags() {
    // Three steps, each of 1 µs and the bytes on the wire.
    for (protocol, wire) in [("Simple", 2400), ("LL128", 2560), ("LL", 4800)] {
        assert_eq!(
            allgather("", &format!("protocol: {protocol}, channels: 1")),
            Time::nanos(3 * (1000 + wire))
        );
    }
    assert_eq!(allgather("framing: 0.5", "protocol: Simple, channels: 1"), Time::nanos(3 * (1000 + 3600)));
}

#[test]
fn a_kernel_pays_its_launch_and_each_channel_its_own_costs() {
    // At 0.1 GB/s a channel takes 24 µs for the block, or 12 for half. Three steps send and one keeps.
    let gpu = "launch: 5 us, simple: { rate: 0.1 GB/s, overhead: 2 us, latency: 3 us }";
    for (channels, writing) in [(1, 24), (2, 12)] {
        let expected = 5 + 4 * (2 + writing) + 3 * (1 + 3);
        assert_eq!(
            allgather(gpu, &format!("protocol: Simple, channels: {channels}")),
            Time::micros(expected)
        );
    }
}

#[test]
fn flags_let_a_chain_pass_data_on_as_it_comes() {
    // 8192 B take a channel 1000 µs. Under Simple each of four GPUs takes that in turn. Under LL the
    // later three each add only their last pass, of 4096 B.
    let gpu = "ll: { rate: 8.192 MB/s }, simple: { rate: 8.192 MB/s }";
    let bcast = |protocol| {
        time(&node(
            gpu,
            &format!("bcast: {{ name: Ring, channels: 1, protocol: {protocol} }}"),
            "op: bcast, size: 8192 B",
        ))
    };
    assert_eq!(bcast("Simple"), Time::micros(4 * 1000 + 3));
    assert_eq!(bcast("LL"), Time::micros(1000 + 3 * 500 + 3));
}

#[test]
fn flags_let_data_leave_before_the_threads_synchronise() {
    // The root writes 4096 B in 1000 µs, and the others pass them on in 100. Only the last one's overhead shows.
    let gpu = "ll: { rate: 4.096 MB/s, relay_rate: 40.96 MB/s, overhead: 7 us }";
    let config = node(gpu, "bcast: { name: Ring, channels: 1, protocol: LL }", "op: bcast, size: 4096 B");
    assert_eq!(time(&config), Time::micros(1000 + 3 * (1 + 100) + 7));
}

#[test]
fn nvls_crosses_the_switch_once_in_both_directions() {
    // 4 kB and a quarter go up while as much comes down, each over half the fabric's latency. Staging
    // and copying out take 2 µs each, and are seen 3 µs later.
    let gpu = "nvls: { copy: 2 GB/s, latency: 3 us }";
    let config = node(gpu, "allreduce: { name: NVLS, channels: 1 }", "op: allreduce, size: 4096 B");
    assert_eq!(time(&config), Time::nanos(5120 + 500 + 2 * (2048 + 3000)));
}

#[test]
fn a_send_pays_a_launch_and_both_ends_threads() {
    // 512 kB go on 1 channel of 0.5 GB/s: written in 1024 µs, and copied out in as many.
    let config =
        node("launch: 5 us, sendrecv: { rate: 0.5 GB/s }", "", "op: send, from: 0, to: 1, size: 512 kB");
    let config = config.replace("library: nccl", "library: nccl, nccl: { send_channels: 1 }");
    assert_eq!(time(&config), Time::micros(5 + 1024 + 1 + 1024));
}

#[test]
fn a_group_pays_for_each_of_its_peers() {
    let alltoall = |gpu| time(&node(gpu, "", "op: alltoall, size: 1 kB"));
    assert_eq!(alltoall("launch: 5 us, post: 1 us"), alltoall("") + Time::micros(5 + 3));
}

#[test]
fn kernels_of_one_communicator_take_turns() {
    let config =
        node("launch: 5 us", "allgather: { name: Ring, protocol: Simple, channels: 1 }", "op: barrier");
    let results = skeleton(&config, async |world: Comm| {
        wait_all([(); 2].map(|()| world.allgather(Buffer::<u8>::null(2400)).start())).await;
    });
    assert_eq!(results.time, Time::nanos(2 * (5000 + 3 * 3400)));
}

#[test]
fn a_kernel_does_not_wait_for_the_launch_of_the_next() {
    // Each branch has its own communicator. The first ring takes 10.2 µs as if alone, and is done
    // when the second has been launched.
    let ring = "{ op: allgather, size: 2400 B }";
    let config = node(
        "launch: 20 us",
        "allgather: { name: Ring, protocol: Simple, channels: 1 }",
        &format!("overlap: [{ring}, {ring}]"),
    );
    assert_eq!(time(&config), Time::nanos(2 * 20_000 + 3 * 3400));
}

#[test]
fn a_large_slot_keeps_its_nic_for_a_handshake() {
    // Each of two channels sends one slot, which would leave in a microsecond for each kB.
    let bcast = |size| {
        let config = star(
            2,
            "bcast: { name: nccl-ring, protocol: simple, channels: 2 }",
            &format!("op: bcast, size: {size}"),
        );
        time(&config.replace("link:", "gpu: { network: { eager_limit: 2 kB, handshake: 8 us } }, link:"))
    };
    assert_eq!(bcast(4000), Time::micros(2 + 4));
    assert_eq!(bcast(8000), Time::micros(2 + 2 * 8));
    assert_eq!(bcast(20_000), Time::micros(2 + 20));
}

#[test]
fn a_trees_directions_share_a_channels_threads() {
    // One slot of 2400 B takes 24 µs at full rate, and at half 48. Three GPUs pass it up, the root turns
    // it round at full rate, and three pass it down or keep it. It crosses the switch six times.
    let gpu = "tree_share: 0.5, simple: { rate: 0.1 GB/s }";
    let config =
        node(gpu, "allreduce: { name: Tree, protocol: Simple, channels: 1 }", "op: allreduce, size: 2400 B");
    assert_eq!(time(&config), Time::micros(6 * 48 + 24 + 6));
}

#[test]
fn credits_pace_a_buffer_that_is_shorter_than_the_round_trip() {
    // Two slots each leave in 496 ns and arrive 2 µs later; a credit takes 2 µs back. So the
    // root sends a pair every 4496 ns, and the tenth has arrived 2992 ns after it began.
    let bcast = |buffer: &str| {
        let ring = format!(
            "bcast: {{ name: nccl-ring, protocol: simple, channels: 1, slot: 496 B, buffer: {buffer} }}"
        );
        time(&star(2, &ring, "op: bcast, size: 9920 B"))
    };
    assert_eq!(bcast("992 B"), Time::nanos(9 * 4496 + 2992));
    assert_eq!(bcast("16 kB"), Time::nanos(9920 + 2000));
}

#[test]
fn the_early_simple_ring_waits_for_its_neighbour_at_both_ends() {
    // Three steps of 2 µs and 2048 B, which LL doubles. Simple adds a latency before and one after.
    let ring = |protocol| {
        let algorithm = format!("reduce_scatter: {{ name: nccl-ring, channels: 1, protocol: {protocol} }}");
        time(&star(4, &algorithm, "op: reduce_scatter, size: 2048 B"))
    };
    assert_eq!(ring("ll"), Time::nanos(3 * (2000 + 4096)));
    assert_eq!(ring("simple"), Time::nanos(2000 + 3 * (2000 + 2048) + 2000));
}

#[test]
fn ll_wins_on_small_blocks_and_loses_on_large_ones() {
    let run = |protocol, size| {
        time(&example("nccl-ring").replace("simple", protocol).replace("[12 KiB, 12 MiB]", size))
    };
    assert!(run("ll", "12 KiB") < run("simple", "12 KiB"));
    assert!(run("ll", "1536 KiB") > run("simple", "1536 KiB"));
}
