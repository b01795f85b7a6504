//! The library trusts its input, and a damaged archive can crash it or make it spin. So it reads in
//! a child process, with time and memory in proportion to the archive.

use std::fs::File;
use std::io::{self, BufReader};
use std::os::unix::fs::FileExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::spool::no_room;
use crate::input::InputError;
use crate::workload::replay::window::DAMAGE_REMEDY;

const BASE_MEMORY: u64 = 512 << 20;
const MEMORY_PER_BYTE: u64 = 32;
const BASE_SECONDS: u64 = 2;
const BYTES_PER_SECOND: u64 = 100_000;
const FILES_PER_SECOND: u64 = 20;

/// An error crosses as its file, problem and remedy.
type Report<T> = Result<T, (Option<PathBuf>, String, String)>;

/// `work` names each file before it reads it, so that a crash can be put down to one.
pub fn run<T: Serialize + DeserializeOwned>(
    bytes: u64,
    files: usize,
    work: impl FnOnce(&dyn Fn(&Path)) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let channel = tempfile::tempfile().map_err(no_room)?;
    let memory = address_space() + BASE_MEMORY + bytes.saturating_mul(MEMORY_PER_BYTE);
    let seconds = BASE_SECONDS + bytes / BYTES_PER_SECOND + files as u64 / FILES_PER_SECOND;
    let reading = |path: &Path| {
        let problem = "the OTF2 library broke down on this file".to_owned();
        send::<T>(&channel, &Err((Some(path.to_owned()), problem, DAMAGE_REMEDY.to_owned())));
    };
    // SAFETY: the child takes no lock but the allocator's, which the C library resets in a fork, and
    // it ends without running this process's destructors. The other calls take plain values.
    unsafe {
        match libc::fork() {
            -1 => return Err(no_room(io::Error::last_os_error())),
            0 => {
                for (resource, limit) in
                    [(libc::RLIMIT_AS, memory), (libc::RLIMIT_CPU, seconds), (libc::RLIMIT_CORE, 0)]
                {
                    libc::setrlimit(resource, &libc::rlimit { rlim_cur: limit, rlim_max: limit });
                }
                libc::close(libc::STDERR_FILENO);
                if let Ok(result) = catch_unwind(AssertUnwindSafe(|| work(&reading))) {
                    send(&channel, &result.map_err(|error| (error.file, error.problem, error.remedy)));
                }
                libc::_exit(0)
            }
            child => {
                let is_interrupted = || io::Error::last_os_error().kind() == io::ErrorKind::Interrupted;
                while libc::waitpid(child, &mut 0, 0) < 0 && is_interrupted() {}
            }
        }
    }
    // A longer report may lie behind the last, so this reads one value and no further.
    let mut reports = serde_json::Deserializer::from_reader(BufReader::new(channel));
    let report = <Report<T> as serde::Deserialize>::deserialize(&mut reports)
        .map_err(|error| no_room(error.into()))?;
    report.map_err(|(file, problem, remedy)| InputError { file, ..InputError::new(problem, remedy) })
}

/// A report that cannot be written shows as one that cannot be read.
fn send<T: Serialize>(channel: &File, report: &Report<T>) {
    _ = channel.write_all_at(&serde_json::to_vec(report).unwrap_or(b"?".to_vec()), 0);
}

/// In bytes, of this process.
fn address_space() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmSize:").nth(1);
    kilobytes.and_then(|count| count.parse::<u64>().ok()).map_or(u64::MAX / 4, |count| count << 10)
}
