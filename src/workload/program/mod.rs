//! Unmodified C and C++ programs, loaded into this process and run once for each rank.

mod call_table;
mod compiler;
mod console;
mod crash;
mod elf;
mod globals;
mod image;
mod library;
mod loaded;
mod mapping;
mod resident;
mod stacks;
mod step;

pub use compiler::{Language, Toolchain, shell_word};
pub use console::Output;
pub use step::{Program, ProgramOptions, ProgramStep};
