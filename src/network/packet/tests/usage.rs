//! The statistics of each link.

use super::*;
use crate::network::Vertex;

/// The bytes, transfers, busy time and peak sharing of the links that `is_wanted` picks by their ends.
fn usage(
    topology: &str,
    transfers: &[Transfer],
    is_wanted: fn(Vertex, Vertex) -> bool,
) -> Vec<(u64, u64, Time, u32)> {
    let machine = machine(&format!("topology: {{ {topology} }}, {LINK}"), "size: 1000, header: 50");
    let mut model = PacketModel::new(Arc::clone(&machine));
    model.record_usage();
    run(&mut model, transfers);
    let links = (0..).map(|link| machine.link(link));
    let wanted = model.take_usage().into_iter().zip(links).filter(|(_, link)| is_wanted(link.from, link.to));
    wanted.map(|(used, _)| (used.bytes, used.transfers, used.busy, used.peak_sharing)).collect()
}

#[test]
fn links_count_wire_bytes_and_only_the_time_that_they_send() {
    let incast: Vec<_> = (1..4).map(|rank| transfer(rank, 0, 100_000)).collect();
    let each = (105_000, 1, Time::nanos(10_500), 1);
    let out_of_nics = usage("kind: star, nodes: 4", &incast, |from, _| matches!(from, Vertex::Nic(_)));
    assert_eq!(out_of_nics, [(0, 0, Time::ZERO, 0), each, each, each]);
    let into_receiver = usage("kind: star, nodes: 4", &incast, |_, to| to == Vertex::Nic(0));
    assert_eq!(into_receiver, [(315_000, 3, Time::nanos(31_500), 3)]);
}

#[test]
fn a_sprayed_message_counts_on_every_link_that_its_packets_take() {
    let tree = "kind: fat-tree, down: [4, 2], routing: sprayed";
    let is_uplink = |from, to| from == Vertex::Switch(0) && matches!(to, Vertex::Switch(_));
    let uplinks = usage(tree, &[transfer(0, 4, 1_000_000)], is_uplink);
    assert_eq!(uplinks.iter().map(|link| link.0).sum::<u64>(), 1_050_000);
    for (bytes, transfers, _, peak_sharing) in uplinks {
        assert!((200_000..325_000).contains(&bytes), "{bytes}");
        assert_eq!((transfers, peak_sharing), (1, 1));
    }
}
