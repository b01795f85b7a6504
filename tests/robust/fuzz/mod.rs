//! Damaged files for every parser. Each must give a result or an error with a remedy, at a small cost.
//!
//! The suite tries a few hundred. To fuzz one parser in earnest:
//!
//! ```sh
//! FUZZ_SECONDS=300 FUZZ_SEED=1 cargo test --test robust fuzz::parsers::goal -- --nocapture
//! ```
//!
//! The files that fail are kept in `target/tmp/fuzz`. If the process dies or hangs, the file to blame is
//! in the folder that it printed.

mod damage;
mod parsers;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::{env, fs};

use collsim::sumi::Failure;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::common::Scratch;

const QUICK_ROUNDS: u64 = 300;
/// In a long run, a file that takes more CPU time than this is a finding.
const SLOW_SECONDS: f64 = 10.0;

/// A number from the environment, such as `FUZZ_SEED`.
pub fn setting(name: &str) -> Option<u64> {
    env::var(name).ok().map(|text| text.parse().expect(name))
}

/// The start of a message, without what it quotes from the file.
fn gist(message: &str) -> String {
    message.split('`').step_by(2).flat_map(str::chars).filter(char::is_ascii_alphabetic).take(24).collect()
}

/// How a file was received, or what is wrong with that.
fn judge(open: impl FnOnce() -> Result<(), Failure>) -> Result<String, String> {
    match catch_unwind(AssertUnwindSafe(open)) {
        Ok(Ok(())) => Ok(String::new()),
        Ok(Err(Failure::Input(error))) if error.remedy.is_empty() || error.file.is_none() => {
            Err(format!("no file or no remedy: {error}"))
        }
        Ok(Err(Failure::Input(error))) => Ok(gist(&error.remedy) + &gist(&error.problem)),
        Ok(Err(failure)) => Ok(gist(&failure.to_string())),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            Err(format!("panic: {}", text.or(panic.downcast_ref().copied()).unwrap_or_default()))
        }
    }
}

/// Damages the files `names` of `scratch`, one at a time, and has `open` use the one that it is told.
///
/// A file that is received in a new way is damaged further, which leads into the parser's corners.
fn fuzz(scratch: &Scratch, names: &[&str], open: impl Fn(&str) -> Result<(), Failure>) {
    let (seconds, seed) = (setting("FUZZ_SECONDS"), setting("FUZZ_SEED").unwrap_or(0));
    let clock = || seconds.map_or(0.0, |_| crate::cpu_seconds("thread-self"));
    println!("working in {}", scratch.path("").display());
    names.iter().for_each(|name| open(name).unwrap_or_else(|failure| panic!("{name}: {failure}")));
    let whole: Vec<_> = names.iter().map(|&name| (name, fs::read(scratch.path(name)).unwrap())).collect();
    let (mut promising, mut random) = (whole.clone(), Pcg64::seed_from_u64(seed));
    let (mut receptions, mut findings) = (BTreeSet::new(), BTreeMap::new());
    let (mut rounds, mut accepted, mut now) = (0, 0, clock());
    while seconds.map_or(rounds < QUICK_ROUNDS, |seconds| now < seconds as f64) {
        let parents = if random.random() { &whole } else { &promising };
        let (name, mut file) = parents.choose(&mut random).unwrap().clone();
        for _ in 0..1 << random.random_range(0..3) {
            damage::damage(&mut file, &whole.choose(&mut random).unwrap().1, &mut random);
        }
        scratch.write(name, &file);
        let (verdict, before) = (judge(|| open(name)), std::mem::replace(&mut now, clock()));
        scratch.write(name, &whole.iter().find(|(own, _)| *own == name).unwrap().1);
        rounds += 1;
        match if now - before > SLOW_SECONDS { Err(format!("slow: {name}")) } else { verdict } {
            Ok(reception) => {
                accepted += u64::from(reception.is_empty());
                promising.extend(receptions.insert(reception).then_some((name, file)));
            }
            Err(fault) => {
                findings
                    .entry(gist(&fault))
                    .or_insert_with(|| keep(&format!("{seed}-{rounds}-{name}"), &file, &fault));
            }
        }
    }
    println!(
        "{rounds} files in {now} s: {accepted} accepted, the others refused in {} ways",
        receptions.len()
    );
    assert!(findings.is_empty(), "{:#?}", findings.values());
    assert!(accepted > 0 && accepted < rounds, "{accepted} of {rounds} were accepted");
}

fn keep(name: &str, file: &[u8], fault: &str) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fuzz");
    let path = folder.join(name.replace('/', "-"));
    fs::create_dir_all(folder).and_then(|()| fs::write(&path, file)).unwrap();
    let finding = format!("{}: {fault}", path.display());
    println!("{finding}");
    finding
}
