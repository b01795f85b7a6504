//! Sizes, times, rates and fractions as people write them.
//!
//! The general unit crates confuse `Gb` with `GB`, so the grammar is our own: a number, then a unit.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::InputError;
use crate::engine::{Rate, Time};

/// A size in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Bytes(pub u64);

impl Bytes {
    /// The largest size that an input may name.
    pub const LIMIT: Self = Self(1 << 50);
}

/// A share of a whole, written `1%` or `0.01`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize)]
pub struct Fraction(pub f64);

const PREFIXES: [(&str, u64); 11] = [
    ("Ki", 1 << 10),
    ("Mi", 1 << 20),
    ("Gi", 1 << 30),
    ("Ti", 1 << 40),
    ("Pi", 1 << 50),
    ("k", 1_000),
    ("M", 1_000_000),
    ("G", 1_000_000_000),
    ("T", 1_000_000_000_000),
    ("P", 1_000_000_000_000_000),
    ("", 1),
];

/// A number that is finite and not negative, and what follows it.
struct Quantity<'a> {
    text: &'a str,
    digits: &'a str,
    value: f64,
    unit: String,
}

impl<'a> Quantity<'a> {
    fn parse(text: &'a str, example: &str) -> Result<Self, InputError> {
        let text = text.trim();
        let (digits, unit) = text.split_at(number_length(text));
        let refuse =
            |fault: &str| InputError::new(format!("`{text}` {fault}"), format!("write it like `{example}`"));
        if unit.starts_with(',') {
            return Err(InputError::new(
                format!("the comma in `{text}` could mark decimals or thousands"),
                "write decimals with a point, and thousands with no separator",
            ));
        }
        match digits.replace('_', "").parse::<f64>() {
            Ok(value) if value < 0.0 => Err(refuse("is negative")),
            Ok(value) if value.is_infinite() => Err(refuse("is too large")),
            Ok(value) => {
                Ok(Self { text, digits, value: value.abs(), unit: unit.split_whitespace().collect() })
            }
            Err(_) => Err(refuse("does not start with a number")),
        }
    }

    fn refuse(&self, fault: &str, remedy: impl Into<String>) -> InputError {
        InputError::new(format!("`{}` {fault}", self.text), remedy)
    }

    /// The value in the smallest unit, without rounding where the number is whole.
    fn scaled(&self, scale: u64) -> u64 {
        match self.digits.parse::<u64>() {
            Ok(whole) => whole.saturating_mul(scale),
            Err(_) => (self.value * scale as f64).round() as u64,
        }
    }
}

fn number_length(text: &str) -> usize {
    let is_numeric = |at: usize, c: char| match c {
        '0'..='9' | '.' | '_' | '+' | '-' => true,
        'e' | 'E' => text[at + 1..].starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)),
        _ => false,
    };
    let end = text.char_indices().find(|&(at, c)| !is_numeric(at, c));
    end.map_or(text.len(), |(at, _)| at)
}

/// An amount of data: its prefix as we spell it, the prefix's scale, and the rest of the unit.
fn split_prefix(unit: &str) -> (&'static str, u64, &str) {
    let starts =
        |prefix: &str| unit.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    let (prefix, scale) = (PREFIXES.into_iter()).find(|(prefix, _)| starts(prefix)).unwrap_or(("", 1));
    (prefix, scale, &unit[prefix.len()..])
}

fn names_bytes(word: &str) -> bool {
    word == "B" || ["byte", "bytes"].contains(&word.to_lowercase().as_str())
}

fn names_bits(word: &str) -> bool {
    ["bit", "bits"].contains(&word.to_lowercase().as_str())
}

fn picos_in(unit: &str) -> Option<u64> {
    // The micro sign and the Greek letter look alike.
    let one = match unit.to_lowercase().replace(['\u{b5}', '\u{3bc}'], "u").as_str() {
        "ps" | "psec" | "picosecond" | "picoseconds" => Time(1),
        "ns" | "nsec" | "nanosecond" | "nanoseconds" => Time::nanos(1),
        "us" | "usec" | "microsecond" | "microseconds" => Time::micros(1),
        "ms" | "msec" | "millisecond" | "milliseconds" => Time::millis(1),
        "s" | "sec" | "second" | "seconds" => Time::secs(1),
        "min" | "minute" | "minutes" => Time::secs(60),
        "h" | "hour" | "hours" => Time::secs(3_600),
        _ => return None,
    };
    Some(one.0)
}

/// Whether `word` is meant as the unit of a number before it, even if it has two readings.
pub(super) fn is_unit(word: &str) -> bool {
    let one = format!("1 {word}");
    let (prefix, _, rest) = split_prefix(word);
    let is_ambiguous = !prefix.is_empty() && ["", "b", "b/s", "bps"].contains(&rest.to_lowercase().as_str());
    word.starts_with(char::is_alphabetic)
        && (picos_in(word).is_some()
            || is_ambiguous
            || one.parse::<Bytes>().is_ok()
            || one.parse::<Rate>().is_ok())
}

impl FromStr for Bytes {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let size = Quantity::parse(text, "64 KiB")?;
        let number = size.digits;
        let (prefix, scale, rest) = split_prefix(&size.unit);
        if rest.is_empty() && prefix.len() == 1 {
            let binary = prefix.to_uppercase();
            return Err(size.refuse(
                "could count in powers of 1024 or of 1000",
                format!("write `{number} {binary}iB` for 1024 or `{number} {prefix}B` for 1000"),
            ));
        }
        if rest == "b" || names_bits(rest) {
            let eighth = size.value / 8.0;
            return Err(size.refuse(
                "could mean bytes or bits",
                format!("write `{number} {prefix}B` for bytes or `{eighth} {prefix}B` for bits"),
            ));
        }
        if !rest.is_empty() && !names_bytes(rest) {
            return Err(size.refuse("is not a size", "use B, KiB, MiB, GiB, TiB, kB, MB, GB or TB"));
        }
        if let Some((whole, "000")) = number.split_once('.')
            && size.unit.is_empty()
            && whole.len() <= 3
            && size.value > 0.0
        {
            let remedy = format!("write `{whole}` or `{whole}000`");
            return Err(size.refuse("has a point that could mark decimals or thousands", remedy));
        }
        // A list or a table has taken `1,024` for two sizes.
        if matches!(number.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9']) {
            let remedy = "write thousands with no separator, and sizes with no leading zero";
            return Err(size.refuse("could be a size or the thousands of the one before", remedy));
        }
        let bytes = size.scaled(scale);
        if bytes > Self::LIMIT.0 {
            return Err(size.refuse("is too large", format!("stay within {}", Self::LIMIT)));
        }
        let exact = size.value * scale as f64;
        if (exact - bytes as f64).abs() > exact * 1e-12 {
            return Err(size.refuse("is not a whole number of bytes", format!("write `{bytes} B`")));
        }
        Ok(Self(bytes))
    }
}

impl FromStr for Time {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let time = Quantity::parse(text, "100 ns")?;
        let number = time.digits;
        let scale = match picos_in(&time.unit) {
            Some(scale) => scale,
            None if time.unit == "m" => {
                let remedy = format!("write `{number} ms` or `{number} min`");
                return Err(time.refuse("could mean milliseconds or minutes", remedy));
            }
            None if !time.unit.is_empty() => {
                return Err(time.refuse("is not a time", "use ps, ns, us, ms, s, min or h"));
            }
            None if time.value == 0.0 => 0,
            None => {
                let remedy = format!("write `{number} ns`, `{number} us` or `{number} s`");
                return Err(time.refuse("has no unit", remedy));
            }
        };
        match Self(time.scaled(scale)) {
            picos if picos > Self::LIMIT => Err(time.refuse("is too long", "stay within 100 days")),
            picos => Ok(picos),
        }
    }
}

impl FromStr for Rate {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.trim().eq_ignore_ascii_case("unlimited") {
            return Ok(Self::UNLIMITED);
        }
        let rate = Quantity::parse(text, "100 Gb/s")?;
        let number = rate.digits;
        let (prefix, scale, rest) = split_prefix(&rate.unit);
        let either = |fault: &str, prefix: &str| {
            let (bits, bytes) = (format!("{number} {prefix}b/s"), format!("{number} {prefix}B/s"));
            rate.refuse(fault, format!("write `{bits}` for bits or `{bytes}` for bytes"))
        };
        let amount = ["/s", "/sec", "/second", "ps"].iter().find_map(|end| rest.strip_suffix(end));
        // In `gb/s` the case was not minded, so the `b` says nothing; `gbps` is only ever bits.
        let case_is_minded = rate.unit.starts_with(prefix) || rate.unit.starts_with('K');
        let per_byte = match amount {
            Some(word) if names_bytes(word) => 1.0,
            Some(word) if names_bits(word) => 8.0,
            Some("b") if case_is_minded || rest == "bps" => 8.0,
            _ if rate.unit.is_empty() => {
                return Err(either("has no unit", if rate.value < 1e4 { "G" } else { "" }));
            }
            _ if ["", "b", "b/s", "bps", "/s"].contains(&rest.to_lowercase().as_str()) => {
                return Err(either("could mean bits or bytes per second", prefix));
            }
            _ => return Err(either("is not a rate", "G")),
        };
        match rate.value * scale as f64 / per_byte {
            ..1.0 => Err(rate.refuse("is too slow to move anything", "give at least 1 B/s")),
            bytes_per_sec @ ..=1e18 => Ok(Self::bytes_per_sec(bytes_per_sec)),
            _ => Err(rate.refuse("is too large", "stay within 1000 PB/s, or write `unlimited`")),
        }
    }
}

impl FromStr for Fraction {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let share = Quantity::parse(text, "1%")?;
        match share.unit.as_str() {
            "%" => Ok(Self(share.value / 100.0)),
            "" if share.value <= 1.0 => Ok(Self(share.value)),
            _ => Err(share
                .refuse("is not a fraction", format!("write `{}%`, or a number from 0 to 1", share.digits))),
        }
    }
}

impl fmt::Display for Bytes {
    /// Exact, in the largest unit that divides the size.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (prefix, scale) = (PREFIXES.into_iter())
            .filter(|&(_, scale)| self.0 >= scale && self.0.is_multiple_of(scale))
            .max_by_key(|&(_, scale)| scale)
            .unwrap_or(("", 1));
        f.pad(&format!("{} {prefix}B", self.0 / scale))
    }
}

impl Time {
    /// As a bare number, for the `_ps` keys of results.
    pub(crate) fn serialize_picos<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 1_000 {
            0 => serializer.collect_str(&format_args!("{} ns", self.0 / 1_000)),
            _ => serializer.collect_str(&format_args!("{} ps", self.0)),
        }
    }
}

impl Serialize for Rate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == Self::UNLIMITED {
            return serializer.serialize_str("unlimited");
        }
        serializer.collect_str(&format_args!("{} GB/s", self.as_bytes_per_sec() / 1e9))
    }
}

/// Reads a string or a bare number through `FromStr`.
struct Written<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err = InputError>> Visitor<'_> for Written<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

macro_rules! written_as_text {
    ($($unit:ident: $description:literal),*) => {$(
        impl<'de> Deserialize<'de> for $unit {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any(Written($description, PhantomData))
            }
        }

        impl JsonSchema for $unit {
            fn schema_name() -> Cow<'static, str> {
                stringify!($unit).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": ["string", "number"], "description": $description })
            }
        }
    )*};
}

written_as_text! {
    Bytes: "a size such as `64 KiB`",
    Time: "a time such as `100 ns`",
    Rate: "a rate such as `100 Gb/s` or `12.5 GB/s`",
    Fraction: "a fraction such as `1%` or `0.01`"
}
