//! Files that are written whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub(crate) const DRAFT: &str = ".unfinished-";

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl WriteError {
    pub fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), cause }
    }
}

impl From<WriteError> for fuego_analysis::Error {
    fn from(error: WriteError) -> Self {
        Self::Store(Box::new(error))
    }
}

pub(crate) fn failure(path: &Path) -> impl Fn(io::Error) -> WriteError {
    |cause| WriteError::new(path, cause)
}

/// A file that does not have its name yet, and vanishes if it never gets it.
pub(crate) struct Draft {
    file: NamedTempFile,
    pub path: PathBuf,
}

impl Draft {
    pub fn new(path: PathBuf) -> Result<Self, WriteError> {
        // Unlike the default for a temporary file, this is as readable as any other that the user makes.
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let folder = path.parent().unwrap_or(Path::new(""));
        let file = tempfile::Builder::new().prefix(DRAFT).make_in(folder, create).map_err(failure(&path))?;
        // The lock tells it from the draft of a run that was killed.
        claim(file.as_file());
        Ok(Self { file, path })
    }

    pub fn holding(path: PathBuf, bytes: &[u8]) -> Result<Self, WriteError> {
        let draft = Self::new(path)?;
        draft.with(|mut file| file.write_all(bytes)).map(|()| draft)
    }

    pub fn name(self) -> Result<(), WriteError> {
        let path = self.path.clone();
        self.move_to(&path)
    }

    pub fn move_to(self, path: &Path) -> Result<(), WriteError> {
        // Some file systems report a full disk only now.
        self.file.as_file().sync_all().map_err(failure(&self.path))?;
        self.file.persist(path).map(drop).map_err(|error| failure(&self.path)(error.error))
    }

    pub fn failure(&self, cause: io::Error) -> WriteError {
        failure(&self.path)(cause)
    }

    pub fn with<T>(&self, write: impl FnOnce(File) -> io::Result<T>) -> Result<T, WriteError> {
        self.file.as_file().try_clone().and_then(write).map_err(failure(&self.path))
    }
}

/// Writes a file whole, or not at all.
pub fn save_file(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    match path.exists() && !path.is_file() {
        // A pipe or a device cannot be replaced.
        true => fs::write(path, bytes).map_err(failure(path)),
        false => Draft::holding(path.to_owned(), bytes)?.name(),
    }
}

/// The same, for a file that the user named. It replaces only one that starts alike, as two maps or two pages do.
pub fn save_over_its_like(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).map_err(failure(path))?;
    }
    if !bytes.starts_with(&start) {
        return Err(failure(path)(io::Error::other("it would replace a file of another kind; give another name")));
    }
    save_file(path, bytes)
}

/// The same, for a file that must not exist yet.
pub fn create_file(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    Draft::holding(path.to_owned(), bytes)?
        .file
        .persist_noclobber(path)
        .map(drop)
        .map_err(|error| failure(path)(error.error))
}

/// Locks a file for as long as it is open, unless another process has. Outside Unix a lock would keep readers out
/// too, so there every claim succeeds.
pub(super) fn claim(file: &File) -> bool {
    !(cfg!(unix) && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)))
}
