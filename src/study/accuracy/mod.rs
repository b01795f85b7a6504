//! How close predictions come to published measurements.

mod page;
mod record;
mod sheets;

use std::path::Path;

use itertools::Itertools;

pub use record::{Filter, Record};

use super::calibrate::{Benchmark, Parameter, Point, Route, fit, fit_route, predict};
use crate::input::{InputError, Setting};
use crate::sumi::Failure;

const FIT_ROUNDS: usize = 12;

impl Record {
    /// Fits the values at `keys` to the curves that are not held out, keeps them and returns them.
    pub fn fit(&mut self, keys: &[String], threads: usize) -> Result<Vec<Setting>, Failure> {
        let parameters: Vec<_> = keys.iter().map(|key| Parameter::at(&self.config, key)).try_collect()?;
        let curves = self.curves.iter().filter(|curve| !curve.held_out).cloned().collect_vec();
        let settings = fit(&self.config, &curves, &parameters, FIT_ROUNDS, threads)?.settings;
        self.config = self.config.clone().with(&settings)?;
        Ok(settings)
    }
}

/// A machine's points, predicted.
struct Score<'a> {
    record: &'a Record,
    points: Vec<Point<'a>>,
    /// The errors of each ping-pong, after a calibration with it alone.
    calibrated: Vec<(Route, Vec<f64>)>,
}

impl Score<'_> {
    fn is_nccl(&self) -> bool {
        self.record.curves.iter().all(|curve| curve.benchmark == Benchmark::NcclTests)
    }
}

pub struct Accuracy<'a> {
    scores: Vec<Score<'a>>,
}

impl<'a> Accuracy<'a> {
    pub fn new(records: &'a [Record], threads: usize) -> Result<Self, Failure> {
        let score = |record: &'a Record| {
            predict(&record.config, &record.curves, threads).map(|points| Score {
                record,
                points,
                calibrated: Vec::new(),
            })
        };
        let scores: Vec<_> =
            records.iter().filter(|record| !record.curves.is_empty()).map(score).try_collect()?;
        if scores.is_empty() {
            return Err(InputError::new("no measurement is left to compare", "widen the filters").into());
        }
        Ok(Self { scores })
    }

    /// Adds what `calibrate` makes of each ping-pong.
    pub fn calibrate_pingpongs(&mut self, threads: usize) -> Result<(), Failure> {
        for Score { record: Record { config, curves, .. }, calibrated, .. } in &mut self.scores {
            for (route, curve) in curves.iter().filter_map(|curve| Some((curve.route()?, curve))) {
                let curves = [route.place(config, curve.clone())];
                let fitted = config.clone().with(&fit_route(config, route, &curves, threads)?)?;
                calibrated.push((route, predict(&fitted, &curves, 1)?.iter().map(Point::error).collect()));
            }
        }
        Ok(())
    }

    /// The errors as tables for the terminal; with `each_curve`, at every point too.
    pub fn text(&self, each_curve: bool) -> String {
        let curves = each_curve.then(|| sheets::curves(&self.scores));
        curves.into_iter().chain(sheets::all(&self.scores).iter().map(sheets::Sheet::text)).join("\n")
    }

    /// Rewrites the computed part of a Markdown page, and the plots in the folder of the same name.
    pub fn write_page(&self, path: &Path) -> Result<(), InputError> {
        page::write(path, &self.scores)
    }
}
