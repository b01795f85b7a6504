use std::fmt::Debug;
use std::ops::Not;
use std::str::FromStr;

use collsim::engine::{Rate, Time};
use collsim::input::{Bytes, Fraction, InputError, decode};
use proptest::prelude::*;

fn refusal<T: FromStr<Err = InputError> + Debug>(text: &str) -> String {
    text.parse::<T>().expect_err(text).to_string()
}

#[test]
fn sizes_are_read_in_every_usual_spelling() {
    for (text, bytes) in [
        ("0", 0),
        ("8 B", 8),
        ("8 bytes", 8),
        ("1e6", 1_000_000),
        ("1.0E+06", 1_000_000),
        ("1_000", 1_000),
        ("64KiB", 65_536),
        ("64\u{a0}KiB", 65_536),
        ("1.5 MiB", 1_572_864),
        ("1.1 kB", 1_100),
        ("2 KB", 2_000),
        ("4 Gi", 4_294_967_296),
    ] {
        assert_eq!(text.parse(), Ok(Bytes(bytes)), "{text}");
    }
}

#[test]
fn times_are_read_in_every_usual_spelling() {
    for text in ["10us", "10 µs", "10 \u{3bc}s", "10 usec", "1e4 ns", "0.01 ms", "1e-5s"] {
        assert_eq!(text.parse(), Ok(Time(10_000_000)), "{text}");
    }
    assert_eq!("0".parse(), Ok(Time::ZERO));
    // Above 2^53, where a float would round.
    assert_eq!("9007199254740993 ps".parse(), Ok(Time(9_007_199_254_740_993)));
}

#[test]
fn rates_tell_bits_from_bytes() {
    for text in ["100Gbps", "100 gbps", "100 Gbit/s", "100 Gb / s", "12.5 GB/s", "12500 MBps", "1e11 b/s"] {
        assert_eq!(text.parse(), Ok(Rate::bytes_per_sec(12.5e9)), "{text}");
    }
}

#[test]
fn fractions_are_percentages_or_plain() {
    assert_eq!("25%".parse(), Ok(Fraction(0.25)));
    assert_eq!("0.25".parse(), Ok(Fraction(0.25)));
    assert!(refusal::<Fraction>("5").contains("`5%`"));
}

#[test]
fn what_is_ambiguous_names_both_readings() {
    for (message, one, other) in [
        (refusal::<Rate>("100"), "100 Gb/s", "100 GB/s"),
        (refusal::<Rate>("100G"), "100 Gb/s", "100 GB/s"),
        (refusal::<Rate>("100 gb/s"), "100 Gb/s", "100 GB/s"),
        (refusal::<Rate>("100 GBPS"), "100 Gb/s", "100 GB/s"),
        (refusal::<Bytes>("1 mb"), "1 MB", "0.125 MB"),
        (refusal::<Bytes>("4K"), "4 KiB", "4 kB"),
        (refusal::<Bytes>("40.000"), "`40`", "`40000`"),
        (refusal::<Bytes>("1,024"), "decimals", "thousands"),
    ] {
        assert!(message.contains(one) && message.contains(other), "{message}");
    }
}

#[test]
fn impossible_quantities_are_refused() {
    for text in ["0 Gb/s", "-1 Gb/s", "NaN", "inf GB/s", "1e999 GB/s", "1e-30 B/s", "5 ns", ""] {
        refusal::<Rate>(text);
    }
    for text in ["-1", "0.5", "1e30", "99999999999999999999 TiB", "2 PiB", "1 Gb/s"] {
        refusal::<Bytes>(text);
    }
    for text in ["-1 ns", "100", "1e9 s", "1 KiB"] {
        refusal::<Time>(text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn what_is_written_reads_back(bytes in 0..Bytes::LIMIT.0, picos in 0..Time::LIMIT.0, shift in 0..50) {
        let (size, time) = (Bytes(bytes >> shift << shift), Time(picos));
        prop_assert_eq!(size.to_string().parse(), Ok(size));
        prop_assert_eq!(decode(&serde_json::to_value(time)?), Ok(time));
    }

    #[test]
    fn whatever_is_accepted_is_within_limits(text in "[-+0-9.eE_ ]{0,8}[kKMGTPiµéBb/ps%]{0,5}") {
        prop_assert!(text.parse::<Bytes>().is_ok_and(|size| size > Bytes::LIMIT).not());
        prop_assert!(text.parse::<Time>().is_ok_and(|time| time > Time::LIMIT).not());
        prop_assert!(text.parse::<Rate>().is_ok_and(|rate| !(1.0..=1e18).contains(&rate.as_bytes_per_sec())).not());
    }
}
