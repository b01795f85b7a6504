//! A value of a config that a fit may change.

use crate::engine::{Rate, Time};
use crate::input::{Document, InputError, Setting, decode, key_path};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Time,
    Rate,
    Number,
}

impl Kind {
    fn cost_at(self, config: &Document, key: &str) -> Option<f64> {
        let value = key_path::get(config.tree(), key)?;
        match self {
            Self::Time => decode(value).ok().map(Time::as_secs_f64),
            Self::Rate => decode(value).ok().map(|rate: Rate| rate.as_bytes_per_sec().recip()),
            Self::Number => value.as_f64(),
        }
    }
}

/// Its *cost* is a time, the time of one byte at a rate, or a bare number. Predictions are nearly
/// linear in costs, so a fit takes few steps.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub key: String,
    kind: Kind,
    /// What a fit stays near, as far as the data lets it.
    pub cost: f64,
    /// Where a fit starts.
    pub guess: f64,
    /// A cost of the size that is to be expected; never zero.
    pub scale: f64,
}

impl Parameter {
    /// The value that the config has at `key`.
    pub fn at(config: &Document, key: &str) -> Result<Self, InputError> {
        let kinds = [(Kind::Time, 1e-8), (Kind::Rate, 1e-13), (Kind::Number, 1e-2)];
        let parameter = |(kind, least_scale): (Kind, f64)| {
            let cost = kind.cost_at(config, key)?;
            Some(Self { key: key.to_owned(), kind, cost, guess: cost, scale: cost.max(least_scale) })
        };
        kinds.into_iter().find_map(parameter).ok_or_else(|| {
            let remedy = "give it a time, a rate or a number to start from, in the config or with `--set`";
            config.locate(InputError::new("there is nothing here that can be fitted", remedy).at_key(key))
        })
    }

    /// Starts from the config's value, or else from `typical` seconds.
    pub fn time(config: &Document, key: &str, typical: f64) -> Self {
        Self::or_typical(config, key, Kind::Time, typical)
    }

    /// Starts from the config's value, or else from `typical` seconds a byte.
    pub fn rate(config: &Document, key: &str, typical: f64) -> Self {
        Self::or_typical(config, key, Kind::Rate, typical)
    }

    fn or_typical(config: &Document, key: &str, kind: Kind, typical: f64) -> Self {
        let cost = kind.cost_at(config, key).filter(|&cost| cost > 0.0).unwrap_or(typical);
        Self { key: key.to_owned(), kind, cost, guess: cost, scale: cost.max(typical / 10.0) }
    }

    pub fn starting_at(&self, guess: f64) -> Self {
        Self { guess, ..self.clone() }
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
