//! `--report`: a run, or a sweep, on one self-contained page.

mod activity;
mod diagram;
mod html;
mod run;

pub use html::Page;
pub use run::RunReport;
