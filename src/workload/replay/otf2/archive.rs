//! An archive's files and definitions, and the reading of its locations in turn.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Contents;
use super::convert::{Converter, Progress, Region};
use super::spool::{Spool, SpoolWriter};
use super::stream::at_event;
use crate::input::InputError;
use crate::network::Rank;
use crate::workload::replay::form::{CommId, FIRST_USER_COMM, SELF};
use crate::workload::replay::libotf2::{Definition, Event, Library, Parameter, Reader};
use crate::workload::replay::shortfalls::Lack;
use crate::workload::replay::window::{DAMAGE_REMEDY, Window, damaged, file_length};

/// The last two records of every file.
const END_MARK: [u8; 2] = [2, 1];
const ANCHOR_MARK: &[u8] = b"OTF2\0";

/// All of an archive's files, and their length together.
pub fn files(anchor: &Path) -> Result<(Vec<PathBuf>, u64), InputError> {
    let folder = anchor.with_extension("");
    let unreadable = |error| InputError::unreadable(&folder, &error);
    let entries = folder.read_dir().map_err(unreadable)?.map_ok(|entry| entry.path());
    let mut files: Vec<_> = entries.try_collect().map_err(unreadable)?;
    files.push(anchor.with_extension("def"));
    files.sort();
    let bytes = files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    Ok((files, bytes))
}

/// What the global definitions say, in the terms that events use.
#[derive(Default)]
pub struct Definitions {
    pub ticks_per_second: u64,
    /// Only MPI's.
    pub regions: FxHashMap<u32, Region>,
    pub parameters: FxHashMap<u32, Parameter>,
    pub comms: FxHashMap<u32, CommId>,
    pub members: BTreeMap<CommId, Arc<[Rank]>>,
    /// Each location's number of events, and its process.
    locations: BTreeMap<u64, (u64, u32)>,
    ranks: Vec<u64>,
    strings: FxHashMap<u32, String>,
    /// `None` is a group of each rank alone.
    groups: FxHashMap<u32, Option<Arc<[Rank]>>>,
}

impl Definitions {
    /// Every definition comes after those that it names.
    fn learn(&mut self, definition: Definition<'_>) {
        let text = |name| self.strings.get(&name).map_or("", String::as_str);
        match definition {
            Definition::Clock { ticks_per_second, .. } => self.ticks_per_second = ticks_per_second,
            Definition::String { id, text } => _ = self.strings.insert(id, text.to_owned()),
            Definition::Region { id, name, .. } => {
                self.regions.extend(Region::named(text(name)).map(|it| (id, it)))
            }
            Definition::Parameter { id, name } => {
                self.parameters.extend(text(name).parse().map(|it| (id, it)))
            }
            Definition::Location { id, events, process, .. } => {
                _ = self.locations.insert(id, (events, process))
            }
            Definition::Ranks { locations, .. } => self.ranks = locations.to_vec(),
            Definition::Group { id, ranks } => {
                let members = ranks.iter().map(|&rank| rank.try_into().unwrap_or(Rank::MAX));
                self.groups.insert(id, Some(members.collect()));
            }
            Definition::SelfGroup { id } => _ = self.groups.insert(id, None),
            Definition::Comm { id, group, .. } => match self.groups.get(&group) {
                Some(Some(members)) => {
                    let comm = FIRST_USER_COMM + self.members.len() as CommId;
                    self.members.insert(comm, members.clone());
                    self.comms.insert(id, comm);
                }
                Some(None) => _ = self.comms.insert(id, SELF),
                None => {}
            },
            Definition::SystemNode { .. } | Definition::Process { .. } => {}
        }
    }

    fn check(&self) -> Result<(), InputError> {
        let is_sound = |members: &Arc<[Rank]>| {
            members.iter().all(|&rank| (rank as usize) < self.ranks.len()) && members.iter().all_unique()
        };
        let problem = if self.ranks.is_empty() {
            return Err(InputError::new("the trace defines no MPI ranks", "record an MPI program"));
        } else if self.ticks_per_second == 0 {
            "the trace defines no clock"
        } else if !self.ranks.iter().all_unique()
            || self.ranks.iter().any(|id| !self.locations.contains_key(id))
        {
            "the ranks are not distinct locations"
        } else if !self.groups.values().flatten().all(is_sound) {
            "a group's members are not distinct ranks"
        } else {
            return Ok(());
        };
        Err(InputError::new(problem, DAMAGE_REMEDY))
    }

    /// The locations that share a process with a rank's own.
    fn other_threads(&self) -> Vec<u64> {
        let ranks: FxHashSet<_> = self.ranks.iter().collect();
        let processes: FxHashSet<_> = ranks.iter().map(|id| self.locations[id].1).collect();
        let is_thread = |&(id, (events, process)): &(&u64, &(u64, u32))| {
            *events > 0 && !ranks.contains(id) && processes.contains(process)
        };
        self.locations.iter().filter(is_thread).map(|(&id, _)| id).collect()
    }
}

struct Archive<'a> {
    reader: Reader,
    folder: PathBuf,
    definitions: Definitions,
    reading: &'a dyn Fn(&Path),
}

pub fn convert(
    library: &'static Library,
    anchor: &Path,
    spool: &Spool,
    reading: &dyn Fn(&Path),
) -> Result<Contents, InputError> {
    let archive = Archive::open(library, anchor, reading)?;
    let (definitions, threads) = (&archive.definitions, archive.definitions.other_threads());
    let selected = definitions.ranks.iter().chain(&threads).copied();
    archive.reader.select(selected).map_err(|why| refused(anchor, why))?;
    let (mut progress, mut ranks) = (Progress::new(SpoolWriter::new(spool)), Vec::new());
    for (rank, &location) in (0..).zip(&definitions.ranks) {
        let start = progress.spool.end();
        let mut converter = Converter::new(rank, definitions, &mut progress);
        let path = archive.read(location, |position, time, event| converter.take(position, time, event))?;
        converter.finish()?;
        ranks.push((path.display().to_string().into(), start..progress.spool.end()));
    }
    for location in threads {
        archive.read(location, |_, _, event| {
            if let Event::Enter(region) = event
                && let Some(region) =
                    definitions.regions.get(&region).filter(|region| region.if_bare.is_some())
            {
                progress.shortfalls.add(&region.name, Lack::Thread);
            }
            Ok(())
        })?;
    }
    progress.spool.flush()?;
    Ok(Contents { ranks, shortfalls: progress.shortfalls, communicators: archive.definitions.members })
}

impl<'a> Archive<'a> {
    fn open(
        library: &'static Library,
        anchor: &Path,
        reading: &'a dyn Fn(&Path),
    ) -> Result<Self, InputError> {
        reading(anchor);
        check_anchor(anchor)?;
        let reader = Reader::open(library, anchor).map_err(|why| refused(anchor, why))?;
        let (path, mut definitions) = (anchor.with_extension("def"), Definitions::default());
        reading(&path);
        let read = reader.definitions(whole_length(&path)?, &mut |definition| definitions.learn(definition));
        read.map_err(|why| refused(&path, why))?;
        definitions.check().map_err(|error| error.in_file(&path))?;
        Ok(Self { reader, folder: anchor.with_extension(""), definitions, reading })
    }

    /// Hands over each event with its position and time, and gives the path of their file.
    fn read(
        &self,
        location: u64,
        mut visit: impl FnMut(u64, u64, Event) -> Result<(), InputError>,
    ) -> Result<PathBuf, InputError> {
        let [corrections, path] = ["def", "evt"].map(|kind| self.folder.join(format!("{location}.{kind}")));
        if corrections.exists() || self.folder.join(format!("{}.def", self.definitions.ranks[0])).exists() {
            (self.reading)(&corrections);
            let read = self.reader.corrections(location, whole_length(&corrections)?);
            read.map_err(|why| refused(&corrections, why))?;
        }
        (self.reading)(&path);
        let (mut last, mut visited) = (0, Ok(()));
        let read = self.reader.events(location, whole_length(&path)?, &mut |position, time, event| {
            if visited.is_ok() {
                (last, visited) = (position, visit(position, time, event));
            }
        });
        let expected = self.definitions.locations[&location].0;
        let checked = visited.and_then(|()| match read.map_err(|why| refused(&path, why))? {
            count if count == expected || expected == 0 => Ok(()),
            count => {
                let problem = format!("the file has {count} events, but the definitions say {expected}");
                Err(InputError::new(problem, DAMAGE_REMEDY))
            }
        });
        checked.map_err(|error| at_event(error, &path, last)).map(|()| path)
    }
}

fn refused(path: &Path, why: String) -> InputError {
    InputError::new(format!("this is not sound OTF2: {why}"), DAMAGE_REMEDY).in_file(path)
}

fn check_anchor(path: &Path) -> Result<(), InputError> {
    let mut window = Window::whole(path)?;
    if !window.take(2 + ANCHOR_MARK.len())?.ends_with(ANCHOR_MARK) {
        return Err(damaged(path, 2, "OTF2's mark is missing"));
    }
    // The layouts of the anchor and of the trace come first, then the library's version.
    match window.take_array()? {
        [_, 1 | 2, _, _] => Ok(()),
        [_, layout, major, minor] => {
            let problem = format!("offset 8: the trace has layout {layout}, from OTF2 {major}.{minor}");
            Err(InputError::new(problem, "record it with an OTF2 from 1.0 to 3").in_file(path))
        }
    }
}

/// The library would read on past the end of a file that is cut short. No file has more records than bytes.
fn whole_length(path: &Path) -> Result<u64, InputError> {
    let length = file_length(path)?;
    let mut tail = Window::new(path.into(), length.saturating_sub(4)..length);
    match tail.take(length.min(4) as usize)?.trim_ascii_end().ends_with(&END_MARK) {
        true => Ok(length),
        false => Err(damaged(path, length, "the file ends without its end mark")),
    }
}
