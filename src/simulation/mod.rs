//! From a config to its results.

mod case;
mod config;
mod host;
mod presets;
mod results;
mod run;

pub use case::Case;
pub use config::Config;
pub use host::{Seats, cores, in_parallel};
pub use presets::{About, DEFAULT_PRESET, Preset, default_document};
pub use results::{Collective, Results, StepResult};
pub use run::{Recorder, Simulation};
