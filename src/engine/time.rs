//! Time in whole picoseconds, and the rates that turn bytes into time.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub};

const PICOS_PER_SECOND: f64 = 1e12;

/// An instant or a duration, in picoseconds. Sums saturate, so an overflow ends past [`Time::LIMIT`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub u64);

impl Time {
    pub const ZERO: Self = Self(0);
    /// A run may last 100 simulated days.
    pub const LIMIT: Self = Self::secs(100 * 86_400);
    pub const MAX: Self = Self(u64::MAX);

    pub const fn nanos(count: u64) -> Self {
        Self(count.saturating_mul(1_000))
    }

    pub const fn micros(count: u64) -> Self {
        Self(count.saturating_mul(1_000_000))
    }

    pub const fn millis(count: u64) -> Self {
        Self(count.saturating_mul(1_000_000_000))
    }

    pub const fn secs(count: u64) -> Self {
        Self(count.saturating_mul(1_000_000_000_000))
    }

    /// The nearest picosecond; zero for a negative number.
    pub fn from_secs_f64(seconds: f64) -> Self {
        Self::from_picos_f64(seconds * PICOS_PER_SECOND)
    }

    /// The nearest picosecond; zero for a negative number.
    #[inline]
    pub fn from_picos_f64(picos: f64) -> Self {
        // `round` is a library call on baseline x86-64, and this is on every message's path.
        Self((picos + 0.5) as u64)
    }

    pub fn as_secs_f64(self) -> f64 {
        self.0 as f64 / PICOS_PER_SECOND
    }
}

impl Add for Time {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Time {
    type Output = Self;

    #[inline]
    fn mul(self, factor: u64) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

impl Sum for Time {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let picos = self.0 as f64;
        let units = [(1e12, "s"), (1e9, "ms"), (1e6, "µs")];
        let (scale, unit) = units.into_iter().find(|&(scale, _)| picos >= scale).unwrap_or((1e3, "ns"));
        f.pad(&format!("{:.3} {unit}", picos / scale))
    }
}

/// How fast bytes move.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Rate {
    bytes_per_sec: f64,
}

impl Rate {
    /// Moves anything in no time.
    pub const UNLIMITED: Self = Self::bytes_per_sec(f64::INFINITY);

    pub const fn bytes_per_sec(bytes_per_sec: f64) -> Self {
        Self { bytes_per_sec }
    }

    pub const fn gigabytes_per_sec(gigabytes: f64) -> Self {
        Self::bytes_per_sec(gigabytes * 1e9)
    }

    #[inline]
    pub const fn as_bytes_per_sec(self) -> f64 {
        self.bytes_per_sec
    }

    #[inline]
    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    #[inline]
    pub fn time_for(self, bytes: u64) -> Time {
        Time::from_picos_f64(bytes as f64 * PICOS_PER_SECOND / self.bytes_per_sec)
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::UNLIMITED {
            return f.pad("unlimited");
        }
        let units = [(1e12, "TB/s"), (1e9, "GB/s"), (1e6, "MB/s")];
        let fits = |&(scale, _): &(f64, _)| self.bytes_per_sec >= scale;
        let (scale, unit) = units.into_iter().find(fits).unwrap_or((1e3, "kB/s"));
        f.pad(&format!("{} {unit}", (1e3 * self.bytes_per_sec / scale).round() / 1e3))
    }
}
