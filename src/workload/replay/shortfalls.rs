//! The calls of a trace that could not be replayed as they ran.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// What was done about a call, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
pub enum Lack {
    #[strum(to_string = "not replayed, as the trace gives no size or communicator")]
    Arguments,
    #[strum(to_string = "not replayed, as the trace does not give the communicator's members")]
    Communicator,
    #[strum(to_string = "not replayed, as the trace does not say which requests")]
    Request,
    #[strum(to_string = "not replayed, as the trace does not record how the request ended")]
    Completion,
    #[strum(to_string = "not replayed, as a rank's second thread made them")]
    Thread,
    #[strum(to_string = "not replayed, as collsim has no such call")]
    Support,
    #[strum(to_string = "given no time, as the trace gives only the communicator that they made")]
    Parent,
    #[strum(to_string = "ignored, as the format has no communicators, so collectives run on all ranks")]
    Subgroups,
    #[strum(to_string = "replayed with one byte an element, as the trace lost the datatype's size")]
    TypeSize,
    #[strum(to_string = "replayed with estimated counts, as the trace gives only each rank's totals")]
    Counts,
    #[strum(to_string = "replayed with root 0, as the trace gives no root")]
    Root,
    #[strum(to_string = "taken to be from MPI_PROC_NULL, which the trace writes as it does MPI_ANY_SOURCE")]
    Source,
    #[strum(to_string = "run without their dependencies on nodes that the trace lacks")]
    Dependency,
    #[strum(to_string = "skipped with their time, as nothing was recorded meanwhile")]
    Recording,
}

/// Whether the MPI call `name` communicates in a way that no replay follows.
pub fn is_unsupported(name: &str) -> bool {
    #[rustfmt::skip]
    const STARTS: [&str; 19] = [
        "Put", "Rput", "Rget", "Accumulate", "Raccumulate", "Get_accumulate", "Fetch_and_op", "Compare_and_swap",
        "Win_fence", "Neighbor_", "Ineighbor_", "Intercomm_", "Comm_spawn", "Comm_connect", "Comm_accept",
        "File_read", "File_write", "File_iread", "File_iwrite",
    ];
    name.strip_prefix("MPI_")
        .is_some_and(|name| name == "Get" || STARTS.iter().any(|start| name.starts_with(start)))
}

/// How many calls of each name, over all ranks, lack what.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shortfalls(BTreeMap<Lack, BTreeMap<String, u64>>);

impl Shortfalls {
    pub fn add(&mut self, call: &str, lack: Lack) {
        self.add_many(call, lack, 1);
    }

    pub fn add_many(&mut self, call: &str, lack: Lack, count: u64) {
        *self.0.entry(lack).or_default().entry(call.to_owned()).or_default() += count;
    }

    pub fn notes(&self) -> Vec<String> {
        let note = |(lack, calls): (_, &BTreeMap<_, _>)| {
            format!("{lack}: {}", calls.iter().map(|(call, count)| format!("{count} {call}")).format(", "))
        };
        self.0.iter().map(note).collect()
    }
}
