//! Tables, plots and traces of a simulation.

mod chart;
mod columns;
pub mod escape;
mod explain;
mod export;
mod jobs;
mod messages;
mod page;
mod plot;
mod progress;
mod scale;
mod table;

pub use chart::{Chart, Series, XAxis, YAxis, draw};
pub use columns::{Align, Columns};
pub use explain::{Explainer, LinkLog};
pub use export::{GoalExport, Otf2Export, PerfettoExport};
pub use messages::MessageLog;
pub use page::{Page, RunReport};
pub use plot::plot;
pub use progress::Progress;
pub use table::{bandwidth, table};
