//! `flow` and `logp`, against times worked by hand and against the naive solver.

use collsim::engine::{Rate, Time};
use collsim::network::{Endpoint, Network, Path};
use itertools::{Itertools, iproduct};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::{MACHINES, Send, arrivals, carry, machine, reference};

const STAR: &str = MACHINES[0];

/// Sends among the first `ranks`, which start within `spread`. Some go to one hot rank, and some are capped.
fn random_traffic(seed: u64, count: usize, ranks: u32, spread: Time) -> Vec<Send> {
    let mut random = Pcg64::seed_from_u64(seed);
    let send = |_| {
        let to = if random.random_bool(0.2) { 0 } else { random.random_range(0..ranks) };
        let capped = Rate::gigabytes_per_sec(random.random_range(0.01..0.5));
        Send {
            at: Time(random.random_range(0..=spread.0)),
            from: (to + random.random_range(1..ranks)) % ranks,
            to,
            bytes: random.random_range(1..200_000),
            cap: if random.random_bool(0.2) { capped } else { Rate::UNLIMITED },
        }
    };
    (0..count).map(send).sorted_by_key(|send| send.at).collect()
}

/// How long each send takes to leave: in the model, and in the naive solver.
fn durations(parts: &str, rest: &str, sends: &[Send]) -> Vec<(f64, f64)> {
    let machine = machine(parts, rest);
    let ours = carry(&mut Network::new(machine.clone()), sends);
    itertools::izip!(sends, ours, reference::finishes(&machine, sends))
        .map(|(send, (left, _), exact)| ((left - send.at).0 as f64, exact - send.at.0 as f64))
        .collect()
}

fn mean_error(durations: &[(f64, f64)]) -> f64 {
    let (ours, exact) = durations.iter().fold((0.0, 0.0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
    ours / exact - 1.0
}

#[test]
fn at_tolerance_zero_every_flow_ends_when_the_naive_solver_says() {
    for (seed, (parts, spread)) in (0..).zip(iproduct!(MACHINES, [Time::ZERO, Time::micros(1_500)])) {
        let sends = random_traffic(seed, 100, 24, spread);
        for (ours, exact) in durations(parts, "flow: { tolerance: 0 }", &sends) {
            // Each finish is rounded to a picosecond, which moves the later ones a little.
            assert!((ours - exact).abs() < 100.0, "{ours} ps, not {exact}, with seed {seed} on {parts}");
        }
    }
}

fn assert_close_at_the_default_tolerance(seeds: std::ops::Range<u64>, count: usize, ranks: u32) {
    let spreads = [Time::ZERO, Time::micros(5 * count as u64)];
    for (seed, parts, spread) in iproduct!(seeds, MACHINES, spreads) {
        let durations = durations(parts, "", &random_traffic(seed, count, ranks, spread));
        let each =
            durations.iter().map(|(ours, exact)| (ours / exact - 1.0).abs()).sum::<f64>() / count as f64;
        let mean = mean_error(&durations);
        println!("{mean:+.4} in the mean and {each:.4} for each flow: seed {seed}, {spread}, {parts}");
        assert!(mean.abs() < 0.01 && each < 0.01);
    }
}

#[test]
fn at_the_default_tolerance_flows_end_within_one_per_cent() {
    assert_close_at_the_default_tolerance(0..1, 200, 10);
}

#[test]
#[ignore = "second suite"]
fn at_the_default_tolerance_thousands_of_flows_end_within_one_per_cent() {
    assert_close_at_the_default_tolerance(1..3, 2_000, 24);
}

#[test]
fn a_crowded_link_makes_up_for_the_bytes_that_it_was_slow_to_hand_out() {
    // The receiver's link is never idle, so the k-th of 1,000 sizes of 1, 2, 3... kB ends once the
    // first k have been sent whole and k kB of each of the others.
    let sends = (1..=1_000).map(|k| Send::now(k, 0, 1_000 * u64::from(k))).collect_vec();
    let times = arrivals(&machine("topology: { kind: star, nodes: 1001 }", ""), &sends);
    for (k, time) in (1..=1_000).map(f64::from).zip(&times) {
        let exact = k * (k + 1.0) / 2.0 + (1_000.0 - k) * k + 2.0;
        assert!((time / exact - 1.0).abs() < 0.01, "{time} µs, not {exact}");
    }
    assert!((times[999] / 500_502.0 - 1.0).abs() < 1e-3);
}

#[test]
fn a_small_flow_that_meets_many_large_ones_gets_its_share() {
    // It is one of 21, so 1 kB takes 21 µs.
    let mut sends = (1..=20).map(|from| Send::now(from, 0, 1 << 30)).collect_vec();
    sends.push(Send { at: Time::micros(100), ..Send::now(21, 0, 1_000) });
    let taken = arrivals(&machine(STAR, ""), &sends)[20] - 102.0;
    assert!((taken / 21.0 - 1.0).abs() < 0.01, "{taken} µs");
}

#[test]
fn what_one_flow_cannot_use_goes_to_the_others() {
    // Three flows into rank 0 get a third each, so 1 -> 4 gets the two thirds left out of rank 1.
    let sends =
        [Send::now(1, 0, 4_000), Send::now(2, 0, 4_000), Send::now(3, 0, 4_000), Send::now(1, 4, 4_000)];
    assert_eq!(arrivals(&machine(STAR, ""), &sends), [14.0, 14.0, 14.0, 8.0]);
    // A flow capped at 0.2 GB/s leaves 0.8 GB/s.
    let capped = Send { cap: Rate::gigabytes_per_sec(0.2), ..Send::now(1, 0, 4_000) };
    assert_eq!(arrivals(&machine(STAR, ""), &[capped, Send::now(2, 0, 4_000)]), [22.0, 7.0]);
}

#[test]
fn a_flow_slows_when_another_comes_and_recovers_when_it_goes() {
    // Alone for 4 µs, at half speed for the 4 µs of the other, then alone for the last 4 kB.
    let sends = [Send::now(1, 0, 10_000), Send { at: Time::micros(4), ..Send::now(2, 0, 2_000) }];
    assert_eq!(arrivals(&machine(STAR, ""), &sends), [14.0, 10.0]);
}

#[test]
fn logp_serves_a_senders_messages_and_a_receivers_in_turn() {
    let machine = machine(STAR, "model: logp");
    assert_eq!(arrivals(&machine, &[Send::now(0, 1, 3_000), Send::now(0, 2, 1_000)]), [5.0, 6.0]);
    assert_eq!(arrivals(&machine, &[Send::now(1, 0, 3_000), Send::now(2, 0, 1_000)]), [5.0, 6.0]);
}

#[test]
fn links_count_each_byte_once_for_each_hop_and_counting_changes_no_time() {
    for (parts, model) in iproduct!(MACHINES, ["model: flow", "model: logp"]) {
        let (machine, sends) = (machine(parts, model), random_traffic(7, 60, 24, Time::micros(500)));
        let mut expected = vec![0; machine.link_count() as usize];
        for send in &sends {
            let (from, to) = (Endpoint::Rank(send.from), Endpoint::Rank(send.to));
            machine.walk(from, to, Path::Standard, |hop| expected[hop.link as usize] += send.bytes);
        }
        let mut network = Network::new(machine.clone());
        network.record_usage();
        assert_eq!(carry(&mut network, &sends), carry(&mut Network::new(machine), &sends));
        assert_eq!(network.take_usage().iter().map(|link| link.bytes).collect_vec(), expected);
    }
}

#[test]
fn a_links_busy_time_and_peak_sharing_follow_its_transfers() {
    // Two share the link for 2 µs, one goes on for 2 more, and after a pause a third takes 1.
    let late = Send { at: Time::micros(10), ..Send::now(3, 0, 1_000) };
    let machine = machine(STAR, "");
    let mut network = Network::new(machine.clone());
    network.record_usage();
    carry(&mut network, &[Send::now(1, 0, 1_000), Send::now(2, 0, 3_000), late]);
    let link =
        (0..machine.link_count()).position(|link| machine.link_name(link) == "switch to node0").unwrap();
    let usage = network.take_usage()[link];
    assert_eq!((usage.bytes, usage.busy, usage.peak_sharing), (5_000, Time::micros(5), 2));
}
