//! The baseline file: JSON with one step on each line, sorted so that a diff shows only what changed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};
use std::{fmt, iter};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::input::{Bytes, InputError, read_text, write_file};
use crate::simulation::Results;
use crate::study::Measurement;

const FORMAT: u32 = 1;
const FILE_LIMIT: Bytes = Bytes(64 << 20);

type Subjects = BTreeMap<String, Vec<Entry>>;

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    #[serde(rename = "format")]
    _format: u32,
    /// By their paths from the baseline's folder.
    pub configs: Subjects,
    #[serde(default)]
    pub skeletons: Subjects,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// One step at one size.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Entry {
    step: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<u64>,
    pub ranks: u32,
    pub repeat: u32,
    #[serde(flatten)]
    pub measured: Measurement,
}

impl Entry {
    /// Sorted; steps that share a title and a size stay in the workload's order.
    pub fn all(results: &Results) -> Vec<Self> {
        let entries = results.steps.iter().map(|step| Self {
            step: step.label.title(),
            size: step.label.size.map(|size| size.0),
            ranks: step.ranks,
            repeat: step.label.repeat,
            measured: step.into(),
        });
        entries.sorted_by(|one, other| one.identity().cmp(&other.identity())).collect()
    }

    /// What a step is known by from one run to the next. Its place in the workload is no part of it.
    pub fn identity(&self) -> (&str, Option<u64>) {
        (&self.step, self.size)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.step)?;
        self.size.map_or(Ok(()), |size| write!(f, ", {}", Bytes(size)))
    }
}

impl Baseline {
    pub fn read(path: &Path, may_be_new: bool) -> Result<Self, InputError> {
        match path.try_exists() {
            Ok(false) if may_be_new => return Ok(Self::default()),
            Ok(false) => {
                return Err(InputError::new("there is no baseline", "write it with `--update`").in_file(path));
            }
            _ => {}
        }
        let text = read_text(path, FILE_LIMIT)?;
        let damaged = |error: serde_json::Error| {
            let remedy = "restore it from version control, or remove it and run with `--update`";
            let problem = format!("the baseline is damaged: {error}");
            InputError::new(problem, remedy).in_file(path).at_line(error.line())
        };
        let Version { format } = serde_json::from_str(&text).map_err(damaged)?;
        if format != FORMAT {
            let problem = format!("the baseline has format {format}, and this collsim reads format {FORMAT}");
            return Err(InputError::new(problem, "use the version of collsim that wrote it").in_file(path));
        }
        serde_json::from_str(&text).map_err(damaged)
    }

    pub fn write(&self, path: &Path) -> Result<(), InputError> {
        let section = |title: &str, subjects: &Subjects| {
            let subjects = subjects.iter().map(|(name, entries)| {
                let lines = entries.iter().map(|entry| format!("\n      {}", json!(entry)));
                format!("\n    {}: [{}\n    ]", json!(name), lines.format(","))
            });
            format!(",\n  \"{title}\": {{{}\n  }}", subjects.format(","))
        };
        let configs = section("configs", &self.configs);
        let skeletons = (!self.skeletons.is_empty()).then(|| section("skeletons", &self.skeletons));
        write_file(
            path,
            format!("{{\n  \"format\": {FORMAT}{configs}{}\n}}\n", skeletons.unwrap_or_default()),
        )
    }
}

/// Holds off other updates until it is dropped. It is on the folder, since the file gets replaced.
pub fn lock(baseline: &Path) -> Option<File> {
    File::open(baseline.with_file_name(".")).ok().filter(|folder| folder.lock().is_ok())
}

/// The path of `config` from the folder of `baseline`, which does not depend on the working folder.
pub fn name_of(config: &Path, baseline: &Path) -> Result<String, InputError> {
    let folder = |file: &Path| fs::canonicalize(file.with_file_name("."));
    let from = folder(baseline).map_err(|error| InputError::unwritable(baseline, &error))?;
    let to = folder(config).map_err(|error| InputError::unreadable(config, &error))?;
    let shared = from.components().zip(to.components()).take_while(|(from, to)| from == to).count();
    let up = iter::repeat_n(Component::ParentDir, from.components().count() - shared);
    let path: PathBuf = up.chain(to.components().skip(shared)).collect();
    Ok(path.join(config.file_name().unwrap_or_default()).display().to_string())
}
