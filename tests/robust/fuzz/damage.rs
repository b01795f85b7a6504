//! Random changes to a file, most of which keep enough of its form to get past the first check.

use std::ops::Range;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

const NUMBERS: &str = "0 1 2 3 4 5 7 8 64 -1 -0 -333 -444 -666 0.5 1.000 1,5 1e3 1e-300 1e18 1e300 1e999 nan .inf \
    0x10 65536 2147483647 2147483648 4294967295 4294967296 1125899906842624 9223372036854775807 \
    18446744073709551615 99999999999999999999999";

const MARKS: &str = "\n|\r|\t| |,|;|:|: |- |.|#|\"|'|[|]|{|}|[]|{}|~|&a |*a|<<: |!|/*|*/|//|%|^|<=|==|e|µ|İ|\u{feff}|\u{a0}|\0";

const BYTES: [&[u8]; 7] = [
    b"\xff\xff\xff\xff",
    b"\x7f\xff\xff\xff",
    b"\x80\0\0\0",
    b"\0\0\0\0",
    b"\0\0\0\x01",
    b"\xff\xff\xff\xff\xff\xff\xff\xff\x7f",
    b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01",
];

/// One change to `file`, perhaps with a piece of `donor`.
pub fn damage(file: &mut Vec<u8>, donor: &[u8], random: &mut Pcg64) {
    let is_text = !donor.contains(&0);
    let (place, new) = if is_text && random.random_bool(0.9) {
        edit(file, donor, random)
    } else {
        corrupt(file, donor, random)
    };
    file.splice(place, new);
}

type Change = (Range<usize>, Vec<u8>);

fn edit(file: &[u8], donor: &[u8], random: &mut Pcg64) -> Change {
    let digit: fn(u8) -> bool = |byte| byte.is_ascii_digit();
    let word: fn(u8) -> bool = |byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte);
    let line: fn(u8) -> bool = |byte| byte != b'\n';
    let one_of = |list: &str, separator, random: &mut Pcg64| {
        list.split(separator).collect_vec().choose(random).unwrap().as_bytes().to_vec()
    };
    let kind = *[word, line].choose(random).unwrap();
    match random.random_range(0..10) {
        0..4 => (stretch(file, digit, random), one_of(NUMBERS, ' ', random)),
        4..7 => (stretch(file, kind, random), donor[stretch(donor, kind, random)].to_vec()),
        7 => (stretch(file, kind, random), Vec::new()),
        8 => {
            let end = stretch(file, line, random).end;
            (end..end, [b"\n", &donor[stretch(donor, line, random)]].concat())
        }
        _ => {
            let at = random.random_range(0..=file.len());
            (at..at, one_of(MARKS, '|', random))
        }
    }
}

/// A random run of the bytes that `belongs` accepts, or the start of a file that has none.
fn stretch(file: &[u8], belongs: fn(u8) -> bool, random: &mut Pcg64) -> Range<usize> {
    let (mut runs, mut end) = (Vec::new(), 0);
    for run in file.chunk_by(|&one, &next| belongs(one) == belongs(next)) {
        end += run.len();
        runs.extend(belongs(run[0]).then_some(end - run.len()..end));
    }
    runs.choose(random).cloned().unwrap_or_default()
}

fn corrupt(file: &[u8], donor: &[u8], random: &mut Pcg64) -> Change {
    let (at, from) = (random.random_range(0..=file.len()), random.random_range(0..=donor.len()));
    let (bytes, length) = (BYTES.choose(random).unwrap().to_vec(), random.random_range(1..24));
    let span = |length: usize| at..file.len().min(at + length);
    let piece = donor[from..donor.len().min(from + length)].to_vec();
    match random.random_range(0..16) {
        0 => (at..file.len(), Vec::new()),
        1 => (span(length), Vec::new()),
        2 => (at..at, bytes),
        3 => (at..at, piece),
        4..7 => (span(bytes.len()), bytes),
        7..9 => (span(piece.len()), piece),
        9..12 => (span(1), vec![random.random_range(0..16)]),
        12 => (span(1), vec![random.random()]),
        _ => (span(1), file[span(1)].iter().map(|byte| byte ^ 1 << random.random_range(0..8)).collect()),
    }
}
