//! Fits a machine's parameters to what benchmarks measured on it.

mod collective;
mod curve;
mod fit;
mod logs;
mod measurement;
mod parameter;
mod pingpong;

use itertools::Itertools;
use serde_json::json;

pub(super) use curve::{Benchmark, Curve, Point, Statistic, median, predict, resolved};
pub(super) use fit::fit;
pub use measurement::Measurement;
pub(super) use parameter::Parameter;
pub use pingpong::Route;
pub(super) use pingpong::fit_route;

use crate::input::{Document, InputError, Setting, key_path};
use crate::report::{Align, Columns};
use crate::simulation::Config;
use crate::sumi::{Failure, Library};

/// A median error above this is more than the model explains on any machine that it has been checked on.
const POOR_FIT: f64 = 0.3;

pub struct Calibration {
    /// The config that was given, with the fitted values.
    pub fitted: Document,
    /// What changed, and the errors before and after.
    pub report: String,
}

/// Each route is fitted to its ping-pong, and then all else to the collectives.
pub fn calibrate(
    given: &Document,
    measurements: &[Measurement],
    threads: usize,
) -> Result<Calibration, Failure> {
    let routes =
        measurements.iter().filter_map(|measurement| measurement.route).sorted().dedup().collect_vec();
    if !routes.is_empty() && Config::load(given)?.mpi.library == Library::Nccl {
        let problem = "a ping-pong times MPI, and this machine's library is NCCL";
        let remedy = "give nccl-tests output with --collective, or start from a machine whose library is MPI";
        return Err(given.locate(InputError::new(problem, remedy).at_key("mpi.library")).into());
    }
    let mut settings = missing_parts(&resolved(given)?, &routes);
    let first = resolved(&given.clone().with(&settings)?)?;
    let curves: Vec<_> =
        measurements.iter().map(|measurement| measurement.curves_on(&first)).try_collect()?;
    let errors = |config: &Document| -> Result<Vec<Vec<f64>>, Failure> {
        let errors_of =
            |curves: &Vec<_>| Ok(predict(config, curves, threads)?.iter().map(Point::error).collect());
        curves.iter().map(errors_of).collect()
    };
    let before = errors(&first).map_err(|failure| locate(given, failure))?;

    let mut config = first.clone();
    for route in routes.iter().copied().map(Some).chain([None]) {
        let wanted = measurements.iter().zip(&curves).filter(|(measurement, _)| measurement.route == route);
        let curves = wanted.flat_map(|(_, curves)| curves).cloned().collect_vec();
        let found = match route {
            Some(route) => fit_route(&config, route, &curves, threads)?,
            None if curves.is_empty() => break,
            None => collective::fit_collectives(&config, &curves, &routes, threads)?,
        };
        config = config.with(&found)?;
        settings.extend(found);
    }
    let after = errors(&config)?;
    let report = format!(
        "{}
{}{}",
        changes(&resolved(given)?, &settings),
        table(measurements, &before, &after),
        doubts(measurements, &after)
    );
    Ok(Calibration { fitted: given.clone().with(&settings)?, report })
}

/// What a config lacks for messages to take these routes at all.
fn missing_parts(config: &Document, routes: &[Route]) -> Vec<Setting> {
    let parts = [
        (
            Route::WithinNode,
            "machine.node.fabric",
            json!({ "kind": "shared-memory", "bandwidth": "10 GB/s" }),
        ),
        (Route::BetweenSockets, "machine.node.sockets.count", json!(2)),
    ];
    let is_missing =
        |route: &Route, key| routes.last() >= Some(route) && key_path::get(config.tree(), key).is_none();
    let missing = parts.into_iter().filter(|(route, key, _)| is_missing(route, key));
    missing.map(|(_, key, value)| Setting { key: key.to_owned(), value }).collect()
}

/// A resolved config has no lines, but the one that it came from has.
fn locate(given: &Document, failure: Failure) -> Failure {
    match failure {
        Failure::Input(error) if error.file.as_deref() == Some(given.name()) => given.locate(error).into(),
        other => other,
    }
}

fn changes(config: &Document, settings: &[Setting]) -> Columns {
    let mut columns = Columns::new([("key", Align::Left), ("given", Align::Right), ("fitted", Align::Right)]);
    let last = settings.iter().rev().unique_by(|setting| &setting.key).collect_vec();
    for Setting { key, value } in last.into_iter().rev().filter(|setting| !setting.value.is_object()) {
        let given = key_path::get(config.tree(), key).map_or("-".to_owned(), curve::bare);
        columns.push([key.clone(), given, curve::bare(value)]);
    }
    columns
}

fn table(measurements: &[Measurement], before: &[Vec<f64>], after: &[Vec<f64>]) -> Columns {
    let figures =
        ["points", "median error before", "after", "worst before", "after"].map(|name| (name, Align::Right));
    let mut columns = Columns::new([("file", Align::Left)].into_iter().chain(figures));
    for (measurement, before, after) in itertools::izip!(measurements, before, after) {
        let medians = [before, after].map(|errors| median(errors.iter().copied()));
        let worst = [before, after].map(|errors| errors.iter().copied().reduce(f64::max));
        let counted = [measurement.path.display().to_string(), before.len().to_string()];
        columns.push(counted.into_iter().chain(medians.into_iter().chain(worst).map(percent)));
    }
    columns
}

fn doubts(measurements: &[Measurement], errors: &[Vec<f64>]) -> String {
    let is_poor = |errors: &[f64]| median(errors.iter().copied()).is_some_and(|error| error > POOR_FIT);
    let poor = measurements.iter().zip(errors).filter(|(_, errors)| is_poor(errors));
    let advice = "check that the config has the ranks, nodes and library of that run";
    poor.map(|(poor, _)| format!("\nwarning: the fit to {} is poor: {advice}", poor.path.display())).collect()
}

pub(super) fn percent(share: Option<f64>) -> String {
    share.map(|share| format!("{:.1}%", share * 100.0)).unwrap_or_default()
}
