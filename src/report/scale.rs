//! The axes of charts: where a value lies, and which places are labelled.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

use super::escape::printable;
use crate::engine::Time;
use crate::input::Bytes;

const MOST_TICKS: usize = 9;
/// How many characters of labels fit below a chart.
const LABEL_ROOM: usize = 72;

/// Plotters' own ticks miss whole numbers and powers of ten by rounding, so these are given outright.
pub struct Scale {
    /// From a value to its place.
    pub place: fn(f64) -> f64,
    places: Range<f64>,
    ticks: Vec<(f64, String)>,
}

impl Scale {
    /// Bytes, with ticks at powers of two.
    pub fn sizes(least: f64, most: f64) -> Self {
        let (first, last) = (least.log2().floor(), most.log2().ceil());
        let powers = (first as u32..=last as u32).step_by((last - first) as usize / MOST_TICKS + 1);
        let ticks = powers.map(|power| (power.into(), Bytes(1 << power.min(63)).to_string())).collect();
        Self { place: f64::log2, places: first - 0.5..last + 0.5, ticks }
    }

    /// `names` at 0, 1, 2, ..., as many of them as can be read.
    pub fn names(names: &[String]) -> Self {
        let widest = names.iter().map(|name| name.chars().count() + 2).max().unwrap_or(1);
        let room = (LABEL_ROOM / names.len().clamp(1, MOST_TICKS)).max(widest.min(12));
        let ticks = names.iter().zip(0..).step_by((names.len() * room).div_ceil(LABEL_ROOM).max(1));
        let ticks = ticks.map(|(name, place)| (f64::from(place), shortened(name, room))).collect();
        Self { place: |value| value, places: -0.5..names.len() as f64 - 0.5, ticks }
    }

    /// Seconds: logarithmic, unless they lie within a factor of ten.
    pub fn times(least: f64, most: f64) -> Self {
        let label = |seconds| Time::from_secs_f64(seconds).to_string().replace(".000", "");
        if most < least * 10.0 {
            return Self::from_zero(most, label);
        }
        let (first, last) = (least.log10().floor(), most.log10().ceil());
        let ticks = (first as i32..=last as i32).map(|power| (power.into(), label(10_f64.powi(power))));
        Self { place: f64::log10, places: first..last, ticks: ticks.collect() }
    }

    pub fn from_zero(most: f64, label: impl Fn(f64) -> String) -> Self {
        let places = 0.0..most * 1.05;
        let ticks = RangedCoordf64::from(places.clone()).key_points(MOST_TICKS).into_iter();
        Self { place: |value| value, places, ticks: ticks.map(|tick| (tick, label(tick))).collect() }
    }
}

fn shortened(name: &str, room: usize) -> String {
    let name = printable(name);
    if name.chars().count() <= room { name } else { name.chars().take(room - 1).chain(['…']).collect() }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, place: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(place, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.iter().map(|(place, _)| *place).collect()
    }

    fn range(&self) -> Range<f64> {
        self.places.clone()
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, place: &f64) -> String {
        self.ticks.iter().find(|(own, _)| own == place).map(|(_, label)| label.clone()).unwrap_or_default()
    }
}
