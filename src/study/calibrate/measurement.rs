//! A benchmark's log, checked to be of the kind that it was given as, and to be enough for a fit.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Benchmark, Curve, Route, logs};
use crate::input::{Bytes, Document, InputError};
use crate::simulation::Config;

const FEWEST_SIZES: usize = 6;
/// A ping-pong has to show latency, below the first of these, and bandwidth, from the second.
const SPAN: [Bytes; 2] = [Bytes(1 << 10), Bytes(64 << 10)];
/// A fit simulates every size hundreds of times.
const MOST_POINTS: usize = 5_000;
/// An NVLink domain with more GPUs spans hosts, so a log's host names do not tell its nodes apart.
const LARGEST_HOST: u32 = 16;

pub struct Measurement {
    pub(super) path: PathBuf,
    /// That of a ping-pong; `None` for collectives.
    pub(super) route: Option<Route>,
    curves: Vec<Curve>,
}

impl Measurement {
    /// Output of `osu_latency` or of IMB's PingPong.
    pub fn pingpong(path: &Path, route: Route) -> Result<Self, InputError> {
        let is_wanted =
            |curve: &Curve| curve.benchmark != Benchmark::NcclTests && ["pingpong", ""].contains(&&*curve.op);
        let remedy = "give the output of `osu_latency` or IMB's PingPong here, and that of a collective to `--collective`";
        let measurement = Self::read(path, Some(route), is_wanted, ("a ping-pong", remedy))?;
        let sizes = measurement.curves.iter().flat_map(|curve| curve.microseconds.keys());
        match sizes.minmax().into_option() {
            Some((&least, &most)) if least > SPAN[0] || most < SPAN[1] => {
                let problem =
                    format!("too few sizes: {least} to {most} cannot show both latency and bandwidth");
                let remedy = format!("measure from {} or less to {} or more", SPAN[0], SPAN[1]);
                Err(InputError::new(problem, remedy).in_file(path))
            }
            _ => Ok(measurement),
        }
    }

    /// Output of an OSU collective, of IMB or of nccl-tests. `op` is for a log that does not name its own.
    pub fn collective(path: &Path, op: Option<&str>) -> Result<Self, InputError> {
        let remedy = "give the output of a blocking collective here, and a ping-pong to `--between-nodes` or `--within-node`";
        let mut measurement =
            Self::read(path, None, |curve| curve.op != "pingpong", ("a collective", remedy))?;
        for curve in measurement.curves.iter_mut().filter(|curve| curve.op.is_empty()) {
            let unnamed = InputError::new(
                "the file does not say which collective it timed",
                "name it, as in `--op allgather`",
            );
            curve.op = op.ok_or_else(|| unnamed.in_file(path))?.to_owned();
        }
        Ok(measurement)
    }

    fn read(
        path: &Path,
        route: Option<Route>,
        is_wanted: impl Fn(&Curve) -> bool,
        (kind, remedy): (&str, &str),
    ) -> Result<Self, InputError> {
        let refuse = |problem: String, remedy: &str| Err(InputError::new(problem, remedy).in_file(path));
        let sections = logs::read(path)?;
        let titles = sections.iter().map(|section| &section.title).unique().take(3).join("`, `");
        let curves = sections.into_iter().filter_map(|section| section.curve).filter(is_wanted).collect_vec();
        let sizes = || curves.iter().flat_map(|curve| curve.microseconds.keys());
        let (distinct, points) = (sizes().unique().count(), sizes().count());
        if curves.is_empty() {
            refuse(format!("this is output of another kind, `{titles}`, and not of {kind}"), remedy)
        } else if distinct < FEWEST_SIZES {
            let problem = format!("too few sizes: there are {distinct}, and a fit needs {FEWEST_SIZES}");
            refuse(problem, "run the benchmark over a range of sizes, from a few bytes to several MiB")
        } else if points > MOST_POINTS {
            refuse(
                format!("there are {points} times, and a fit takes at most {MOST_POINTS}"),
                "let sizes double",
            )
        } else {
            Ok(Self { path: path.to_owned(), route, curves })
        }
    }

    /// As runs on the machine of `config`.
    pub(super) fn curves_on(&self, config: &Document) -> Result<Vec<Curve>, InputError> {
        let curves = self.curves.iter().filter(|curve| !curve.microseconds.is_empty()).cloned();
        if let Some(route) = self.route {
            return Ok(curves.map(|curve| route.place(config, curve)).collect());
        }
        let loaded = Config::load(config)?;
        let place = |mut curve: Curve| {
            let machine =
                loaded.machine(curve.ranks.or(loaded.ranks)).map_err(|error| match curve.ranks {
                    Some(_) if error.key == "ranks" => error.at_key("").in_file(&self.path),
                    _ => config.locate(error),
                })?;
            curve.ranks = Some(machine.ranks());
            curve.ranks_per_node.take_if(|_| machine.slots_per_node() > LARGEST_HOST);
            Ok(curve)
        };
        curves.map(place).collect()
    }
}
