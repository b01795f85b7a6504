//! The folder of an export, and its definitions.

use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;
use tempfile::TempDir;

use super::timeline::Timeline;
use crate::engine::Time;
use crate::input::{InputError, uninterrupted};
use crate::sumi::{Group, Op};
use crate::workload::replay::ANCHOR;
use crate::workload::replay::libotf2::{Definition, Library, Outcome, Parameter, Writer};

/// All that an archive's folder holds.
const ENTRIES: [&str; 3] = [ANCHOR, "traces.def", "traces"];

/// The regions and communicators that events refer to.
#[derive(Default)]
pub struct Names {
    regions: FxHashMap<&'static str, u32>,
    /// By context and members, so that steps share their communicators.
    comms: FxHashMap<(u32, Vec<u64>), u32>,
}

impl Names {
    pub fn region(&mut self, name: &'static str) -> u32 {
        let next = self.regions.len() as u32;
        *self.regions.entry(name).or_insert(next)
    }

    pub fn comm(&mut self, context: u32, members: &Group) -> u32 {
        let next = self.comms.len() as u32;
        *self.comms.entry((context, members.ranks().map(u64::from).collect())).or_insert(next)
    }
}

/// An archive that is written beside its folder, and takes that folder's place when it is whole.
pub struct Draft {
    library: &'static Library,
    folder: PathBuf,
}

impl Draft {
    pub fn create(folder: &Path) -> Result<Self, InputError> {
        let library = Library::load()?;
        let whole = fs::canonicalize(folder).or_else(|_| path::absolute(folder));
        let draft = Self { library, folder: whole.map_err(|error| InputError::unwritable(folder, &error))? };
        draft.check_replaceable()?;
        draft.scratch().map_err(|error| InputError::unwritable(folder, &error))?;
        Ok(draft)
    }

    fn check_replaceable(&self) -> Result<(), InputError> {
        let entries = match self.folder.read_dir() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            entries => entries.map_err(|error| InputError::unwritable(&self.folder, &error))?,
        };
        let has_archive = self.folder.join(ANCHOR).exists();
        if entries
            .flatten()
            .all(|entry| has_archive && ENTRIES.iter().any(|&known| entry.file_name() == known))
        {
            return Ok(());
        }
        let problem = "this folder holds other files, which the trace would replace";
        Err(InputError::new(problem, "name a new folder, or one that holds only an earlier trace")
            .in_file(&self.folder))
    }

    fn scratch(&self) -> io::Result<TempDir> {
        TempDir::with_prefix_in(".collsim-", self.folder.parent().unwrap_or(&self.folder))
    }

    pub fn commit(self, names: &Names, ranks: &[Timeline]) -> Result<(), InputError> {
        self.check_replaceable()?;
        let replace = || {
            let scratch = self.scratch()?;
            let [new, old] = ["new", "old"].map(|name| scratch.path().join(name));
            write(self.library, &new, names, ranks).map_err(io::Error::other)?;
            if self.folder.exists() {
                fs::rename(&self.folder, old)?;
            }
            fs::rename(new, &self.folder)
        };
        uninterrupted(replace).map_err(|error| InputError::unwritable(&self.folder, &error))
    }
}

fn write(library: &'static Library, folder: &Path, names: &Names, ranks: &[Timeline]) -> Outcome {
    let writer = Writer::create(library, folder, ranks.len() as u32)?;
    for (location, timeline) in (0..).zip(ranks) {
        writer.location(location, timeline.events.iter().copied())?;
    }
    let length = ranks.iter().map(|timeline| timeline.clock.0).max().unwrap_or(0);
    writer.define(Definition::Clock { ticks_per_second: Time::secs(1).0, length })?;
    let mut strings = 0..;
    let mut string = |text: &str| {
        let id = strings.next().unwrap_or_default();
        writer.define(Definition::String { id, text }).map(|()| id)
    };
    let [unnamed, machine, node_class, thread] =
        [string("")?, string("machine")?, string("node")?, string("Master thread")?];
    writer.define(Definition::SystemNode { id: 0, name: machine, class: machine, parent: None })?;
    let nodes: Vec<u32> = ranks.iter().map(|timeline| timeline.node).sorted_unstable().dedup().collect();
    for (id, node) in (1..).zip(&nodes) {
        let name = string(&format!("node {node}"))?;
        writer.define(Definition::SystemNode { id, name, class: node_class, parent: Some(0) })?;
    }
    for (id, timeline) in (0..).zip(ranks) {
        let node = 1 + nodes.partition_point(|&node| node < timeline.node) as u32;
        writer.define(Definition::Process { id, name: string(&format!("MPI Rank {id}"))?, node })?;
        let events = timeline.events.len() as u64;
        writer.define(Definition::Location { id: id.into(), name: thread, events, process: id })?;
    }
    for (name, &id) in names.regions.iter().sorted_by_key(|&(_, id)| id) {
        writer.define(Definition::Region { id, name: string(name)?, role: role(name) })?;
    }
    for parameter in Parameter::iter() {
        writer.define(Definition::Parameter { id: parameter as u32, name: string(parameter.into())? })?;
    }
    let everyone: Vec<u64> = (0..ranks.len() as u64).collect();
    writer.define(Definition::Ranks { id: 0, locations: &everyone })?;
    for ((context, members), &id) in names.comms.iter().sorted_by_key(|&(_, id)| id) {
        let name = if *context == 0 && *members == everyone { string("MPI_COMM_WORLD")? } else { unnamed };
        writer.define(Definition::Group { id: id + 1, ranks: members })?;
        writer.define(Definition::Comm { id, name, group: id + 1 })?;
    }
    writer.close()
}

/// OTF2's code for what a region does, which Scalasca's analyses go by.
fn role(name: &str) -> u8 {
    const FUNCTION: u8 = 1;
    const BARRIER: u8 = 15;
    const ONE_TO_ALL: u8 = 23;
    const ALL_TO_ONE: u8 = 24;
    const ALL_TO_ALL: u8 = 25;
    const OTHER_COLLECTIVE: u8 = 26;
    const POINT_TO_POINT: u8 = 28;
    match Op::of_mpi_name(name).map(|(op, _)| op) {
        Some(Op::Barrier) => BARRIER,
        Some(Op::Bcast | Op::Scatter | Op::Scatterv) => ONE_TO_ALL,
        Some(Op::Reduce | Op::Gather | Op::Gatherv) => ALL_TO_ONE,
        Some(Op::Scan | Op::Exscan) => OTHER_COLLECTIVE,
        Some(_) => ALL_TO_ALL,
        None if ["send", "recv"].iter().any(|verb| name.to_lowercase().contains(verb)) => POINT_TO_POINT,
        None => FUNCTION,
    }
}
