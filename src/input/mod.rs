//! Reading what users write, and saying where it is wrong.

mod error;
mod names;
mod output_file;
mod rows;
mod text;
mod units;

pub use error::InputError;
pub use names::{did_you_mean, same_name};
pub use output_file::{OutputFile, write_file};
pub use rows::{Row, Table};
pub use text::read_text;
pub use units::{Bytes, Fraction};
