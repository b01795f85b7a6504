//! A run as a trace, for other tools. The steps of a config follow one another in one trace.

mod goal;
mod otf2;
mod perfetto;

pub use goal::GoalExport;
pub use otf2::Otf2Export;
pub use perfetto::PerfettoExport;
