//! What ranks run. Each kind of workload is just a caller of the mock MPI.

mod application;
mod label;
mod replay;
mod script;
mod skeleton;
mod step;

pub use application::{Application, Memory, Run};
pub use label::Label;
pub use replay::ReplayStep;
pub use script::{OpName, Script, ScriptStep, SizeRange};
pub use step::{Step, StepConfig};
