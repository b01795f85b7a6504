//! MLCommons Chakra execution traces: a graph of compute and communication nodes for each rank.

mod groups;
mod nodes;
mod proto;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::groups::Groups;
use self::nodes::RankReader;
use super::form::{Program, Programs};
use super::shortfalls::Shortfalls;
use crate::input::InputError;
use crate::network::Rank;

/// Where ASTRA-sim's examples keep the members of each `pg_name`.
const GROUPS_FILE: &str = "comm_group.json";

pub struct Files {
    ranks: Vec<PathBuf>,
    groups: Option<PathBuf>,
    dims: Vec<u32>,
}

impl Files {
    /// `path` is any one rank's file.
    pub fn find(path: &Path, groups: Option<PathBuf>, dims: Vec<u32>) -> Result<Self, InputError> {
        let beside = || Some(path.with_file_name(GROUPS_FILE)).filter(|file| file.exists());
        Ok(Self { ranks: rank_files(path)?, groups: groups.or_else(beside), dims })
    }

    pub fn ranks(&self) -> u32 {
        self.ranks.len() as u32
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.ranks.iter().chain(&self.groups).cloned().collect()
    }

    pub fn programs(&self) -> Result<Programs, InputError> {
        let mut groups = Groups::new(self.ranks(), &self.dims);
        self.groups.iter().try_for_each(|path| groups.read_file(path))?;
        let (mut ranks, mut shortfalls) = (Vec::new(), Shortfalls::default());
        for (rank, path) in (0..).zip(&self.ranks) {
            let reader = RankReader { path, rank, groups: &mut groups, shortfalls: &mut shortfalls };
            ranks.push(Program::Graph(reader.read()?));
        }
        Ok(Programs { ranks, communicators: groups.members, shortfalls, names_all_sources: true })
    }
}

/// The files of all ranks, in order, given one of them.
fn rank_files(path: &Path) -> Result<Vec<PathBuf>, InputError> {
    let remedy = "keep the files NAME.0.et, NAME.1.et, ... of all ranks in one folder";
    let error = |problem: String| InputError::new(problem, remedy).in_file(path);
    let (prefix, _, suffix) =
        split_name(path).ok_or_else(|| error("the file's name holds no rank".into()))?;
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let mut files = BTreeMap::new();
    for entry in folder.read_dir().map_err(|error| InputError::unreadable(folder, &error))? {
        let file = entry.map_err(|error| InputError::unreadable(folder, &error))?.path();
        match split_name(&file) {
            Some((start, rank, end)) if (start, end) == (prefix, suffix) => files.insert(rank, file),
            _ => continue,
        };
    }
    match (0..).zip(files.keys()).find(|&(expected, &rank)| expected != rank) {
        Some((missing, _)) => Err(error(format!("rank {missing} has no file"))),
        None => Ok(files.into_values().collect()),
    }
}

/// The parts of `NAME.RANK.et`, with or without `.gz`.
fn split_name(path: &Path) -> Option<(&str, Rank, &str)> {
    let name = path.file_name()?.to_str()?;
    let (stem, suffix) = name.split_at(name.rfind(".et")?);
    let prefix = stem.trim_end_matches(|character: char| character.is_ascii_digit());
    Some((prefix, stem[prefix.len()..].parse().ok()?, suffix))
}
