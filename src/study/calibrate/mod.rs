//! Fits a machine's parameters to what benchmarks measured on it.

mod curve;
mod fit;
mod parameter;

pub(super) use curve::{Benchmark, Curve, Point, Statistic, median, predict, resolved};
pub(super) use fit::fit;
pub(super) use parameter::Parameter;
