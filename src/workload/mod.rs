//! What ranks run. Each kind of workload is just a caller of the mock MPI.

mod application;
mod effort;
mod jobs;
mod label;
pub(crate) mod program;
pub(crate) mod replay;
mod script;
mod skeleton;
mod step;

pub use application::{Application, Cast, Memory, Run};
pub use effort::Effort;
pub use jobs::{JobConfig, JobFigures, JobResult};
pub use label::Label;
pub use replay::ReplayStep;
pub use script::{OpName, Script, ScriptStep, SizeRange};
pub use step::{Step, StepConfig};
