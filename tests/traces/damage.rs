//! Seeded damage to every reader's input. A run may succeed or fail, but within limits and in words.

use std::fs;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::samples;

const WORDS: [&[u8]; 8] = [
    b"\xff\xff\xff\xff",
    b"\x7f\xff\xff\xff",
    b"\0\0\0\0",
    b"99999999999999999999",
    b"4000000000",
    b"-1",
    b"\n",
    b"1e300",
];

fn damage(mut bytes: Vec<u8>, random: &mut Pcg64) -> Vec<u8> {
    let (at, from) = (random.random_range(0..bytes.len()), random.random_range(0..bytes.len()));
    let word = WORDS[random.random_range(0..WORDS.len())];
    let end = |length: usize| bytes.len().min(at + length);
    let (replaced, new) = match random.random_range(0..8) {
        0 => (at..bytes.len(), Vec::new()),
        1 => (at..end(random.random_range(1..20)), Vec::new()),
        2 => (at..at, word.to_vec()),
        3 => (at..end(word.len()), word.to_vec()),
        4 => (at..end(8), bytes[from..bytes.len().min(from + 8)].to_vec()),
        5 => (at..end(1), vec![random.random()]),
        _ => (at..end(1), vec![bytes[at] ^ 1 << random.random_range(0..8)]),
    };
    bytes.splice(replaced, new);
    bytes
}

fn survives(config: &str, files: &[&str], rounds: u64) {
    let scratch = samples();
    let mut refusals = 0;
    for seed in 0..rounds {
        let name = files[seed as usize % files.len()];
        let whole = fs::read(scratch.path(name)).unwrap();
        scratch.write(name, damage(whole.clone(), &mut Pcg64::seed_from_u64(seed)));
        let run = scratch.limited("ulimit -d 100000; ulimit -t 10", &["simulate", config, "--threads", "1"]);
        assert!(matches!(run.status, Some(0 | 2 | 3)), "{name}, seed {seed}: {run:?}");
        refusals += u64::from(run.status == Some(2));
        scratch.write(name, whole);
    }
    assert!(refusals > 0 && refusals < rounds, "{config}: {refusals} of {rounds} were refused");
}

fn built_in_readers(rounds: u64) {
    survives("ring.yaml", &["ring.goal"], rounds);
    survives("halo.yaml", &["halo.txt"], rounds);
    survives("training.yaml", &["training/step.0.et", "training/step.3.et"], rounds);
    let ranks = ["tour-dumpi/tour-0000.bin", "tour-dumpi/tour-0001.bin", "tour-dumpi/tour-0003.bin"];
    survives("tour-dumpi.yaml", &[&ranks[..], &["tour-dumpi/tour.meta"]].concat(), 2 * rounds);
}

#[test]
fn damaged_traces_end_in_a_result_or_an_error() {
    built_in_readers(30);
}

#[test]
#[ignore = "second suite"]
fn many_more_damaged_traces_end_in_a_result_or_an_error() {
    built_in_readers(150);
    let files = ["traces.otf2", "traces.def", "traces/0.evt", "traces/2.evt", "traces/1.def"]
        .map(|name| format!("tour-otf2/{name}"));
    survives("tour-otf2.yaml", &files.each_ref().map(String::as_str), 150);
}
