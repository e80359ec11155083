//! The files that a question can read.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Deserializer, Serialize};

use crate::Problem;
use crate::encoding::{MOST_SAVED, MOST_WRITTEN, decode, read_bytes};
use crate::source::Source;

/// The text of a file that Fuego saved, however an editor has saved it since.
pub fn read_saved(path: &Path) -> Result<String, Problem> {
    read_text(&WholeDisk, path, MOST_SAVED)
}

fn read_text(disk: &dyn Disk, path: &Path, mebibytes: u64) -> Result<String, Problem> {
    let name = path.to_string_lossy();
    decode(&name, &read_bytes(&name, disk.open(path), mebibytes)?)
}

/// Where files are read from.
pub trait Disk: std::fmt::Debug + Send + Sync {
    fn open(&self, path: &Path) -> io::Result<File>;

    /// Whether it is a plain file, or else a folder or a pipe. It is an error if it is not there.
    fn is_file(&self, path: &Path) -> io::Result<bool>;

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;
}

#[derive(Debug)]
struct WholeDisk;

impl Disk for WholeDisk {
    fn open(&self, path: &Path) -> io::Result<File> {
        File::open(path)
    }

    fn is_file(&self, path: &Path) -> io::Result<bool> {
        Ok(path.metadata()?.is_file())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }
}

/// The text of some files, each under its path as it was named. By default there are none, and only the
/// built-ins can be loaded.
///
/// Those [on disk](Self::on_disk) are kept as they are read. Once written out, they can stand in for the disk:
/// on another machine, or after the files have gone.
///
/// ```
/// use fuego_scenario::{Changes, Files, Scenario};
/// let text = "kind = 'exchange'\nruleset = 'crossfire'\nside.a.force = 'Rifle'\nside.b.force = 'HMG'";
/// let files = Files::from_iter([("mine.toml", text)]);
/// assert!(Scenario::load_from(&files, "mine.toml", &Changes::default()).is_ok());
/// assert!(Scenario::load_from(&files, "Cargo.toml", &Changes::default()).is_err());
/// ```
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Files {
    #[serde(deserialize_with = "by_portable_paths")]
    texts: Mutex<BTreeMap<String, String>>,
    #[serde(skip)]
    disk: Option<Arc<dyn Disk>>,
}

/// What a file is kept under, which is the same on every platform.
fn portable(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

fn by_portable_paths<'de, D: Deserializer<'de>>(stored: D) -> Result<Mutex<BTreeMap<String, String>>, D::Error> {
    Ok(Files::from_iter(BTreeMap::<String, String>::deserialize(stored)?).texts)
}

impl<P: Into<String>, T: Into<String>> FromIterator<(P, T)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, T)>>(files: I) -> Self {
        let texts = files.into_iter().map(|(path, text)| (portable(path.into().as_ref()), text.into()));
        Self { texts: Mutex::new(texts.collect()), disk: None }
    }
}

impl Clone for Files {
    fn clone(&self) -> Self {
        Self { texts: Mutex::new(self.texts().clone()), disk: self.disk.clone() }
    }
}

impl Files {
    pub fn on_disk() -> Self {
        Self::default().over(Arc::new(WholeDisk))
    }

    /// Any other file is read from this disk.
    pub fn over(self, disk: Arc<dyn Disk>) -> Self {
        Self { disk: Some(disk), ..self }
    }

    fn texts(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.texts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.texts().contains_key(&portable(path))
            || self.disk.as_ref().is_some_and(|disk| disk.is_file(path).unwrap_or(false))
    }

    /// Whether there is a file, a folder or a pipe.
    pub(crate) fn exists(&self, path: &Path) -> bool {
        self.is_file(path) || self.disk.as_ref().is_some_and(|disk| disk.is_file(path).is_ok())
    }

    /// What is the same for every name of one file.
    pub(crate) fn identity(&self, path: &Path) -> PathBuf {
        self.disk.as_ref().and_then(|disk| disk.canonicalize(path).ok()).unwrap_or_else(|| path.to_owned())
    }

    /// A file is read from the disk only once, so every variant of a question sees the same text.
    pub(crate) fn read(&self, path: &Path) -> Result<Source, Problem> {
        let (name, mut texts) = (portable(path), self.texts());
        if let Some(disk) = self.disk.as_deref().filter(|_| !texts.contains_key(&*name)) {
            let most = if name.ends_with(".json") { MOST_SAVED } else { MOST_WRITTEN };
            texts.insert(name.to_string(), read_text(disk, path, most)?);
        }
        let text =
            texts.get(&*name).ok_or_else(|| Problem::new(format!("cannot read {name}: there is no such file")))?;
        Ok(Source::new(&path.to_string_lossy(), text))
    }

    /// What a `run.json` says, if that is what a name is of.
    pub fn manifest(&self, name: &str) -> Option<serde_json::Value> {
        serde_json::from_str(name.ends_with(".json").then(|| self.read(name.as_ref()))?.ok()?.text()).ok()
    }

    /// A built-in is kept as a file is, so that a later version merges shards by the text that they were played with.
    pub(crate) fn built_in(&self, kind: &str, name: &str, text: &str) -> Source {
        let label = crate::library::label(kind, name);
        Source::new(&label, self.texts().entry(label.clone()).or_insert_with(|| text.to_owned()))
    }

    /// Points to the file whose name was typed without its ending, if there is one.
    pub(crate) fn suggest(&self, problem: Problem, name: &str) -> Problem {
        let file = format!("{name}.toml");
        if self.is_file(file.as_ref()) { problem.help(format!("did you mean `{file}`?")) } else { problem }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_files_are_found_by_the_separator_of_either_platform() {
        let files: Files = serde_json::from_str(r#"{ "club\\house.toml": "format = 1" }"#).unwrap();
        assert!(["club/house.toml", "club\\house.toml"].iter().all(|path| files.read(path.as_ref()).is_ok()));
        assert_eq!(serde_json::to_string(&files).unwrap(), r#"{"club/house.toml":"format = 1"}"#);
    }
}
