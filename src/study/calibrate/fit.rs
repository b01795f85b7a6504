//! Least squares over a config's parameters, in which every prediction is a simulation.

use itertools::Itertools;
use rmpfit::{MPConfig, MPError, MPFitter, MPPar, MPResult};

use super::{Curve, Parameter, Point, predict};
use crate::input::{Document, Setting};
use crate::sumi::Failure;

/// Relative errors past this count by their size and not by its square, so outliers do not steer.
const OUTLIER: f64 = 0.05;
/// The error that is worth changing a parameter by a factor of e. It keeps what the data cannot
/// tell apart, such as two latencies in a row, in the proportion that the config gave.
const RELUCTANCE: f64 = 0.02;
/// Of a derivative. Well above the flow model's tolerance.
const STEP: f64 = 0.03;
/// Times its scale, that a cost may grow to.
const MOST: f64 = 1e3;
const DIGITS: usize = 4;

pub struct Fit {
    pub settings: Vec<Setting>,
    /// Of the parameters, in order.
    pub costs: Vec<f64>,
    /// The sum that was minimised.
    pub misfit: f64,
}

/// Of `parameters` to `curves`, in at most so many rounds of derivatives.
pub fn fit(
    config: &Document,
    curves: &[Curve],
    parameters: &[Parameter],
    rounds: usize,
    threads: usize,
) -> Result<Fit, Failure> {
    let bounds = |parameter: &Parameter| MPPar {
        limited_low: true,
        limit_low: parameter.least_cost() / parameter.scale,
        limited_up: true,
        limit_up: MOST,
        step: STEP,
        ..MPPar::new()
    };
    let mut problem = Problem {
        config,
        curves,
        parameters,
        threads,
        bounds: parameters.iter().map(bounds).collect(),
        options: MPConfig { ftol: 2e-3, xtol: 1e-3, max_iter: rounds + 1, ..MPConfig::new() },
        failure: None,
    };
    let start =
        |parameter: &Parameter| (parameter.guess.max(parameter.least_cost()) / parameter.scale).min(MOST);
    let mut scaled = parameters.iter().map(start).collect_vec();
    // Should the solver give up, the best values so far are as good a result as any.
    let misfit = problem.mpfit(&mut scaled).map_or(f64::INFINITY, |status| status.best_norm);
    let settings = problem.settings(&scaled, DIGITS);
    let costs = parameters.iter().zip(scaled).map(|(parameter, scaled)| scaled * parameter.scale).collect();
    problem.failure.map_or(Ok(Fit { settings, costs, misfit }), Err)
}

/// Of the config as it stands.
pub fn misfit(config: &Document, curves: &[Curve], threads: usize) -> Result<f64, Failure> {
    Ok(predict(config, curves, threads)?.iter().map(|point| deviate(point).powi(2)).sum())
}

/// Its unknowns are the parameters' costs over their scales.
struct Problem<'a> {
    config: &'a Document,
    curves: &'a [Curve],
    parameters: &'a [Parameter],
    threads: usize,
    bounds: Vec<MPPar>,
    options: MPConfig,
    failure: Option<Failure>,
}

impl Problem<'_> {
    fn settings(&self, scaled: &[f64], digits: usize) -> Vec<Setting> {
        let setting =
            |(parameter, scaled): (&Parameter, &f64)| parameter.setting(scaled * parameter.scale, digits);
        self.parameters.iter().zip(scaled).map(setting).collect()
    }

    fn deviates(&self, scaled: &[f64]) -> Result<Vec<f64>, Failure> {
        let config = self.config.clone().with(&self.settings(scaled, 9))?;
        let points = predict(&config, self.curves, self.threads)?;
        let moves = scaled
            .iter()
            .zip(self.parameters)
            .map(|(now, was)| ((now + 0.1) / (was.cost / was.scale + 0.1)).ln());
        Ok(points.iter().map(deviate).chain(moves.map(|by| by * RELUCTANCE)).collect_vec())
    }
}

/// The root of the pseudo-Huber loss of the logarithmic error.
fn deviate(point: &Point<'_>) -> f64 {
    let error = (point.predicted / point.measured).max(1e-2).ln();
    (2.0 * OUTLIER * (error.hypot(OUTLIER) - OUTLIER)).sqrt().copysign(error)
}

impl MPFitter for Problem<'_> {
    fn eval(&mut self, scaled: &[f64], deviates: &mut [f64]) -> MPResult<()> {
        self.deviates(scaled).map(|found| deviates.copy_from_slice(&found)).map_err(|failure| {
            self.failure = Some(failure);
            MPError::Eval
        })
    }

    fn number_of_points(&self) -> usize {
        self.curves.iter().map(|curve| curve.microseconds.len()).sum::<usize>() + self.parameters.len()
    }

    fn config(&self) -> &MPConfig {
        &self.options
    }

    fn parameters(&self) -> &[MPPar] {
        &self.bounds
    }
}
