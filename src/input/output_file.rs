//! Files that appear whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::{InputError, uninterrupted};

/// A buffered file that replaces its target only on [`OutputFile::commit`].
///
/// Until then it has no name, so even a killed process leaves nothing behind. A target that cannot
/// be replaced, such as a pipe or `/dev/stdout`, is written directly.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The file to replace, with links followed.
    target: Option<PathBuf>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self, InputError> {
        Self::open(path).map_err(|error| InputError::unwritable(path, &error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let is_special = fs::metadata(path).is_ok_and(|old| !old.is_file());
        let (file, target) = if is_special || path.starts_with("/dev/fd") || path == Path::new("/dev/stdout")
        {
            (File::options().append(true).open(path)?, None)
        } else {
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            (tempfile::tempfile_in(folder_of(&target))?, Some(target))
        };
        Ok(Self { path: path.to_owned(), writer: BufWriter::with_capacity(1 << 16, file), target })
    }

    /// The error to report when a write to this file fails.
    pub fn failure(&self, error: &io::Error) -> InputError {
        InputError::unwritable(&self.path, error)
    }

    pub fn commit(mut self) -> Result<(), InputError> {
        self.replace_target().map_err(|error| self.failure(&error))
    }

    /// Writes the rest of the file, and commits it.
    pub fn commit_with(mut self, rest: impl AsRef<[u8]>) -> Result<(), InputError> {
        self.write_all(rest.as_ref()).map_err(|error| self.failure(&error))?;
        self.commit()
    }

    fn replace_target(&mut self) -> io::Result<()> {
        self.flush()?;
        let Some(target) = &self.target else {
            return Ok(());
        };
        uninterrupted(|| {
            let mut draft = tempfile::Builder::new()
                .prefix(".collsim-")
                .permissions(Permissions::from_mode(0o666))
                .tempfile_in(folder_of(target))?;
            if let Ok(old) = fs::metadata(target) {
                draft.as_file().set_permissions(old.permissions())?;
            }
            self.writer.rewind()?;
            io::copy(self.writer.get_mut(), draft.as_file_mut())?;
            draft.persist(target)?;
            Ok(())
        })
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_unread(self.writer.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_unread(self.writer.flush(), ())
    }
}

/// It is no error if the reader of a pipe has seen enough.
fn unless_unread<T>(result: io::Result<T>, done: T) -> io::Result<T> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(done) } else { Err(error) })
}

/// Replaces the file at `path` with `contents`, atomically.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), InputError> {
    OutputFile::create(path)?.commit_with(contents)
}
