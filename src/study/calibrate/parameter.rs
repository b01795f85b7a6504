//! A value of a config that a fit may change.

use serde_json::Value;

use crate::engine::{Rate, Time};
use crate::input::{Document, InputError, Setting, decode, key_path};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Time,
    Rate,
    Number,
}

/// Its *cost* is a time, the time of one byte at a rate, or a bare number. Predictions are nearly
/// linear in costs, so a fit takes few steps.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub key: String,
    kind: Kind,
    pub cost: f64,
    /// A cost of the size that is to be expected; never zero.
    pub scale: f64,
}

impl Parameter {
    /// The value that the config has at `key`.
    pub fn at(config: &Document, key: &str) -> Result<Self, InputError> {
        let value = key_path::get(config.tree(), key);
        value.and_then(|value| Self::new(key, value)).ok_or_else(|| {
            let remedy = "give it a time, a rate or a number to start from, in the config or with `--set`";
            config.locate(InputError::new("there is nothing here that can be fitted", remedy).at_key(key))
        })
    }

    pub fn new(key: &str, value: &Value) -> Option<Self> {
        let time = || decode::<Time>(value).ok().map(|time| (Kind::Time, time.as_secs_f64(), 1e-8));
        let rate =
            || decode::<Rate>(value).ok().map(|rate| (Kind::Rate, rate.as_bytes_per_sec().recip(), 1e-13));
        let number = || value.as_f64().map(|number| (Kind::Number, number, 1e-2));
        let (kind, cost, least_scale) = time().or_else(rate).or_else(number)?;
        Some(Self { key: key.to_owned(), kind, cost, scale: cost.max(least_scale) })
    }

    /// No rate is infinite.
    pub fn least_cost(&self) -> f64 {
        if self.kind == Kind::Rate { self.scale / 1e3 } else { 0.0 }
    }

    /// With `cost` in place of its own, to so many significant digits.
    pub fn setting(&self, cost: f64, digits: usize) -> Setting {
        let round = |number: f64| format!("{number:.0$e}", digits - 1).parse().unwrap_or(number);
        let value = match self.kind {
            Kind::Time if cost < 1e-6 => format!("{} ns", round((cost * 1e12).round() / 1e3)).into(),
            Kind::Time => format!("{} us", round((cost * 1e12).round() / 1e6)).into(),
            Kind::Rate => format!("{} GB/s", round(1e-9 / cost.max(self.least_cost()))).into(),
            Kind::Number => round(cost).into(),
        };
        Setting { key: self.key.clone(), value }
    }
}
