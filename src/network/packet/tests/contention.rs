//! Messages that meet.

use super::*;

const MEGABYTE: u64 = 1_000_000;

fn tree(shape: &str) -> Arc<Machine> {
    machine(&format!("topology: {{ kind: fat-tree, {shape} }}, {LINK}"), SMALL_PACKETS)
}

#[test]
fn long_transfers_through_one_bottleneck_are_within_three_percent_of_flow() {
    let uneven = |rank: u32| u64::from(rank + 1) * MEGABYTE;
    let capped = |sent| Transfer { rate_cap: Rate::gigabytes_per_sec(1.5), ..sent };
    let cases: [(&str, Vec<Transfer>); 4] = [
        ("into one NIC", (0..3).map(|rank| transfer(rank, 3, uneven(rank))).collect()),
        ("out of one NIC", (0..3).map(|rank| transfer(3, rank, uneven(rank))).collect()),
        ("up one link", (0..4).map(|rank| transfer(rank, rank + 4, uneven(rank))).collect()),
        ("beside a capped one", vec![capped(transfer(0, 1, MEGABYTE)), transfer(0, 2, 3 * MEGABYTE)]),
    ];
    let machine = tree("down: [4, 2], up: [1]");
    for (name, transfers) in cases {
        let flows = flow_arrivals(&machine, &transfers);
        for (packet, flow) in packet_arrivals(&machine, &transfers).into_iter().zip(flows) {
            assert!((ratio(packet, flow) - 1.0).abs() < 0.03, "{name}: {packet} against {flow}");
        }
    }
}

#[test]
fn an_incast_serves_its_senders_in_turn() {
    let transfers: Vec<_> = (1..33).map(|rank| transfer(rank, 0, 100_000)).collect();
    // The receiver's link never rests, so the 32 last packets fill the last 32 of its 3,200 turns.
    let expected: Vec<_> = (3_169..=3_200).map(|turns| Time::nanos(200 + turns * 100)).collect();
    assert_eq!(packet_arrivals(&tree("down: [33]"), &transfers), expected);
}

#[test]
fn a_far_sender_is_not_starved_by_near_ones_that_never_stop() {
    let mut transfers: Vec<_> = (1..4).map(|rank| transfer(rank, 0, 5 * MEGABYTE)).collect();
    transfers.push(transfer(15, 0, 10_000));
    // It is one of four inputs of the last switch: 6 cables, the packet being sent, 10 rounds of 4.
    let far = packet_arrivals(&tree("down: [4, 2, 2]"), &transfers)[3];
    assert!(far <= Time::nanos(600 + 100 + 10 * 4 * 100), "{far}");
}

#[test]
fn a_victim_is_held_up_behind_packets_for_a_hot_receiver() {
    // Rank 0 and four near ranks flood rank 8. The victim, 1 to 15, shares only the way between
    // the two leaves with rank 0.
    let mut transfers = vec![transfer(1, 15, MEGABYTE)];
    transfers.extend([0, 9, 10, 11, 12].map(|rank| transfer(rank, 8, 2 * MEGABYTE)));
    let machine = tree("down: [8, 2], up: [1]");

    // Rank 0 gets a fifth of the hot link. Fair sharing leaves the victim 4/5 of the shared way,
    // for 125 µs. But the buffers on that way fill with rank 0's packets, and each that leaves makes
    // room for one packet of each: the victim too runs at a fifth, for 500 µs.
    let (flow, packet) = (flow_arrivals(&machine, &transfers)[0], packet_arrivals(&machine, &transfers)[0]);
    assert!((ratio(flow, Time::micros(125)) - 1.0).abs() < 0.02, "{flow}");
    assert!((ratio(packet, Time::micros(500)) - 1.0).abs() < 0.03, "{packet}");
}

#[test]
fn routing_each_packet_avoids_the_collisions_of_fixed_routes() {
    // All of a leaf's ranks send to multiples of 4, which destination-mod-k sends up one link.
    let transfers: Vec<_> = (0..4).map(|rank| transfer(rank, 4 * (rank + 1), MEGABYTE)).collect();
    let slowdown = |routing| {
        let arrivals = packet_arrivals(&tree(&format!("down: [4, 5], routing: {routing}")), &transfers);
        ratio(arrivals.into_iter().max().unwrap(), Time::micros(100))
    };
    assert!((4.0..4.01).contains(&slowdown("destination-mod-k")));
    assert!((1.0..1.15).contains(&slowdown("sprayed")), "{}", slowdown("sprayed"));
    assert!((1.0..1.01).contains(&slowdown("adaptive")), "{}", slowdown("adaptive"));
}

#[test]
fn adaptive_routing_steers_round_a_slow_cable() {
    let time = |routing| {
        let faults = "faults: { links: [{ between: [leaf0, spine0], bandwidth: 1 GB/s }] }";
        let tree =
            format!("topology: {{ kind: fat-tree, down: [2, 2], routing: {routing} }}, {LINK}, {faults}");
        packet_arrivals(&machine(&tree, SMALL_PACKETS), &[transfer(0, 2, MEGABYTE)])[0]
    };
    assert_eq!(time("destination-mod-k"), Time::nanos(1_000_400));
    // The sender's own link takes 100 µs, and a packet on the slow cable 1 µs.
    assert!(time("adaptive") <= Time::nanos(101_400), "{}", time("adaptive"));
}

#[test]
fn capped_lanes_each_keep_their_rate_until_they_fill_the_link() {
    let rate_cap = Rate::gigabytes_per_sec(3.0);
    for (lanes, micros) in [(3, 1_000), (5, 1_500)] {
        let transfers: Vec<_> =
            (0..lanes).map(|lane| Transfer { lane, rate_cap, ..transfer(0, 1, 3 * MEGABYTE) }).collect();
        for arrival in packet_arrivals(&tree("down: [2]"), &transfers) {
            assert!((ratio(arrival, Time::micros(micros)) - 1.0).abs() < 0.002, "{lanes} lanes: {arrival}");
        }
    }
}

#[test]
fn in_shared_memory_a_hot_receiver_holds_up_nobody_else() {
    let node = "node: { ranks: 8, fabric: { kind: shared-memory, bandwidth: 10 GB/s, latency: 300 ns },
                        sockets: { memory: 40 GB/s } }";
    let machine = machine(&format!("topology: {{ kind: star, nodes: 1 }}, {LINK}, {node}"), SMALL_PACKETS);
    // The five that flood rank 0 take a quarter of the memory bus, which leaves the victim its full rate.
    let mut transfers = vec![transfer(6, 7, 5 * MEGABYTE)];
    transfers.extend((1..6).map(|rank| transfer(rank, 0, 2 * MEGABYTE)));
    let arrivals = packet_arrivals(&machine, &transfers);
    assert!((ratio(arrivals[0], Time::micros(500)) - 1.0).abs() < 0.01, "{}", arrivals[0]);
    assert!((ratio(arrivals[5], Time::micros(1_000)) - 1.0).abs() < 0.01, "{}", arrivals[5]);
}
