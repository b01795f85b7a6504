//! Reading what users write, and saying where it is wrong.

mod decode;
mod document;
mod error;
mod interruption;
pub mod key_path;
mod memory;
mod names;
mod output_file;
mod rows;
mod shape;
mod text;
mod units;
mod yaml;

pub use decode::decode;
pub use document::{Document, Setting};
pub use error::InputError;
pub use interruption::uninterrupted;
pub use memory::{check_memory, memory_if_scarce};
pub use names::{did_you_mean, same_name, without_library};
pub use output_file::{OutputFile, write_file};
pub use rows::{Row, Table, column, is_quantity};
pub use shape::Shape;
pub use text::read_text;
pub use units::{Bytes, Fraction};
pub use yaml::parse_yaml;
