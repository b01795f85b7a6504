//! DUMPI traces: a `.meta` file, and for each rank a binary file of MPI calls with their arguments.

mod calls;
mod collectives;
mod handles;
mod layouts;
mod records;

use std::path::{Path, PathBuf};

use self::calls::RankStream;
use self::records::Records;
use super::form::{Program, Programs};
use super::window::{excerpt, file_length};
use crate::input::{Bytes, InputError, read_text};

const META_LIMIT: Bytes = Bytes(1 << 20);

pub struct Files {
    ranks: Vec<PathBuf>,
    /// The major version of DUMPI that every rank's file must be from.
    version: Option<u8>,
}

impl Files {
    pub fn find(meta: &Path) -> Result<Self, InputError> {
        let text = read_text(meta, META_LIMIT)?;
        let error = |problem: String, line: usize| {
            InputError::new(problem, "use the .meta file that DUMPI wrote").in_file(meta).at_line(line)
        };
        let field = |key: &str| {
            let mut pairs =
                text.lines().zip(1..).filter_map(|(text, line)| Some((text.split_once('=')?, line)));
            let found = pairs.find(|((name, _), _)| name.trim() == key);
            let missing = || error(format!("the file ends with no `{key}=`"), text.lines().count().max(1));
            found.map(|((_, value), line)| (value.trim(), line)).ok_or_else(missing)
        };
        let ((count, line), (prefix, _)) = (field("numprocs")?, field("fileprefix")?);
        let count = (count.parse::<u32>().ok().filter(|&count| count > 0)).ok_or_else(|| {
            error(format!("`{}` is not a number of ranks", excerpt(count.as_bytes())), line)
        })?;
        // The prefix is a path as seen from where the program ran, and traces are moved afterwards.
        let prefix = prefix.rsplit('/').next().unwrap_or_default();
        let file = |rank| {
            let path = meta.with_file_name(format!("{prefix}-{rank:04}.bin"));
            file_length(&path).map(|_| path)
        };
        let version = field("version").ok().and_then(|(version, _)| version.parse().ok());
        Ok(Self { ranks: (0..count).map(file).collect::<Result<_, _>>()?, version })
    }

    pub fn ranks(&self) -> u32 {
        self.ranks.len() as u32
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.ranks.clone()
    }

    pub fn programs(&self) -> Result<Programs, InputError> {
        let mut programs = Programs::default();
        for (rank, path) in (0..).zip(&self.ranks) {
            let (records, type_sizes) = Records::open(path, self.version, &mut programs.shortfalls)?;
            programs.ranks.push(Program::Sequence(Box::new(RankStream::new(rank, records, type_sizes))));
        }
        Ok(programs)
    }
}
