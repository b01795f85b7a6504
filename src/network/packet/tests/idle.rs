//! One message alone on its path.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

#[test]
fn a_message_takes_the_latencies_and_the_time_of_the_slowest_link() {
    let mut random = Pcg64::seed_from_u64(1);
    for _ in 0..300 {
        // Rates such as 7 GB/s give no packet a whole number of picoseconds.
        let [node, lower, upper, cap] = [(); 4].map(|()| f64::from(random.random_range(1..60)));
        let (cable, switch) = (random.random_range(0..3_000), random.random_range(0..300));
        let tree = format!(
            "topology: {{ kind: fat-tree, down: [2, 2, 2] }}, switch: {{ latency: {switch} ns }},
             link: {{ bandwidth: {node} GB/s, latency: {cable} ns,
                      classes: {{ level-1: {{ bandwidth: {lower} GB/s }}, level-2: {{ bandwidth: {upper} GB/s }} }} }}"
        );
        let machine = machine(&tree, &format!("size: {}", random.random_range(64..5_000)));
        let bytes = random.random_range(0..1 << 19) >> random.random_range(0..16);
        let rate_cap = Rate::gigabytes_per_sec(cap);

        // Rank 7 is in the other pod: 6 cables and 5 switches away.
        let slowest = Rate::gigabytes_per_sec(node.min(lower).min(upper).min(cap));
        let expected = Time::nanos(6 * cable + 5 * switch) + slowest.time_for(bytes);
        let sent = Transfer { rate_cap, ..transfer(0, 7, bytes) };
        assert_eq!(packet_arrivals(&machine, &[sent]), [expected], "{tree}, {bytes} bytes");
    }
}

#[test]
fn paths_inside_a_node_take_the_closed_form_too() {
    let node = |kind| {
        format!(
            "topology: {{ kind: star, nodes: 1 }}, {LINK}, node: {{ ranks: 8, fabric: {{ kind: {kind}, bandwidth: 20 GB/s, latency: 1 us }} }}"
        )
    };
    let time = |kind, sent| packet_arrivals(&machine(&node(kind), "header: 64"), &[sent])[0];
    // With no headers inside a node, 1 MB at 20 GB/s takes 50 µs.
    // The NVSwitch is half-way, and GPUs 0 and 3 share two NVLinks.
    let to_switch = Transfer { to: Endpoint::SwitchOf(0), ..transfer(0, 0, 1_000_000) };
    assert_eq!(time("nvswitch", transfer(0, 3, 1_000_000)), Time::micros(51));
    assert_eq!(time("shared-memory", transfer(0, 3, 1_000_000)), Time::micros(51));
    assert_eq!(time("nvswitch", to_switch), Time::nanos(50_500));
    assert_eq!(time("cube-mesh", transfer(0, 3, 1_000_000)), Time::micros(26));
}

#[test]
fn every_topology_takes_the_closed_form() {
    let dragonfly = "dragonfly, nodes_per_router: 1, routers_per_group: 1, global_links_per_router: 1";
    let cases = [
        ("torus, size: [4, 4]", 15, 4),
        ("mesh, size: [4, 4]", 15, 8),
        ("fat-tree, down: [4, 4], routing: adaptive", 15, 4),
        ("fat-tree, down: [4, 4], routing: sprayed", 15, 4),
        ("custom, edges: [[node0, a], [a, b], [b, c], [c, node1]]", 1, 4),
        (dragonfly, 1, 3),
    ];
    for (kind, to, cables) in cases {
        let machine = machine(&format!("topology: {{ kind: {kind} }}, {LINK}"), SMALL_PACKETS);
        let expected = Time::nanos(100 * cables + 5_000);
        assert_eq!(packet_arrivals(&machine, &[transfer(0, to, 50_000)]), [expected], "{kind}");
    }
}

#[test]
fn every_packet_pays_for_its_header() {
    let star = machine(&format!("topology: {{ kind: star, nodes: 2 }}, {LINK}"), "size: 1000, header: 50");
    // 2,001 bytes are 3 packets: 2,151 bytes on the wire. An empty message is one header.
    assert_eq!(packet_arrivals(&star, &[transfer(0, 1, 2_001)]), [Time(200_000 + 215_100)]);
    assert_eq!(packet_arrivals(&star, &[transfer(0, 1, 0)]), [Time(200_000 + 5_000)]);
}

#[test]
fn a_buffer_below_the_credit_round_trip_limits_the_rate() {
    let star = format!("topology: {{ kind: star, nodes: 2 }}, {LINK}, switch: {{ latency: 200 ns }}");
    let time = |packets: u64| {
        let machine = machine(&star, &format!("{SMALL_PACKETS}, buffer: {}", packets * 1000));
        packet_arrivals(&machine, &[transfer(0, 1, 100_000)])[0]
    };
    // A credit is back 400 ns after its packet left, and the path also takes 400 ns. The last of
    // 100 packets starts at 99 x 400 ns with room for one, and at 49 x 400 + 100 ns with two.
    assert_eq!(time(1), Time::nanos(99 * 400 + 100 + 400));
    assert_eq!(time(2), Time::nanos(49 * 400 + 100 + 100 + 400));
    assert_eq!(time(4), Time::nanos(100 * 100 + 400));
}

#[test]
fn a_long_message_holds_only_the_packets_in_flight() {
    let star = format!("topology: {{ kind: star, nodes: 3 }}, {LINK}");
    let mut model = PacketModel::new(machine(&star, &format!("{SMALL_PACKETS}, buffer: 4000")));
    model.start(Time::ZERO, &transfer(0, 2, 1 << 40));
    model.start(Time::ZERO, &Transfer { id: 1, ..transfer(1, 2, 1 << 40) });
    assert_eq!(model.advance(Time::micros(100), &mut Vec::new()), None);
    // Each sender has at most four packets in the switch, and one in its NIC.
    assert!(model.packets.len() <= 2 * (4 + 1));
}
