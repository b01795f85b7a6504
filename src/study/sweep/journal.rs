//! The points that have ended, on disk, each under a fingerprint of all that decides its results.
//!
//! Every process appends to a file of its own, a line for each point, since network file systems do not
//! keep the appends of several hosts apart. A line that a kill has cut short is ignored.

use std::collections::HashMap;
use std::fs::{self, File, Permissions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use flate2::CrcWriter;

use super::{Grid, Outcome};
use crate::input::InputError;
use crate::simulation::Simulation;

pub struct Journal {
    folder: PathBuf,
    saved: HashMap<u64, Vec<Outcome>>,
    own_file: OnceLock<io::Result<Mutex<File>>>,
}

impl Journal {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, saved: HashMap::new(), own_file: OnceLock::new() }
    }

    /// Takes in what any process has saved so far.
    pub fn load(&mut self) -> Result<(), InputError> {
        let unreadable = |error| InputError::unreadable(&self.folder, &error);
        if !self.folder.exists() {
            return Ok(());
        }
        for entry in fs::read_dir(&self.folder).map_err(unreadable)? {
            let bytes = entry.and_then(|entry| fs::read(entry.path())).map_err(unreadable)?;
            let lines = bytes.split(|&byte| byte == b'\n');
            for (fingerprint, outcomes) in lines.flat_map(serde_json::from_slice::<(u64, Vec<Outcome>)>) {
                if self.saved.get(&fingerprint).is_none_or(|known| known.iter().any(Outcome::is_error)) {
                    self.saved.insert(fingerprint, outcomes);
                }
            }
        }
        Ok(())
    }

    pub fn get(&self, fingerprint: u64) -> Option<&[Outcome]> {
        self.saved.get(&fingerprint).map(Vec::as_slice)
    }

    pub fn save(&self, fingerprint: u64, outcomes: &[Outcome]) -> Result<(), InputError> {
        let mut line = Vec::with_capacity(256);
        serde_json::to_writer(&mut line, &(fingerprint, outcomes)).expect("outcomes are plain data");
        line.push(b'\n');
        let unwritable = |error: &io::Error| InputError::unwritable(&self.folder, error);
        let file = self.own_file.get_or_init(|| self.create()).as_ref().map_err(unwritable)?;
        file.lock().expect("writing does not panic").write_all(&line).map_err(|error| unwritable(&error))
    }

    fn create(&self) -> io::Result<Mutex<File>> {
        fs::create_dir_all(&self.folder)?;
        let mut name = tempfile::Builder::new();
        name.prefix("").suffix(".jsonl").permissions(Permissions::from_mode(0o666));
        Ok(Mutex::new(name.tempfile_in(&self.folder)?.keep()?.0))
    }
}

/// Hashes the simulator itself, a point's config, and the contents of the files that it reads.
pub struct Fingerprints {
    common: DefaultHasher,
    /// `None` if no point names a file.
    files: Option<Mutex<HashMap<PathBuf, Checksum>>>,
}

impl Fingerprints {
    pub fn new(grid: &Grid) -> Self {
        let mut common = DefaultHasher::new();
        (std::env::current_exe().ok().and_then(|own| checksum(&own)), grid.base.tree()).hash(&mut common);
        grid.axes.iter().for_each(|axis| axis.key.hash(&mut common));
        Self { common, files: (!grid.document.named_files().is_empty()).then(Mutex::default) }
    }

    pub fn of(&self, grid: &Grid, point: usize, simulation: &Simulation) -> u64 {
        let mut hasher = self.common.clone();
        grid.axes.iter().for_each(|axis| axis.values[axis.place(point)].hash(&mut hasher));
        if let Some(known) = &self.files {
            let mut known = known.lock().expect("reading does not panic");
            for file in simulation.files() {
                known.entry(file).or_insert_with_key(|file| checksum(file)).hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}

/// The CRC and the length of a file that can be read.
type Checksum = Option<(u32, u32)>;

fn checksum(file: &Path) -> Checksum {
    let mut sink = CrcWriter::new(io::sink());
    io::copy(&mut io::BufReader::with_capacity(1 << 16, File::open(file).ok()?), &mut sink).ok()?;
    Some((sink.crc().sum(), sink.crc().amount()))
}
