//! The one folder that the workbench can read and write. No path or link leads out of it.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use cap_std::fs::Dir;
use cap_tempfile::TempFile;
use fuego_scenario::Disk;
use fuego_scenario::encoding::{MOST_SAVED, read_bytes};

use crate::{Refusal, Reply};

/// Where the workbench keeps what is not a file of the user's own: unsaved work, and pictures to trace.
const OWN: &str = ".fuego";

#[derive(Debug)]
pub(crate) struct Folder {
    dir: Dir,
    pub path: PathBuf,
    /// Held from checking a file to replacing it.
    writing: Mutex<()>,
}

/// It changes whenever the bytes do.
pub(crate) fn stamp(bytes: &[u8]) -> String {
    format!("{:016x}", bytes.iter().fold(0, |hash, &byte| fuego_table::mix(hash ^ u64::from(byte))))
}

/// Takes only the plain name of a file, with this ending.
pub(crate) fn check_name<'n>(name: &'n str, ending: &str) -> Reply<&'n str> {
    let is_plain = !name.starts_with('.') && !name.contains(|each: char| "/\\".contains(each) || each.is_control());
    match is_plain && name.to_lowercase().ends_with(ending) {
        true => Ok(name),
        false => Err(Refusal::unfit(format!("`{name}` is not the plain name of a file that ends in {ending}"))),
    }
}

/// The path of one of the workbench's own files about a scenario.
pub(crate) fn own_file(scenario: &str, ending: &str) -> Reply<String> {
    Ok(format!("{OWN}/{}.{ending}", check_name(scenario, "")?))
}

impl Folder {
    pub fn open(path: &Path) -> Reply<Self> {
        let opened =
            Dir::open_ambient_dir(path, cap_std::ambient_authority()).and_then(|dir| Ok((dir, path.canonicalize()?)));
        let (dir, path) =
            opened.map_err(|error| Refusal::unfit(format!("cannot open the folder {}: {error}", path.display())))?;
        Ok(Self { dir, path, writing: Mutex::default() })
    }

    fn list(&self, folder: &str) -> Vec<(String, Option<SystemTime>)> {
        let file = |entry: cap_std::fs::DirEntry| {
            let path = if folder == "." { String::new() } else { format!("{folder}/") } + entry.file_name().to_str()?;
            let about = self.dir.metadata(&path).ok().filter(|about| about.is_file())?;
            Some((path, about.modified().ok().map(|time| time.into_std())))
        };
        let mut files = Vec::from_iter(self.dir.read_dir(folder).into_iter().flatten().flatten().filter_map(file));
        files.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        files
    }

    /// The files with an ending, newest first.
    pub fn names(&self, ending: &str) -> Vec<String> {
        self.list(".").into_iter().map(|(name, _)| name).filter(|name| check_name(name, ending).is_ok()).collect()
    }

    /// The paths of the workbench's own files, newest first.
    pub fn own_files(&self) -> impl Iterator<Item = String> + use<> {
        self.list(OWN).into_iter().map(|(path, _)| path)
    }

    /// There are no bytes if there is no such file.
    pub fn read(&self, path: &str, mebibytes: u64) -> Reply<Option<Vec<u8>>> {
        match Disk::open(self, path.as_ref()) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            file => Ok(Some(read_bytes(path, file, mebibytes)?)),
        }
    }

    fn replace(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        // A link stays a link, and its file keeps its permissions.
        let (real, old) = (self.dir.canonicalize(path).unwrap_or(path.into()), self.dir.metadata(path).ok());
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        let parent = Path::new(".").join(&real).with_file_name("");
        self.dir.create_dir_all(&parent)?;
        let parent = self.dir.open_dir(parent)?;
        let mut draft = TempFile::new(&parent)?;
        draft.write_all(bytes)?;
        old.into_iter().try_for_each(|old| draft.as_file().set_permissions(old.permissions()))?;
        draft.as_file().sync_all()?;
        draft.replace(real.file_name().unwrap_or_default())
    }

    /// Writes a file whole, or not at all.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Reply<()> {
        self.replace(path, bytes).map_err(|error| Refusal::unfit(format!("cannot write {path}: {error}")))
    }

    /// The same, if the file still has this stamp, or with none if it is not there. Its new bytes are made from its old.
    pub fn update(&self, path: &str, known: Option<&str>, bytes: impl FnOnce(&[u8]) -> Vec<u8>) -> Reply<String> {
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let old = self.read(path, MOST_SAVED)?;
        match (old.as_deref().map(stamp).as_deref(), known) {
            (Some(_), None) => return Err(Refusal::conflict(format!("{path} already exists"))),
            (now, known) if now != known => {
                return Err(Refusal::conflict(format!("{path} has been changed by another program or tab")));
            }
            _ => {}
        }
        let new = bytes(old.as_deref().unwrap_or_default());
        if old.as_ref() != Some(&new) {
            self.write(path, &new)?;
        }
        Ok(stamp(&new))
    }

    pub fn remove(&self, path: &str) {
        _ = self.dir.remove_file(path);
    }
}

impl Disk for Folder {
    fn open(&self, path: &Path) -> io::Result<File> {
        // Opening a pipe would wait for ever.
        if self.is_file(path)? {
            Ok(self.dir.open(path)?.into_std())
        } else {
            Err(io::Error::other("it is not a plain file"))
        }
    }

    fn is_file(&self, path: &Path) -> io::Result<bool> {
        Ok(self.dir.metadata(path)?.is_file())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.dir.canonicalize(path)
    }
}
