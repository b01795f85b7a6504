//! How a program reaches collsim. Each MPI call, and each C library call that collsim takes over,
//! links to a stub that jumps through a table of names and addresses. The addresses are filled in
//! when the program is loaded, so it needs no library and outlives the collsim that built it.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::library;
use crate::mpi_api::c;

/// Comes just before the table. Its number changes whenever old programs would no longer work.
const MARKER: &str = "collsim calls 1\0";
const ADDRESS_BYTES: usize = size_of::<usize>();
/// An address, then a name padded with zeros. An empty name ends the table.
const ROW_BYTES: usize = 64;

/// What differs between processors.
struct Target {
    loader: &'static str,
    /// Passes the initial stack to `collsim_launch`.
    start: &'static str,
    /// Jumps to the address at `ROW`; if there is none, reports the name that follows it.
    stub: &'static str,
}

const TARGET: Target = if cfg!(target_arch = "aarch64") {
    Target {
        loader: "/lib/ld-linux-aarch64.so.1",
        start: "mov x0, sp; bl collsim_launch",
        stub: "adrp x17, ROW; add x17, x17, :lo12:ROW; ldr x16, [x17]; cbz x16, 1f; br x16\n\
               1: add x0, x17, 8; b collsim_unsupported",
    }
} else {
    Target {
        loader: "/lib64/ld-linux-x86-64.so.2",
        start: "mov %rsp, %rdi; call collsim_launch",
        stub: "mov ROW(%rip), %r11; test %r11, %r11; jz 1f; jmp *%r11\n\
               1: lea ROW+8(%rip), %rdi; jmp collsim_unsupported",
    }
};

fn implemented() -> impl Iterator<Item = (&'static str, usize)> {
    let calls = c::exports().map(|call| (call.name, call.address));
    calls.chain(library::replacements())
}

/// Assembly for the stubs, the table, and the entry point of a program that is run on its own.
pub fn assembly(collsim_path: &[u8]) -> String {
    let names =
        implemented().map(|(name, _)| name).chain(c::unsupported_names()).chain(library::refused_names());
    let (mut stubs, mut rows) = (String::new(), String::new());
    for name in names {
        // A profiling layer defines a call itself, and reaches ours by the name with a P before it.
        if name.starts_with("MPI_") {
            let _ = writeln!(stubs, ".weak P{name}; .hidden P{name}; .type P{name}, %function\nP{name}:");
        }
        let jump = TARGET.stub.replace("ROW", &format!(".L{name}"));
        let _ = writeln!(stubs, ".weak {name}; .hidden {name}; .type {name}, %function\n{name}: {jump}");
        let _ = writeln!(rows, ".L{name}: .quad 0; .asciz \"{name}\"; .org .L{name} + {ROW_BYTES}");
    }
    let path: String = collsim_path.iter().map(|byte| format!("{byte},")).collect();
    format!(
        include_str!("runtime/calls.s"),
        loader = TARGET.loader,
        start = TARGET.start,
        marker = MARKER.trim_end_matches('\0'),
        row_bytes = ROW_BYTES,
        stubs = stubs,
        rows = rows,
        path = path,
    )
}

/// Fills in the table of a program's file. Returns `None` if it has no table.
pub fn bind(file: &mut [u8]) -> Option<()> {
    let table = memchr::memmem::find(file, MARKER.as_bytes())? + MARKER.len();
    let addresses: FxHashMap<_, _> =
        implemented().map(|(name, address)| (name.as_bytes(), address)).collect();
    for row in file[table..].as_chunks_mut::<ROW_BYTES>().0 {
        let (slot, name) = row.split_at_mut(ADDRESS_BYTES);
        let name = &name[..memchr::memchr(0, name)?];
        if name.is_empty() {
            return Some(());
        }
        slot.copy_from_slice(&addresses.get(name).unwrap_or(&0).to_ne_bytes());
    }
    None
}
