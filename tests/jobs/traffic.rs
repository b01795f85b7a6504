//! Synthetic traffic.

use super::common::{STAR, simulate};
use super::*;

/// In GB/s.
fn rate(job: &JobResult) -> f64 {
    match job.figures {
        JobFigures::Traffic { rate } => rate / 1e9,
        JobFigures::Workload { .. } => panic!("{} is no traffic", job.name),
    }
}

#[test]
fn traffic_takes_its_share_of_a_cable_and_ends_with_the_job() {
    // Two ranks send to each other across the job's cable. Unpaced they take half of it each way,
    // and at 200 MB/s they leave the job four fifths.
    let job = "{ ranks: 2, nodes: { stride: 4 }, workload: [{ op: send, size: 20 MB }] }";
    for model in ["flow", "packet"] {
        for (pace, taken) in [("", 0.5), (", rate: 200 MB/s", 0.2)] {
            let traffic =
                format!("{{ ranks: 2, nodes: {{ first: 1, stride: 4 }}, traffic: {{ size: 8 KiB{pace} }} }}");
            let both = jobs(TWO_LEAVES, model, &format!("{job}, {traffic}"));
            assert_near(alone_and_slowdown(&both[0]).1, 1.0 / (1.0 - taken), 0.03);
            assert_eq!(both[1].time, both[0].time);
        }
    }
}

#[test]
fn each_pattern_gets_through_what_its_bottleneck_allows() {
    let cases = [
        ("permutation", 1.0),
        ("shift, distance: 3", 1.0),
        ("incast", 1.0 / 7.0),
        ("uniform, rate: 300 MB/s", 0.3),
    ];
    for model in ["flow", "logp", "packet"] {
        for (pattern, expected) in cases {
            let traffic =
                format!("{{ ranks: 8, traffic: {{ size: 4 kB, duration: 4 ms, pattern: {pattern} }} }}");
            let job = &jobs(STAR, model, &traffic)[0];
            assert_near(rate(job), expected, 0.05);
            assert_eq!(job.time, Time::millis(4));
        }
    }
}

#[test]
fn the_seed_decides_the_traffic() {
    let messages = |seed| {
        let traffic = "{ ranks: 8, traffic: { size: 1 kB, rate: 100 MB/s, duration: 1 ms } }";
        simulate(&format!("{STAR}seed: {seed}\njobs: [{traffic}]")).messages
    };
    assert_eq!(messages(1), messages(1));
    assert_ne!(messages(1), messages(2));
}

#[test]
fn traffic_ends_on_a_machine_where_messages_take_no_time() {
    let instant = "machine: { topology: { kind: star }, link: { bandwidth: 1000 TB/s } }\n";
    assert_eq!(
        jobs(instant, "flow", "{ ranks: 2, traffic: { size: 1 B, duration: 1 ns } }")[0].time,
        Time::nanos(1)
    );
}
