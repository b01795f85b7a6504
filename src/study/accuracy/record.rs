//! A file of the published measurements of one machine, and which of them count.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::input::{Bytes, Document, InputError, Setting, decode, did_you_mean};
use crate::study::calibrate::{Curve, Point, Route, fit_route, resolved};
use crate::sumi::Failure;

/// Up to here, a run that one host thread launched measures that thread.
const HOST_BOUND: Bytes = Bytes(16 << 20);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RecordFile {
    config: Value,
    /// Whether `config` is first to be calibrated with the ping-pongs between nodes.
    #[serde(default)]
    calibrate: bool,
    sources: BTreeMap<String, Source>,
    #[serde(default)]
    causes: Vec<Cause>,
    curves: Vec<Curve>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub credit: String,
    pub url: Option<String>,
}

/// Why some predictions are likely to be off.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cause {
    /// All, if there are none.
    #[serde(default)]
    ops: Vec<String>,
    from: Option<Bytes>,
    to: Option<Bytes>,
    why: String,
}

/// Which of the points that count are wanted.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Filter {
    /// Only the curves with this text in their title, source or note; may be given many times, for any of them
    #[arg(long, value_name = "TEXT")]
    pub only: Vec<String>,
    /// Only runs on at most this many ranks
    #[arg(long, value_name = "COUNT")]
    pub most_ranks: Option<u32>,
    /// Only sizes from this one up
    #[arg(long, value_name = "SIZE")]
    pub from: Option<Bytes>,
    /// Only sizes up to this one
    #[arg(long, value_name = "SIZE")]
    pub to: Option<Bytes>,
    /// Only one size in every so many
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..))]
    pub every: Option<u32>,
}

impl Filter {
    fn wants(&self, curve: &Curve) -> bool {
        let words = format!("{}, {}, {}", curve.title(), curve.source, curve.note);
        (self.only.is_empty() || self.only.iter().any(|text| words.contains(text)))
            && self.most_ranks.is_none_or(|most| curve.ranks <= Some(most))
    }

    fn wants_size(&self, size: Bytes) -> bool {
        let doublings = size.0.checked_ilog2().map_or(0, |log| log + 1);
        is_within(size, self.from, self.to) && doublings.is_multiple_of(self.every.unwrap_or(1))
    }
}

fn is_within(size: Bytes, from: Option<Bytes>, to: Option<Bytes>) -> bool {
    from.is_none_or(|from| size >= from) && to.is_none_or(|to| size <= to)
}

pub struct Record {
    /// The file's, without its extension.
    pub(super) name: String,
    pub(super) config: Document,
    pub(super) sources: BTreeMap<String, Source>,
    causes: Vec<Cause>,
    /// With only the points that count and are wanted.
    pub(super) curves: Vec<Curve>,
}

impl Record {
    /// `config` takes the place of the file's own.
    pub fn read(
        path: &Path,
        config: Option<&Path>,
        settings: &[Setting],
        filter: &Filter,
    ) -> Result<Self, Failure> {
        let document = Document::read(path)?;
        let file: RecordFile = decode(document.tree()).map_err(|error| document.locate(error))?;
        for (index, curve) in file.curves.iter().enumerate() {
            check(curve, &file.sources)
                .map_err(|error| document.locate(error.under(&format!("curves[{index}]"))))?;
        }
        let own = || Ok(Document::of_tree(&format!("`config` of {}", path.display()), file.config));
        let mut config = resolved(&config.map_or_else(own, Document::read)?.with(settings)?)?;
        let mut curves = file.curves;
        if file.calibrate {
            let pingpongs = curves.iter().filter(|curve| curve.route() == Some(Route::BetweenNodes));
            let fitted = fit_route(&config, Route::BetweenNodes, &pingpongs.cloned().collect::<Vec<_>>(), 1)?;
            config = config.with(&fitted)?;
        }
        curves.retain_mut(|curve| {
            let Curve { microseconds, spikes, one_host_thread, .. } = curve;
            let counts = |size: Bytes| !spikes.contains(&size) && (size > HOST_BOUND || !*one_host_thread);
            microseconds.retain(|&size, _| counts(size) && filter.wants_size(size));
            !curve.noisy && !curve.microseconds.is_empty() && filter.wants(curve)
        });
        Ok(Self {
            name: path.file_stem().unwrap_or_default().display().to_string(),
            config,
            sources: file.sources,
            causes: file.causes,
            curves,
        })
    }

    pub(super) fn cause(&self, point: &Point<'_>) -> Option<&str> {
        let explains = |cause: &&Cause| {
            (cause.ops.is_empty() || cause.ops.contains(&point.curve.op))
                && is_within(point.size, cause.from, cause.to)
        };
        self.causes.iter().find(explains).map(|cause| cause.why.as_str())
    }
}

fn check(curve: &Curve, sources: &BTreeMap<String, Source>) -> Result<(), InputError> {
    if !sources.contains_key(&curve.source) {
        let problem = format!("`{}` is not among the `sources`", curve.source);
        return Err(InputError::new(problem, did_you_mean(&curve.source, sources.keys())).at_key("source"));
    }
    match curve.microseconds.iter().find(|(_, time)| !time.is_normal() || **time < 0.0) {
        Some((size, time)) => {
            Err(InputError::new(format!("{size} takes {time}"), "give a time above 0").at_key("microseconds"))
        }
        None => Ok(()),
    }
}
