//! Puts a new result in the place of an old one, so that neither a kill nor a second run can mix them.
//!
//! The new files wait in a hidden folder, which is complete once its `run.json` is there. From then on each step can be
//! taken again, and whoever opens the folder next finishes the job. The old `run.json` leaves first and the new one
//! comes last, so wherever there is a `run.json`, all its files are beside it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::draft::{Draft, WriteError, failure};
use crate::format::MANIFEST;

const INCOMING: &str = ".incoming";
/// Inside the other. It is there until the old result has gone.
const OUTGOING: &str = ".outgoing";

/// The files of a result. They cannot be outside its folder, whatever its manifest says.
pub fn files_of(manifest: &Value) -> impl Iterator<Item = &str> {
    manifest["files"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|name| Path::new(name.as_str()?).file_name()?.to_str())
}

pub(super) fn manifest_in(folder: &Path) -> Value {
    fs::read(folder.join(MANIFEST)).ok().and_then(|text| serde_json::from_slice(&text).ok()).unwrap_or_default()
}

/// Whether nothing is lost by dropping the old result.
fn replaces(new: &Value, old: &Value) -> bool {
    let is_outgrown = old["partial"] == true && new["partial"].is_null();
    new["inputs"] == old["inputs"]
        && (new["checksum"] == old["checksum"] || is_outgrown)
        && files_of(old).all(|name| files_of(new).any(|each| each == name))
}

/// The sole right to change a folder's result, for as long as it is kept.
pub(crate) struct Replacement<'a> {
    folder: &'a Path,
    incoming: PathBuf,
    _lock: Option<File>,
}

impl<'a> Replacement<'a> {
    /// Waits for any other, and finishes what a killed one left.
    pub fn begin(folder: &'a Path) -> Result<Self, WriteError> {
        // Only Unix can lock a folder, and not on every file system.
        let lock = File::open(folder).ok().filter(|folder| folder.lock().is_ok());
        let replacement = Self { folder, incoming: folder.join(INCOMING), _lock: lock };
        replacement.finish().map_err(failure(folder))?;
        Ok(replacement)
    }

    /// The last draft is `run.json`. Says where the old result went, if it was kept.
    pub fn put(&self, drafts: Vec<Draft>) -> Result<Option<PathBuf>, WriteError> {
        fs::create_dir_all(self.incoming.join(OUTGOING)).map_err(failure(self.folder))?;
        let staged = drafts.into_iter().try_for_each(|draft| {
            let place = self.incoming.join(draft.path.file_name().unwrap_or_default());
            draft.move_to(&place)
        });
        let finished = self.finish().map_err(failure(self.folder));
        staged.and(finished)
    }

    fn finish(&self) -> io::Result<Option<PathBuf>> {
        let (new, mut kept) = (manifest_in(&self.incoming), None);
        if !new.is_null() {
            if self.incoming.join(OUTGOING).exists() {
                kept = self.move_old_away(&new)?;
            }
            move_all(files_of(&new).chain([MANIFEST]), &self.incoming, self.folder)?;
        }
        if self.incoming.exists() {
            fs::remove_dir_all(&self.incoming)?;
        }
        Ok(kept)
    }

    /// Moves the old result away, with any other file that has the name of a new one.
    fn move_old_away(&self, new: &Value) -> io::Result<Option<PathBuf>> {
        let outgoing = self.incoming.join(OUTGOING);
        move_all([MANIFEST], self.folder, &outgoing)?;
        let old = manifest_in(&outgoing);
        move_all(files_of(&old).chain(files_of(new)), self.folder, &outgoing)?;
        let count = fs::read_dir(&outgoing)?.count();
        if count == 0 || replaces(new, &old) && count <= files_of(&old).count() + 1 {
            return fs::rename(outgoing, self.incoming.join(".dropped")).map(|()| None);
        }
        let mut places = (1..).map(|number| self.folder.join(format!("earlier-{number}")));
        let free = places.find(|path| !path.exists()).unwrap_or_default();
        fs::rename(outgoing, &free).map(|()| Some(free))
    }
}

fn move_all<'n>(names: impl IntoIterator<Item = &'n str>, from: &Path, to: &Path) -> io::Result<()> {
    names
        .into_iter()
        .filter(|name| from.join(name).exists())
        .try_for_each(|name| fs::rename(from.join(name), to.join(name)))
}
