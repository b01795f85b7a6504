//! Reading what users write, and saying where it is wrong.

mod error;

pub use error::InputError;
