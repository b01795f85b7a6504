//! Where each rank's lines are.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::actions::{is_title, never_finalized};
use super::arguments::{split_rank, words};
use super::at_line;
use crate::input::InputError;
use crate::network::Rank;
use crate::workload::replay::window::{MOST_TITLES, Window, excerpt, file_length};

#[derive(Debug)]
pub struct Files {
    pub ranks: u32,
    pub(super) stretches: Vec<Stretch>,
}

/// A run of lines that holds all the actions of some ranks, and none of the others'.
#[derive(Debug)]
pub(super) struct Stretch {
    pub path: Arc<Path>,
    pub bytes: Range<u64>,
    pub first_line: usize,
    pub file_is_shared: bool,
    pub ranks: Vec<Member>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Member {
    pub rank: Rank,
    pub last_line: usize,
    /// Whether `init` made double the default datatype.
    pub doubles: bool,
}

/// What a first pass learns of one rank in a file that holds them all.
#[derive(Clone, Default)]
struct Seen {
    member: Member,
    has_lines: bool,
    unfinished: bool,
    bytes: Range<u64>,
    first_line: usize,
}

impl Files {
    /// `path` is a trace of all ranks, or a list of one file for all or of one for each.
    pub fn find(path: &Path) -> Result<Self, InputError> {
        let listed = listed_files(path)?;
        match listed.first() {
            None => Self::index(path),
            Some(first) if listed.iter().all(|file| file == first) => Self::index(first),
            Some(_) => Self::one_each(listed),
        }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.stretches.iter().map(|stretch| stretch.path.to_path_buf()).dedup().collect()
    }

    fn one_each(files: Vec<PathBuf>) -> Result<Self, InputError> {
        let stretch = |(rank, path): (Rank, PathBuf)| {
            Ok(Stretch {
                bytes: 0..file_length(&path)?,
                path: path.into(),
                first_line: 1,
                file_is_shared: false,
                ranks: vec![Member { rank, last_line: usize::MAX, doubles: false }],
            })
        };
        let stretches: Vec<_> = (0..).zip(files).map(stretch).collect::<Result<_, InputError>>()?;
        Ok(Self { ranks: stretches.len() as u32, stretches })
    }

    /// Ranks whose lines do not interleave get stretches of their own, so none waits in memory.
    fn index(path: &Path) -> Result<Self, InputError> {
        let mut seen = scan(path)?;
        let (ranks, path) = (seen.len() as u32, Arc::<Path>::from(path));
        seen.sort_by_key(|rank| rank.first_line);
        let mut stretches: Vec<Stretch> = Vec::new();
        for Seen { member, bytes, first_line, .. } in seen {
            match stretches.last_mut() {
                Some(last) if bytes.start < last.bytes.end => {
                    last.bytes.end = last.bytes.end.max(bytes.end);
                    last.ranks.push(member);
                }
                _ => stretches.push(Stretch {
                    path: path.clone(),
                    bytes,
                    first_line: first_line.max(1),
                    file_is_shared: true,
                    ranks: vec![member],
                }),
            }
        }
        Ok(Self { ranks, stretches })
    }
}

fn scan(path: &Path) -> Result<Vec<Seen>, InputError> {
    let mut window = Window::whole(path)?;
    let most_ranks = window.remaining() / "0 init".len() as u64;
    let (mut seen, mut line) = (Vec::<Seen>::new(), 0);
    while window.remaining() > 0 {
        line += 1;
        let start = window.offset();
        let text = window.line()?;
        if seen.is_empty() && is_title(text) {
            continue;
        }
        let split = split_rank(text).map_err(|error| at_line(error, path, line))?;
        let Some((rank, text)) = split else { continue };
        if u64::from(rank) >= most_ranks {
            return Err(at_line(missing_ranks(format!("ranks below {rank}")), path, line));
        }
        seen.resize(seen.len().max(rank as usize + 1), Seen::default());
        let own = &mut seen[rank as usize];
        (own.member.rank, own.has_lines) = (rank, true);
        let action = words(text).next();
        match action {
            Some(b"init" | b"MPI_Init") => {
                (own.unfinished, own.member.doubles) = (true, words(text).count() > 1)
            }
            Some(b"finalize" | b"MPI_Finalize") => own.unfinished = false,
            _ => {
                if own.first_line == 0 {
                    (own.first_line, own.bytes.start) = (line, start);
                }
                (own.member.last_line, own.bytes.end) = (line, window.offset());
            }
        }
    }
    let error = match seen.iter().position(|rank| !rank.has_lines || rank.unfinished) {
        None if seen.is_empty() => missing_ranks("any rank".into()),
        None => return Ok(seen),
        Some(rank) if seen[rank].unfinished => never_finalized(rank as Rank),
        Some(rank) => missing_ranks(format!("rank {rank}")),
    };
    Err(at_line(error, path, line))
}

fn missing_ranks(which: String) -> InputError {
    let remedy = "if the trace has a file for each rank, name the file that lists them";
    InputError::new(format!("the trace has no lines for {which}"), remedy)
}

/// The files that `list` names; none if it is itself a trace.
fn listed_files(list: &Path) -> Result<Vec<PathBuf>, InputError> {
    let mut window = Window::whole(list)?;
    let (mut files, mut line) = (Vec::new(), 0);
    // A first line that names no file is a title only if a trace follows.
    let mut unless_title = Ok(());
    while window.remaining() > 0 {
        line += 1;
        let text = window.line()?.trim_ascii();
        match split_rank(text) {
            Ok(None) => continue,
            Ok(Some(_)) if files.is_empty() => return Ok(files),
            _ => {}
        }
        let Some(file) = str::from_utf8(text).ok().and_then(|name| resolve(list, Path::new(name))) else {
            let problem = format!("`{}` is neither a line of a trace nor a file", excerpt(text));
            let remedy = "name a .goal, .otf2, .meta or .et file, a SimGrid trace, or a UTF-8 list \
                of SimGrid traces with paths relative to the list";
            unless_title = unless_title.and(Err(at_line(InputError::new(problem, remedy), list, line)));
            if files.is_empty() && line <= MOST_TITLES && is_title(text) {
                continue;
            }
            break;
        };
        files.push(file);
    }
    unless_title.map(|()| files)
}

/// SimGrid writes paths as seen from where it ran, and traces are moved afterwards.
fn resolve(list: &Path, name: &Path) -> Option<PathBuf> {
    let folder = list.parent()?;
    let tail = name.parent().and_then(Path::parent).and_then(|head| name.strip_prefix(head).ok());
    let candidates = [tail.filter(|_| name.is_absolute()), Some(name), tail];
    let beside = candidates.into_iter().flatten().map(|name| folder.join(name));
    beside.chain([folder.join("..").join(name)]).find(|path| path.is_file())
}
