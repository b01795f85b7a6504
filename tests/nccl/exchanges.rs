//! `onesided`, `direct`, `dispatch`, `grid` and `sparse`.

use collsim::engine::Time;
use itertools::Itertools;

use crate::common::{Scratch, simulate};
use crate::{Message, example, messages, sizes_between, star, time};

fn onesided(ranks: u32, parameters: &str) -> String {
    star(ranks, &format!("alltoall: {{ name: onesided, {parameters} }}"), "op: alltoall, size: 1 kB")
}

/// The most blocks that one rank has on their way at once.
fn most_in_flight(messages: &[Message], owner: impl Fn(&Message) -> u32) -> usize {
    let blocks = || messages.iter().filter(|message| message.bytes > 0);
    let beside = |one: &Message| {
        blocks()
            .filter(|other| {
                owner(other) == owner(one) && (other.start_ps..other.end_ps).contains(&one.start_ps)
            })
            .count()
    };
    blocks().map(beside).max().unwrap()
}

#[test]
fn a_put_or_get_holds_its_place_for_a_round_trip() {
    // A put takes 3 µs and its acknowledgement 2; a get's request takes 2 µs and its data 3. One at a
    // time, three take 15 µs; all at once they share the link for 3 µs, so take 7. The barrier adds 2.
    for mode in ["put", "get"] {
        assert_eq!(time(&onesided(4, &format!("mode: {mode}, window: 1"))), Time::micros(17));
        assert_eq!(time(&onesided(4, &format!("mode: {mode}, window: 4"))), Time::micros(9));
    }
}

#[test]
fn the_window_is_strict_and_peers_follow_the_rank() {
    for window in [1, 2, 5] {
        let puts = messages(&onesided(8, &format!("mode: put, window: {window}")));
        assert_eq!(most_in_flight(&puts, |put| put.source), window);
        let gets = messages(&onesided(8, &format!("mode: get, window: {window}")));
        assert_eq!(most_in_flight(&gets, |get| get.destination), window);
    }
    let puts = messages(&example("onesided")).into_iter().filter(|put| put.source == 5 && put.bytes > 0);
    assert_eq!(puts.map(|put| put.destination).collect_vec(), [6, 7, 0, 1, 2, 3, 4]);
}

#[test]
fn percent_bw_is_a_share_of_the_window_that_fills_the_path() {
    // 1 GB/s for a round trip of 4 µs is four blocks.
    for (percent, window) in [(100, 4), (50, 2), (1, 1)] {
        let puts = messages(&onesided(8, &format!("percent_bw: {percent}")));
        assert_eq!(most_in_flight(&puts, |put| put.source), window);
    }
    let both = Scratch::with_config(&onesided(8, "percent_bw: 50, window: 2"));
    both.collsim(&["simulate", "config.yaml"]).fails(2, &["both set the window"]);
}

#[test]
fn auto_gets_from_eight_ranks_on_a_node() {
    for (on_a_node, mode) in [(7, "mode put"), (8, "mode get")] {
        let node = format!(
            "node: {{ ranks: {on_a_node}, fabric: {{ kind: shared-memory, bandwidth: 1 GB/s }} }}, link:"
        );
        let results = simulate(&onesided(16, "mode: auto").replace("link:", &node));
        assert!(results.steps[0].choices().contains(mode), "{}", results.steps[0].choices());
    }
}

#[test]
fn the_closing_barrier_has_radix_eight() {
    // 8 ranks exchange all with all. Of 11, three are stood in for, at two messages each. 16 ranks
    // exchange within eights, and then with one rank of the other eight.
    for (ranks, barrier) in [(8, 8 * 7), (11, 8 * 7 + 3 * 2), (16, 16 * 8)] {
        assert_eq!(
            simulate(&onesided(ranks, "window: 2")).messages,
            u64::from(ranks * (ranks - 1) + barrier)
        );
    }
}

#[test]
fn direct_keeps_three_sends_going() {
    // With rendezvous, a send's place is free once its data has left. Three of 100 kB share the
    // link for 300 µs after a handshake of 4; twice that, and the last bytes fly for 2 µs.
    let config = star(7, "alltoallv: direct", "op: alltoallv, size: 100 kB");
    assert_eq!(time(&config.replace("direct", "{ name: direct, window: 1 }")), Time::micros(6 * 104 + 2));
    assert_eq!(time(&config), Time::micros(2 * 304 + 2));
    assert_eq!(simulate(&config.replace("100 kB", "0 B")).messages, 7 * 6);
}

#[test]
fn a_null_gatherv_with_equal_counts_takes_gathers_time() {
    let steps = simulate(&example("v-collectives")).steps;
    // The root's blocks come as 1, 2 and 4 kB, one level after another.
    assert_eq!([steps[0].time, steps[1].time], [Time::micros(3 + 4 + 6); 2]);
    assert_ne!(steps[2].time, steps[0].time);
}

fn grid(datatype: &str, size: u64) -> Vec<Message> {
    let step = format!("op: alltoallv, size: {size}, datatype: {datatype}");
    messages(&star(11, "alltoallv: grid, alltoall: pairwise", &step))
}

#[test]
fn the_grid_of_eleven_ranks_has_three_rows_and_two_extras() {
    // Rows are {0, 1, 2, 9}, {3, 4, 5, 10} and {6, 7, 8}; columns {0, 3, 6, 9}, {1, 4, 7, 10}, {2, 5, 8}.
    // After the splits, a pair's last two messages are a count and then its envelopes.
    for (datatype, element, in_row, in_column) in
        [("byte", 1, 12, 8), ("int32", 4, 12, 8), ("int64", 8, 16, 16)]
    {
        let sent = grid(datatype, element);
        for (from, to, bytes) in [
            (9, 1, 4 * in_row),
            (9, 2, 3 * in_row),
            (10, 3, 4 * in_row),
            (7, 8, 3 * in_row),
            (0, 9, 4 * in_column),
            (4, 1, 4 * in_column),
            (6, 3, 3 * in_column),
        ] {
            assert!(sizes_between(&sent, from, to).ends_with(&[4, bytes]), "{datatype} {from}>{to}");
        }
        assert!(sizes_between(&sent, 1, 9).ends_with(&[4]), "an extra member gets no payload in its row");
    }
}

#[test]
fn the_grid_splits_its_communicator_once() {
    // A split is 4 rounds on 16 ranks. Each of the four exchanges has 3 peers.
    let step = "op: alltoallv, size: 4 B, repeat: 3";
    assert_eq!(simulate(&star(16, "alltoallv: grid", step)).messages, 16 * (2 * 4 + 3 * 4 * 3));
}

#[test]
fn dispatch_switches_exactly_at_its_threshold() {
    // Rank 0 sends 1999 or 2000 B in all. The allreduce is 4 rounds; then come the grid's splits and
    // exchanges, or Bruck's alltoall of counts and the library's alltoallv.
    let sent = |last: u32, parameters: &str| {
        let row = |rank| format!("[{}{}]", "100, ".repeat(15), if rank == 0 { last } else { 100 });
        let step = format!("op: alltoallv, counts: [{}]", (0..16).map(row).join(", "));
        simulate(&star(16, &format!("alltoallv: {{ name: dispatch{parameters} }}"), &step)).messages / 16
    };
    assert_eq!(sent(499, ""), 4 + 2 * 4 + 4 * 3);
    assert_eq!(sent(500, ""), 4 + 4 + 15);
    assert_eq!(sent(500, ", receive_counts: given"), 4 + 15);
    assert_eq!(sent(500, ", threshold: 2001 B"), 4 + 2 * 4 + 4 * 3);
}

#[test]
#[ignore = "second suite"]
fn the_grid_beats_the_direct_exchange_on_1024_ranks_until_the_volume_grows() {
    let by = |name: &str, size: &str| {
        time(
            &example("dispatch")
                .replace("{ name: dispatch, threshold: 2000 B }", name)
                .replace("size: 1 B", size),
        )
    };
    assert!(by("grid", "size: 1 B") * 4 < by("direct", "size: 1 B"));
    assert!(by("grid", "size: 4 KiB") > by("direct", "size: 4 KiB"));
}

#[test]
fn sparse_sends_only_what_there_is_and_waits_for_its_receipt() {
    // The one block arrives after 3 µs and is acknowledged at 5. Rank 0 then enters a barrier of two
    // rounds, which it has already heard from, and which ends at 9 µs for rank 3. The second ends at 13.
    let step = "op: alltoallv, counts: [[0, 1 kB, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]";
    let results = simulate(&star(4, "alltoallv: sparse, barrier: dissemination", step));
    assert_eq!((results.time, results.messages), (Time::micros(13), 1 + 2 * 4 * 2));
}

#[test]
fn the_radix_sets_the_gathers_depth() {
    for (radix, depth) in [(2, 6), (4, 3), (8, 2), (64, 1)] {
        assert_eq!(
            time(&example("knomial").replace("radix: 2", &format!("radix: {radix}"))),
            Time::micros(2 * depth)
        );
    }
}
