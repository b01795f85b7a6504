//! A `replay:` step as it is written, and the format of the file that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::window::Window;
use super::{Replay, Trace, chakra, dumpi, goal, otf2, simgrid};
use crate::input::InputError;
use crate::workload::{Label, Step};

const DEFAULT_FLOPS_PER_SECOND: f64 = 1e9;

/// A recorded trace. It brings its own number of ranks.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplayStep {
    /// A GOAL schedule, a SimGrid trace or its list file, an OTF2 anchor or its folder, a DUMPI `.meta` file, or
    /// any one rank's Chakra `.et` file.
    replay: PathBuf,
    /// What results call this step; the file's name by default.
    name: Option<String>,
    /// Multiplies the time between calls; 0 leaves communication alone. 1 by default.
    compute_scale: Option<f64>,
    /// SimGrid only: how fast a rank computes. 1e9 by default.
    flops_per_second: Option<f64>,
    /// Chakra only: the members of each `pg_name`. By default, `comm_group.json` beside the trace.
    groups: Option<GroupsFile>,
    /// Chakra only: the ranks along each axis that `involved_dim` counts, fastest first.
    dims: Option<Vec<u32>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GroupsFile {
    file: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    SimGrid,
    Goal,
    Chakra,
    Dumpi,
    Otf2,
}

impl ReplayStep {
    pub fn open(self) -> Result<Step, InputError> {
        let anchor = self.replay.join(otf2::ANCHOR);
        let path = if anchor.exists() { &anchor } else { &self.replay };
        let format = Format::of(path).map_err(|error| error.at_key("replay"))?;
        self.check(format)?;
        let trace = match format {
            Format::SimGrid => simgrid::Files::find(path).map(|files| Trace::SimGrid {
                files,
                flops_per_second: self.flops_per_second.unwrap_or(DEFAULT_FLOPS_PER_SECOND),
            }),
            Format::Goal => goal::ranks(path).map(|ranks| Trace::Goal { path: path.into(), ranks }),
            Format::Dumpi => dumpi::Files::find(path).map(Trace::Dumpi),
            Format::Otf2 => otf2::Converted::new(path).map(Trace::Otf2),
            Format::Chakra => {
                let (groups, dims) = (self.groups.map(|groups| groups.file), self.dims.unwrap_or_default());
                chakra::Files::find(path, groups, dims).map(Trace::Chakra)
            }
        };
        let name = self.name.or_else(|| Some(self.replay.file_name()?.display().to_string()));
        let replay = Replay { trace: trace?, compute_scale: self.compute_scale.unwrap_or(1.0) };
        Ok(Step::Application(Label::new("replay", name), Arc::new(replay)))
    }

    fn check(&self, format: Format) -> Result<(), InputError> {
        let particular = [
            ("flops_per_second", self.flops_per_second.is_some(), Format::SimGrid),
            ("groups", self.groups.is_some(), Format::Chakra),
            ("dims", self.dims.is_some(), Format::Chakra),
        ];
        if let Some((key, _, owner)) = particular.iter().find(|&&(_, given, owner)| given && owner != format)
        {
            return Err(
                InputError::new(format!("this is for {owner:?} traces only"), "remove it").at_key(*key)
            );
        }
        if self.compute_scale.is_some_and(|scale| !(0.0..f64::INFINITY).contains(&scale)) {
            let error = InputError::new("a scale cannot be negative", "write 0.5 for ranks twice as fast");
            return Err(error.at_key("compute_scale"));
        }
        if self.flops_per_second.is_some_and(|speed| speed <= 0.0) {
            let error = InputError::new("a speed must be above zero", "write 1e9 for SimGrid's `1Gf`");
            return Err(error.at_key("flops_per_second"));
        }
        Ok(())
    }
}

impl Format {
    /// Text traces have no settled extension, so their first word tells them apart.
    fn of(path: &Path) -> Result<Self, InputError> {
        let mut window = Window::whole(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(match name.trim_end_matches(".gz").rsplit('.').next() {
            Some("et") => Self::Chakra,
            Some("meta") => Self::Dumpi,
            Some("otf2") => Self::Otf2,
            Some("goal") => Self::Goal,
            _ if goal::begins(window.lines()?) => Self::Goal,
            _ => Self::SimGrid,
        })
    }
}
