//! The OTF2 library of the Score-P project, loaded only when a run asks for it.

mod library;
mod reader;
mod records;
mod writer;

pub use library::Library;
pub use reader::Reader;
pub use records::{Definition, Event, Message, Parameter, Summary};
pub use writer::Writer;

/// What the library says of a call that failed.
pub type Outcome<T = ()> = Result<T, String>;
