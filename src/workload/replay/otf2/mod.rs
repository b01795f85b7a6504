//! OTF2 archives, as Score-P and `--otf2` write them.
//!
//! The library holds a descriptor and a megabyte for each open location, and an `MPI_Irecv` shows its
//! peer only when it completes. So ranks are converted one by one into a spool, which replays stream.

mod archive;
mod convert;
mod isolation;
mod sizes;
mod spool;
mod stream;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::sizes::{WIDEST_ELEMENT, totals};
use self::spool::Spool;
use self::stream::RankStream;
use super::form::{CommId, Program, Programs};
use super::libotf2::Library;
use super::shortfalls::Shortfalls;
use crate::input::InputError;
use crate::network::Rank;

pub const ANCHOR: &str = "traces.otf2";

/// What the conversion of an archive leaves, besides its spool.
#[derive(Default, Serialize, Deserialize)]
struct Contents {
    /// Each rank's file of events, and its part of the spool.
    ranks: Vec<(PathBuf, Range<u64>)>,
    communicators: BTreeMap<CommId, Arc<[Rank]>>,
    shortfalls: Shortfalls,
}

pub struct Converted {
    contents: Contents,
    spool: Spool,
    files: Vec<PathBuf>,
}

impl Converted {
    pub fn new(anchor: &Path) -> Result<Self, InputError> {
        let (library, spool) = (Library::load()?, Spool::create()?);
        let (files, bytes) = archive::files(anchor)?;
        let convert = |reading: &dyn Fn(&Path)| archive::convert(library, anchor, &spool, reading);
        let contents = isolation::run(bytes, files.len(), convert)?;
        Ok(Self { contents, spool, files })
    }

    pub fn ranks(&self) -> u32 {
        self.contents.ranks.len() as u32
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.clone()
    }

    pub fn programs(&self) -> Programs {
        let Contents { ranks, communicators, shortfalls } = &self.contents;
        let program = |(path, part): &(PathBuf, Range<u64>)| {
            Program::Sequence(Box::new(RankStream::new(self.spool.clone(), path, part.clone())))
        };
        Programs {
            ranks: ranks.iter().map(program).collect(),
            communicators: communicators.clone(),
            shortfalls: shortfalls.clone(),
            names_all_sources: true,
        }
    }
}
