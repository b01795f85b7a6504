//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::InputError;

/// A buffered file that replaces its target only on [`OutputFile::commit`].
///
/// A target that cannot be replaced, such as a pipe or `/dev/stdout`, is written directly.
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The draft and the real file that it will replace.
    draft: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self, InputError> {
        Self::open(path).map_err(|error| InputError::unwritable(path, &error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let (file, draft) = if existing.as_ref().is_some_and(|old| !old.is_file()) {
            (File::options().write(true).open(path)?, None)
        } else {
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let mode = existing.map_or(0o666, |old| old.permissions().mode());
            let (file, draft) = tempfile::Builder::new()
                .prefix(".collsim-")
                .permissions(fs::Permissions::from_mode(mode))
                .tempfile_in(target.parent().unwrap_or(&target))?
                .into_parts();
            (file, Some((draft, target)))
        };
        Ok(Self {
            path: path.to_owned(),
            writer: BufWriter::with_capacity(1 << 16, file),
            draft,
        })
    }

    /// The error to report when a write to this file fails.
    pub fn failure(&self, error: &io::Error) -> InputError {
        InputError::unwritable(&self.path, error)
    }

    pub fn commit(mut self) -> Result<(), InputError> {
        self.replace_target().map_err(|error| self.failure(&error))
    }

    fn replace_target(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        match self.draft.take() {
            Some((draft, target)) => Ok(draft.persist(target)?),
            None => Ok(()),
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Replaces the file at `path` with `contents`, atomically.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), InputError> {
    let mut file = OutputFile::create(path)?;
    (file.write_all(contents.as_ref())).map_err(|error| file.failure(&error))?;
    file.commit()
}
