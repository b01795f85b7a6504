//! The headers that programs include. What Rust already knows of `mpi.h` is written from its tables.

use itertools::{Itertools, iproduct};
use strum::IntoEnumIterator;

use super::datatype::BASICS;
use super::error::Class;
use super::operators::BuiltIn;
use super::{constants, exports};

pub const COLLSIM_HEADER: &str = include_str!("include/collsim.h");

/// The handles that convert to and from Fortran's: their names in those calls, and their types.
const CONVERTIBLE: [(&str, &str); 7] = [
    ("Comm", "Comm"),
    ("Group", "Group"),
    ("Info", "Info"),
    ("Message", "Message"),
    ("Op", "Op"),
    ("Request", "Request"),
    ("Type", "Datatype"),
];

/// The calls that link, but stop the run if they are made.
pub fn unsupported_names() -> impl Iterator<Item = &'static str> {
    include_str!("include/unsupported.txt").split_whitespace()
}

pub fn mpi_header() -> String {
    let integers = constants::ALL.iter().map(|(name, value)| format!("#define MPI_{name} ({value})"));
    let classes = Class::iter().map(|class| format!("#define {} {}", <&str>::from(class), class as i32));
    let operators =
        BuiltIn::iter().map(|op| format!("#define {} ((MPI_Op){:#x})", <&str>::from(op), op as usize));
    let datatypes = BASICS.iter().map(|it| format!("#define {} ((MPI_Datatype){:#x})", it.name, it.handle));
    let declare = |name, parameters: &str| format!("int {name}({parameters});\nint P{name}({parameters});");
    let mut calls = exports().filter_map(|export| {
        let parameters = export.parameters?().join(", ");
        Some(declare(export.name, if parameters.is_empty() { "void" } else { &parameters }))
    });
    let mut conversions = iproduct!(["MPI", "PMPI"], CONVERTIBLE).map(|(prefix, (kind, handle))| {
        format!(
            "#define {prefix}_{kind}_c2f(handle) ((MPI_Fint)(intptr_t)(handle))\n\
             #define {prefix}_{kind}_f2c(number) ((MPI_{handle})(intptr_t)(number))"
        )
    });
    include_str!("include/mpi.h")
        .replace("/* @conversions */", &conversions.join("\n"))
        .replace("/* @constants */", &integers.chain(classes).chain(operators).chain(datatypes).join("\n"))
        .replace("/* @calls */", &calls.join("\n"))
        .replace(
            "/* @unsupported */",
            &unsupported_names().map(|name| declare(name, "COLLSIM_ANY")).join("\n"),
        )
}
