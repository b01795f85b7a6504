//! The little language of rules and restrictions: `ranks < 8 or size <= 12 KiB and commutative`.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};
use strum::{EnumString, VariantNames};

use super::facts::Facts;
use crate::input::{Bytes, InputError, did_you_mean};

/// A test of a call. `not` binds tighter than `and`, and `and` tighter than `or`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Condition {
    text: String,
    alternatives: Vec<Vec<Test>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Test {
    negated: bool,
    claim: Claim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Claim {
    Flag(Flag),
    Comparison(Operand, Ordering, Operand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operand {
    Quantity(Quantity),
    Number(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Quantity {
    Ranks,
    /// The largest power of two that is at most `ranks`.
    RanksPow2,
    Nodes,
    Size,
    Total,
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Flag {
    Else,
    PowerOfTwo,
    EvenRanks,
    Commutative,
    BuiltinOp,
    InPlace,
    Nonblocking,
    EqualCounts,
    SharedNodes,
    ConsecutiveNodes,
}

/// Each comparison as an ordering, or the negation of one. Longer symbols come first.
const COMPARISONS: [(&str, Ordering, bool); 7] = [
    ("<=", Ordering::Greater, true),
    (">=", Ordering::Less, true),
    ("!=", Ordering::Equal, true),
    ("==", Ordering::Equal, false),
    ("<", Ordering::Less, false),
    (">", Ordering::Greater, false),
    ("=", Ordering::Equal, false),
];

impl Condition {
    pub(super) fn holds(&self, facts: &Facts) -> bool {
        (self.alternatives.iter()).any(|tests| tests.iter().all(|test| test.holds(facts)))
    }

    /// Whether it asks about a call's counts.
    pub(super) fn reads_counts(&self) -> bool {
        let is_count = |operand| {
            matches!(operand, Operand::Quantity(Quantity::Size | Quantity::Total | Quantity::Count))
        };
        self.alternatives.iter().flatten().any(|test| match test.claim {
            Claim::Flag(flag) => flag == Flag::EqualCounts,
            Claim::Comparison(left, _, right) => is_count(left) || is_count(right),
        })
    }

    /// Whether it holds for every call, so that no rule after it can match.
    pub(super) fn is_else(&self) -> bool {
        self.text == "else"
    }
}

impl Test {
    fn holds(self, facts: &Facts) -> bool {
        let value = |operand| match operand {
            Operand::Quantity(quantity) => facts.quantity(quantity),
            Operand::Number(number) => number,
        };
        self.negated
            != match self.claim {
                Claim::Flag(flag) => facts.flag(flag),
                Claim::Comparison(left, ordering, right) => value(left).cmp(&value(right)) == ordering,
            }
    }

    fn parse(words: &[&str]) -> Result<Self, InputError> {
        let (negated, text) = match words {
            ["not", rest @ ..] => (true, rest.join(" ")),
            _ => (false, words.join(" ")),
        };
        for (symbol, ordering, opposite) in COMPARISONS {
            if let Some((left, right)) = text.split_once(symbol) {
                let claim = Claim::Comparison(left.parse()?, ordering, right.parse()?);
                return Ok(Self { negated: negated != opposite, claim });
            }
        }
        match text.parse() {
            Ok(flag) => Ok(Self { negated, claim: Claim::Flag(flag) }),
            Err(_) if text.is_empty() => {
                Err(InputError::new("a test is missing", "write one like `ranks < 8`"))
            }
            Err(_) if Quantity::from_str(&text).is_ok() => Err(InputError::new(
                format!("`{text}` is compared with nothing"),
                format!("write it like `{text} < 8`"),
            )),
            Err(_) => {
                Err(InputError::new(format!("`{text}` is not a test"), did_you_mean(&text, Flag::VARIANTS)))
            }
        }
    }
}

impl FromStr for Operand {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = text.trim();
        if text.contains(['<', '>', '=']) {
            return Err(InputError::new("a test holds two comparisons", "join two tests with `and`"));
        }
        if !text.starts_with(char::is_alphabetic) {
            return text.parse().map(|Bytes(number)| Self::Number(number));
        }
        text.parse().map(Self::Quantity).map_err(|_| {
            InputError::new(format!("`{text}` is not a quantity"), did_you_mean(text, Quantity::VARIANTS))
        })
    }
}

impl FromStr for Condition {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.contains(['(', ')', '&', '|', ',']) {
            return Err(InputError::new(
                format!("`{text}` holds punctuation that conditions do not have"),
                "join tests with `and` and `or`, and nest rules in place of brackets",
            ));
        }
        let words: Vec<&str> = text.split_whitespace().collect();
        let alternatives = (words.split(|&word| word == "or"))
            .map(|tests| tests.split(|&word| word == "and").map(Test::parse).collect())
            .collect::<Result<_, _>>()?;
        Ok(Self { text: words.join(" "), alternatives })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl<'de> Deserialize<'de> for Condition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
